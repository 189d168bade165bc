//! A row's documents: which folder holds them, and what is in it.

mod contents;

use std::path::PathBuf;

use alpha_documents::{DocumentError, Folder, Owner, Reading, StoredFile};
use alpha_facts::Genre;
use alpha_replica::read::Value;
use serde::Serialize;
use sha2::{Digest, Sha256};

pub use self::contents::{Contents, PageSize, document_of, page_of};
use crate::ledger::Scope;
use crate::profile::DocumentColumns;
use crate::table::{Editable, Found, Record};
use crate::words::is_same_name;
use crate::{EditUid, Names, Result, Review, ReviewError, RowKey, RowRef};

/// Until a row lands, its documents wait in a folder inside this one.
const NEW_ROWS: &str = "New rows";
/// How much of a key is shown in its folder's name.
const KEY_CHARS: usize = 48;

#[derive(Clone, Copy)]
pub struct Documents<'a> {
    pub(crate) review: &'a Review,
}

pub struct RowDocuments {
    pub key: RowKey,
    pub names: Names,
    pub folder: Folder,
    pub(crate) editable: Editable,
    /// For a new row, its proposed cells.
    pub(crate) record: Record,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct DocumentView {
    pub stored: StoredFile,
    /// Neither this nor `unreadable` is given while it is being read.
    pub genre: Option<Genre>,
    pub unreadable: Option<String>,
    /// The pages that failed, were partly read or are mostly picture.
    pub unread_pages: Vec<u32>,
}

impl Documents<'_> {
    pub fn of(self, row: &RowRef) -> Result<RowDocuments> {
        let (editable, found) = self.review.read_ledger(|ledger| {
            let snapshot = self.review.replica.read()?;
            let editable = self.review.editable(&snapshot, &row.table)?;
            let found = editable.find(&snapshot, ledger, &row.key)?;
            Ok((editable, found))
        })?;
        let (key, record) = match found {
            Found::AtOrigin(record) => (editable.key_of(&record), record),
            Found::New(row) => {
                (row.public_key(), Record::with_cells(&editable.table, row.new_values()))
            }
        };
        Ok(self.of_record(editable, key, record))
    }

    /// The origin's rows in one group of a table, or all of them. A named group must have some.
    pub fn of_group(self, table: &str, group: Option<&str>) -> Result<Vec<RowDocuments>> {
        let snapshot = self.review.replica.read()?;
        let editable = self.review.editable(&snapshot, table)?;
        let profile = &editable.profile;
        let records = Record::all(&snapshot, &editable.table, &editable.naming_columns())?;
        let is_wanted = |record: &Record| {
            group.is_none_or(|name| is_same_name(name, &editable.names(record).group))
        };
        let rows = records.into_iter().filter(is_wanted);
        let rows = Vec::from_iter(
            rows.map(|record| self.of_record(editable.clone(), editable.key_of(&record), record)),
        );
        match group.filter(|_| rows.is_empty()) {
            Some(name) => Err(ReviewError::EmptyGroup {
                noun: profile.noun.clone(),
                group_noun: profile.group_noun.clone(),
                name: name.into(),
            }),
            None => Ok(rows),
        }
    }

    /// The path of a stored file, and of nothing else.
    pub fn path(self, row: &RowRef, file: &str) -> Result<PathBuf> {
        Ok(self.of(row)?.folder.file(file)?)
    }

    /// Begins to read those that are new.
    pub(crate) fn views(self, folder: &Folder) -> Result<Vec<DocumentView>> {
        Ok(match self.review.library.entries(folder) {
            Ok(entries) => entries
                .into_iter()
                .map(|entry| DocumentView::of(entry.reading(), entry.stored))
                .collect(),
            Err(mistake @ DocumentError::BadLabels(..)) => {
                let unread =
                    |stored| DocumentView::of(Reading::Unreadable(mistake.to_string()), stored);
                folder.files()?.into_iter().map(unread).collect()
            }
            Err(error) => return Err(error.into()),
        })
    }

    pub(crate) fn folder_of(self, editable: &Editable, key: &RowKey, record: &Record) -> Folder {
        if editable.is_new(key, record) {
            return self.folder_at("", NEW_ROWS, &key.to_string());
        }
        let DocumentColumns { folder, name, .. } = &editable.profile.documents;
        let path = record.first_of(folder).unwrap_or_default();
        match name[..] {
            [] => self.folder_at(&path, editable.name(), &folder_name(key)),
            _ => self.folder_at(
                &path,
                &editable.names(record).group,
                &record.first_of(name).unwrap_or_default(),
            ),
        }
    }

    /// Moves the documents of new rows that have landed to their own folders. What fails, on a
    /// share that is down say, is left for the next sync.
    pub(crate) fn follow_landed_rows(self) {
        let waiting = self.review.settings.documents.root.join(NEW_ROWS).read_dir();
        let names = waiting.into_iter().flatten().flatten().map(|entry| entry.file_name());
        for uid in names.filter_map(|name| name.to_str()?.parse().ok()) {
            if let Err(error) = self.follow(uid) {
                tracing::warn!("could not move the documents of a new row: {error}");
            }
        }
    }

    /// On a shared drive the folder may be a colleague's, whose row this ledger does not have.
    fn follow(self, uid: EditUid) -> Result<()> {
        let row = self.review.read_ledger(|ledger| ledger.rows(Scope::WithUid(uid)))?.pop();
        let Some(row) = row.filter(|row| row.is_present()) else { return Ok(()) };
        let own = self.of(&RowRef::new(&row.table, uid))?.folder;
        self.folder_at("", NEW_ROWS, &uid.to_string()).merge_into(&own)?;
        Ok(self.review.library.announce_arrival()?)
    }

    fn folder_at(self, data_set: &str, group: &str, name: &str) -> Folder {
        Folder::of(Owner { data_set, group, name }, &self.review.settings.documents)
    }

    fn of_record(self, editable: Editable, key: RowKey, record: Record) -> RowDocuments {
        let (names, folder) = (editable.names(&record), self.folder_of(&editable, &key, &record));
        RowDocuments { key, names, folder, editable, record }
    }
}

/// Two rows that shared a folder would confirm each other's values. So a key that a file system
/// might alter, or take for another, is followed by a digest.
fn folder_name(key: &RowKey) -> String {
    let (text, values) = match key {
        RowKey::One(value) => (value.to_string(), vec![value.to_string()]),
        RowKey::Composite(cells) => {
            (key.to_string(), cells.values().map(Value::to_string).collect())
        }
    };
    let is_plain = |byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'-');
    if (1..=KEY_CHARS).contains(&text.len()) && text.bytes().all(is_plain) {
        return text;
    }
    let digest = Sha256::digest(values.join("\0"));
    format!("{} {}", String::from_iter(text.chars().take(KEY_CHARS)), hex::encode(&digest[..4]))
}

impl RowDocuments {
    pub fn reference(&self) -> RowRef {
        RowRef::new(self.editable.name(), self.key.clone())
    }
}

impl DocumentView {
    fn of(reading: Reading, stored: StoredFile) -> Self {
        let unread = Self { stored, genre: None, unreadable: None, unread_pages: Vec::new() };
        match reading {
            Reading::Waiting => unread,
            Reading::Unreadable(reason) => Self { unreadable: Some(reason), ..unread },
            Reading::Read(summary) => {
                let unread_pages = summary.flaws.iter().map(|&(page, _)| page).collect();
                Self { genre: Some(summary.genre), unread_pages, ..unread }
            }
        }
    }
}
