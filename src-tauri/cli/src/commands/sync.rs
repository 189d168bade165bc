//! `alpha-mcp sync`, with progress on a terminal and Ctrl-C to cancel.

use alpha_app::{Desk, Problem, SyncOptions, SyncRequest, Synced};
use indicatif::DecimalBytes;

use crate::progress;
use crate::reviewer::Reviewer;
use crate::terminal::words::count;
use crate::terminal::{self, Report, edits};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Check the whole replica, instead of relying on what the last sync recorded
    #[arg(long)]
    full: bool,

    /// Accept an origin other than the one that the replica came from
    #[arg(long)]
    new_origin: bool,

    /// First discard the approved edits, and keep their SQL in a .discarded file
    #[arg(long)]
    discard_local: bool,

    #[command(flatten)]
    by: Reviewer,
}

pub(super) fn run(desk: Desk, args: Args) -> Result<Report, Problem> {
    let request = SyncRequest {
        options: SyncOptions { full: args.full, new_origin: args.new_origin },
        discard_local: args.discard_local.then(|| args.by.person(&desk)).transpose()?,
    };
    let synced = progress::shown(move |show, cancel| {
        Ok(desk.review().syncing().sync_with_team(request, show, cancel)?)
    })?;
    terminal::warn(&synced.report.warnings);
    summary(&synced)
}

fn summary(synced: &Synced) -> Result<Report, Problem> {
    let mut report = Report::new(synced)?;
    let copy = &synced.report;
    if let Some(file) = &synced.discarded_local_edits {
        report.line(format!("Set the approved edits aside in {}", file.display()));
    }
    report.line(format!("Synced {} from {}", copy.local_path.display(), copy.origin));
    let (pages, size) = (count(copy.pages_updated, "page"), DecimalBytes(copy.bytes));
    report.line(format!("{pages} updated in {:.2} s; the replica is {size}", copy.seconds));
    if synced.landed > 0 {
        report.line(format!("{} landed at the origin", count(synced.landed, "edit")));
    }
    if synced.lost > 0 {
        report.line(alpha_app::lost_values_notice(synced.lost));
    }
    if synced.conflicts > 0 {
        report.line(edits::see_conflicts(synced.conflicts));
    }
    Ok(report)
}
