//! What the origin's values, as a sync shows them, do to a row's edits.

use alpha_replica::read::Value;

use super::chain::Cause;
use super::{Attention, Edit, EditId, Kind, Presence, Row, State, notes};
use crate::table::Record;

/// How much a look at the replica proves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// The replica may be older than a sending, so only a changed value means anything.
    BetweenSyncs,
    /// A sync has just ended, and it began after every sending.
    Sync,
}

impl Row {
    /// Moves the edits to agree with `record`, which is what `origin` holds under this row's key.
    pub(crate) fn observe(
        &mut self,
        record: Option<&Record>,
        origin: Option<&str>,
        occasion: Occasion,
    ) {
        let has_vanished = self.is_present() && record.is_none();
        let record = record.filter(|record| self.is_held_by(record));
        self.set_origin(origin);
        self.presence = if record.is_some() { Presence::Present } else { Presence::Gone };
        if let Some(record) = record {
            self.identity = self.identity.in_record(record);
            self.shape.no_marks = self.identity.unusable_in(record.table());
            for column in self.edited_columns().into_iter().filter(|column| record.has(column)) {
                self.observe_cell(&column, record.get(&column), occasion);
            }
        }
        for edit in self.edits.iter_mut().filter(|edit| edit.state.is_waiting()) {
            let has_cell = record.is_some_and(|record| record.has(&edit.column));
            if !has_cell || edit.origin != self.origin {
                edit.enter(State::Conflict, None);
            }
        }
        self.relink(Cause::Origin);
        self.explain_conflicts(|column| record.is_some_and(|record| record.has(column)));
        if occasion == Occasion::Sync {
            self.return_unapplied();
        }
        if has_vanished {
            self.lose_added_row();
        }
    }

    pub(super) fn set_origin(&mut self, origin: Option<&str>) {
        self.origin = origin.map(Into::into);
        for edit in self.edits.iter_mut().filter(|edit| edit.origin.is_none()) {
            edit.origin = self.origin.clone();
        }
    }

    /// For approved edits whose value another row has taken. An [`Self::observe`] must follow.
    pub(crate) fn hold_back(&mut self, ids: &[EditId]) {
        for &id in ids {
            self[id].enter(State::Conflict, Some(Attention::ValueTaken));
        }
    }

    fn observe_cell(&mut self, column: &str, now: &Value, occasion: Occasion) {
        let mut earlier = Value::Null;
        for edit in self.cell_mut(column) {
            earlier = std::mem::replace(&mut edit.at_origin, now.clone());
        }
        let changed = !earlier.same_as(now);
        if !changed && occasion == Occasion::BetweenSyncs {
            return;
        }
        let replaced = self.landed_value(column, now, changed);
        if let Some(id) = replaced {
            self.land_and_settle(id);
        }
        self.land_appends(column, now, changed.then_some(&earlier));
        if changed {
            self.flag_undone_values(column, now, &earlier);
            self.flag_undone_appends(column, now, &earlier, replaced.is_some());
        }
    }

    /// The edit, appends aside, that put `now` into the cell.
    fn landed_value(&self, column: &str, now: &Value, changed: bool) -> Option<EditId> {
        let newest = |wanted: &dyn Fn(&Edit) -> bool| {
            self.cell(column).rfind(|edit| wanted(edit) && self.explains(edit, now))
        };
        // Approved edits come first, and alone while nothing has changed: or else an assistant
        // could settle an approved edit by proposing the value that the origin still holds.
        let mut found = newest(&|edit| edit.state == State::Approved);
        if changed && found.is_none() {
            found = newest(&|edit| edit.state.is_open());
            if found.is_none() && newest(&|edit| edit.state == State::Landed).is_none() {
                found = newest(&|edit| self.may_have_been_run(edit));
            }
        }
        found.map(|edit| edit.id)
    }

    /// Whether `now` is this edit's value, perhaps with later appends of ours on top.
    fn explains(&self, edit: &Edit, now: &Value) -> bool {
        let with_appends = self
            .cell(&edit.column)
            .filter(|later| later.id > edit.id && later.is_append() && later.is_held_by(now))
            .fold(edit.after.clone(), |value, later| later.applied_to(&value));
        !edit.is_append() && with_appends.same_as(now)
    }

    /// An exported script outlives an undo.
    pub(super) fn may_have_been_run(&self, edit: &Edit) -> bool {
        edit.once_approved && edit.state != State::Landed && edit.origin == self.origin
    }

    fn land_and_settle(&mut self, id: EditId) {
        let column = self[id].column.clone();
        // The origin went straight from the first value of the chain to this one.
        let chain = self.cell(&column).find(|edit| edit.id < id && edit.state == State::Approved);
        if let Some(first) =
            chain.map(|first| first.before.clone()).filter(|_| self[id].state == State::Approved)
        {
            self[id].before = first;
        }
        self[id].enter(State::Landed, None);
        for edit in self.cell_mut(&column).filter(|edit| edit.id < id && edit.state.is_open()) {
            let stood = edit.once_approved && edit.state != State::Proposed;
            edit.enter(if stood { State::Landed } else { State::Superseded }, None);
        }
    }

    /// `earlier` is the cell's previous value, if it has changed.
    fn land_appends(&mut self, column: &str, now: &Value, earlier: Option<&Value>) {
        // Lines behind a waiting replacement are not safe yet, even if the origin has them.
        let ahead_of_replacement =
            self.cell(column).take_while(|edit| edit.is_append() || !edit.state.is_waiting());
        let held: Vec<_> =
            ahead_of_replacement.filter(|edit| edit.is_append() && edit.is_held_by(now)).collect();
        let has_landed = |edit: &Edit| match edit.state {
            State::Approved => true,
            State::Proposed | State::Conflict => earlier.is_some(),
            _ => {
                let proposed_again =
                    held.iter().any(|twin| twin.id > edit.id && twin.after == edit.after);
                let is_new = earlier.is_some_and(|earlier| !edit.is_held_by(earlier));
                is_new && !proposed_again && self.may_have_been_run(edit)
            }
        };
        let landed: Vec<_> =
            held.iter().filter(|edit| has_landed(edit)).map(|edit| edit.id).collect();
        for id in landed {
            self[id].enter(State::Landed, None);
        }
    }

    /// Of the values that we published to a cell, only the last can be lost.
    fn flag_undone_values(&mut self, column: &str, now: &Value, earlier: &Value) {
        let is_landed_value = |edit: &Edit| {
            edit.state == State::Landed && matches!(edit.kind, Kind::Set | Kind::ReplaceNotes)
        };
        let lost = self.cell(column).rfind(|edit| is_landed_value(edit)).filter(|last| {
            // A loss that a person has accepted is not raised again.
            let was_standing = last.attention.is_some()
                || self.explains(last, earlier)
                || last.before.same_as(now);
            let is_added_to = last.kind == Kind::ReplaceNotes && notes::contains(now, &last.after);
            let is_ours = last.origin == self.origin && !last.is_away();
            is_ours && was_standing && !self.explains(last, now) && !is_added_to
        });
        let lost = lost.map(|edit| edit.id);
        for edit in self.cell_mut(column).filter(|edit| is_landed_value(edit)) {
            edit.attention = (Some(edit.id) == lost).then_some(Attention::UndoneAtOrigin);
        }
    }

    fn flag_undone_appends(&mut self, column: &str, now: &Value, earlier: &Value, by_us: bool) {
        let origin = self.origin.clone();
        for edit in
            self.cell_mut(column).filter(|edit| edit.state == State::Landed && edit.is_append())
        {
            if edit.is_held_by(now) {
                edit.attention = None;
            } else if edit.is_held_by(earlier) && !by_us && edit.origin == origin && !edit.is_away()
            {
                edit.attention = Some(Attention::UndoneAtOrigin);
            }
        }
    }

    pub(super) fn explain_conflicts(&mut self, has_column: impl Fn(&str) -> bool) {
        let is_present = self.is_present();
        for edit in self.edits.iter_mut().filter(|edit| edit.state == State::Conflict) {
            edit.attention = Some(if !is_present {
                Attention::RowChanged
            } else if !has_column(&edit.column) {
                Attention::ColumnGone
            } else if edit.origin != self.origin {
                Attention::OtherOrigin
            } else if edit.is_append() || edit.before.same_as(&edit.at_origin) {
                edit.attention
                    .filter(|&why| why == Attention::ValueTaken)
                    .unwrap_or(Attention::Linked)
            } else {
                Attention::ThirdValue
            });
        }
    }

    /// A colleague may have put the old value back on purpose, so nothing is resent unasked.
    pub(super) fn return_unapplied(&mut self) {
        for edit in self.edits.iter_mut().filter(|edit| edit.sent && edit.state == State::Approved)
        {
            edit.enter(State::Proposed, Some(Attention::NotApplied));
        }
        self.relink(Cause::Decision);
    }
}
