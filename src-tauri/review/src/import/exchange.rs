//! Handing edits over in a file, so that one person can research and another approve or publish.

use std::collections::HashMap;
use std::path::Path;

use alpha_base::files;
use serde_json::Map;

use super::Imported;
use super::file::{self, Body, Entry};
use crate::edit::{Draft, Edit, Provenance, Row};
use crate::ledger::{Action, ActionName, Change, Scope};
use crate::propose::{Context, Stored, checked_sources};
use crate::table::{Found, Record};
use crate::words::excerpt;
use crate::{EditUid, Finding, FindingCode, Person, Result, Review, ReviewError, State};

#[derive(Clone, Copy)]
pub struct Exchange<'a> {
    pub(crate) review: &'a Review,
}

/// One transaction's part of an import.
struct Intake<'a> {
    context: &'a Context<'a>,
    sender: &'a str,
    report: &'a mut Imported,
}

impl Exchange<'_> {
    /// Saves the proposed and approved edits, and returns how many there are.
    pub fn export(self, by: &Person, to: &Path) -> Result<u32> {
        self.review.publishing().refuse_to_overwrite(to)?;
        let rows = self.review.read_ledger(|ledger| ledger.rows(Scope::Open))?;
        let edits = Vec::from_iter(rows.iter().flat_map(Entry::all_in));
        if edits.is_empty() {
            return Err(ReviewError::NothingWaiting);
        }
        files::write_atomically(to, file::text(by.name(), &edits)?)?;
        Ok(edits.len() as u32)
    }

    /// Each value passes the rules again, and awaits a person here whatever was decided there.
    /// An import that is cut off keeps whole rows, and a second one takes the rest.
    pub fn import(self, by: &Person, path: &Path) -> Result<Imported> {
        let Body { exported_by, edits } = file::parse(&super::read(path)?)
            .map_err(|fault| ReviewError::BadImport { file: path.into(), fault })?;
        let reason = Some(format!("Sent by {}", excerpt(&exported_by)));
        let rows = edits.chunk_by(|a, b| (&a.table, &a.key) == (&b.table, &b.key));
        let action = Action { reason, ..Action::by(by, ActionName::Import) };
        let mut report = Imported::default();
        self.review.write_in_turns(&action, rows, |change, rows| {
            let (snapshot, mut contexts) = (self.review.replica.read()?, HashMap::new());
            for entries in rows {
                let table = &entries[0].table;
                match contexts
                    .entry(table)
                    .or_insert_with(|| Context::new(self.review, &snapshot, table))
                {
                    Ok(context) => Intake { context, sender: &exported_by, report: &mut report }
                        .take(change, entries)?,
                    Err(ReviewError::BadProfile { .. }) => {
                        return self.review.editable(&snapshot, table).map(drop);
                    }
                    Err(_) => report.refuse(entries, "that table cannot be edited"),
                }
            }
            Ok(())
        })?;
        Ok(report)
    }
}

impl Intake<'_> {
    /// `entries` are of one row.
    fn take(&mut self, change: &mut Change, entries: &[Entry]) -> Result<()> {
        let outcome = match entries[0].new_row {
            true => self.take_new_row(change, entries),
            false => self.take_edits(change, entries),
        };
        if let Err(error) = outcome {
            self.report.refuse(entries, &error.into_fault()?);
        }
        Ok(())
    }

    fn take_edits(&mut self, change: &mut Change, entries: &[Entry]) -> Result<()> {
        let Context { editable, snapshot, .. } = self.context;
        let found = match editable.find(snapshot, change, &entries[0].key) {
            Ok(Found::AtOrigin(record)) => Some(record),
            Ok(Found::New(_)) | Err(ReviewError::UnknownRow { .. }) => None,
            Err(error) => return Err(error),
        };
        let known = found
            .as_ref()
            .map(|record| change.row_of(editable.name(), record))
            .transpose()?
            .flatten();
        let (mut drafts, mut taken) = (Vec::new(), Vec::new());
        for entry in entries {
            let Some(record) = found.as_ref().filter(|record| self.is_same_row(entry, record))
            else {
                self.report.refuse([entry], "the replica has no such row; sync, and import again");
                continue;
            };
            let (mut draft, provenance) = match self.draft(change, entry) {
                Ok(checked) => checked,
                Err(error) => {
                    self.report.refuse([entry], &error.into_fault()?);
                    continue;
                }
            };
            if !entry.append && record.get(&entry.column).to_string() != entry.before {
                let message =
                    format!("When this was proposed, the value was “{}”.", excerpt(&entry.before));
                draft.findings.push(Finding::new(FindingCode::ChangedSinceExport, message));
            }
            match known.as_ref().and_then(|row| imported_before(row, &draft, &provenance)) {
                Some(seen) => self.report_repeat(entry, seen),
                None => {
                    taken.push((entry, draft.uid));
                    drafts.push((draft, provenance));
                }
            }
        }
        if let Some(record) = found.filter(|_| !drafts.is_empty()) {
            let stored = self.context.store_for(change, record, drafts)?;
            taken.into_iter().for_each(|(entry, uid)| self.report_arrival(entry, uid, &stored));
        }
        Ok(())
    }

    /// It is taken whole or not at all.
    fn take_new_row(&mut self, change: &mut Change, entries: &[Entry]) -> Result<()> {
        let mut seen = Vec::new();
        for uid in entries.iter().filter_map(|entry| entry.uid) {
            let rows = change.rows(Scope::WithUid(uid))?;
            seen.extend(rows.into_iter().flat_map(|row| row.edits).find(|edit| edit.uid == uid));
        }
        if seen.len() == entries.len() {
            entries.iter().zip(&seen).for_each(|(entry, seen)| self.report_repeat(entry, seen));
            return Ok(());
        }
        let drafts =
            entries.iter().map(|entry| self.draft(change, entry)).collect::<Result<Vec<_>>>()?;
        let uids = Vec::from_iter(drafts.iter().map(|(draft, _)| draft.uid));
        let stored = self.context.add_row(change, drafts)?;
        entries.iter().zip(uids).for_each(|(entry, uid)| self.report_arrival(entry, uid, &stored));
        Ok(())
    }

    /// The edit keeps its ID, unless an edit here has it.
    fn draft(&self, change: &Change, entry: &Entry) -> Result<(Draft, Provenance)> {
        let fields = Map::from_iter([(entry.column.clone(), entry.after.clone())]);
        let mut draft = self
            .context
            .checker(change, entry.new_row, entry.append)?
            .check_all(&fields)?
            .remove(0);
        if let Some(uid) = entry.uid
            && change.rows(Scope::WithUid(uid))?.is_empty()
        {
            draft.uid = uid;
        }
        let provenance = Provenance {
            client: format!("{}, sent by {}", excerpt(&entry.client), excerpt(self.sender)),
            by_person: false,
            at: change.action.at,
            sources: checked_sources(&entry.sources)?,
        };
        Ok((draft, provenance))
    }

    fn is_same_row(&self, entry: &Entry, record: &Record) -> bool {
        let editable = &self.context.editable;
        let identity = editable.identity(record);
        let needs_marks = !identity.marks(&identity.unusable_in(&editable.table)).is_empty();
        !(needs_marks && entry.row.is_empty())
            && entry.row.iter().all(|(column, mark)| record.get(column).to_string() == *mark)
    }

    fn report_repeat(&mut self, entry: &Entry, seen: &Edit) {
        self.report.unchanged += 1;
        if matches!(seen.state, State::Rejected | State::Superseded | State::Discarded) {
            let clash = format!("it was imported before, and is {} here", seen.state);
            self.report.clashes.push(entry.described(&clash));
        }
    }

    fn report_arrival(&mut self, entry: &Entry, uid: EditUid, stored: &Stored) {
        match stored.new_edits().iter().find(|edit| edit.uid == uid) {
            Some(new) => {
                self.report.imported += 1;
                self.report
                    .clashes
                    .extend(clash_of(new, stored).map(|clash| entry.described(&clash)));
            }
            None => self.report.unchanged += 1,
        }
    }
}

impl Imported {
    fn refuse<'a>(&mut self, entries: impl IntoIterator<Item = &'a Entry>, why: &str) {
        self.refused.extend(entries.into_iter().map(|entry| entry.described(why)));
    }
}

fn imported_before<'a>(row: &'a Row, draft: &Draft, provenance: &Provenance) -> Option<&'a Edit> {
    row.cell(&draft.column).rfind(|edit| {
        edit.provenance.client == provenance.client && edit.after.same_as(&draft.value)
    })
}

fn clash_of(new: &Edit, Stored { row, earlier, .. }: &Stored) -> Option<String> {
    let value = |edit: &Edit| excerpt(&edit.after.to_string());
    let waiting = earlier
        .cell(&new.column)
        .rfind(|edit| edit.state.is_waiting() && !new.is_append() && !row.is_stamp(&new.column));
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
