//! Handing edits over in a file, so that one person can research and another approve or publish.

use std::collections::HashMap;
use std::path::Path;

use alpha_base::files;
use alpha_replica::read::ReadError;
use serde_json::Map;

use super::file::{self, Body, HandedEdit};
use super::{Imported, documents};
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
    /// They come through the team record, and not in a file.
    is_taken: bool,
    report: &'a mut Imported,
}

impl Exchange<'_> {
    /// Saves the proposed and approved edits, and returns how many there are.
    pub fn export(self, by: &Person, to: &Path) -> Result<u32> {
        self.save(by, to, false)
    }

    /// The same, with the documents that they rest on.
    pub fn export_with_documents(self, by: &Person, to: &Path) -> Result<u32> {
        self.save(by, to, true)
    }

    fn save(self, by: &Person, to: &Path, with_documents: bool) -> Result<u32> {
        self.review.publishing().refuse_to_overwrite(to)?;
        let rows = self.review.read_ledger(|ledger| ledger.rows(Scope::Open))?;
        let chosen =
            rows.iter().flat_map(|row| HandedEdit::all_in(row).map(move |edit| (row, edit)));
        let (chosen, edits): (Vec<_>, Vec<_>) =
            chosen.map(|(row, edit)| (edit, HandedEdit::of(row, edit, by.name()))).unzip();
        if edits.is_empty() {
            return Err(ReviewError::NothingWaiting);
        }
        let documents =
            if with_documents { documents::pack(self.review, &chosen)? } else { Vec::new() };
        files::write_atomically(to, file::text(by.name(), &edits, &documents)?)?;
        Ok(edits.len() as u32)
    }

    /// Each value passes the rules again, and awaits a person here whatever was decided there.
    /// An import that is cut off keeps whole rows, and a second one takes the rest.
    pub fn import(self, by: &Person, path: &Path) -> Result<Imported> {
        let Body { exported_by, edits, documents } = file::parse(&super::read(path)?)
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
                    Ok(context) => Intake {
                        context,
                        sender: &exported_by,
                        is_taken: false,
                        report: &mut report,
                    }
                    .take(change, entries)?,
                    Err(ReviewError::BadProfile { .. }) => {
                        return self.review.editable(&snapshot, table).map(drop);
                    }
                    Err(_) => report.refuse(entries, "that table cannot be edited"),
                }
            }
            Ok(())
        })?;
        documents::unpack(self.review, &documents, &edits, &mut report)?;
        Ok(report)
    }
}

/// Opens one row's edits that were taken from a colleague, or else names the first fault.
pub(crate) fn take_in(
    review: &Review,
    change: &mut Change,
    sender: &str,
    edits: &[HandedEdit],
) -> Result<Result<(), String>> {
    let Some(first) = edits.first() else { return Ok(Ok(())) };
    let (snapshot, mut report) = match review.replica.read() {
        Err(missing @ ReadError::Missing(_)) => return Ok(Err(missing.to_string())),
        snapshot => (snapshot?, Imported::default()),
    };
    match Context::new(review, &snapshot, &first.table) {
        Ok(context) => Intake { context: &context, sender, is_taken: true, report: &mut report }
            .take(change, edits)?,
        Err(error) => return Ok(Err(error.to_string())),
    }
    Ok(report.refused.into_iter().next().map_or(Ok(()), Err))
}

impl Intake<'_> {
    /// `entries` are of one row.
    fn take(&mut self, change: &mut Change, entries: &[HandedEdit]) -> Result<()> {
        let outcome = match entries[0].new_row {
            true => self.take_new_row(change, entries),
            false => self.take_edits(change, entries),
        };
        if let Err(error) = outcome {
            self.report.refuse(entries, &error.into_fault()?);
        }
        Ok(())
    }

    fn take_edits(&mut self, change: &mut Change, entries: &[HandedEdit]) -> Result<()> {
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
                let why = match self.is_taken {
                    true => "your copy has no such row",
                    false => "your copy has no such row; sync, and import again",
                };
                self.report.refuse([entry], why);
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
            match known
                .as_ref()
                .filter(|_| !self.is_taken)
                .and_then(|row| imported_before(row, &draft, &provenance))
            {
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
    fn take_new_row(&mut self, change: &mut Change, entries: &[HandedEdit]) -> Result<()> {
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
    fn draft(&self, change: &Change, entry: &HandedEdit) -> Result<(Draft, Provenance)> {
        let fields = Map::from_iter([(entry.column.clone(), entry.after.clone())]);
        let mut draft = self
            .context
            .checker(change, entry.new_row, entry.append)?
            .check_all(&fields)?
            .remove(0);
        draft.is_taken = self.is_taken;
        let mut proposer = Some(excerpt(entry.proposer.as_deref().unwrap_or(self.sender)));
        if let Some(uid) = entry.uid {
            // A copy could be published beside the edit that the team knows.
            if !self.is_taken
                && change
                    .team_edit(uid)?
                    .is_some_and(|known| known.head.is_some() && known.state.is_open())
            {
                return Err(ReviewError::BadArgument(
                    "it has been sent through the team record; take it from there".into(),
                ));
            }
            let mut edits = change.rows(Scope::WithUid(uid))?.into_iter().flat_map(|row| row.edits);
            match edits.find(|edit| edit.uid == uid) {
                Some(own) => proposer = own.provenance.proposer,
                None => draft.uid = uid,
            }
        }
        let provenance = Provenance {
            client: format!("{}, sent by {}", excerpt(&entry.client), excerpt(self.sender)),
            by_person: false,
            proposer,
            at: change.action.at,
            sources: checked_sources(&entry.sources)?,
        };
        Ok((draft, provenance))
    }

    fn is_same_row(&self, entry: &HandedEdit, record: &Record) -> bool {
        let editable = &self.context.editable;
        let identity = editable.identity(record);
        let needs_marks = !identity.marks(&identity.unusable_in(&editable.table)).is_empty();
        !(needs_marks && entry.row.is_empty())
            && entry.row.iter().all(|(column, mark)| record.get(column).to_string() == *mark)
    }

    fn report_repeat(&mut self, entry: &HandedEdit, seen: &Edit) {
        self.report.unchanged += 1;
        if matches!(seen.state, State::Rejected | State::Superseded | State::Discarded) {
            let clash = format!("it was imported before, and is {} here", seen.state);
            self.report.clashes.push(entry.described(&clash));
        }
    }

    fn report_arrival(&mut self, entry: &HandedEdit, uid: EditUid, stored: &Stored) {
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
    fn refuse<'a>(&mut self, entries: impl IntoIterator<Item = &'a HandedEdit>, why: &str) {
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
            "{} entered “{}” here, and that value is kept",
            theirs.provenance.client,
            value(theirs)
        )),
        (_, Some(_), _) => Some("this value was rejected here before".into()),
        (.., Some(other)) => Some(format!("“{}” was {} here", value(other), other.state)),
        _ => None,
    }
}
