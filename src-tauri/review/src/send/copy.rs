//! For teams that upload a whole file with a script of their own.

use std::path::Path;

use alpha_base::files::drafts::DraftFolder;
use alpha_base::files::{self, IoContext};
use alpha_replica::{Cancel, Progress};

use super::apply::run_on_file;
use super::{Applied, Publishing};
use crate::ledger::Scope;
use crate::script::Script;
use crate::{Result, ReviewError, State, SyncRequest};

impl Publishing<'_> {
    /// Saves the origin as it is now, with the approved edits. It syncs first, because uploading an
    /// old copy would undo what colleagues have done since.
    pub fn save_copy(
        &self,
        to: &Path,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Applied> {
        self.refuse_to_overwrite(to)?;
        // SQLite would lay that log over the new file.
        if ["-wal", "-journal"].iter().any(|log| files::with_suffix(to, log).exists()) {
            return Err(ReviewError::FileInUse(to.into()));
        }
        let syncer = self.review.syncing().wait_for_turn(progress, cancel)?;
        self.review.syncing().sync_with(&syncer, SyncRequest::default(), progress, cancel)?;
        let warnings = self.review.team().clear_to_leave(cancel)?;
        let rows =
            self.review.read_ledger(|ledger| ledger.rows(Scope::InState(State::Approved)))?;
        let script = Script::of(&rows);

        let scratch = DraftFolder::new_in(files::create_parent(to)?).doing("write", to)?;
        let draft = scratch.path().join("copy.db");
        self.review.replica.read()?.copy_to(&draft)?;
        let skipped = run_on_file(&draft, &script)?;
        files::rename(&draft, to).doing("write", to)?;
        Ok(Applied::of(script.edits().count(), skipped, warnings))
    }
}
