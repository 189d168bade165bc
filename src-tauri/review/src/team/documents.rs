//! Choosing the documents to share with an edit: only those that its evidence or sources name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use alpha_base::files;
use alpha_record::DocumentHash;

use super::{DocumentPlace, SharedDocument, Team};
use crate::ledger::Change;
use crate::{EditId, EditView, Result, RowRef, Search};

/// The documents that support some edits.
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

    pub(super) fn content_of(self, path: &Path) -> Option<Vec<u8>> {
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
    in_evidence || edit.sources.iter().any(|source| names(source, file))
}

/// Whether `source` has the whole name of `file`, and not just a longer name that contains it.
fn names(source: &str, file: &str) -> bool {
    let is_of_a_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    source.match_indices(file).any(|(at, _)| {
        !source[..at].ends_with(is_of_a_name)
            && !source[at + file.len()..].starts_with(is_of_a_name)
    })
}
