//! `alpha-mcp pending`: the approved edits as SQL, to print, set aside or run.

use std::path::{Path, PathBuf};

use alpha_app::{Desk, Person, Problem, Skipped};
use serde_json::json;

use crate::progress;
use crate::reviewer::Reviewer;
use crate::terminal::words::count;
use crate::terminal::{Report, imports};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Option<Action>,

    /// Discard the approved edits, and keep their SQL in a .discarded file
    #[arg(long)]
    clear: bool,

    #[command(flatten)]
    by: Reviewer,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Run the SQL of the approved edits on a database file
    Apply {
        /// The database file, which must already exist
        #[arg(long, value_name = "FILE")]
        to: PathBuf,
        #[command(flatten)]
        by: Reviewer,
    },
    /// Sync, and save a copy of the database with the approved edits in it
    Copy {
        /// Where to save the copy
        #[arg(long, value_name = "FILE")]
        to: PathBuf,
    },
    /// Take in the pending edits that the Python tool left, for review
    Import(Reviewer),
}

pub(super) fn run(desk: Desk, args: Args) -> Result<Report, Problem> {
    match args.action {
        Some(Action::Apply { to, by }) => apply(&desk, &by.person(&desk)?, &to),
        Some(Action::Copy { to }) => copy(desk, to),
        Some(Action::Import(by)) => {
            let by = by.person(&desk)?;
            imports::report(&progress::shown(move |show, cancel| {
                Ok(desk.funds().import_python_edits(&by, show, cancel)?)
            })?)
        }
        None if args.clear => clear(&desk, &args.by.person(&desk)?),
        None => script(&desk),
    }
}

/// Stdout holds nothing but SQL, so that it can be piped into `sqlite3`.
fn script(desk: &Desk) -> Result<Report, Problem> {
    let pending = desk.review().publishing().pending()?;
    crate::terminal::warn(&pending.warnings);
    let mut report = Report::new(&pending)?;
    pending.sql.lines().for_each(|line| report.line(line));
    let approved = count(pending.approved, "approved edit");
    report.remark(format!("{approved}; {} still awaiting approval", pending.proposed));
    Ok(report)
}

fn clear(desk: &Desk, by: &Person) -> Result<Report, Problem> {
    let file = desk.review().publishing().clear_pending(by)?.map(|file| file.display().to_string());
    let mut report = Report::new(json!({ "discarded_local_edits": file }))?;
    report.line(match file {
        Some(file) => format!("Set the approved edits aside in {file}"),
        None => "There are no approved edits to set aside".into(),
    });
    Ok(report)
}

fn apply(desk: &Desk, by: &Person, to: &Path) -> Result<Report, Problem> {
    let outcome = desk.review().publishing().apply(by, to)?;
    crate::terminal::warn(&outcome.warnings);
    let mut report = Report::new(&outcome)?;
    if outcome.applied == 0 && outcome.skipped.is_empty() {
        report.line("There are no approved edits to apply");
        return Ok(report);
    }
    report.line(format!("Applied {} to {}", count(outcome.applied, "edit"), to.display()));
    list_skipped(&mut report, &outcome.skipped);
    report.remark("The next sync will show what has landed at the origin");
    Ok(report)
}

fn copy(desk: Desk, to: PathBuf) -> Result<Report, Problem> {
    let file = to.display().to_string();
    let outcome = progress::shown(move |show, cancel| {
        Ok(desk.review().publishing().save_copy(&to, show, cancel)?)
    })?;
    crate::terminal::warn(&outcome.warnings);
    let mut report = Report::new(&outcome)?;
    report.line(format!("Saved {file} with {}", count(outcome.applied, "approved edit")));
    list_skipped(&mut report, &outcome.skipped);
    Ok(report)
}

pub(super) fn list_skipped(report: &mut Report, skipped: &[Skipped]) {
    for Skipped { edit, column, table, key } in skipped {
        report.line(format!(
            "Skipped edit {edit} ({column} of {table} {key}): the row has changed since it was approved"
        ));
    }
}
