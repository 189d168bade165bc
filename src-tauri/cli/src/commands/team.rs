//! `alpha-mcp team`: the record that colleagues share.

use alpha_app::{Desk, Home, Problem, Rules, TeamSynced};
use serde_json::json;

use crate::progress;
use crate::reviewer::Reviewer;
use crate::terminal::{self, Report};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Create the team's record, and join it
    Init {
        #[command(flatten)]
        entry: Entry,
        /// Let no edit be approved on the computer where it was proposed
        #[arg(long)]
        second_approver: bool,
    },
    /// Join a record that a colleague has created
    Join(Entry),
    /// Send what waits to be sent, and receive what is new
    Sync,
    /// Show the table profile that the team has shared, if it differs from this computer's
    Profile {
        /// Put it in place of this computer's
        #[arg(long)]
        accept: bool,
    },
    /// Work alone again; edits that are with colleagues stay theirs
    Leave(Reviewer),
}

#[derive(clap::Args)]
pub(super) struct Entry {
    /// Where the record is: [user@]host:path, or a file [default: beside the origin]
    address: Option<String>,
    #[command(flatten)]
    by: Reviewer,
}

pub(super) fn run(home: Home, command: Command) -> Result<Report, Problem> {
    let desk = home.desk()?;
    match command {
        Command::Init { entry: Entry { address, by }, second_approver } => {
            let (by, rules) = (by.person(&desk)?, Rules { second_approver });
            let synced = progress::shown(move |_, cancel| {
                home.create_team(&by, address.as_deref(), rules, cancel)
            })?;
            summary("Created the team record", &synced)
        }
        Command::Join(Entry { address, by }) => {
            let by = by.person(&desk)?;
            summary(
                "Joined the team",
                &progress::shown(move |_, cancel| home.join_team(&by, address.as_deref(), cancel))?,
            )
        }
        Command::Sync => summary(
            "Reached the team record",
            &progress::shown(move |_, cancel| Ok(desk.review().team().sync(cancel)?))?,
        ),
        Command::Profile { accept } => profile(&desk, accept),
        Command::Leave(by) => {
            let by = by.person(&desk)?;
            let warnings = progress::shown(move |_, cancel| home.leave_team(&by, cancel))?;
            terminal::warn(&warnings);
            Report::saying(json!({"warnings": warnings}), "Left the team")
        }
    }
}

fn summary(done: &str, synced: &TeamSynced) -> Result<Report, Problem> {
    terminal::warn(&synced.warnings);
    Report::saying(
        synced,
        format!("{done}. Entries sent: {}; received: {}", synced.sent, synced.received),
    )
}

fn profile(desk: &Desk, accept: bool) -> Result<Report, Problem> {
    let offer = desk.review().team().profile_offer()?;
    let mut report = Report::new(&offer)?;
    let Some(offer) = offer else {
        report.line("The team has shared no profile that differs from this computer's");
        return Ok(report);
    };
    for table in &offer.tables {
        let new_rows = if table.new_rows { "; new rows can be added" } else { "" };
        report.line(format!("{}: {}{new_rows}", table.name, table.columns.join(", ")));
    }
    if !offer.replaces.is_empty() {
        report
            .line(format!("It replaces this computer's choices for {}", offer.replaces.join(", ")));
    }
    terminal::warn(&offer.fault);
    if accept {
        desk.review().team().accept_profile(&offer.version)?;
        report.line("This profile is now in use");
    } else {
        report.remark("To use it, add --accept");
    }
    Ok(report)
}
