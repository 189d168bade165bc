//! The `alpha-lab` command line. The Python tool's commands print what they always have.

mod account;
mod backtest;
mod candidates;
mod cards;
mod create;
mod expr;
mod flags;
mod library;
mod platform;
mod prices;
mod report;
mod roles;
mod run;
mod search;
mod short_list;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use alpha_app::research::CandidateId;
use alpha_app::{Desk, Locations, Problem};
use clap::{Parser, Subcommand};
use serde_json::json;

use crate::options::Folders;
use crate::terminal::{self, Report};
use crate::{completions, log, mcp, progress};

/// Tests trading signals on your own prices or on WorldQuant BRAIN. It never submits an alpha.
#[derive(Parser)]
#[command(name = "alpha-lab", version)]
pub(crate) struct Cli {
    #[command(flatten)]
    args: Args,

    /// Print the result as one JSON value
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,

    #[command(flatten)]
    folders: Folders,
}

/// Serves the five research tools over MCP on stdio.
#[derive(Parser)]
#[command(name = "alpha-lab-mcp", version)]
struct McpCli {
    #[command(flatten)]
    folders: Folders,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,

    /// The research ledger to use [default: ALPHA_LAB_DATABASE_URL, or the one that the app shows]
    #[arg(long, global = true, value_name = "FILE", help_heading = "Global options")]
    db: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Create the research ledger if it is missing, and say where it is
    Init,
    /// Import and list the daily prices that local backtests run on
    #[command(subcommand)]
    Prices(prices::Command),
    /// Backtest expressions on your own prices; each counts as a trial of that price set
    Backtest(backtest::Args),
    /// Create, execute, stop and list runs
    #[command(subcommand)]
    Run(run::Command),
    /// Add candidates to a run, and list them
    #[command(subcommand)]
    Candidates(candidates::Command),
    /// Search a price set for signals, and say whether what it finds is luck
    Search(Box<search::Args>),
    /// Check expressions, without a run
    #[command(subcommand)]
    Expr(expr::Command),
    /// Print or save a run's report
    Report(report::Args),
    /// Check a run against its recorded events and policies, and name the first difference
    Verify(verify::Args),
    /// Ask BRAIN to check a live run's strong candidate; this submits nothing
    PlatformCheck {
        /// The candidate's ID, as `candidates list` shows it
        candidate_id: CandidateId,
    },
    /// List the strong candidates of every live and local run, and group those that are alike
    ShortList(short_list::Args),
    /// Search every expression that has been tried, and keep stars and notes
    #[command(subcommand)]
    Library(library::Command),
    /// List the datasets that BRAIN offers for a region, universe and delay
    Datasets(flags::CellFlags),
    /// Sign in to BRAIN, sign out, or see the time and quota left
    #[command(subcommand)]
    Account(account::Command),
    /// Ask the model for new candidates for a run
    Generate(roles::Generate),
    /// Ask the model for better versions of a weak candidate
    Repair(roles::Repair),
    /// Check that BRAIN behaves as Alpha Desk expects; this only reads, and spends no quota
    Doctor,
    /// Record a folder of Markdown notes, and draft method cards from them
    #[command(subcommand)]
    Corpus(cards::CorpusCommand),
    /// List, approve, retire, search and import method cards
    #[command(subcommand)]
    Cards(cards::Command),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
}

/// Exits with 0 (for a stopped run too), with 1 for a failure or a refusal, or with 2 for wrong usage.
pub fn alpha_lab() -> ExitCode {
    let Cli { args, json, folders } = Cli::parse();
    terminal::conclude(args.run(&folders.into()), json)
}

pub fn alpha_lab_mcp() -> ExitCode {
    let locations = McpCli::parse().folders.into();
    log::as_json(
        Desk::open(&locations)
            .ok()
            .and_then(|desk| desk.settings().lab.log_level.clone())
            .as_deref(),
    );
    terminal::conclude(
        mcp::serve(mcp::Role::Lab, locations, None).map(|()| Report::default()),
        false,
    )
}

impl Args {
    pub(crate) fn run(self, locations: &Locations) -> Result<Report, Problem> {
        let desk = Desk::open(locations)?;
        log::as_json(desk.settings().lab.log_level.as_deref());
        let (lab, mut notices) = desk.lab_at(self.db.as_deref())?;
        // That notice recommends this very command.
        if !matches!(self.command, Command::Cards(cards::Command::Import { .. })) {
            notices.extend(Desk::old_ledger_notice(&lab));
        }
        terminal::warn(desk.settings().warnings.iter().chain(&notices));
        match self.command {
            Command::Init => {
                lab.init()?;
                Report::saying(
                    json!({"ledger": lab.path().to_string_lossy()}),
                    format!("Initialized ledger: {}", lab.path().display()),
                )
            }
            Command::Prices(command) => command.run(desk),
            Command::Backtest(args) => args.run(lab),
            Command::Run(command) => command.run(desk, lab),
            Command::Candidates(command) => command.run(&lab),
            Command::Search(args) => args.run(&desk, lab),
            Command::Expr(command) => command.run(),
            Command::Report(args) => args.run(&lab),
            Command::Verify(args) => args.run(&lab),
            Command::PlatformCheck { candidate_id } => platform::check(desk, lab, candidate_id),
            Command::ShortList(args) => args.run(desk, lab),
            Command::Library(command) => command.run(&lab),
            Command::Datasets(cell) => platform::datasets(desk, cell.into()),
            Command::Account(command) => command.run(&desk),
            Command::Generate(args) => args.run(&desk, &lab),
            Command::Repair(args) => args.run(&desk, &lab),
            Command::Doctor => {
                terminal::checkups::report(&progress::spinning(move |spinner, cancel| {
                    spinner.set_message("Checking");
                    Ok(desk.research_doctor(cancel))
                })?)
            }
            Command::Corpus(command) => command.run(&lab),
            Command::Cards(command) => command.run(&desk, &lab),
            Command::Completions(args) => args.run::<Cli>(),
        }
    }
}
