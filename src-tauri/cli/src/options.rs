//! The options that every command takes.

use std::path::PathBuf;

use alpha_app::Locations;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Folders {
    /// Keep the settings (DIR/.env) and all data in one folder
    #[arg(long, global = true, value_name = "DIR")]
    home: Option<PathBuf>,

    /// Keep the settings file in this folder
    #[arg(long, global = true, value_name = "DIR")]
    config_dir: Option<PathBuf>,

    /// Keep the replica and the ledgers in this folder
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl From<Folders> for Locations {
    fn from(Folders { home, config_dir, data_dir }: Folders) -> Self {
        Self { home, config_dir, data_dir }
    }
}

/// For an enum that names its variants: any letter case is taken, and the help lists them.
pub(crate) fn one_of<T>() -> impl clap::builder::TypedValueParser<Value = T>
where
    T: strum::VariantNames
        + std::str::FromStr<Err = strum::ParseError>
        + Clone
        + Send
        + Sync
        + 'static,
{
    use clap::builder::TypedValueParser;
    clap::builder::PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}
