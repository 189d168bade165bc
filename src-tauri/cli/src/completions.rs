//! `completions`, for both command lines.

use alpha_app::Problem;
use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use crate::terminal::Report;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell that will run the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub(crate) fn run<Cli: CommandFactory>(&self) -> Result<Report, Problem> {
        let (mut command, mut script) = (Cli::command(), Vec::new());
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        let script = String::from_utf8_lossy(&script);
        let mut report = Report::new(json!({"script": script}))?;
        script.lines().for_each(|line| report.line(line));
        Ok(report)
    }
}
