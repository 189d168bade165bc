//! Deleting the files that can be fetched or made again. Documents and ledgers are never deleted.

use std::path::PathBuf;
use std::time::Duration;

use alpha_base::secrets::Secret;
use alpha_base::{Problem, files, keychain};
use alpha_replica::Cancel;
use alpha_services::Llm;
use serde::Serialize;

use crate::Home;

#[derive(Default, Serialize)]
pub struct Purged {
    pub deleted: Vec<PathBuf>,
    /// Each with what it holds.
    pub kept: Vec<(PathBuf, String)>,
}

impl Home {
    /// Deletes the replica, the copy of the team record, the per-user settings and the secrets.
    pub fn purge(&self) -> Result<Purged, Problem> {
        let desk = self.desk()?;
        let (settings, replica, mut purged) =
            (desk.settings(), desk.review().replica(), Purged::default());
        let (ledger, status) = (replica.beside(".review.db"), desk.status()?);
        let is_the_origin = status
            .origin
            .as_ref()
            .is_some_and(|origin| files::is_same(origin.as_ref(), replica.path()));
        if status.python_edits {
            purged.kept.push((
                replica.path().into(),
                "your copy of the database, with the Python tool's unpublished edits in it".into(),
            ));
        } else if is_the_origin || !replica.beside(".synced").exists() {
            purged.kept.push((replica.path().into(), "a database that no sync made".into()));
        } else {
            replica.syncer(Duration::from_secs(30), &Cancel::default())?.delete()?;
            purged.deleted.push(replica.path().into());
        }
        purged.deleted.extend(desk.review().team().delete_local_copy(&Cancel::default())?);

        if keychain::require().is_ok() {
            settings.folders.passphrases().delete()?;
            settings.lab.llm.iter().try_for_each(|llm| {
                Llm::keep_key(&settings.folders, &llm.base_url, &Secret::new(""))
            })?;
            if settings.lab.brain.as_ref().is_ok_and(|brain| brain.session_file.is_none()) {
                desk.brain(&Cancel::default())?.sign_out()?;
            }
        }
        let file = settings.folders.settings_file();
        purged.deleted.extend(file.exists().then(|| file.clone()));
        files::remove(&file)?;

        purged.kept.extend([
            (
                ledger,
                format!(
                    "the review ledger; unpublished edits: {}",
                    status.pending_edits + status.edits.conflict
                ),
            ),
            (settings.documents.root.clone(), "the documents".into()),
            (settings.lab.per_user_ledger.clone(), "the research ledger".into()),
            (settings.lab.prices.clone(), "the price sets".into()),
        ]);
        purged.kept.retain(|(path, _)| path.exists());
        Ok(purged)
    }
}
