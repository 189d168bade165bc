//! Telling the team what happens to edits here, in the transaction in which it happens.

use alpha_replica::read::Value;

use crate::ledger::events::{EVENTS, IS_EVENT, REASON, WHAT};
use crate::ledger::{Change, Scope};
use crate::team::{Message, Report, Reported, TeamCell, TeamRow};
use crate::{BatchId, Decision, EditId, Result, State};

/// Which events this home reports. Normally an edit's holder reports all but the taking, which the
/// claim has already said. If an edit lands while nobody has taken it, its sender reports that.
const IS_OURS_TO_TELL: &str = "iif(e.custody = 'away',
    v.state = 'landed' AND a.name = 'sync' AND NOT EXISTS (SELECT 1 FROM team_edits t
        WHERE t.uid = e.uid AND NOT is_offered AND holder != (SELECT home FROM membership)),
    a.name != 'take' OR v.state = 'superseded')";

struct Revision {
    action: i64,
    row: i64,
    act: Decision,
    edit: EditId,
    state: State,
    what: String,
    before: Value,
    batch: Option<BatchId>,
}

impl Change<'_> {
    /// Makes an entry of what each action has done to each row, since this was last done.
    pub(in crate::ledger) fn report_events(&mut self) -> Result<()> {
        let Some(member) = self.membership()? else { return Ok(()) };
        if member.told_action == self.last_action()? {
            return Ok(());
        }
        let revisions = self.revisions_after(member.told_action)?;
        for revisions in revisions.chunk_by(|a, b| (a.action, a.row) == (b.action, b.row)) {
            let row = self.row_with(revisions[0].edit)?;
            let reported = |Revision { edit, state, what, before, batch, .. }: &Revision| {
                let mut cell = TeamCell::of(&row[*edit]);
                cell.before = if row[*edit].is_append() { Value::Null } else { before.clone() };
                Reported { cell, state: *state, what: what.clone(), batch: *batch }
            };
            let (act, edits) = (revisions[0].act.clone(), revisions.iter().map(reported).collect());
            self.enqueue(&Message::Edits(Report { act, row: TeamRow::of(&row), edits }))?;
        }
        if member.told_action == 0 {
            self.lift_outdated_rejections()?;
        }
        self.0.execute("UPDATE membership SET told_action = ?", [self.last_action()?])?;
        // Whatever the transaction does next has yet to be told.
        self.continue_as(self.action.clone());
        Ok(())
    }

    fn revisions_after(&self, action: i64) -> Result<Vec<Revision>> {
        let mut select = self.0.prepare_cached(&format!(
            "SELECT v.action, e.origin_row, a.actor, a.via, a.at, {REASON}, v.edit, v.state, {WHAT}, v.before,
                    (SELECT max(batch) FROM batch_edits JOIN batches b ON b.id = batch
                     WHERE edit = v.edit AND kind = 'published' AND (a.name = 'send' OR v.state = 'landed'))
             FROM {EVENTS} CROSS JOIN edits e ON e.id = v.edit
             WHERE v.action > ? AND {IS_EVENT} AND {IS_OURS_TO_TELL} ORDER BY v.action, e.origin_row, v.edit"
        ))?;
        let revisions = select.query_map([action], |row| {
            let (action, origin_row, by, via, at, reason, edit, state, what, before, batch) =
                row.try_into()?;
            let act = Decision { by, via, at, reason };
            Ok(Revision { action, row: origin_row, act, edit, state, what, before, batch })
        })?;
        Ok(revisions.collect::<Result<_, _>>()?)
    }

    /// Outside a team, a person overrides a rejection just by approving the value again.
    pub(super) fn lift_outdated_rejections(&self) -> Result<()> {
        let mut rejected = Vec::new();
        for row in self.rows(Scope::InState(State::Rejected))? {
            let accepted = row
                .edits
                .iter()
                .filter(|edit| matches!(edit.state, State::Approved | State::Landed));
            for later in accepted {
                let twins = row
                    .cell(&later.column)
                    .filter(|twin| twin.id < later.id && twin.repeats(later));
                rejected.extend(
                    twins.filter(|twin| twin.state == State::Rejected).map(|twin| twin.uid),
                );
            }
        }
        if !rejected.is_empty() {
            self.enqueue(&Message::Override { rejected })?;
        }
        Ok(())
    }
}
