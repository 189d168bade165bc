//! Whose name goes on record for the commands that older scripts run without one.

use alpha_app::{Desk, Person, Problem};

use crate::error::CliError;

#[derive(clap::Args)]
pub(crate) struct Reviewer {
    /// Your name, for the record [default: ALPHA_MCP_REVIEWER, or your login name]
    #[arg(long, value_name = "NAME")]
    reviewer: Option<String>,
}

impl Reviewer {
    pub(crate) fn person(self, desk: &Desk) -> Result<Person, Problem> {
        let name = self.reviewer.or_else(|| desk.settings().reviewer.clone());
        let name = name.or_else(|| whoami::username().ok()).ok_or(CliError::NoReviewer)?;
        Ok(Person::on_command_line(&name)?)
    }
}
