//! `alpha-mcp review send`, `offers` and `take`.

use alpha_app::{Addressed, Consent, Desk, HandOver, Problem, Wanted};
use serde_json::json;

use super::review::Which;
use crate::progress;
use crate::reviewer::Reviewer;
use crate::terminal::words::count;
use crate::terminal::{self, Report, edits};

#[derive(clap::Args)]
pub(super) struct Send {
    #[command(flatten)]
    which: Which,
    /// The colleague to ask [default: anyone]
    #[arg(long, value_name = "NAME")]
    to: Option<String>,
    /// A note for the colleague
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    #[command(flatten)]
    by: Reviewer,
}

#[derive(clap::Args)]
pub(super) struct Take {
    /// What to take: a hand-over's ID from `review offers`, or an edit's number or `uid`
    #[arg(value_name = "ID", required_unless_present = "all")]
    named: Vec<String>,
    /// Take everything that colleagues have offered to you, or to anyone
    #[arg(long, conflicts_with_all = ["named", "over"])]
    all: bool,
    /// Take the edits even if a colleague holds them, or they were sent to someone else
    #[arg(long)]
    over: bool,
    /// Take the edits even if they may already be on their way to the origin
    #[arg(long)]
    even_if_sent: bool,
    #[command(flatten)]
    by: Reviewer,
}

impl Send {
    pub(super) fn run(self, desk: Desk) -> Result<Report, Problem> {
        let (by, addressed) = (self.by.person(&desk)?, Addressed { to: self.to, note: self.note });
        let offered = progress::shown(move |_, cancel| {
            Ok(desk.review().team().offer(&by, &self.which.into(), &addressed, cancel)?)
        })?;
        terminal::warn(&offered.warnings);
        let mut report = Report::new(&offered)?;
        report.add("edits", json!(edits::for_programs(&offered.edits)));
        let what = format!(
            "{}, with {}",
            count(offered.edits.len(), "edit"),
            count(offered.documents, "document")
        );
        report.line(if offered.is_delivered {
            format!("Sent {what}")
        } else {
            format!("The next sync will send {what}")
        });
        edits::list(&mut report, &offered.edits);
        Ok(report)
    }
}

impl Take {
    pub(super) fn run(self, desk: Desk) -> Result<Report, Problem> {
        let by = self.by.person(&desk)?;
        let wanted = if self.all { Wanted::All } else { Wanted::Named(self.named) };
        let consent = Consent {
            take_over: self.over,
            even_if_sent: self.even_if_sent,
            override_reason: None,
        };
        let (taking, name) = (desk.clone(), by.name().to_owned());
        let taken = progress::shown(move |_, cancel| {
            Ok(taking.review().team().take(&by, &wanted, &consent, cancel)?)
        })?;
        terminal::warn(&taken.warnings);
        let mut report = Report::new(&taken)?;
        report.add("edits", json!(edits::for_programs(&taken.edits)));
        report.line(format!("Took {}", count(taken.edits.len(), "edit")));
        edits::list(&mut report, &taken.edits);
        taken.left.iter().for_each(|why| report.line(format!("Not taken: {why}")));
        if taken.left.is_empty() && taken.edits.is_empty() {
            report.remark(format!("Nothing is offered to {name}; see `alpha-mcp review offers`"));
        } else if !taken.left.is_empty() {
            super::team::remark_on_profile(&desk, &mut report)?;
            if !self.all {
                report.fail("Some of the edits that you named were not taken".into());
            }
        }
        Ok(report)
    }
}

pub(super) fn list(desk: Desk) -> Result<Report, Problem> {
    super::team::require_team(&desk)?;
    let hand_overs = progress::shown(move |_, cancel| {
        terminal::warn(&desk.review().team().try_sync(cancel));
        Ok(desk.review().team().hand_overs()?)
    })?;
    let mut report = Report::new(&hand_overs)?;
    for hand_over in &hand_overs {
        report.line(format!(
            "{}  {}  {}",
            hand_over.id,
            hand_over.names.label,
            whereabouts(hand_over)
        ));
        hand_over.note.iter().for_each(|note| report.line(format!("    note: {note}")));
        for edit in &hand_over.edits {
            report.line(format!("    {}: {}", edit.column, edit.after));
        }
    }
    Ok(report.or_if_empty("No edit is offered, or with a colleague"))
}

fn whereabouts(HandOver { is_offered, holder, to, .. }: &HandOver) -> String {
    if *is_offered {
        format!("offered by {holder} to {}", to.as_deref().unwrap_or("anyone"))
    } else {
        format!("with {holder}")
    }
}
