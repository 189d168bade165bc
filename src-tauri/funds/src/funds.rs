//! The handle on one replica and its review ledger.

use std::sync::Mutex;

use alpha_base::settings::Settings;
use alpha_documents::Library;
use alpha_replica::Replica;

use crate::Result;
use crate::edit::Occasion;
use crate::ledger::Ledger;

/// Creating one touches no file. The ledger is opened at its first use, and then kept open.
pub struct Funds {
    pub(crate) settings: Settings,
    pub(crate) replica: Replica,
    pub(crate) library: Library,
    ledger: Mutex<Option<Ledger>>,
}

impl Funds {
    pub fn new(settings: Settings) -> Self {
        let library = Library::new(
            settings.folders.data.join("document-texts"),
            settings.folders.config.join("labels.toml"),
        );
        Self {
            replica: Replica::new(&settings.replica),
            library,
            settings,
            ledger: Mutex::default(),
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Whether the ledger and the replica are both open, and no other thread is using them.
    pub fn is_ready(&self) -> bool {
        self.ledger.try_lock().is_ok_and(|ledger| ledger.is_some()) && self.replica.is_kept_open()
    }

    /// Reads all of the review ledger, and fails if it is damaged.
    pub fn examine_ledger(&self) -> Result<()> {
        Ledger::examine(&self.replica)
    }

    /// The origin that the replica's rows came from.
    pub(crate) fn origin(&self) -> Option<String> {
        self.replica.status().origin
    }

    /// Runs `work` on the ledger, after finishing whatever a crashed process left undone.
    ///
    /// Work that also reads the replica must begin its transaction first. Then a sync either shows
    /// in what it reads, or is reconciled after it.
    pub(crate) fn with_ledger<T>(&self, work: impl FnOnce(&mut Ledger) -> Result<T>) -> Result<T> {
        // A panic rolls its transaction back, so the connection is still good.
        let mut slot = alpha_base::mutex::lock(&self.ledger);
        let ledger = match &mut *slot {
            Some(ledger) => ledger,
            None => slot.insert(Ledger::open(&self.replica)?),
        };
        let upkeep = ledger.upkeep()?;
        if upkeep.unreconciled
            && let Some(_no_sync_is_running) = self.replica.try_syncer()?
            && let Err(error) = self.reconcile(ledger, Occasion::Glance)
        {
            // A damaged replica must not lock people out of the sync that would repair it.
            tracing::warn!("could not reconcile after an interrupted sync: {error}");
        }
        if upkeep.files_stale {
            ledger.refresh_files();
        }
        work(ledger)
    }

    /// The same on a connection of its own, for a long read that must hold up no other.
    pub(crate) fn with_own_ledger<T>(
        &self,
        work: impl FnOnce(&mut Ledger) -> Result<T>,
    ) -> Result<T> {
        self.with_ledger(|_| Ok(()))?;
        work(&mut Ledger::open(&self.replica)?)
    }
}
