//! Values become edits that await a person. An assistant's and a person's pass the same rules.

mod by_person;
mod from_documents;
mod fund;
mod provider;

use alpha_base::settings::ReviewMode;
use alpha_replica::read::Value;
pub use by_person::CellChange;
pub use fund::FundUpdate;
use indexmap::IndexMap;
pub use provider::ProviderStamped;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use crate::edit::{Draft, Edit, Occasion, Provenance, Row};
use crate::findings::Inspector;
use crate::ledger::{Action, Change};
use crate::lookup::page::{self, Clipped};
use crate::rules::Checker;
use crate::schema::{RESPONSE, RESPONSE_STAMP, Record, Subject};
use crate::{Check, EditId, Funds, FundsError, Kind, Result, State, Via};

const MAX_SOURCES: usize = 100;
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
        let Action { actor, via, at, .. } = change.action.clone();
        let provenance = Provenance { client: actor, at, sources: checked_sources(sources)? };
        let snapshot = self.replica.read()?;
        let table = subject.table(&snapshot)?;
        let record = Record::fetch(&snapshot, &table, key)?.ok_or(FundsError::UnknownFund(key))?;
        let columns = subject.editable_columns(via);
        let checker = Checker { snapshot: &snapshot, table: &table, columns, append_notes };
        let drafts = checker.check_all(fields)?;

        let mut row = self.current_row(change, subject, key, &record)?;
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
        let warnings = warnings(&Inspector::new(change, Some(&snapshot)), &row, new)?;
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
        })
    }

    /// The ledger's row for `record`, brought up to date in case a sync has just changed it.
    pub(crate) fn current_row(
        &self,
        change: &mut Change,
        subject: Subject,
        key: i64,
        record: &Record,
    ) -> Result<Row> {
        let origin = self.origin();
        let mut row = change.row_for(subject, key, record)?;
        change.update(&mut row, |row| {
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

fn approve_on_arrival(change: &mut Change, row: &mut Row, first_new: EditId) -> Result<()> {
    let new =
        row.edits.iter().filter(|edit| edit.id >= first_new && edit.kind != Kind::ReplaceNotes);
    let ids: Vec<_> = new.map(|edit| edit.id).collect();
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
