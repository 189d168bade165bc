//! `alpha-mcp doctor`.

use std::path::PathBuf;

use alpha_app::{Home, Problem};

use crate::progress;
use crate::terminal::{Report, checkups};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Also save a report for support, with no secrets or names in it
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, home: Home) -> Result<Report, Problem> {
        checkups::report(&progress::spinning(move |spinner, cancel| {
            spinner.set_message("Checking");
            let checks = home.doctor(cancel);
            self.report.iter().try_for_each(|file| home.save_report(&checks, file))?;
            Ok(checks)
        })?)
    }
}
