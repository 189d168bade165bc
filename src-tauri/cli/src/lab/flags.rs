//! The flags that several commands take.

use std::path::PathBuf;

use alpha_app::research::{Cell, PolicyFiles};

#[derive(clap::Args)]
pub(super) struct CellFlags {
    #[arg(long)]
    region: String,
    #[arg(long)]
    universe: String,
    #[arg(long)]
    delay: u32,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "Policies (a new run looks in ./policies, then takes the built-in ones)"
)]
pub(super) struct PolicyFlags {
    #[arg(long, value_name = "FILE")]
    routing_policy: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    limit_policy: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    error_taxonomy: Option<PathBuf>,
}

impl From<CellFlags> for Cell {
    fn from(CellFlags { region, universe, delay }: CellFlags) -> Self {
        Self { region, universe, delay }
    }
}

impl From<PolicyFlags> for PolicyFiles {
    fn from(flags: PolicyFlags) -> Self {
        Self {
            routing: flags.routing_policy,
            limits: flags.limit_policy,
            taxonomy: flags.error_taxonomy,
        }
    }
}
