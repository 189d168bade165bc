//! The `alpha-mcp` command line. A command returns a [`Report`], and only this module prints it.

mod demo;
mod pending;
mod publish;
mod review;
mod reviewer;
mod skills;
mod status;
mod sync;
mod trust;

use std::path::PathBuf;
use std::process::ExitCode;

use alpha_app::{Desk, Locations, Problem};
use clap::{Parser, Subcommand};
use tracing_subscriber::filter::LevelFilter;

use crate::terminal::Report;
use crate::{mcp, terminal};

/// Alpha Desk's sidecar and command line. With no command, it serves MCP on stdio.
#[derive(Parser)]
#[command(name = "alpha-mcp", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Print one JSON value
    #[arg(long, global = true, help_heading = GLOBAL)]
    json: bool,

    /// Keep the settings (DIR/.env) and all data in one folder
    #[arg(long, global = true, value_name = "DIR", help_heading = GLOBAL)]
    home: Option<PathBuf>,

    /// The folder of the settings file
    #[arg(long, global = true, value_name = "DIR", help_heading = GLOBAL)]
    config_dir: Option<PathBuf>,

    /// The folder of the replica and the review ledger
    #[arg(long, global = true, value_name = "DIR", help_heading = GLOBAL)]
    data_dir: Option<PathBuf>,
}

const GLOBAL: &str = "Global options";

#[derive(Subcommand)]
enum Command {
    /// Bring the replica up to date, and see which edits have reached the origin
    Sync(sync::Args),
    /// Show the replica's age, the last error, and the edits by state
    Status,
    /// List proposed edits and decide on them
    #[command(subcommand)]
    Review(review::Command),
    /// Print the SQL of the approved edits that are not yet at the origin
    Pending(pending::Args),
    /// Write the approved edits to the origin, and sync to confirm it
    Publish(publish::Args),
    /// Write each prompt as a skill of that client
    ExportSkills(skills::Args),
    /// Accept this folder's .env file, with its present content
    Trust,
    /// Build a sample home to try things in, for use with --home
    Demo(demo::Args),
}

/// Exits with 0, with 1 for a failure or a refusal, or with 2 for wrong usage.
pub fn alpha_mcp() -> ExitCode {
    alpha_app::serve_extraction_if_asked();
    let Cli { command, json, home, config_dir, data_dir } = Cli::parse();
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(false);
    log.with_max_level(LevelFilter::WARN).log_internal_errors(false).init();

    let locations = Locations { home, config_dir, data_dir };
    let outcome = match command {
        Some(command) => command.run(&locations).and_then(|report| report.print(json)),
        None => mcp::serve(locations),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            terminal::fail(&problem, json);
            ExitCode::FAILURE
        }
    }
}

impl Command {
    fn run(self, locations: &Locations) -> Result<Report, Problem> {
        let open =
            || Desk::open(locations).inspect(|desk| terminal::warn(&desk.settings().warnings));
        match self {
            Self::Sync(args) => sync::run(open()?, args),
            Self::Status => status::run(&open()?),
            Self::Review(command) => review::run(&open()?, command),
            Self::Pending(args) => pending::run(open()?, args),
            Self::Publish(args) => publish::run(open()?, args),
            Self::ExportSkills(args) => skills::run(&open()?, &args),
            Self::Trust => trust::run(locations),
            Self::Demo(args) => demo::run(&args),
        }
    }
}
