//! The team's documents, by hash. They have a file of their own, so that reading the record copies none.

use std::fmt::{self, Write};

use alpha_replica::Cancel;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::database::{Database, IfMissing};
use crate::{RecordError, Result};

/// A statement then stays under the million bytes that some builds of SQLite allow.
const PART_BYTES: usize = 400_000;
const END: &str = "end of a document";
const TABLE: &str = "CREATE TABLE IF NOT EXISTS document_parts (
    sha256  TEXT NOT NULL,
    part    INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (sha256, part)
);";

pub struct DocumentStore(pub(crate) Database);

/// SHA-256, in lower-case hexadecimal and nothing else, so it is safe in SQL.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
#[serde(into = "String", try_from = "String")]
pub struct DocumentHash(String);

impl DocumentStore {
    /// Those of `hashes` that it does not have.
    pub fn lacking(&self, hashes: Vec<DocumentHash>, cancel: &Cancel) -> Result<Vec<DocumentHash>> {
        let listed = Vec::from_iter(hashes.iter().map(|hash| format!("'{hash}'"))).join(", ");
        let select =
            format!("SELECT sha256 FROM document_parts WHERE part = 0 AND sha256 IN ({listed});");
        let held = self.0.run(&format!("{TABLE}\n{select}"), IfMissing::Create, cancel)?;
        Ok(hashes.into_iter().filter(|hash| !held.contains(&hash.0)).collect())
    }

    /// Stores all of them or none, in one exchange with the host.
    pub fn put(&self, contents: &[Vec<u8>], cancel: &Cancel) -> Result<()> {
        let mut sql = format!("{TABLE}\nBEGIN IMMEDIATE;\n");
        for content in contents {
            let hash = DocumentHash::of(content);
            for (part, bytes) in content.chunks(PART_BYTES).enumerate() {
                let values = format!("'{hash}', {part}, x'{}'", hex::encode(bytes));
                let _ = writeln!(sql, "INSERT OR REPLACE INTO document_parts VALUES ({values});");
            }
        }
        self.0.run(&(sql + "COMMIT;"), IfMissing::Create, cancel).map(drop)
    }

    /// Fetches documents by their hash and size, in one exchange, and no more than those sizes call
    /// for. Each is `None` unless the store holds just that content.
    pub fn get(
        &self,
        wanted: &[&(DocumentHash, u64)],
        cancel: &Cancel,
    ) -> Result<Vec<Option<Vec<u8>>>> {
        let mut sql = format!("{TABLE}\n");
        for (hash, bytes) in wanted {
            let _ = writeln!(
                sql,
                "SELECT hex(substr(CAST(content AS BLOB), 1, {PART_BYTES})) FROM document_parts
                 WHERE sha256 = '{hash}' ORDER BY part LIMIT {};
                 SELECT '{END}';",
                bytes.div_ceil(PART_BYTES as u64)
            );
        }
        let lines = match self.0.run(&sql, IfMissing::Fail, cancel) {
            Err(RecordError::Missing(_)) => Vec::new(),
            lines => lines?,
        };
        let mut documents = lines.split(|line| line == END);
        let checked = |(hash, bytes): &&(DocumentHash, u64)| {
            let content = hex::decode(documents.next()?.concat()).ok()?;
            (content.len() as u64 == *bytes && DocumentHash::of(&content) == *hash)
                .then_some(content)
        };
        Ok(wanted.iter().map(checked).collect())
    }

    pub(crate) fn create(&self, cancel: &Cancel) -> Result<()> {
        self.0.run(TABLE, IfMissing::Create, cancel).map(drop)
    }
}

impl DocumentHash {
    pub fn of(content: &[u8]) -> Self {
        Self(hex::encode(Sha256::digest(content)))
    }
}

impl TryFrom<String> for DocumentHash {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_one =
            text.len() == 64 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
        is_one.then_some(Self(text)).ok_or("a document's hash is malformed")
    }
}

impl From<DocumentHash> for String {
    fn from(hash: DocumentHash) -> Self {
        hash.0
    }
}

impl fmt::Display for DocumentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use alpha_base::settings::SyncSettings;

    use super::*;

    #[test]
    fn a_document_comes_back_only_whole_unchanged_and_of_the_size_that_was_asked_for() {
        let (folder, cancel) = (tempfile::tempdir().unwrap(), &Cancel::default());
        let address = folder.path().join("documents").display().to_string();
        let store = DocumentStore(Database::new(address, &SyncSettings::default()));
        let contents = [b"page ".repeat(PART_BYTES / 2), b"note".to_vec()];
        let [long, short] =
            contents.each_ref().map(|one| (DocumentHash::of(one), one.len() as u64));
        let understated = (long.0.clone(), long.1 - 1);
        let sizes = || {
            let fetched = store.get(&[&long, &understated, &short], cancel).unwrap();
            Vec::from_iter(fetched.into_iter().map(|content| Some(content?.len() as u64)))
        };
        assert_eq!(sizes(), [None; 3]);

        store.put(&contents, cancel).unwrap();
        let other = DocumentHash::of(b"other");
        assert_eq!(store.lacking(vec![long.0.clone(), other.clone()], cancel).unwrap(), [other]);
        assert_eq!(sizes(), [Some(long.1), None, Some(short.1)]);
        let damage =
            "UPDATE document_parts SET content = zeroblob(length(content)) WHERE part = 1;";
        store.0.run(damage, IfMissing::Fail, cancel).unwrap();
        assert_eq!(sizes(), [None, None, Some(short.1)]);
    }
}
