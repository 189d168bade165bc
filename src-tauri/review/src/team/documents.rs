//! The documents that edits rest on go with them, and no others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use alpha_base::files;
use alpha_documents::Incoming;
use alpha_record::{DocumentHash, Record};
use alpha_replica::Cancel;

use super::{DocumentPlace, SharedDocument, Team, receiving};
use crate::ledger::Change;
use crate::words::excerpt;
use crate::{EditId, EditUid, EditView, Result, ReviewError, RowRef, Search};

/// What some edits rest on.
#[derive(Default)]
pub(crate) struct Grounds {
    documents: BTreeMap<PathBuf, SharedDocument>,
    files: BTreeMap<EditId, Vec<PathBuf>>,
    places: BTreeMap<EditId, DocumentPlace>,
}

impl Grounds {
    /// Each once, with its path.
    pub(crate) fn of<'a>(
        &'a self,
        edits: &[EditId],
    ) -> impl Iterator<Item = (&'a PathBuf, &'a SharedDocument)> + use<'a> {
        let paths = BTreeSet::from_iter(edits.iter().filter_map(|id| self.files.get(id)).flatten());
        paths.into_iter().filter_map(|path| self.documents.get_key_value(path))
    }

    /// Has them uploaded when the record is next reached.
    pub(super) fn share(&self, change: &Change, edits: &[EditId]) -> Result<Vec<SharedDocument>> {
        let share = |(path, document): (&PathBuf, &SharedDocument)| {
            change.want_upload(&document.sha256, path).map(|()| document.clone())
        };
        self.of(edits).map(share).collect()
    }

    pub(super) fn place_of(&self, edit: EditId) -> Option<DocumentPlace> {
        self.places.get(&edit).cloned()
    }
}

impl Team<'_> {
    /// Waits for documents that have not been read. One that cannot be opened is left out.
    pub(crate) fn grounds_of(self, ids: &[EditId]) -> Result<Grounds> {
        let (review, mut grounds) = (self.review, Grounds::default());
        for edit in review.edits().with_ids_once_read(ids)? {
            let Ok(row) = review.documents().of(&RowRef::new(&edit.table, edit.uid)) else {
                continue;
            };
            for stored in row
                .folder
                .files()
                .unwrap_or_default()
                .into_iter()
                .filter(|stored| rests_on(&edit, &stored.file))
            {
                let path = row.folder.path().join(&stored.file);
                if !grounds.documents.contains_key(&path) {
                    // A link in the folder must not lead a file from elsewhere to the team.
                    let content =
                        row.folder.require_inside(&path).ok().and_then(|()| self.content_of(&path));
                    let Some(content) = content.filter(|content| !content.is_empty()) else {
                        continue;
                    };
                    let (file, bytes) = (stored.file.clone(), content.len() as u64);
                    grounds.documents.insert(
                        path.clone(),
                        SharedDocument { file, bytes, sha256: DocumentHash::of(&content) },
                    );
                }
                if let Some(Search::Found(seen)) =
                    edit.evidence.as_ref().map(|evidence| &evidence.search)
                    && seen.file == stored.file
                {
                    grounds.places.insert(
                        edit.id,
                        DocumentPlace {
                            document: grounds.documents[&path].clone(),
                            page: seen.page,
                        },
                    );
                }
                grounds.files.entry(edit.id).or_default().push(path);
            }
        }
        Ok(grounds)
    }

    /// Brings the document in which a published edit's value was found into its row's folder, and
    /// returns its name there.
    pub fn fetch_document(self, edit: EditUid, cancel: &Cancel) -> Result<String> {
        let known = self.review.read_ledger(|ledger| ledger.team_edit(edit))?;
        let gone =
            || ReviewError::BadArgument("The team record does not have that document".into());
        let (row, place) =
            known.and_then(|known| Some((known.row, known.document?))).ok_or_else(gone)?;
        self.fetch(&self.record()?, &RowRef::new(&row.table, row.key), &place.document, cancel)?
            .ok_or_else(gone)
    }

    /// A document that fails does not hold up the entries. Returns warnings.
    pub(super) fn upload(self, record: &Record, cancel: &Cancel) -> Result<Vec<String>> {
        let (uploads, store, mut warnings) =
            (self.review.read_ledger(|ledger| ledger.uploads())?, record.documents(), Vec::new());
        if uploads.is_empty() {
            return Ok(warnings);
        }
        let lacking =
            match store.lacking(uploads.iter().map(|(hash, _)| hash.clone()).collect(), cancel) {
                Ok(lacking) => lacking,
                Err(error) => return Ok(vec![format!("The documents wait to be sent. {error}.")]),
            };
        for (hash, path) in &uploads {
            match lacking
                .contains(hash)
                .then(|| self.content_of(path).filter(|content| DocumentHash::of(content) == *hash))
            {
                None => {}
                Some(None) => warnings
                    .push(format!("{} has changed or gone, so it was not sent.", path.display())),
                Some(Some(content)) => {
                    if let Err(error) = store.put(&content, cancel) {
                        warnings.push(format!("The documents wait to be sent. {error}."));
                        break;
                    }
                }
            }
            self.write(receiving(), |change, _| change.note_uploaded(hash))?;
        }
        Ok(warnings)
    }

    /// One that cannot be had is asked for again, for as long as its edit is open. Returns warnings.
    pub(super) fn download(self, record: &Record, cancel: &Cancel) -> Result<Vec<String>> {
        let mut faults = BTreeMap::new();
        for (id, document) in self.review.read_ledger(|ledger| ledger.downloads())? {
            let row = self.review.read_ledger(|ledger| ledger.row_with(id))?;
            if faults.contains_key(&document.sha256) {
                continue;
            }
            let fetch =
                || self.fetch(record, &RowRef::new(&row.table, row[id].uid), &document, cancel);
            let fault = match row[id].state.is_open().then(fetch) {
                None | Some(Ok(Some(_))) => {
                    self.write(receiving(), |change, _| change.drop_download(id, &document))?;
                    continue;
                }
                Some(Ok(None)) => "the record lacks it, or its copy is damaged or too large".into(),
                Some(Err(error)) => error.to_string(),
            };
            let (file, label) = (excerpt(&document.file), excerpt(&row.names.label));
            faults.insert(document.sha256, format!("Could not fetch {file} for {label}: {fault}."));
        }
        Ok(faults.into_values().collect())
    }

    fn fetch(
        self,
        record: &Record,
        row: &RowRef,
        document: &SharedDocument,
        cancel: &Cancel,
    ) -> Result<Option<String>> {
        let (folder, SharedDocument { file, bytes, sha256 }) =
            (self.review.documents().of(row)?.folder, document);
        if let Some(stored) = folder.holding(*bytes, &sha256.to_string(), file)? {
            return Ok(Some(stored));
        }
        let content =
            record.documents().get(sha256, self.review.settings.documents.max_bytes, cancel)?;
        let Some(content) = content else { return Ok(None) };
        let saved = folder.add(&Incoming::new(file, content)?)?;
        self.review.library.announce_arrival()?;
        Ok(saved.file.file_name().map(|name| name.to_string_lossy().into()))
    }

    fn content_of(self, path: &std::path::Path) -> Option<Vec<u8>> {
        files::read_within(path, self.review.settings.documents.max_bytes).ok()
    }
}

/// Its evidence speaks of the file, or one of its sources names it.
fn rests_on(edit: &EditView, file: &str) -> bool {
    let in_evidence = edit.evidence.as_ref().is_some_and(|evidence| {
        let was_searched = match &evidence.search {
            Search::Found(seen) => seen.file == file,
            Search::NotFound { searched, .. } => searched.iter().any(|name| name == file),
            Search::NoDocument { .. } | Search::Reading => false,
        };
        was_searched
            || evidence.otherwise.as_ref().is_some_and(|other| other.sighting.file == file)
            || evidence.unreadable().iter().any(|part| part.file == file)
    });
    in_evidence || edit.sources.iter().any(|source| source.contains(file))
}
