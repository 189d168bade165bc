//! Storing new values for one row: finding the row, checking the values and joining its edits.

use alpha_replica::read::{Snapshot, Value};
use serde_json::{Map, Value as Json};

use crate::edit::{Draft, Edit, MAX_SOURCES, Occasion, Presence, Provenance, Row};
use crate::ledger::{Action, ActionName, Change, Scope};
use crate::observer::Observer;
use crate::profile::Rule;
use crate::rules::Checker;
use crate::table::{Editable, Found, Record};
use crate::{BadField, Kind, Result, Review, ReviewError, RowKey, State, Via};

const MAX_SOURCE_BYTES: usize = 4096;

/// The action that carries it says who is asking.
pub(crate) struct Proposal<'a> {
    pub table: &'a str,
    pub target: Target<'a>,
    pub fields: &'a Map<String, Json>,
    pub sources: &'a [String],
    pub append_notes: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    Row(&'a RowKey),
    /// The same, but for a new row it may also set the key.
    Correction(&'a RowKey),
    NewRow,
}

/// A row before and after a proposal.
pub(crate) struct Stored {
    pub earlier: Row,
    pub row: Row,
    /// What the origin has of it.
    pub record: Record,
    /// Those that were given, and their stamps.
    pub columns: Vec<String>,
}

/// What one proposal is checked against.
pub(crate) struct Context<'a> {
    pub review: &'a Review,
    pub snapshot: &'a Snapshot,
    pub editable: Editable,
    pub observer: Observer<'a>,
}

impl Proposal<'_> {
    /// Stores every field as an edit, or none if any is bad.
    pub(crate) fn store(&self, review: &Review, change: &mut Change) -> Result<Stored> {
        let Action { name, actor, via, at, .. } = change.action.clone();
        let by_person = via != Via::Mcp && name != ActionName::Fill;
        let provenance = Provenance {
            proposer: None,
            client: actor,
            by_person,
            at,
            sources: checked_sources(self.sources)?,
        };
        let snapshot = review.replica.read()?;
        let context = Context::new(review, &snapshot, self.table)?;
        let found = match self.target {
            Target::Row(key) | Target::Correction(key) => {
                Some(context.editable.find(&snapshot, change, key)?)
            }
            Target::NewRow => None,
        };
        let adds_row = matches!(
            (self.target, &found),
            (Target::NewRow, _) | (Target::Correction(_), Some(Found::New(_)))
        );
        let drafts =
            context.checker(change, adds_row, self.append_notes)?.check_all(self.fields)?;
        let drafts = Vec::from_iter(drafts.into_iter().map(|draft| (draft, provenance.clone())));
        match found {
            Some(Found::AtOrigin(record)) => context.store_for(change, record, drafts),
            Some(Found::New(row)) => context.store_for_new(change, *row, drafts),
            None => context.add_row(change, drafts),
        }
    }
}

impl<'a> Context<'a> {
    pub(crate) fn new(review: &'a Review, snapshot: &'a Snapshot, table: &str) -> Result<Self> {
        let editable = review.editable(snapshot, table)?;
        let observer = Observer::new(review, snapshot, table, Occasion::BetweenSyncs)?;
        Ok(Self { review, snapshot, editable, observer })
    }

    pub(crate) fn checker<'c>(
        &'c self,
        change: &'c Change,
        adds_row: bool,
        append_notes: bool,
    ) -> Result<Checker<'c>> {
        if adds_row && !self.editable.profile.new_rows {
            return Err(ReviewError::NoNewRows(self.editable.name().into()));
        }
        Ok(Checker {
            snapshot: self.snapshot,
            ledger: change,
            memo: &self.review.memo,
            editable: &self.editable,
            by_person: change.action.via != Via::Mcp,
            adds_row,
            append_notes,
        })
    }

    pub(crate) fn store_for(
        &self,
        change: &mut Change,
        record: Record,
        drafts: Vec<(Draft, Provenance)>,
    ) -> Result<Stored> {
        self.editable.require_identity(self.snapshot, &record)?;
        let mut row = self.observer.row_for(change, &self.editable, &record)?;
        let (earlier, mut next_id) = (row.clone(), change.next_id()?);
        let columns = change.update(&mut row, |row| {
            self.with_stamps(row, drafts, |row, draft, provenance| {
                let stored = record.get(&draft.column);
                row.propose(&mut next_id, draft, stored, provenance);
            })
        })?;
        Ok(Stored { earlier, row, record, columns })
    }

    /// It joins an earlier proposal of the same row, if there is one.
    pub(crate) fn add_row(
        &self,
        change: &mut Change,
        drafts: Vec<(Draft, Provenance)>,
    ) -> Result<Stored> {
        let cells = drafts.iter().map(|(draft, _)| (&*draft.column, draft.value.clone()));
        let ours = Record::with_cells(&self.editable.table, cells);
        let blank =
            Row { presence: Presence::New, ..self.observer.unedited(&self.editable, &ours) };

        let (mut trial, mut next_id) = (blank.clone(), change.next_id()?);
        for (draft, provenance) in &drafts {
            trial.propose_for_new_row(&mut next_id, draft.clone(), provenance);
        }
        self.require_whole(&trial)?;
        if let Some(theirs) = self.observer.observe_new(&mut trial.clone())?.first() {
            let key = theirs.key(&self.editable.key).to_string();
            return Err(ReviewError::RowExists { noun: self.editable.profile.noun.clone(), key });
        }
        for marks in trial.new_marks() {
            let mut known =
                change.rows(Scope::NewWith(self.editable.name(), &marks[0].1))?.into_iter();
            if let Some(row) = known.find(|row| row.new_marks().contains(&marks)) {
                return self.store_for_new(change, row, drafts);
            }
        }
        self.store_for_new(change, blank, drafts)
    }

    fn store_for_new(
        &self,
        change: &mut Change,
        mut row: Row,
        drafts: Vec<(Draft, Provenance)>,
    ) -> Result<Stored> {
        let (earlier, mut next_id) = (row.clone(), change.next_id()?);
        let columns = change.try_update(&mut row, |row| {
            let columns = self.with_stamps(row, drafts, |row, draft, provenance| {
                row.propose_for_new_row(&mut next_id, draft, provenance);
            });
            self.require_whole(row)?;
            self.observer.observe_new(row)?;
            Ok(columns)
        })?;
        Ok(Stored { earlier, row, record: Record::with_cells(&self.editable.table, []), columns })
    }

    /// Has `propose` take each draft, and then a stamp for each stamped column that has a new edit.
    /// Returns the columns of them all.
    fn with_stamps(
        &self,
        row: &mut Row,
        drafts: Vec<(Draft, Provenance)>,
        mut propose: impl FnMut(&mut Row, Draft, &Provenance),
    ) -> Vec<String> {
        let (known, mut columns) = (row.edits.len(), Vec::new());
        for (draft, provenance) in drafts {
            columns.push(draft.column.clone());
            propose(row, draft, &provenance);
        }
        for (stamped, stamp) in self.editable.profile.stamps() {
            let is_wanted =
                self.editable.table.find_column(&stamp).is_some() && !columns.contains(&stamp);
            let cause = row.edits[known..].iter().find(|edit| is_wanted && edit.is_in(&stamped));
            let rule = self.editable.profile.column(&stamp).map(|column| &column.rule);
            if let (Some(provenance), Some(Rule::Stamp(format))) =
                (cause.map(|edit| edit.provenance.clone()), rule)
            {
                let now = provenance
                    .at
                    .to_zoned(jiff::tz::TimeZone::system())
                    .strftime(format)
                    .to_string();
                propose(row, Draft::new(&stamp, Kind::Set, Value::Text(now)), &provenance);
                columns.push(stamp);
            }
        }
        row.pair_stamps();
        columns
    }

    /// A new row needs every cell that the table insists on, and a key or an identity to be known by.
    fn require_whole(&self, row: &Row) -> Result<()> {
        let Editable { table, key, profile } = &self.editable;
        let ours = Record::with_cells(table, row.new_values());
        let missing = table.columns.iter().filter(|column| {
            self.editable.is_required(column) && ours.get(&column.name).is_blank()
        });
        let fault = |name: &str| match self
            .editable
            .settable_columns()
            .iter()
            .find(|known| known.name.eq_ignore_ascii_case(name))
        {
            Some(known) => {
                format!("is missing, and a new row needs it; expected {}", known.rule.expected())
            }
            None => "is needed by a new row, but the profile does not let it be set".into(),
        };
        let bad =
            Vec::from_iter(missing.map(|column| BadField {
                column: column.name.clone(),
                fault: fault(&column.name),
            }));
        if !bad.is_empty() {
            return Err(ReviewError::BadFields(bad));
        }
        let marked = Row { identity: row.identity.in_record(&ours), ..row.clone() };
        if marked.new_marks().is_empty() {
            let identities = profile.identities.iter().map(|choice| choice[0].clone());
            return Err(ReviewError::NoIdentity(identities.chain([key.join(" and ")]).collect()));
        }
        Ok(())
    }
}

impl Stored {
    pub(crate) fn new_edits(&self) -> &[Edit] {
        &self.row.edits[self.earlier.edits.len()..]
    }

    pub(super) fn awaits_person(&self) -> bool {
        self.new_edits().iter().any(|edit| edit.state != State::Approved)
    }
}

pub(crate) fn checked_sources(sources: &[String]) -> Result<Vec<String>> {
    if sources.len() > MAX_SOURCES {
        return Err(ReviewError::TooMuch { what: "sources", limit: MAX_SOURCES });
    }
    if sources.iter().any(|source| source.len() > MAX_SOURCE_BYTES) {
        return Err(ReviewError::TooMuch { what: "bytes in a source", limit: MAX_SOURCE_BYTES });
    }
    Ok(sources.iter().map(|source| source.trim().to_owned()).filter(|s| !s.is_empty()).collect())
}
