//! The `alpha-mcp` command line. A command returns a [`Report`], and prints nothing.

mod audit;
mod batches;
mod clients;
mod demo;
mod doctor;
mod hand_overs;
mod history;
mod pending;
mod publish;
mod query;
mod review;
mod sheets;
mod skills;
mod status;
mod sync;
mod team;
mod trust;

use std::path::Path;
use std::process::ExitCode;

use alpha_app::{Desk, Home, Locations, Problem};
use clap::{Parser, Subcommand};

use crate::options::Folders;
use crate::terminal::Report;
use crate::{completions, lab, log, mcp, terminal};

/// Works on the team's database and the edits proposed to it. With no command, it serves MCP to an
/// AI client on standard input and output.
#[derive(Parser)]
#[command(name = "alpha-mcp", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// The AI client that is being served; `setup` writes this flag into that client's settings
    #[arg(long, value_name = "ID")]
    client: Option<String>,

    /// Print the result as one JSON value
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,

    #[command(flatten)]
    folders: Folders,
}

// A sidecar starts sooner when only the command that is named has its arguments built.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Save the settings that you give, and connect Alpha Desk to each AI client that is found
    Setup(clients::Setup),
    /// Undo `setup`, by taking Alpha Desk out of each AI client's settings
    Remove(clients::Remove),
    /// List the AI clients, whether each is installed and connected, and its settings file
    Clients,
    /// Check the whole setup and say how to fix what is wrong; exit with 1 if a check fails
    Doctor(doctor::Args),
    /// Bring the replica up to date, and see which edits have reached the origin
    Sync(sync::Args),
    /// Show the replica's age, the last error and the edits by state, without connecting
    Status,
    /// Run one read-only SELECT on the replica, without syncing first
    Query(query::Args),
    /// List the stored values that break a rule or disagree with a document
    Audit(audit::Args),
    /// Save a table as a .csv or .xlsx file
    Export(sheets::Export),
    /// List proposed edits and decide on them
    #[command(subcommand)]
    Review(review::Command),
    /// Create, join or leave the record that colleagues share
    #[command(subcommand)]
    Team(team::Command),
    /// Show who proposed, decided and published each edit, and why
    History(history::Args),
    /// Print the SQL of the approved edits that are not yet at the origin
    Pending(pending::Args),
    /// Write the approved edits to the origin, and sync to confirm it
    Publish(publish::Args),
    /// Save each prompt as a skill for an AI client
    ExportSkills(skills::Args),
    /// Trust the .env file in the working folder, until its content changes
    Trust,
    /// Build a sample home to try things in, for use with --home
    Demo(demo::Args),
    /// Research trading signals; this is the same as running alpha-lab
    Lab(lab::Args),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
}

/// Exits with 0, with 1 for a failure or a refusal, or with 2 for wrong usage.
pub fn alpha_mcp() -> ExitCode {
    alpha_app::serve_as_helper_if_asked();
    // Installers ship this one program, and link the other names to it.
    match std::env::args_os()
        .next()
        .as_deref()
        .and_then(|name| Path::new(name).file_stem()?.to_str())
    {
        Some("alpha-lab") => return lab::alpha_lab(),
        Some("alpha-lab-mcp") => return lab::alpha_lab_mcp(),
        _ => {}
    }
    let Cli { command, client, json, folders } = Cli::parse();
    if !matches!(command, Some(Command::Lab(_))) {
        log::warnings_only();
    }
    match command {
        Some(command) => terminal::conclude(command.run(&folders.into()), json),
        None => terminal::conclude(
            mcp::serve(mcp::Role::Sidecar, folders.into(), client).map(|()| Report::default()),
            false,
        ),
    }
}

impl Command {
    fn run(self, locations: &Locations) -> Result<Report, Problem> {
        let open =
            || Desk::open(locations).inspect(|desk| terminal::warn(&desk.settings().warnings));
        let home = || Home::new(locations.clone());
        match self {
            Self::Setup(args) => args.run(&home()),
            Self::Remove(args) => args.run(&home()),
            Self::Clients => clients::list(&home()),
            Self::Doctor(args) => args.run(home()),
            Self::Sync(args) => sync::run(open()?, args),
            Self::Status => status::run(&open()?),
            Self::Query(args) => args.run(&open()?),
            Self::Audit(args) => args.run(&open()?),
            Self::Export(args) => args.run(&open()?),
            Self::Review(command) => review::run(&open()?, command),
            Self::Team(command) => team::run(home(), command),
            Self::History(args) => args.run(open()?),
            Self::Pending(args) => pending::run(open()?, args),
            Self::Publish(args) => publish::run(open()?, args),
            Self::ExportSkills(args) => skills::run(&open()?, &args),
            Self::Trust => trust::run(locations),
            Self::Demo(args) => demo::run(&args),
            Self::Lab(args) => args.run(locations),
            Self::Completions(args) => args.run::<Cli>(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_says_so_when_there_is_nothing_to_list() {
        let home = tempfile::tempdir().unwrap();
        let listings =
            ["review list", "review list --state conflict", "review batches", "history", "pending"];
        for listing in listings {
            let start = ["alpha-mcp", "--home", home.path().to_str().unwrap()];
            let cli = Cli::try_parse_from(start.into_iter().chain(listing.split(' '))).unwrap();
            let report = cli.command.unwrap().run(&cli.folders.into()).unwrap();
            assert!(!report.is_silent(), "{listing}");
        }
    }
}
