//! Reading the record of who did what, and when.

use jiff::Timestamp;

use super::Reader;
use crate::schema::Identity;
use crate::{Event, Result, State};

impl Reader<'_> {
    /// The newest first. A revision is left out unless it changes the state, sends the edit or loses it.
    pub(crate) fn events(&self) -> Result<Vec<Event>> {
        let mut events = self.0.prepare_cached(
            "SELECT a.at, v.edit, v.revision, v.state, a.name, v.previous_state, a.actor, a.via,
                    iif(v.state = 'rejected' OR v.previous_state IS NULL, a.reason, NULL),
                    r.unique_ticker, r.ticker, r.provider,
                    r.table_name, r.key, e.column_name, v.before, e.after, e.kind
             FROM revisions v JOIN actions a ON a.id = v.action JOIN edits e ON e.id = v.edit
                  JOIN origin_rows r ON r.id = e.origin_row
             WHERE v.state IS NOT v.previous_state OR a.name IN ('send', 'send_failed')
                OR (v.state = 'landed' AND (a.name = 'reject' OR v.attention IS NOT NULL))
             ORDER BY v.action DESC, v.edit DESC",
        )?;
        let event = |row: &rusqlite::Row| {
            let (unique_ticker, ticker, provider) = (row.get(9)?, row.get(10)?, row.get(11)?);
            let identity = Identity { unique_ticker, ticker, provider, ..Identity::default() };
            Ok(Event {
                at: row.get(0)?,
                edit: row.get(1)?,
                revision: row.get(2)?,
                state: row.get(3)?,
                what: what(row.get(3)?, &row.get::<_, String>(4)?, row.get(5)?),
                by: row.get(6)?,
                via: row.get(7)?,
                reason: row.get(8)?,
                provider: identity.provider.to_string(),
                fund: identity.label(),
                table: row.get(12)?,
                key: row.get(13)?,
                column: row.get(14)?,
                kind: row.get(17)?,
                before: row.get(15)?,
                after: row.get(16)?,
            })
        };
        Ok(events.query_map([], event)?.collect::<Result<_, _>>()?)
    }

    /// When the edit that has waited longest for the origin was approved.
    pub(crate) fn oldest_approval(&self) -> Result<Option<Timestamp>> {
        let mut oldest = self.0.prepare_cached(
            "SELECT (SELECT at FROM actions WHERE id = (SELECT min(approval) FROM (
                 SELECT max(action) AS approval FROM edits e JOIN revisions v ON v.edit = e.id
                 WHERE e.state = 'approved' AND v.state IS NOT v.previous_state GROUP BY e.id)))",
        )?;
        Ok(oldest.query_one([], |row| row.get(0))?)
    }
}

fn what(state: State, action: &str, previous: Option<State>) -> &'static str {
    let (is_new, settles) = (previous.is_none(), previous == Some(State::Conflict));
    match (state, action) {
        (_, "send") => "Sent",
        (_, "send_failed") => "Not sent",
        (State::Proposed, "import") if is_new => "Imported",
        (State::Proposed, _) if is_new => "Proposed",
        (State::Proposed, _) => "Back to review",
        (State::Approved, _) if settles => "Kept ours",
        (State::Rejected, _) if settles => "Took theirs",
        (State::Landed, "reject") => "Loss accepted",
        (State::Landed, _) if previous == Some(State::Landed) => "Lost at the origin",
        (State::Approved, _) => "Approved",
        (State::Landed, _) => "Landed",
        (State::Conflict, _) => "Conflict",
        (State::Rejected, _) => "Rejected",
        (State::Superseded, _) => "Superseded",
        (State::Discarded, _) => "Discarded",
    }
}
