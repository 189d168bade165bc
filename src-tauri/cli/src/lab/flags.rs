//! The flags that several commands take.

use std::path::PathBuf;

use alpha_app::research::{Cell, PolicyFiles};

#[derive(clap::Args)]
pub(super) struct CellFlags {
    /// The region, such as USA
    #[arg(long)]
    region: String,
    /// The universe, such as TOP3000
    #[arg(long)]
    universe: String,
    /// The delay in days
    #[arg(long)]
    delay: u32,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "Policies (a new run looks in ./policies, then takes the built-in ones)"
)]
pub(super) struct PolicyFlags {
    /// A YAML file of the thresholds that make a candidate strong or weak
    #[arg(long, value_name = "FILE")]
    routing_policy: Option<PathBuf>,
    /// A YAML file of the run's limits, such as its number of candidates
    #[arg(long, value_name = "FILE")]
    limit_policy: Option<PathBuf>,
    /// A YAML file that says which errors are tried again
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
