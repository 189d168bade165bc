//! Values become edits that await a person. An assistant's and a person's pass the same rules.

mod by_person;
mod from_documents;
mod fund;
mod provider;

use alpha_base::settings::ReviewMode;
use alpha_replica::read::{Snapshot, Table, Value};
pub use by_person::CellChange;
pub use fund::FundUpdate;
use indexmap::IndexMap;
pub use provider::ProviderStamped;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use crate::edit::{Draft, Edit, MAX_SOURCES, Occasion, Provenance, Row};
use crate::findings::Inspector;
use crate::ledger::{Action, Change};
use crate::lookup::page::{self, Clipped};
use crate::rules::Checker;
use crate::schema::{NAME, RESPONSE, RESPONSE_STAMP, Record, Subject};
use crate::{Check, EditId, Funds, FundsError, Kind, Result, State, Via};

const MAX_SOURCE_BYTES: usize = 4096;

#[derive(Debug, Clone, Serialize)]
pub struct Proposed {
    pub id: i64,
    pub fund: String,
    /// What lookups showed before the call, and show now.
    pub updated: IndexMap<String, BeforeAfter>,
    pub unchanged: Vec<String>,
    /// The front end's envelope carries these, with its own.
    #[serde(skip)]
    pub warnings: Vec<String>,
    pub pending_edits: u32,
    pub note: &'static str,
    pub edits: Vec<NewEdit>,
    /// The values in `updated` that are shown only in part. They are stored whole.
    pub clipped: Vec<Clipped>,
    /// Every edit that was made or changed.
    #[serde(skip)]
    touched: Vec<EditId>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct BeforeAfter {
    pub before: Value,
    pub after: Value,
}

#[derive(Debug, Clone, Serialize)]
pub struct NewEdit {
    pub id: EditId,
    pub column: String,
    pub state: State,
    /// What the fund's stored documents say, if it has any.
    #[serde(flatten)]
    pub check: Option<Check>,
}

/// New values for one row. The action that carries it says who is asking.
struct Proposal<'a> {
    subject: Subject,
    key: i64,
    fields: &'a Map<String, Json>,
    sources: &'a [String],
    append_notes: bool,
}

impl Funds {
    fn write_proposal(
        &self,
        action: Action,
        work: impl FnOnce(&mut Change) -> Result<Proposed>,
    ) -> Result<Proposed> {
        self.with_ledger(|ledger| {
            let mut proposed = ledger.write(action, work)?;
            proposed.warnings.extend(ledger.file_warning());
            Ok(proposed)
        })
    }

    /// Stores every field as an edit, or none if any is bad.
    fn propose(&self, change: &mut Change, proposal: &Proposal) -> Result<Proposed> {
        let &Proposal { subject, key, fields, sources, append_notes } = proposal;
        let Action { name, actor, via, at, .. } = change.action.clone();
        let by_person = via != Via::Mcp && name != from_documents::ACTION;
        let provenance =
            Provenance { client: actor, by_person, at, sources: checked_sources(sources)? };
        let snapshot = self.replica.read()?;
        let table = subject.table(&snapshot)?;
        let record = Record::fetch(&snapshot, &table, key)?.ok_or(FundsError::UnknownFund(key))?;
        require_identity(&snapshot, &table, subject, key, &record)?;
        let columns = subject.editable_columns(via);
        let checker = Checker { snapshot: &snapshot, table: &table, columns, append_notes };
        let drafts = checker.check_all(fields)?;

        let mut row = self.current_row(change, &snapshot, subject, key, &record)?;
        let earlier = row.clone();
        let mut unused_ids = change.unused_ids()?;
        let first_new = unused_ids.start;
        let mut columns: Vec<_> = drafts.iter().map(|draft| draft.column.clone()).collect();
        change.update(&mut row, |row| {
            for draft in drafts {
                let stored = record.get(&draft.column);
                row.propose(&mut unused_ids, draft, stored, &provenance);
            }
            let is_answered = row.cell(RESPONSE).any(|edit| edit.id >= first_new);
            if is_answered && record.has(RESPONSE_STAMP) && !fields.contains_key(RESPONSE_STAMP) {
                let stored = record.get(RESPONSE_STAMP);
                row.propose(&mut unused_ids, stamp(&provenance), stored, &provenance);
                columns.push(RESPONSE_STAMP.into());
            }
            row.pair_response_with_stamp();
        })?;
        if self.settings.review == ReviewMode::Auto
            && self.script_file().refuse_if_foreign().is_ok()
        {
            approve_on_arrival(change, &mut row, first_new)?;
        }

        let new = &row.edits[earlier.edits.len()..];
        let mut warnings = warnings(&Inspector::new(change, Some(&snapshot)), &row, new)?;
        let edits: Vec<_> = (new.iter())
            .map(|edit| NewEdit {
                id: edit.id,
                column: edit.column.clone(),
                state: edit.state,
                check: None,
            })
            .collect();
        let (mut updated, mut unchanged) = (IndexMap::new(), Vec::new());
        for column in columns {
            let [before, after] =
                [&earlier, &row].map(|row| row.overlaid(&column, record.get(&column)));
            if before.same_as(&after) {
                if let Some(theirs) = row.persons_value(&column).filter(|_| !by_person) {
                    warnings.push(format!(
                        "{column}: lookups keep the value that {} entered.",
                        theirs.provenance.client
                    ));
                }
                unchanged.push(column);
            } else {
                updated.insert(column, BeforeAfter { before, after });
            }
        }
        Ok(Proposed {
            id: key,
            fund: row.identity.label(),
            note: note(&edits, !updated.is_empty()),
            updated,
            unchanged,
            warnings,
            pending_edits: change.counts()?.pending(),
            edits,
            clipped: Vec::new(),
            touched: row
                .edits
                .iter()
                .filter(|&edit| earlier.find(edit.id) != Some(edit))
                .map(|edit| edit.id)
                .collect(),
        })
    }

    /// The ledger's row for `record`, brought up to date in case a sync has just changed it.
    pub(crate) fn current_row(
        &self,
        change: &mut Change,
        snapshot: &Snapshot,
        subject: Subject,
        key: i64,
        record: &Record,
    ) -> Result<Row> {
        let origin = self.origin();
        let mut row = change.row_for(subject, key, record)?;
        let keys = snapshot.replacing_keys(&*subject.table(snapshot)?)?;
        change.update(&mut row, |row| {
            row.shape.replacing_keys = keys;
            row.observe(Some(record), origin.as_deref(), Occasion::Glance)
        })?;
        Ok(row)
    }
}

impl Proposed {
    fn fit_into_a_page(mut self) -> Self {
        let spent = page::json_chars(&self) + page::json_chars(&self.warnings);
        if spent > page::PAGE_CHARS {
            let values = self.updated.iter_mut().flat_map(|(column, change)| {
                [(column, &mut change.before), (column, &mut change.after)]
            });
            self.clipped = page::clip(values, spent, 0);
        }
        self
    }
}

/// A finding that several edits share is given once.
fn warnings(inspector: &Inspector, row: &Row, edits: &[Edit]) -> Result<Vec<String>> {
    let mut columns = IndexMap::<_, Vec<_>>::new();
    for edit in edits {
        for finding in inspector.findings(row, edit)? {
            columns.entry(finding.message).or_default().push(&*edit.column);
        }
    }
    Ok(columns
        .iter()
        .map(|(message, columns)| format!("{}: {message}", columns.join(", ")))
        .collect())
}

/// With no ticker, only its provider and its name tell a fund from another that takes its ID.
pub(crate) fn require_identity(
    snapshot: &Snapshot,
    table: &Table,
    subject: Subject,
    key: i64,
    record: &Record,
) -> Result<()> {
    let identity = record.identity(subject);
    let marks = identity.marks(subject, record.shape());
    if marks.first().is_some_and(|&(column, value)| column != NAME && !value.is_blank())
        || subject == Subject::Provider
    {
        return Ok(());
    }
    let is_twin = |(other, row): &(i64, Record)| {
        *other != key && marks.iter().all(|(column, value)| row.get(column).same_as(value))
    };
    let columns = Vec::from_iter(marks.iter().map(|&(column, _)| column));
    match identity.name.is_blank() || Record::all(snapshot, table, &columns)?.iter().any(is_twin) {
        true => Err(FundsError::AmbiguousRow(key)),
        false => Ok(()),
    }
}

/// What goes against a person's earlier decision is left for a person.
fn approve_on_arrival(change: &mut Change, row: &mut Row, first_new: EditId) -> Result<()> {
    let needs_person = |edit: &Edit| {
        edit.kind == Kind::ReplaceNotes
            || row.rejected_twin(edit).is_some()
            || row.overruled_by(edit).is_some()
    };
    let is_routine = |edit: &&Edit| {
        !needs_person(edit) && !edit.partner.is_some_and(|partner| needs_person(&row[partner]))
    };
    let ids: Vec<_> = row
        .edits
        .iter()
        .filter(|edit| edit.id >= first_new)
        .filter(is_routine)
        .map(|edit| edit.id)
        .collect();
    change.continue_as(Action::new("approve", "automatic approval", Via::Auto));
    change.update(row, |row| row.approve(&ids))
}

fn stamp(provenance: &Provenance) -> Draft {
    let now = provenance.at.to_zoned(jiff::tz::TimeZone::system());
    let value = Value::Text(now.strftime("%Y.%m.%d %T").to_string());
    Draft { column: RESPONSE_STAMP.into(), kind: Kind::Set, value, findings: Vec::new() }
}

fn note(edits: &[NewEdit], changed: bool) -> &'static str {
    if edits.iter().any(|edit| edit.state == State::Proposed) {
        "Awaiting a person's approval in Alpha Desk. Lookups show these values already; the origin \
         does not have them."
    } else if !edits.is_empty() {
        "Approved automatically. The origin does not have these values until a person sends them."
    } else if changed {
        "The earlier proposal was withdrawn."
    } else {
        "Nothing changed."
    }
}

pub(crate) fn checked_sources(sources: &[String]) -> Result<Vec<String>> {
    if sources.len() > MAX_SOURCES {
        return Err(FundsError::TooMuch { what: "sources", limit: MAX_SOURCES });
    }
    if sources.iter().any(|source| source.len() > MAX_SOURCE_BYTES) {
        return Err(FundsError::TooMuch { what: "bytes in a source", limit: MAX_SOURCE_BYTES });
    }
    Ok(sources.iter().map(|source| source.trim().to_owned()).filter(|s| !s.is_empty()).collect())
}
