//! The team's documents, by hash. They have a file of their own, so that reading the record copies none.

use std::fmt::{self, Write};

use alpha_replica::Cancel;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::database::{Database, IfMissing};
use crate::{RecordError, Result};

/// A statement then stays under the million bytes that some builds of SQLite allow.
const PART_BYTES: usize = 400_000;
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

    pub fn put(&self, content: &[u8], cancel: &Cancel) -> Result<()> {
        let (hash, mut sql) = (DocumentHash::of(content), format!("{TABLE}\nBEGIN IMMEDIATE;\n"));
        for (part, bytes) in content.chunks(PART_BYTES).enumerate() {
            let values = format!("'{hash}', {part}, x'{}'", hex::encode(bytes));
            let _ = writeln!(sql, "INSERT OR REPLACE INTO document_parts VALUES ({values});");
        }
        self.0.run(&(sql + "COMMIT;"), IfMissing::Create, cancel).map(drop)
    }

    /// `None` unless it holds, within `max_bytes`, just the content that has this hash.
    pub fn get(
        &self,
        hash: &DocumentHash,
        max_bytes: u64,
        cancel: &Cancel,
    ) -> Result<Option<Vec<u8>>> {
        let select = format!(
            "SELECT hex(substr(content, 1, {PART_BYTES})) FROM document_parts
             WHERE sha256 = '{hash}' ORDER BY part LIMIT {};",
            max_bytes.div_ceil(PART_BYTES as u64)
        );
        let parts = match self.0.run(&format!("{TABLE}\n{select}"), IfMissing::Fail, cancel) {
            Err(RecordError::Missing(_)) => return Ok(None),
            parts => parts?,
        };
        Ok(hex::decode(parts.concat()).ok().filter(|content| DocumentHash::of(content) == *hash))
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
    fn a_document_comes_back_only_whole_unchanged_and_within_its_limit() {
        let (folder, cancel) = (tempfile::tempdir().unwrap(), &Cancel::default());
        let address = folder.path().join("documents").display().to_string();
        let store = DocumentStore(Database::new(address, &SyncSettings::default()));
        let content = b"page ".repeat(PART_BYTES / 2);
        let hash = DocumentHash::of(&content);
        let get = |max_bytes| store.get(&hash, max_bytes, cancel).unwrap();
        assert_eq!(get(u32::MAX.into()), None);

        store.put(&content, cancel).unwrap();
        assert_eq!(store.lacking(vec![hash.clone()], cancel).unwrap(), []);
        assert!(get(content.len() as u64) == Some(content) && get(1000).is_none());
        store
            .0
            .run(
                "UPDATE document_parts SET content = x'00' WHERE part = 1;",
                IfMissing::Fail,
                cancel,
            )
            .unwrap();
        assert_eq!(get(u32::MAX.into()), None);
    }
}
