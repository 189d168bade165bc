//! The documents that travel in a file of edits.

use std::collections::{BTreeMap, HashSet};

use alpha_base::files;
use alpha_documents::{DocumentError, Incoming};
use alpha_record::DocumentHash;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::Imported;
use super::file::{HandedDocument, HandedEdit};
use crate::edit::Edit;
use crate::ledger::Scope;
use crate::words::excerpt;
use crate::{Result, Review, ReviewError, RowRef};

/// Those that the edits rest on, each once.
pub(super) fn pack(review: &Review, edits: &[&Edit]) -> Result<Vec<HandedDocument>> {
    let grounds = review.team().grounds_of(&Vec::from_iter(edits.iter().map(|edit| edit.id)))?;
    let mut packed = BTreeMap::<_, HandedDocument>::new();
    for edit in edits {
        for (path, shared) in grounds.of(&[edit.id]) {
            if !packed.contains_key(&shared.sha256) {
                let content = files::read_within(path, review.settings.documents.max_bytes)?;
                let (file, base64) = (shared.file.clone(), BASE64_STANDARD.encode(content));
                let sha256 = shared.sha256.clone();
                packed.insert(
                    sha256.clone(),
                    HandedDocument { file, edits: Vec::new(), sha256, base64 },
                );
            }
            packed
                .entry(shared.sha256.clone())
                .and_modify(|document| document.edits.push(edit.uid));
        }
    }
    Ok(packed.into_values().collect())
}

/// Files each document with the rows of those of its edits that are now here.
pub(super) fn unpack(
    review: &Review,
    documents: &[HandedDocument],
    edits: &[HandedEdit],
    report: &mut Imported,
) -> Result<()> {
    let in_the_file = HashSet::<_>::from_iter(edits.iter().filter_map(|edit| edit.uid));
    for document in documents {
        let mut rows = BTreeMap::new();
        for &uid in document.edits.iter().filter(|uid| in_the_file.contains(uid)) {
            let known = review.read_ledger(|ledger| ledger.rows(Scope::WithUid(uid)))?;
            rows.extend(known.into_iter().map(|row| (row.id, RowRef::new(&row.table, uid))));
        }
        match file_under(review, document, rows.values()) {
            Ok(()) => report.documents += u32::from(!rows.is_empty()),
            Err(error) => report.refused.push(format!("{}: {error}", excerpt(&document.file))),
        }
    }
    if report.documents > 0 {
        review.library.announce_arrival()?;
    }
    Ok(())
}

fn file_under<'a>(
    review: &Review,
    document: &HandedDocument,
    rows: impl Iterator<Item = &'a RowRef>,
) -> Result<()> {
    let content = BASE64_STANDARD
        .decode(&document.base64)
        .ok()
        .filter(|content| DocumentHash::of(content) == document.sha256)
        .ok_or_else(|| ReviewError::BadArgument("its copy is damaged".into()))?;
    let max_bytes = review.settings.documents.max_bytes;
    if content.len() as u64 > max_bytes {
        return Err(DocumentError::TooLarge(max_bytes).into());
    }
    let incoming = Incoming::new(&document.file, content)?;
    for row in rows {
        review.documents().of(row)?.folder.add(&incoming)?;
    }
    Ok(())
}
