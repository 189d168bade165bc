//! `alpha-mcp review`: listing edits, and a named person's decisions on them.

use std::path::PathBuf;

use alpha_app::{
    BatchId, Consent, Desk, EditId, Exchange, Person, Problem, Seen, Selection, State, Verdict,
};
use serde_json::json;

use super::{batches, hand_overs, sheets};
use crate::options::one_of;
use crate::progress;
use crate::reviewer::Reviewer;
use crate::terminal::words::count;
use crate::terminal::{self, Report, edits, imports};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// List edits, with their values, warnings and sources
    List {
        /// List only the edits in these states, separated by commas [default: all]
        #[arg(long, value_delimiter = ',', value_parser = one_of::<State>())]
        state: Vec<State>,
    },
    /// Approve edits; in a conflict, this keeps the proposed value
    Approve {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        by: Decider,
        /// Approve a value even though a colleague rejected it, and record this reason
        #[arg(long = "override", value_name = "REASON")]
        override_reason: Option<String>,
    },
    /// Reject edits; in a conflict, this keeps the origin's value
    Reject {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        by: Decider,
        /// The reason, which the assistant can read too
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
        /// Reject a value even if it may already be on its way to the origin
        #[arg(long)]
        even_if_sent: bool,
    },
    /// Send edits to a colleague for approval, with their documents
    Send(hand_overs::Send),
    /// List the edits that are on offer in the team, or that a colleague holds
    Offers,
    /// Take edits that a colleague has sent, or take your own back
    Take(hand_overs::Take),
    /// Take decisions back; if an edit was already sent to the origin, propose its reverse
    Undo {
        /// The edits' IDs; with @REVISION, the command fails if the edit has since changed
        #[arg(value_name = "ID[@REVISION]", value_parser = seen, required = true)]
        edits: Vec<Seen>,
        #[command(flatten)]
        by: Decider,
    },
    /// Save the proposed and approved edits for a colleague to import
    Export {
        /// Where to save the edits
        file: PathBuf,
        /// Include the documents that support the edits
        #[arg(long)]
        with_documents: bool,
        #[command(flatten)]
        by: Reviewer,
    },
    /// List the batches, which are groups of edits that were proposed or published together
    Batches,
    /// Take a batch back: reject its unsent edits, and propose the reverse of the others
    Revert {
        /// The batch's number, as `review batches` shows it
        batch: u32,
        #[command(flatten)]
        by: Decider,
    },
    /// Take in a colleague's edits, or a spreadsheet's changed cells, as proposals
    Import {
        /// A file from `review export`, or a spreadsheet if you give --table
        file: PathBuf,
        #[command(flatten)]
        sheet: sheets::ImportOptions,
        #[command(flatten)]
        by: Reviewer,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub(super) struct Which {
    /// The edits' IDs; with @REVISION, the command fails if the edit has since changed
    #[arg(value_name = "ID[@REVISION]", value_parser = seen)]
    edits: Vec<Seen>,

    /// Choose every proposed edit to this provider's funds, or to this group of rows
    #[arg(long, visible_alias = "group", value_name = "NAME")]
    provider: Option<String>,

    /// Choose every proposed edit
    #[arg(long)]
    all: bool,
}

#[derive(clap::Args)]
pub(super) struct Decider {
    /// Your name, which is recorded with the decision
    #[arg(long, value_name = "NAME")]
    reviewer: String,
}

pub(super) fn run(desk: &Desk, command: Command) -> Result<Report, Problem> {
    let mut consent = Consent::default();
    let (by, verdict, which, done) = match command {
        Command::Send(args) => return args.run(desk.clone()),
        Command::Offers => return hand_overs::list(desk.clone()),
        Command::Take(args) => return args.run(desk.clone()),
        Command::List { state } => return list(desk, &state),
        Command::Batches => return batches::list(desk),
        Command::Revert { batch, by } => {
            return batches::revert(
                desk.clone(),
                Person::on_command_line(&by.reviewer)?,
                BatchId(batch),
            );
        }
        Command::Import { file, mut sheet, by } => {
            let by = by.person(desk)?;
            return match sheet.table.take() {
                Some(table) => sheet.run(desk, &by, &table, &file),
                None => imports::report(&desk.review().exchange().import(&by, &file)?),
            };
        }
        Command::Export { file, with_documents, by } => {
            let export =
                if with_documents { Exchange::export_with_documents } else { Exchange::export };
            let exported = export(desk.review().exchange(), &by.person(desk)?, &file)?;
            let mut report = Report::new(json!({ "exported": exported }))?;
            report.line(format!("Saved {} in {}", count(exported, "edit"), file.display()));
            return Ok(report);
        }
        Command::Approve { which, by, override_reason } => {
            consent.override_reason = override_reason;
            (by, Verdict::Approve, which.into(), "Approved")
        }
        Command::Reject { which, by, reason, even_if_sent } => {
            consent.even_if_sent = even_if_sent;
            (by, Verdict::Reject { reason }, which.into(), "Rejected")
        }
        Command::Undo { edits, by } => (by, Verdict::Undo, Selection::Edits(edits), "Reopened"),
    };
    let (by, desk) = (Person::on_command_line(&by.reviewer)?, desk.clone());
    let decided = progress::shown(move |_, cancel| {
        let mut decided = desk.review().decisions().decide_with(&by, verdict, which, &consent)?;
        decided.warnings.extend(desk.review().team().try_sync(cancel));
        Ok(decided)
    })?;
    terminal::warn(&decided.warnings);
    let mut report = Report::new(
        json!({"edits": edits::for_programs(&decided.edits), "warnings": decided.warnings}),
    )?;
    report.line(format!("{done} {}", count(decided.edits.len(), "edit")));
    edits::list(&mut report, &decided.edits);
    Ok(report)
}

fn list(desk: &Desk, states: &[State]) -> Result<Report, Problem> {
    let found = desk.review().edits().once_read(states)?;
    // The list is of use even where the ledger cannot be written.
    if let Err(error) = desk.review().decisions().note_listed(&found) {
        terminal::warn(&[format!("To settle a conflict, name it as ID@REVISION: {error}")]);
    }
    let mut report = Report::new(edits::for_programs(&found))?;
    edits::list(&mut report, &found);
    Ok(report.or_if_empty(match states {
        [] => "No edits have been proposed yet",
        _ => "No edit is in that state",
    }))
}

impl From<Which> for Selection {
    fn from(which: Which) -> Self {
        match which {
            Which { all: true, .. } => Self::All,
            Which { provider: Some(name), .. } => Self::Group(name),
            Which { edits, .. } => Self::Edits(edits),
        }
    }
}

fn seen(text: &str) -> Result<Seen, &'static str> {
    let number = |digits: &str| digits.parse().map_err(|_| "expected an ID such as 12, or 12@1");
    Ok(match text.split_once('@') {
        Some((id, revision)) => Seen { id: EditId(number(id)?), revision: Some(number(revision)?) },
        None => Seen { id: EditId(number(text)?), revision: None },
    })
}
