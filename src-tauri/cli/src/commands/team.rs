//! `alpha-mcp team`: the record that colleagues share.

use std::sync::Arc;

use alpha_app::{Cancel, Desk, Home, Problem, ReviewError, Rules, Team, TeamError, TeamSynced};
use clap::ArgAction;
use clap::builder::BoolishValueParser;
use serde_json::json;

use crate::progress;
use crate::reviewer::Reviewer;
use crate::terminal::{self, Report, edits};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Create the team's record, and join it
    Init {
        #[command(flatten)]
        entry: Entry,
        /// Require each edit to be approved on another computer than the one that proposed it
        #[arg(long)]
        second_approver: bool,
    },
    /// Join a record that a colleague has created
    Join(Entry),
    /// Send your news to the team's record and receive theirs, as `sync` and `publish` also do
    Sync,
    /// Show the table profile that the team has shared, if it differs from this computer's
    Profile {
        /// Use the team's profile in place of this computer's
        #[arg(long)]
        accept: bool,
        /// Share this computer's profile with the team
        #[arg(long, conflicts_with = "accept")]
        share: bool,
        #[command(flatten)]
        by: Reviewer,
    },
    /// Change the team's rules, for everyone
    Rules {
        /// Require each edit to be approved on another computer than the one that proposed it
        #[arg(long, value_name = "on|off", required = true, action = ArgAction::Set,
              value_parser = BoolishValueParser::new(), hide_possible_values = true)]
        second_approver: bool,
        #[command(flatten)]
        by: Reviewer,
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
    let (desk, home) = (home.desk()?, Arc::new(home));
    let changed = Arc::clone(&home);
    match command {
        Command::Init { entry: Entry { address, by }, second_approver } => {
            let (by, rules) = (by.person(&desk)?, Rules { second_approver });
            let synced = progress::shown(move |_, cancel| {
                changed.create_team(&by, address.as_deref(), rules, cancel)
            })?;
            entered(&desk, &home.desk()?, "Created the team record", &synced)
        }
        Command::Join(Entry { address, by }) => {
            let by = by.person(&desk)?;
            let synced = progress::shown(move |_, cancel| {
                changed.join_team(&by, address.as_deref(), cancel)
            })?;
            entered(&desk, &home.desk()?, "Joined the team", &synced)
        }
        Command::Sync => {
            exchange(desk, "Reached the team record", |team, cancel| team.sync(cancel))
        }
        Command::Profile { share: true, by, .. } => {
            require_team(&desk)?;
            if !desk.review().team().details()?.can_share_profile {
                return Report::saying(
                    TeamSynced::default(),
                    "There is nothing to share: this computer has no profile, or the team has the same one",
                );
            }
            desk.review().team().share_profile(&by.person(&desk)?)?;
            exchange(desk, "Shared this computer's profile", |team, cancel| team.sync(cancel))
        }
        Command::Profile { accept, .. } => profile(&desk, accept),
        Command::Rules { second_approver, by } => {
            let (by, rules) = (by.person(&desk)?, Rules { second_approver });
            exchange(desk, "Set the team's rules", move |team, cancel| {
                team.set_rules(&by, rules, cancel)
            })
        }
        Command::Leave(by) => {
            if !desk.review().team().has_former_team()? {
                require_team(&desk)?;
            }
            let by = by.person(&desk)?;
            let warnings = progress::shown(move |_, cancel| changed.leave_team(&by, cancel))?;
            terminal::warn(&warnings);
            Report::saying(json!({"warnings": warnings}), "Left the team")
        }
    }
}

pub(super) fn require_team(desk: &Desk) -> Result<(), Problem> {
    if desk.review().team().is_on() {
        Ok(())
    } else {
        Err(ReviewError::from(TeamError::Off).into())
    }
}

pub(super) fn remark_on_profile(desk: &Desk, report: &mut Report) -> Result<(), Problem> {
    if desk.review().team().profile_offer()?.is_some() {
        report.remark(
            "The team's table profile differs from this computer's; see `alpha-mcp team profile`",
        );
    }
    Ok(())
}

fn exchange(
    desk: Desk,
    done: &str,
    work: impl FnOnce(Team, &Cancel) -> Result<TeamSynced, ReviewError> + Send + 'static,
) -> Result<Report, Problem> {
    let working = desk.clone();
    let synced = progress::shown(move |_, cancel| Ok(work(working.review().team(), cancel)?))?;
    summary(&desk, done, &synced)
}

fn entered(before: &Desk, desk: &Desk, done: &str, synced: &TeamSynced) -> Result<Report, Problem> {
    let record = desk.review().team().address()?;
    let mut report = summary(desk, &format!("{done} at {record}"), synced)?;
    report.add("record", json!(record));
    report.line("Colleagues see this computer's edits and decisions, the earlier ones too.");
    report.line("A document is uploaded only when you send or publish an edit that rests on it.");
    if let Some(former) = before.settings().team_record.as_ref().filter(|former| **former != record)
    {
        report.remark(format!("This computer no longer uses the record at {former}"));
    }
    remark_on_profile(desk, &mut report)?;
    Ok(report)
}

fn summary(desk: &Desk, done: &str, synced: &TeamSynced) -> Result<Report, Problem> {
    terminal::warn(&synced.warnings);
    let TeamSynced { sent, received, .. } = synced;
    let mut report =
        Report::saying(synced, format!("{done}. Entries sent: {sent}; received: {received}"))?;
    if let Some(offered @ 1..) = desk.review().team().status()?.map(|team| team.offered_to_me) {
        report.line(edits::see_offers(offered));
    }
    Ok(report)
}

fn profile(desk: &Desk, accept: bool) -> Result<Report, Problem> {
    require_team(desk)?;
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
