//! A file of edits, so that one person can research and another approve or publish.

use std::path::Path;

use alpha_base::files;
use alpha_replica::read::{Snapshot, Value};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::{Imported, MAX_BYTES};
use crate::edit::{Edit, Provenance, Row};
use crate::ledger::{Action, Change, Scope};
use crate::propose::checked_sources;
use crate::rules::{Checker, excerpt};
use crate::schema::{RESPONSE_STAMP, Record, Subject};
use crate::{Finding, Funds, FundsError, Person, Result, State};

const FORMAT: &str = "alpha-desk-edits";
const VERSION: u32 = 1;
const MAX_EDITS: usize = 20_000;

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

#[derive(Deserialize)]
struct Body {
    exported_by: String,
    edits: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    table: String,
    key: i64,
    /// The cells that tell this row from another that takes its ID.
    row: IndexMap<String, String>,
    column: String,
    append: bool,
    before: String,
    after: Json,
    sources: Vec<String>,
    client: String,
}

struct Arrival {
    is_new: bool,
    /// What it went against here.
    clash: Option<String>,
}

impl Funds {
    /// Saves the proposed and approved edits, and returns how many there are.
    pub fn export_edits(&self, by: &Person, to: &Path) -> Result<u32> {
        self.refuse_to_overwrite(to)?;
        let rows = self.with_ledger(|ledger| ledger.read(|ledger| ledger.rows(Scope::Open)))?;
        let edits: Vec<_> =
            rows.iter().flat_map(|row| waiting(row).map(|edit| Entry::of(row, edit))).collect();
        if edits.is_empty() {
            return Err(FundsError::NothingWaiting);
        }
        let file =
            json!({"format": FORMAT, "version": VERSION, "exported_by": by.name(), "edits": edits});
        let text = format!("{file:#}\n");
        if edits.len() > MAX_EDITS || text.len() as u64 > MAX_BYTES {
            return Err(FundsError::TooMuchToExport(format!(
                "{MAX_EDITS} edits and {} MiB",
                MAX_BYTES / files::MIB
            )));
        }
        files::write_atomically(to, text)?;
        Ok(edits.len() as u32)
    }

    /// Each value passes the rules again, and awaits a person here whatever was decided there.
    pub fn import_edits(&self, by: &Person, file: &Path) -> Result<Imported> {
        let Body { exported_by, edits } = parse(&super::read(file)?)
            .map_err(|fault| FundsError::BadImport { file: file.into(), fault })?;
        self.with_ledger(|ledger| {
            ledger.write(
                Action {
                    reason: Some(format!("Sent by {}", excerpt(&exported_by))),
                    ..Action::by(by, "import")
                },
                |change| {
                    let snapshot = self.replica.read()?;
                    let mut report = Imported::default();
                    for entry in &edits {
                        match self.import_entry(change, &snapshot, entry, &exported_by) {
                            Ok(Arrival { is_new, clash }) => {
                                *(if is_new {
                                    &mut report.imported
                                } else {
                                    &mut report.unchanged
                                }) += 1;
                                report.clashes.extend(clash.map(|clash| entry.described(&clash)));
                            }
                            Err(FundsError::BadFields(bad)) => {
                                report.refused.push(entry.described(&bad[0].fault))
                            }
                            Err(
                                error @ (FundsError::BadArgument(_) | FundsError::TooMuch { .. }),
                            ) => {
                                report.refused.push(entry.described(&error.to_string()));
                            }
                            Err(error) => return Err(error),
                        }
                    }
                    Ok(report)
                },
            )
        })
    }

    fn import_entry(
        &self,
        change: &mut Change,
        snapshot: &Snapshot,
        entry: &Entry,
        sender: &str,
    ) -> Result<Arrival> {
        let refuse = |why: &str| FundsError::BadArgument(why.into());
        let subject: Subject =
            entry.table.parse().map_err(|_| refuse("that table cannot be edited"))?;
        let table = subject.table(snapshot)?;
        let is_same_row = |record: &Record| {
            !entry.row.is_empty()
                && entry.row.iter().all(|(column, mark)| record.get(column).to_string() == *mark)
        };
        let record = Record::fetch(snapshot, &table, entry.key)?.filter(is_same_row);
        let record =
            record.ok_or_else(|| refuse("the replica has no such row; sync, and import again"))?;
        let columns = subject.editable_columns(change.action.via);
        let checker = Checker { snapshot, table: &table, columns, append_notes: entry.append };
        let mut draft = checker
            .check_all(&Map::from_iter([(entry.column.clone(), entry.after.clone())]))?
            .remove(0);

        let stored = record.get(&entry.column);
        if !entry.append && stored.to_string() != entry.before {
            let message =
                format!("When this was proposed, the value was “{}”.", excerpt(&entry.before));
            draft.findings.push(Finding::new("changed_since_export", message));
        }
        let client = format!("{}, sent by {}", excerpt(&entry.client), excerpt(sender));
        let provenance = Provenance {
            client,
            by_person: false,
            at: change.action.at,
            sources: checked_sources(&entry.sources)?,
        };
        let mut row = self.current_row(change, snapshot, subject, entry.key, &record)?;
        let is_same = |edit: &&Edit| {
            edit.provenance.client == provenance.client && edit.after.same_as(&draft.value)
        };
        if let Some(seen) = row.cell(&entry.column).rfind(is_same) {
            let is_refused =
                matches!(seen.state, State::Rejected | State::Superseded | State::Discarded);
            let clash =
                is_refused.then(|| format!("it was imported before, and is {} here", seen.state));
            return Ok(Arrival { is_new: false, clash });
        }
        let (earlier, mut unused_ids) = (row.clone(), change.unused_ids()?);
        change.update(&mut row, |row| {
            row.propose(&mut unused_ids, draft, stored, &provenance);
            row.pair_response_with_stamp();
        })?;
        let new = row.edits.get(earlier.edits.len());
        Ok(Arrival {
            is_new: new.is_some(),
            clash: new.and_then(|new| clash_of(new, &row, &earlier)),
        })
    }
}

fn clash_of(new: &Edit, row: &Row, earlier: &Row) -> Option<String> {
    let value = |edit: &Edit| excerpt(&edit.after.to_string());
    let waiting = earlier
        .cell(&new.column)
        .rfind(|edit| edit.state.is_waiting() && !new.is_append() && new.column != RESPONSE_STAMP);
    match (row.overruled_by(new), row.rejected_twin(new), waiting) {
        (Some(theirs), ..) => Some(format!(
            "{} entered “{}” here, which stands",
            theirs.provenance.client,
            value(theirs)
        )),
        (_, Some(_), _) => Some("this value was rejected here before".into()),
        (.., Some(other)) => Some(format!("“{}” was {} here", value(other), other.state)),
        _ => None,
    }
}

/// Of a chain, only what the cell is to end up with: its last value, and the appends after that.
fn waiting(row: &Row) -> impl Iterator<Item = &Edit> {
    let stands = |edit: &Edit| edit.state.is_waiting() && row.overruled_by(edit).is_none();
    row.edits.iter().filter(move |edit| {
        let replaces_it = |later: &Edit| later.id > edit.id && stands(later) && !later.is_append();
        stands(edit) && !row.cell(&edit.column).any(replaces_it)
    })
}

impl Entry {
    fn of(row: &Row, edit: &Edit) -> Self {
        let marks = row.identity.marks(row.subject, &row.shape).into_iter();
        Self {
            table: row.subject.to_string(),
            key: row.key,
            row: marks
                .map(|(column, value): (_, &Value)| (column.into(), value.to_string()))
                .collect(),
            column: edit.column.clone(),
            append: edit.is_append(),
            before: if edit.is_append() { String::new() } else { edit.at_origin.to_string() },
            after: json!(edit.after),
            sources: edit.provenance.sources.clone(),
            client: edit.provenance.client.clone(),
        }
    }

    fn described(&self, why: &str) -> String {
        let row = self.row.values().next().map_or("", String::as_str);
        format!("{} of {} (ID {}): {why}", excerpt(&self.column), excerpt(row), self.key)
    }
}

fn parse(text: &str) -> Result<Body, String> {
    match serde_json::from_str(text) {
        Ok(Heading { format, version: ..=VERSION }) if format == FORMAT => {}
        Ok(Heading { format, .. }) if format == FORMAT => {
            return Err("a newer Alpha Desk wrote it".into());
        }
        Err(error) if text.contains(FORMAT) => return Err(format!("it is damaged ({error})")),
        _ => return Err("it is not a file of edits that Alpha Desk exported".into()),
    }
    let body: Body =
        serde_json::from_str(text).map_err(|error| format!("it is damaged ({error})"))?;
    if body.edits.len() > MAX_EDITS {
        Err(format!("it holds over {MAX_EDITS} edits"))
    } else {
        Ok(body)
    }
}
