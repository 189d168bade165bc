//! `update_fund`: an assistant's values become edits that await a person.

use alpha_base::settings::ReviewMode;
use alpha_replica::read::Value;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::edit::{Draft, Occasion, Provenance, Row};
use crate::ledger::{Action, Change, Scope};
use crate::lookup::page::{self, Clipped};
use crate::rules::{Checker, ResponseSchema, excerpt};
use crate::schema::{RESPONSE, RESPONSE_STAMP, Record, Subject};
use crate::{EditId, Funds, FundsError, Kind, Result, State, Via};

const MAX_SOURCES: usize = 100;
const MAX_SOURCE_BYTES: usize = 4096;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FundUpdate {
    pub fund_id: i64,
    pub fields: Map<String, Json>,
    pub sources: Vec<String>,
    #[serde(default = "by_default")]
    pub append_notes: bool,
}

fn by_default() -> bool {
    true
}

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
}

impl Funds {
    /// Stores every field as an edit, or none if any is bad.
    pub fn update_fund(&self, client: &str, update: &FundUpdate) -> Result<Proposed> {
        let sources = checked_sources(&update.sources)?;
        let client = excerpt(client);
        self.with_ledger(|ledger| {
            let mut proposed =
                ledger.write(Action::new("propose", &client, Via::Mcp), |change| {
                    let snapshot = self.replica.read()?;
                    let funds = Subject::Fund.table(&snapshot)?;
                    let record = Record::fetch(&snapshot, &funds, update.fund_id)?
                        .ok_or(FundsError::UnknownFund(update.fund_id))?;
                    let checker = Checker {
                        snapshot: &snapshot,
                        funds: &funds,
                        append_notes: update.append_notes,
                    };
                    let drafts = checker.check_all(&update.fields)?;
                    let provenance = Provenance { client, at: change.action.at, sources };
                    let mut row =
                        self.current_row(change, Subject::Fund, update.fund_id, &record)?;
                    self.propose(change, &mut row, &record, drafts, &provenance)
                })?;
            proposed.warnings.extend(ledger.file_warning());
            proposed.fit_into_a_page();
            Ok(proposed)
        })
    }

    pub fn response_schema(&self) -> Result<ResponseSchema> {
        let snapshot = self.replica.read()?;
        ResponseSchema::derive(&snapshot, &Subject::Fund.table(&snapshot)?)
    }

    /// The ledger's row for `record`, brought up to date in case a sync has just changed it.
    fn current_row(
        &self,
        change: &mut Change,
        subject: Subject,
        key: i64,
        record: &Record,
    ) -> Result<Row> {
        let origin = self.origin();
        let mut known = change.rows(Scope::AtKey(subject, key))?.into_iter();
        let mut row =
            known.find(|row| row.identity.is_held_by(subject, record)).unwrap_or_else(|| Row {
                id: None,
                subject,
                key,
                identity: record.identity(subject),
                present: true,
                origin: None,
                edits: Vec::new(),
            });
        change.update(&mut row, |row| {
            row.observe(Some(record), origin.as_deref(), Occasion::Glance)
        })?;
        Ok(row)
    }

    fn propose(
        &self,
        change: &mut Change,
        row: &mut Row,
        record: &Record,
        drafts: Vec<Draft>,
        provenance: &Provenance,
    ) -> Result<Proposed> {
        let earlier = row.clone();
        let mut unused_ids = change.unused_ids()?;
        let first_new = unused_ids.start;
        let mut columns: Vec<_> = drafts.iter().map(|draft| draft.column.clone()).collect();
        change.update(row, |row| {
            for draft in drafts {
                let stored = record.get(&draft.column);
                row.propose(&mut unused_ids, draft, stored, provenance);
            }
            let is_answered = row.cell(RESPONSE).any(|edit| edit.id >= first_new);
            if is_answered
                && record.has(RESPONSE_STAMP)
                && !columns.iter().any(|c| c == RESPONSE_STAMP)
            {
                row.propose(
                    &mut unused_ids,
                    stamp(provenance),
                    record.get(RESPONSE_STAMP),
                    provenance,
                );
                columns.push(RESPONSE_STAMP.into());
            }
            row.pair_response_with_stamp();
        })?;
        if self.settings.review == ReviewMode::Auto
            && self.script_file().refuse_if_foreign().is_ok()
        {
            approve_on_arrival(change, row, first_new)?;
        }

        let (mut updated, mut unchanged) = (IndexMap::new(), Vec::new());
        for column in columns {
            let [before, after] =
                [&earlier, row].map(|row| row.overlaid(&column, record.get(&column)));
            if before.same_as(&after) {
                unchanged.push(column);
            } else {
                updated.insert(column, BeforeAfter { before, after });
            }
        }
        let new = &row.edits[earlier.edits.len()..];
        let warnings = new.iter().flat_map(|edit| {
            edit.findings.iter().map(|finding| format!("{}: {}", edit.column, finding.message))
        });
        let edits: Vec<_> = (new.iter())
            .map(|edit| NewEdit { id: edit.id, column: edit.column.clone(), state: edit.state })
            .collect();
        Ok(Proposed {
            id: row.key,
            fund: row.identity.label(),
            note: note(&edits, !updated.is_empty()),
            updated,
            unchanged,
            warnings: warnings.collect(),
            pending_edits: change.counts()?.pending(),
            edits,
            clipped: Vec::new(),
        })
    }
}

impl Proposed {
    fn fit_into_a_page(&mut self) {
        let spent = page::json_chars(self) + page::json_chars(&self.warnings);
        if spent > page::PAGE_CHARS {
            let values = self.updated.iter_mut().flat_map(|(column, change)| {
                [(column, &mut change.before), (column, &mut change.after)]
            });
            self.clipped = page::clip(values, spent, 0);
        }
    }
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

fn checked_sources(sources: &[String]) -> Result<Vec<String>> {
    if sources.len() > MAX_SOURCES {
        return Err(FundsError::TooMuch { what: "sources", limit: MAX_SOURCES });
    }
    if sources.iter().any(|source| source.len() > MAX_SOURCE_BYTES) {
        return Err(FundsError::TooMuch { what: "bytes in a source", limit: MAX_SOURCE_BYTES });
    }
    Ok(sources.iter().map(|source| source.trim().to_owned()).filter(|s| !s.is_empty()).collect())
}
