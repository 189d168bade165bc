//! Sending documents to the team's store, and fetching those that are needed here.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use alpha_documents::{DocumentError, Folder, Incoming};
use alpha_record::{DocumentHash, Record};
use alpha_replica::Cancel;

use super::{DocumentPlace, SharedDocument, Team, receiving};
use crate::words::excerpt;
use crate::{EditId, EditUid, Result, ReviewError, RowRef};

/// Each exchange is a login at the host, so documents travel together up to these bounds.
const BYTES_AT_ONCE: u64 = 4 << 20;
const DOCUMENTS_AT_ONCE: usize = 50;

/// A document that an open edit waits for.
struct Awaited {
    edit: EditId,
    label: String,
    document: SharedDocument,
}

impl Team<'_> {
    /// Brings the document in which a published edit's value was found into its row's folder, and
    /// returns its name there.
    pub fn fetch_document(self, edit: EditUid, cancel: &Cancel) -> Result<String> {
        let known = self.review.read_ledger(|ledger| ledger.team_edit(edit))?;
        let gone =
            || ReviewError::BadArgument("The team record does not have that document".into());
        let (row, DocumentPlace { document, .. }) =
            known.and_then(|known| Some((known.row, known.document?))).ok_or_else(gone)?;
        let folder = self.review.documents().of(&RowRef::new(&row.table, row.key))?.folder;
        if let Some(stored) = document.name_in(&folder)? {
            return Ok(stored);
        }
        let mut fetched = self.record()?.documents().get(&[&self.request(&document)?], cancel)?;
        self.keep(&folder, &document, &fetched.pop().flatten().ok_or_else(gone)?)
    }

    /// A document that fails does not hold up the entries. Returns warnings.
    pub(super) fn upload(self, record: &Record, cancel: &Cancel) -> Result<Vec<String>> {
        let (uploads, store, mut warnings) =
            (self.review.read_ledger(|ledger| ledger.uploads())?, record.documents(), Vec::new());
        if uploads.is_empty() {
            return Ok(warnings);
        }
        let waiting =
            |error| format!("The documents could not be sent, and will be tried again. {error}.");
        let hashes = uploads.iter().map(|(hash, _)| hash.clone()).collect();
        let lacking = match store.lacking(hashes, cancel) {
            Ok(lacking) => BTreeSet::from_iter(lacking),
            Err(error) => return Ok(vec![waiting(error)]),
        };
        let sizes = uploads.iter().map(|upload @ (hash, path)| {
            let file = lacking.contains(hash).then(|| path.metadata().ok()).flatten();
            (upload, file.map_or(0, |file| file.len()))
        });
        for batch in batches(sizes) {
            let mut contents = Vec::new();
            for (hash, path) in batch.iter().filter(|(hash, _)| lacking.contains(hash)) {
                match self.content_of(path).filter(|content| DocumentHash::of(content) == *hash) {
                    Some(content) => contents.push(content),
                    None => warnings.push(format!(
                        "{} has changed or gone, so it was not sent.",
                        path.display()
                    )),
                }
            }
            if let Some(Err(error)) = (!contents.is_empty()).then(|| store.put(&contents, cancel)) {
                warnings.push(waiting(error));
                break;
            }
            self.write(receiving(), |change, _| {
                batch.iter().try_for_each(|(hash, _)| change.note_uploaded(hash))
            })?;
        }
        Ok(warnings)
    }

    /// One that cannot be had is asked for again, for as long as its edit is open. Returns warnings.
    pub(super) fn download(self, record: &Record, cancel: &Cancel) -> Result<Vec<String>> {
        let (mut wanted, mut done) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        let mut faults = BTreeSet::new();
        for (edit, document) in self.review.read_ledger(|ledger| ledger.downloads())? {
            let row = self.review.read_ledger(|ledger| ledger.row_with(edit))?;
            let awaited = Awaited { edit, label: row.names.label.clone(), document };
            let lack = || -> Result<_> {
                let folder =
                    self.review.documents().of(&RowRef::new(&row.table, row[edit].uid))?.folder;
                Ok(match awaited.document.name_in(&folder)? {
                    Some(_) => None,
                    None => Some((self.request(&awaited.document)?, folder)),
                })
            };
            match row[edit].state.is_open().then(lack) {
                None | Some(Ok(None)) => done.push(awaited),
                Some(Ok(Some((request, folder)))) => {
                    wanted.entry(request).or_default().push((folder, awaited));
                }
                Some(Err(error)) => faults.extend([awaited.fault(error)]),
            }
        }
        let mut done = Vec::from_iter(&done);
        for batch in batches(wanted.keys().map(|request| (request, request.1))) {
            let contents = match record.documents().get(&batch, cancel) {
                Ok(contents) => contents,
                Err(error) => {
                    faults.insert(format!(
                        "The documents could not be fetched, and will be tried again. {error}."
                    ));
                    break;
                }
            };
            for (request, content) in batch.into_iter().zip(contents) {
                for (folder, awaited) in &wanted[request] {
                    let fault =
                        match content.as_ref().map(|it| self.keep(folder, &awaited.document, it)) {
                            Some(Ok(_)) => {
                                done.push(awaited);
                                continue;
                            }
                            Some(Err(error)) => awaited.fault(error),
                            None => awaited.fault("the record lacks it, or its copy is damaged"),
                        };
                    faults.insert(fault);
                }
            }
        }
        if !done.is_empty() {
            self.write(receiving(), |change, _| {
                done.iter().try_for_each(|one| change.drop_download(one.edit, &one.document))
            })?;
        }
        Ok(faults.into_iter().collect())
    }

    fn request(self, document: &SharedDocument) -> Result<(DocumentHash, u64)> {
        let max_bytes = self.review.settings.documents.max_bytes;
        if document.bytes > max_bytes {
            return Err(DocumentError::TooLarge(max_bytes).into());
        }
        Ok((document.sha256.clone(), document.bytes))
    }

    /// Returns its name in the folder.
    fn keep(self, folder: &Folder, document: &SharedDocument, content: &[u8]) -> Result<String> {
        if let Some(stored) = document.name_in(folder)? {
            return Ok(stored);
        }
        let saved = folder.add(&Incoming::new(&document.file, content.into())?)?;
        self.review.library.announce_arrival()?;
        Ok(saved.file.file_name().unwrap_or_default().to_string_lossy().into())
    }
}

impl SharedDocument {
    fn name_in(&self, folder: &Folder) -> Result<Option<String>> {
        Ok(folder.holding(self.bytes, &self.sha256.to_string(), &self.file)?)
    }
}

impl Awaited {
    fn fault(&self, cause: impl Display) -> String {
        let (file, label) = (excerpt(&self.document.file), excerpt(&self.label));
        format!("Could not fetch {file:?} for {label}: {cause}.")
    }
}

/// Each item comes with its size. One that is over the bound travels alone.
fn batches<T>(items: impl Iterator<Item = (T, u64)>) -> Vec<Vec<T>> {
    let (mut batches, mut total) = (Vec::<Vec<T>>::new(), 0);
    for (item, bytes) in items {
        total += bytes;
        match batches.last_mut() {
            Some(last) if total <= BYTES_AT_ONCE && last.len() < DOCUMENTS_AT_ONCE => {
                last.push(item)
            }
            _ => {
                batches.push(vec![item]);
                total = bytes;
            }
        }
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_is_bounded_in_bytes_and_in_number() {
        let lengths = |sizes: &[u64]| {
            Vec::from_iter(batches(sizes.iter().map(|&bytes| ((), bytes))).iter().map(Vec::len))
        };
        let half = BYTES_AT_ONCE / 2;
        assert_eq!(lengths(&[half, half, 1, 3 * half, 1, 1]), [2, 1, 1, 2]);
        assert_eq!(lengths(&[1; DOCUMENTS_AT_ONCE + 1]), [DOCUMENTS_AT_ONCE, 1]);
    }
}
