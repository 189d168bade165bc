//! A row that the origin does not have yet. Each of its cells is an edit, and they move as one.
//!
//! While the cells await a decision, a further value joins them. After that it is an ordinary
//! edit, which can be approved once the row has landed.

use alpha_replica::read::Value;

use super::chain::Cause;
use super::{
    Attention, Can, Custody, Draft, Edit, EditId, Kind, Occasion, Presence, Provenance, Row, State,
};
use crate::table::Record;

impl Row {
    pub(crate) fn is_new(&self) -> bool {
        self.presence == Presence::New
    }

    /// It is new, and has been neither rejected nor set aside.
    pub(crate) fn is_being_added(&self) -> bool {
        self.is_new() && self.new_cells().any(Edit::awaits_origin)
    }

    /// The cells of the latest proposal to add this row.
    pub(crate) fn new_cells(&self) -> impl Iterator<Item = &Edit> {
        let latest = self.edits.iter().filter_map(|edit| edit.new_row).max();
        self.edits.iter().filter(move |edit| {
            edit.new_row.is_some() && edit.new_row == latest && edit.state != State::Superseded
        })
    }

    /// What those put into each column.
    pub(crate) fn new_values(&self) -> Vec<(&str, Value)> {
        let mut values: Vec<(&str, Value)> = Vec::new();
        for edit in self.new_cells() {
            match values.iter_mut().find(|(column, _)| edit.is_in(column)) {
                Some((_, value)) => *value = edit.applied_to(value),
                None => values.push((&edit.column, edit.after.clone())),
            }
        }
        values
    }

    /// The row's key and its identity, as far as its cells give them. A row of the origin that has
    /// either of the two is this one.
    pub(crate) fn new_marks(&self) -> Vec<Vec<(&str, Value)>> {
        let values = self.new_values();
        let given = |name: &str| {
            let cell = values.iter().find(|(column, _)| column.eq_ignore_ascii_case(name));
            cell.filter(|(_, value)| !value.is_blank()).cloned()
        };
        let key = self.key.columns.iter().map(|name| given(name)).collect();
        // The origin may fill a cell that was left blank, so that cell cannot be a mark.
        let marks = self.identity.marks(&self.shape.no_marks);
        let identity = marks
            .first()
            .and_then(|&(first, _)| given(first))
            .map(|_| marks.iter().filter_map(|&(name, _)| given(name)).collect());
        [key, identity].into_iter().flatten().collect()
    }

    /// Like [`Self::propose`]. A value that only a new row can set is dropped once it is too late.
    pub(crate) fn propose_for_new_row(
        &mut self,
        next_id: &mut EditId,
        draft: Draft,
        provenance: &Provenance,
    ) {
        let open = self.new_cells().find(|edit| edit.awaits_origin());
        let may_join = |edit: &Edit| match edit.custody {
            Custody::Own => true,
            Custody::Away => false,
            // Its sender awaits a decision on the row that they sent.
            Custody::Shared | Custody::Cleared => provenance.by_person || draft.is_taken,
        };
        let is_undecided = open.is_none_or(|edit| edit.state == State::Proposed && may_join(edit));
        let may_replace = provenance.by_person || self.persons_value(&draft.column).is_none();
        let new_row = (is_undecided && may_replace)
            .then(|| open.and_then(|edit| edit.new_row).unwrap_or(*next_id));
        if new_row.is_some() || draft.kind != Kind::SetOnce {
            self.propose(next_id, Draft { new_row, ..draft }, &Value::Null, provenance);
        }
    }

    /// Moves the cells to agree with `found`: the origin's rows that have one of [`Self::new_marks`].
    /// `obstacle` is any other reason why the row cannot be added.
    pub(crate) fn observe_new(
        &mut self,
        found: &[Record],
        obstacle: Option<Attention>,
        origin: Option<&str>,
        occasion: Occasion,
    ) {
        self.set_origin(origin);
        let theirs = if let [only] = found { Some(only) } else { None };
        self.key.values =
            theirs.map(|record| record.key(&self.key.columns).values).unwrap_or_default();
        for edit in &mut self.edits {
            edit.at_origin =
                theirs.map(|record| record.get(&edit.column).clone()).unwrap_or_default();
        }
        let can_land = |edit: &Edit| edit.awaits_origin() || self.may_have_been_run(edit);
        let has_landed = |record: &&Record| {
            self.new_cells().any(can_land)
                && self.new_values().iter().all(|(column, value)| record.get(column).same_as(value))
        };
        if let Some(record) = theirs.filter(has_landed) {
            return self.land(record);
        }
        self.shape.theirs = theirs.map(|record| self.identity.in_record(record));
        self.shape.obstacle = match found {
            [] => obstacle,
            [_] => Some(Attention::RowExists),
            _ => Some(Attention::SeveralRows),
        };
        let origin = self.origin.clone();
        for edit in
            self.new_cells_mut().filter(|edit| edit.state.is_waiting() && edit.origin != origin)
        {
            edit.enter(State::Conflict, Some(Attention::OtherOrigin));
        }
        self.relink(Cause::Decision);
        if occasion == Occasion::Sync {
            self.return_unapplied();
        }
    }

    /// For a row that we added, once the origin has nothing under its key: it can be added again.
    pub(super) fn lose_added_row(&mut self) {
        let is_ours = |edit: &Edit| edit.origin == self.origin && !edit.is_away();
        if self.new_cells().any(|edit| edit.state == State::Landed && is_ours(edit)) {
            (self.presence, self.key.values) = (Presence::New, Vec::new());
            self.edits.iter_mut().for_each(|edit| edit.at_origin = Value::Null);
            self.new_cells_mut().for_each(|edit| edit.attention = Some(Attention::UndoneAtOrigin));
        }
    }

    /// Keeps ours against a colleague's row: the cells become ordinary edits to that row. Returns
    /// those that change it.
    pub(super) fn join_existing_row(&mut self) -> Vec<EditId> {
        self.presence = Presence::Present;
        self.shape.obstacle = None;
        self.identity = self.shape.theirs.take().unwrap_or_default();
        let ids = Vec::from_iter(self.new_cells().map(|edit| edit.id));
        let mut changing = Vec::new();
        for id in ids {
            let edit = &mut self[id];
            (edit.new_row, edit.before) = (None, edit.at_origin.clone());
            match edit.kind {
                _ if edit.is_held_by(&edit.at_origin) => edit.enter(State::Landed, None),
                Kind::SetOnce => edit.enter(State::Superseded, None),
                _ => changing.push(id),
            }
        }
        changing
    }

    /// Keeps the cells in conflict for as long as there is an obstacle.
    pub(super) fn settle_new_row(&mut self) {
        let obstacle = self.shape.obstacle;
        for edit in self.new_cells_mut().filter(|edit| edit.state.is_open()) {
            let was_blocked =
                edit.state == State::Conflict && edit.attention != Some(Attention::OtherOrigin);
            match obstacle {
                Some(why) => edit.enter(State::Conflict, Some(why)),
                None if was_blocked => edit.enter(State::Proposed, Some(Attention::Linked)),
                None => {}
            }
        }
        if !self.is_being_added() {
            for edit in self.edits.iter_mut().filter(|edit| edit.state.is_waiting()) {
                edit.enter(State::Superseded, None);
            }
        }
    }

    pub(super) fn can_while_new(&self, edit: &Edit) -> Can {
        let is_cell = self.new_cells().any(|cell| cell.id == edit.id);
        let is_free = match self.shape.obstacle {
            Some(why) => why == Attention::RowExists && edit.state == State::Conflict,
            None => true,
        };
        Can {
            approve: is_cell && is_free && edit.is_undecided(),
            reject: edit.is_undecided(),
            undo: is_cell && !edit.sent && matches!(edit.state, State::Approved | State::Rejected),
            correct: edit.state == State::Proposed,
            ..Can::default()
        }
    }

    fn land(&mut self, record: &Record) {
        self.presence = Presence::Present;
        (self.shape.obstacle, self.shape.theirs) = (None, None);
        self.identity = self.identity.in_record(record);
        self.new_cells_mut().for_each(|edit| edit.enter(State::Landed, None));
        self.flag_values_lost_with_the_row(record);
        // The later edits now show what they would overwrite, such as a column's default.
        self.relink(Cause::Decision);
    }

    /// A row that is added again comes back without what was published to it since.
    fn flag_values_lost_with_the_row(&mut self, record: &Record) {
        for column in self.edited_columns() {
            let last = self.cell_mut(&column).filter(|edit| edit.state == State::Landed).last();
            if let Some(lost) =
                last.filter(|edit| !edit.is_away() && !edit.is_held_by(record.get(&column)))
            {
                lost.attention = Some(Attention::UndoneAtOrigin);
            }
        }
    }

    fn new_cells_mut(&mut self) -> impl Iterator<Item = &mut Edit> {
        let ids = Vec::from_iter(self.new_cells().map(|edit| edit.id));
        self.edits.iter_mut().filter(move |edit| ids.contains(&edit.id))
    }
}

impl Edit {
    fn awaits_origin(&self) -> bool {
        self.state.is_open() || self.is_lost()
    }
}
