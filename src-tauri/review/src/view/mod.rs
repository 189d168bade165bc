//! Edits as the front ends show them.

mod edit;
mod history;
mod viewer;

use std::collections::HashSet;
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use self::edit::rate_together;
pub use self::edit::{AttentionView, Decision, EditCounts, EditView, Rating};
pub use self::history::{Event, History, HistoryPage};
use self::viewer::Viewer;
use crate::edit::Edit;
use crate::ledger::{Ledger, Scope};
use crate::{EditId, Result, Review, RowKey, State};

#[derive(Clone, Copy)]
pub struct Edits<'a> {
    pub(crate) review: &'a Review,
}

/// What is left out narrows nothing.
#[derive(Debug, Clone, Default, Deserialize, specta::Type)]
#[serde(default)]
pub struct EditFilter {
    pub states: Vec<State>,
    pub table: Option<String>,
    /// A row of `table`.
    pub key: Option<RowKey>,
    /// In any letter case.
    pub group: Option<String>,
    pub column: Option<String>,
    pub client: Option<String>,
    /// Each of its words must be in the row's names, the column, the client or the values.
    pub text: String,
}

/// Something that edits can be counted by.
#[derive(Debug, Clone, Copy, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum EditFacet {
    Group,
    Column,
    Client,
    State,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct EditPage {
    /// The newest first.
    pub edits: Vec<EditView>,
    pub total: u32,
}

impl Edits<'_> {
    /// The edits in any of `states`, or all of them if none is named, oldest first. A state leaves
    /// out the open edits that are with colleagues.
    pub fn in_states(self, states: &[State]) -> Result<Vec<EditView>> {
        let scope = match states {
            &[state] => Scope::InState(state),
            [_, ..] if states.iter().all(|state| state.is_open()) => Scope::Open,
            _ => Scope::All,
        };
        let is_here = |edit: &Edit| !(edit.is_away() && edit.state.is_open());
        self.views(scope, |edit| states.is_empty() || states.contains(&edit.state) && is_here(edit))
    }

    /// The same, for a command that has no later chance to look: it waits for unread documents.
    pub fn once_read(self, states: &[State]) -> Result<Vec<EditView>> {
        self.after_reading(|| self.in_states(states))
    }

    pub(crate) fn with_ids_once_read(self, ids: &[EditId]) -> Result<Vec<EditView>> {
        self.after_reading(|| self.with_ids(ids))
    }

    fn after_reading(self, list: impl Fn() -> Result<Vec<EditView>>) -> Result<Vec<EditView>> {
        let edits = list()?;
        if !edits.iter().any(EditView::awaits_documents) {
            return Ok(edits);
        }
        self.review.library.finish_reading();
        list()
    }

    /// Oldest first.
    pub fn with_ids(self, ids: &[EditId]) -> Result<Vec<EditView>> {
        let wanted = HashSet::<_>::from_iter(ids);
        self.views(Scope::WithEdits(ids), |edit| wanted.contains(&edit.id))
    }

    /// It costs what the page holds, however many edits there are.
    pub fn page(self, filter: &EditFilter, offset: u32, limit: u32) -> Result<EditPage> {
        let (ids, total) =
            self.review.read_ledger(|ledger| ledger.edit_ids(filter, offset, limit))?;
        Ok(EditPage { edits: self.with_ids(&ids)?.into_iter().rev().collect(), total })
    }

    /// The values that the matching edits have of `facet`, each with how many have it.
    pub fn tally(self, filter: &EditFilter, facet: EditFacet) -> Result<Vec<(String, u32)>> {
        self.review.read_ledger(|ledger| ledger.tally(filter, facet))
    }

    /// Those that are open or lost, and those that have changed since that [`Self::version`].
    pub fn open_or_changed_since(self, version: i64) -> Result<Vec<EditView>> {
        let ids = self.review.read_ledger(|ledger| {
            Ok([ledger.lost_edits()?, ledger.edits_changed_after(version)?].concat())
        })?;
        let wanted = HashSet::<_>::from_iter(&ids);
        self.views(Scope::OpenOrWith(&ids), |edit| {
            edit.state.is_open() || wanted.contains(&edit.id)
        })
    }

    /// This many of the oldest proposals, with the other proposals for their rows.
    pub fn oldest_proposals(self, count: u32) -> Result<Vec<EditView>> {
        let ids = self.review.read_ledger(|ledger| ledger.oldest_proposals(count))?;
        self.views(Scope::WithEdits(&ids), |edit| edit.state == State::Proposed && !edit.is_away())
    }

    pub fn counts(self) -> Result<EditCounts> {
        self.review.read_ledger(|ledger| ledger.counts())
    }

    /// When the edit that has waited longest for the origin was approved.
    pub fn oldest_approval(self) -> Result<Option<Timestamp>> {
        self.review.read_ledger(|ledger| ledger.oldest_approval())
    }

    /// The published values that the origin has lost, and that no person has decided on.
    pub fn lost(self) -> Result<Vec<EditId>> {
        self.review.read_ledger(|ledger| ledger.lost_edits())
    }

    /// How many open edits each row of the origin has in this table, if it has any.
    pub fn open_by_row(self, table: &str) -> Result<Vec<(RowKey, u32)>> {
        let rows = self.review.read_ledger(|ledger| ledger.rows(Scope::Open))?.into_iter();
        let rows = rows.filter(|row| row.is_present() && row.table.eq_ignore_ascii_case(table));
        Ok(rows
            .map(|row| {
                (
                    row.public_key(),
                    row.edits.iter().filter(|edit| edit.state.is_open()).count() as u32,
                )
            })
            .collect())
    }

    /// Why the script or the audit log is behind the ledger, if it is.
    pub fn file_warning(self) -> Result<Option<String>> {
        self.review.with_ledger(|ledger| Ok(ledger.file_warning()))
    }

    /// A number that changes whenever any process changes an edit.
    pub fn version(self) -> Result<i64> {
        self.review.read_ledger(|ledger| ledger.last_action())
    }

    pub(crate) fn views(
        self,
        scope: Scope,
        is_wanted: impl Fn(&Edit) -> bool,
    ) -> Result<Vec<EditView>> {
        self.views_within(Duration::ZERO, scope, is_wanted)
    }

    /// `patience` is how long to wait for each row's unread documents.
    pub(crate) fn views_within(
        self,
        patience: Duration,
        scope: Scope,
        is_wanted: impl Fn(&Edit) -> bool,
    ) -> Result<Vec<EditView>> {
        let read = |ledger: &mut Ledger| {
            ledger.read(|ledger| {
                let rows = ledger.rows(scope)?;
                let wanted = rows.iter().flat_map(|row| &row.edits).filter(|edit| is_wanted(edit));
                let ids = HashSet::<_>::from_iter(wanted.clone().map(|edit| edit.id));
                let links = wanted.flat_map(|edit| [edit.partner, edit.new_row]).flatten();
                let links = HashSet::<_>::from_iter(links);
                // An edit's rating depends on those that are decided with it.
                let is_needed = |edit: &Edit| {
                    let mut own = [edit.id].into_iter().chain(edit.new_row);
                    ids.contains(&edit.id) || own.any(|id| links.contains(&id))
                };
                let viewer = Viewer::of(self.review, ledger, &rows, is_needed)?;
                let viewed = rows.iter().map(|row| viewer.view(ledger, row, is_needed));
                let viewed = viewed.collect::<Result<_>>()?;
                Ok((viewer, viewed, ids))
            })
        };
        let (viewer, viewed, wanted) = match scope {
            // The window's whole list, which must not hold up its decisions.
            Scope::OpenOrWith(_) => self.review.with_own_ledger(read)?,
            _ => self.review.with_ledger(read)?,
        };
        // The documents may be on a slow share, so the ledger has been let go of.
        let mut views = viewer.with_evidence(viewed, patience);
        rate_together(&mut views);
        views.retain(|view| wanted.contains(&view.id));
        views.sort_by_key(|view| view.id);
        Ok(views)
    }
}
