//! The documents that wait to go to the team, or to come from it.

use std::path::{Path, PathBuf};

use alpha_base::sqlite::AsJson;
use alpha_record::DocumentHash;
use rusqlite::params;

use crate::ledger::{Change, Reader};
use crate::{EditId, Result, SharedDocument};

impl Reader<'_> {
    pub(crate) fn uploads(&self) -> Result<Vec<(DocumentHash, PathBuf)>> {
        let mut select = self.0.prepare_cached(
            "SELECT json_quote(sha256), path FROM team_uploads WHERE NOT is_sent",
        )?;
        let uploads = select.query_map([], |row| {
            Ok((row.get::<_, AsJson<_>>(0)?.0, row.get::<_, String>(1)?.into()))
        })?;
        Ok(uploads.collect::<Result<_, _>>()?)
    }

    pub(crate) fn downloads(&self) -> Result<Vec<(EditId, SharedDocument)>> {
        let mut select = self.0.prepare_cached("SELECT edit, document FROM team_downloads")?;
        let downloads =
            select.query_map([], |row| Ok((row.get(0)?, row.get::<_, AsJson<_>>(1)?.0)))?;
        Ok(downloads.collect::<Result<_, _>>()?)
    }
}

impl Change<'_> {
    pub(crate) fn want_upload(&self, hash: &DocumentHash, path: &Path) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO team_uploads VALUES (?, ?, 0)",
            params![hash.to_string(), path.to_string_lossy()],
        )
    }

    pub(crate) fn note_uploaded(&self, hash: &DocumentHash) -> Result<()> {
        self.run("UPDATE team_uploads SET is_sent = 1 WHERE sha256 = ?", [hash.to_string()])
    }

    pub(crate) fn want_download(&self, edit: EditId, document: &SharedDocument) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO team_downloads VALUES (?, ?)",
            params![edit, AsJson(document)],
        )
    }

    pub(crate) fn drop_download(&self, edit: EditId, document: &SharedDocument) -> Result<()> {
        self.run(
            "DELETE FROM team_downloads WHERE edit = ? AND document = ?",
            params![edit, AsJson(document)],
        )
    }
}
