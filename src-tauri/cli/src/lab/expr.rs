//! `alpha-lab expr check`.

use std::path::PathBuf;

use alpha_app::Problem;
use alpha_app::research::{CandidateList, Cell, Checker};

use super::candidates::warn_of_ignored_columns;
use crate::terminal::Report;
use crate::terminal::words::count;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Check each expression, and exit with 1 if any is invalid. The fingerprints that identify
    /// expressions assume USA / TOP3000 / delay 1 and the default settings, unless you give others.
    Check {
        /// A file with one expression on each line, a .csv table, or a .json array of proposals
        #[arg(long)]
        file: PathBuf,
        /// BRAIN's list of operators, as JSON; without it, operators are not checked
        #[arg(long, value_name = "FILE")]
        operators: Option<PathBuf>,
        /// BRAIN's list of fields, as JSON; without it, fields are not checked
        #[arg(long, value_name = "FILE")]
        fields: Option<PathBuf>,
        /// The region, such as USA
        #[arg(long, default_value_t = Cell::default().region)]
        region: String,
        /// The universe, such as TOP3000
        #[arg(long, default_value_t = Cell::default().universe)]
        universe: String,
        /// The delay in days
        #[arg(long, default_value_t = Cell::default().delay)]
        delay: u32,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<Report, Problem> {
        let Self::Check { file, operators, fields, region, universe, delay } = self;
        let checker = Checker::of_catalogues(
            Cell { region, universe, delay },
            operators.as_deref(),
            fields.as_deref(),
        )?;
        let list = CandidateList::read(&file)?;
        warn_of_ignored_columns(&list);
        let checked = checker.check(&list);
        let mut report = Report::new(&checked)?;
        for one in &checked {
            report.line(format!(
                "{}: {}  {:.200}",
                one.place,
                if one.valid { "valid" } else { "INVALID" },
                one.expression
            ));
            if let Some(twin) = &one.repeats {
                report.line(format!("    {} repeats {twin}", one.place));
            }
            for finding in &one.findings {
                report.line(format!(
                    "    {}: {finding}",
                    if finding.is_error() { "error" } else { "warning" }
                ));
            }
        }
        let invalid = checked.iter().filter(|one| !one.valid).count();
        if invalid > 0 {
            report.fail(format!(
                "{invalid} of {} cannot be used",
                count(checked.len(), "expression")
            ));
        }
        Ok(report)
    }
}
