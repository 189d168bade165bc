//! The handle on one replica and its review ledger.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use alpha_base::mutex::lock;
use alpha_base::settings::Settings;
use alpha_documents::Library;
use alpha_replica::Replica;
use alpha_replica::read::Snapshot;

use crate::edit::Occasion;
use crate::grid::KeptPlaces;
use crate::ledger::{Action, Change, Ledger, Reader, Scope};
use crate::memo::Memo;
use crate::profile::{InForce, Profile};
use crate::script::ScriptFile;
use crate::table::Editable;
use crate::{
    Batches, DataHealth, Decisions, Documents, Edits, Exchange, Filing, ForeignScript, Forms, Grid,
    History, Proposals, Proposer, Publishing, Result, Rows, Sheets, Syncing, TableSettings, Tables,
    Work,
};

/// A long write lets other writers in this often, for longer than SQLite sleeps between their tries.
const LONGEST_WRITE: Duration = Duration::from_millis(400);
const PAUSE: Duration = Duration::from_millis(110);

/// Creating one touches no file. The ledger is opened at its first use, and then kept open.
pub struct Review {
    pub(crate) settings: Settings,
    pub(crate) replica: Replica,
    pub(crate) library: Library,
    pub(crate) profile: InForce,
    pub(crate) memo: Memo,
    pub(crate) places: KeptPlaces,
    ledger: Mutex<Option<Ledger>>,
}

impl Review {
    /// `built_in` gives the tables that can be edited where the team's file does not replace them.
    pub fn new(settings: Settings, built_in: fn() -> &'static Profile) -> Self {
        let library = Library::new(
            settings.folders.data.join("document-texts"),
            settings.folders.config.join("labels.toml"),
        );
        Self {
            replica: Replica::new(&settings.replica),
            profile: InForce::new(settings.profile.clone(), built_in),
            library,
            settings,
            memo: Memo::default(),
            places: KeptPlaces::default(),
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

    pub fn syncing(&self) -> Syncing<'_> {
        Syncing { review: self }
    }

    pub fn forms(&self) -> Forms<'_> {
        Forms { review: self }
    }

    pub fn tables(&self) -> Tables<'_> {
        Tables { review: self }
    }

    pub fn table_settings(&self) -> TableSettings<'_> {
        TableSettings { review: self }
    }

    pub fn rows(&self) -> Rows<'_> {
        Rows { review: self }
    }

    pub fn proposals<'a>(&'a self, by: impl Into<Proposer<'a>>) -> Proposals<'a> {
        Proposals { review: self, by: by.into() }
    }

    pub fn edits(&self) -> Edits<'_> {
        Edits { review: self }
    }

    pub fn grid(&self) -> Grid<'_> {
        Grid { review: self }
    }

    pub fn health(&self) -> DataHealth<'_> {
        DataHealth { review: self }
    }

    pub fn work(&self) -> Work<'_> {
        Work { review: self }
    }

    pub fn sheets(&self) -> Sheets<'_> {
        Sheets { review: self }
    }

    pub fn team(&self) -> crate::Team<'_> {
        crate::Team { review: self }
    }

    pub fn batches(&self) -> Batches<'_> {
        Batches { review: self }
    }

    pub fn history(&self) -> History<'_> {
        History { review: self }
    }

    pub fn decisions(&self) -> Decisions<'_> {
        Decisions { review: self }
    }

    pub fn publishing(&self) -> Publishing<'_> {
        Publishing { review: self }
    }

    pub fn exchange(&self) -> Exchange<'_> {
        Exchange { review: self }
    }

    pub fn foreign_script(&self) -> ForeignScript<'_> {
        ForeignScript { review: self }
    }

    pub fn documents(&self) -> Documents<'_> {
        Documents { review: self }
    }

    pub fn filing(&self) -> Filing<'_> {
        Filing { review: self }
    }

    /// Opens the ledger and the replica on other threads, for the first lookup to find. It creates
    /// neither, and leaves any failure for that lookup to report.
    pub fn open_ahead(self: &Arc<Self>) {
        let review = Arc::clone(self);
        std::thread::spawn(move || {
            let mut slot = lock(&review.ledger);
            if slot.is_none() && Ledger::exists(&review.replica) {
                *slot = Ledger::open(&review.replica).ok();
            }
        });
        self.replica.open_ahead();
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

    pub(crate) fn script_file(&self) -> ScriptFile {
        ScriptFile::of(&self.replica)
    }

    pub(crate) fn editable(&self, snapshot: &Snapshot, table: &str) -> Result<Editable> {
        Editable::of(&*self.profile.get()?, &self.settings.profile, snapshot, table)
    }

    /// The one that is named, or else all that the replica has.
    pub(crate) fn editables(
        &self,
        snapshot: &Snapshot,
        named: Option<&str>,
    ) -> Result<Vec<Editable>> {
        match named {
            Some(name) => Ok(vec![self.editable(snapshot, name)?]),
            None => {
                let profile = self.profile.get()?;
                Ok(profile
                    .tables()
                    .iter()
                    .filter_map(|table| self.editable(snapshot, &table.name).ok())
                    .collect())
            }
        }
    }

    pub(crate) fn read_ledger<T>(&self, work: impl FnOnce(&Reader) -> Result<T>) -> Result<T> {
        let tried = match &mut *lock(&self.ledger) {
            Some(ledger) => ledger.read_if_kept_up(work)?,
            None => ControlFlow::Continue(work),
        };
        match tried {
            ControlFlow::Break(done) => Ok(done),
            ControlFlow::Continue(work) => self.with_ledger(|ledger| ledger.read(work)),
        }
    }

    /// Runs `work` on the ledger, after finishing whatever a crashed process left undone.
    ///
    /// Work that also reads the replica must begin its transaction first. Then a sync either shows
    /// in what it reads, or is reconciled after it.
    pub(crate) fn with_ledger<T>(&self, work: impl FnOnce(&mut Ledger) -> Result<T>) -> Result<T> {
        // A panic rolls its transaction back, so the connection is still good.
        let mut slot = lock(&self.ledger);
        let ledger = match &mut *slot {
            Some(ledger) => ledger,
            None => slot.insert(Ledger::open(&self.replica)?),
        };
        let upkeep = ledger.upkeep()?;
        if upkeep.unreconciled
            && let Some(_no_sync_is_running) = self.replica.try_syncer()?
            && let Err(error) = self.syncing().reconcile(ledger, Scope::All, Occasion::BetweenSyncs)
        {
            // A damaged replica must not lock people out of the sync that would repair it.
            tracing::warn!("could not reconcile after an interrupted sync: {error}");
        }
        if upkeep.files_stale {
            ledger.refresh_files();
        }
        work(ledger)
    }

    /// Hands `items` to `turn` in as many transactions as it takes, so that no other writer waits long.
    pub(crate) fn write_in_turns<T>(
        &self,
        action: &Action,
        items: impl IntoIterator<Item = T>,
        mut turn: impl FnMut(&mut Change, &mut dyn Iterator<Item = T>) -> Result<()>,
    ) -> Result<()> {
        let mut items = items.into_iter().peekable();
        loop {
            self.with_ledger(|ledger| {
                ledger.write(action.clone(), |change| {
                    let began = Instant::now();
                    turn(
                        change,
                        &mut std::iter::from_fn(|| {
                            items.next_if(|_| began.elapsed() < LONGEST_WRITE)
                        }),
                    )
                })
            })?;
            if items.peek().is_none() {
                return Ok(());
            }
            std::thread::sleep(PAUSE);
        }
    }

    /// Like [`Self::with_ledger`], on a connection of its own, for a long read that must hold up no other.
    pub(crate) fn with_own_ledger<T>(
        &self,
        work: impl FnOnce(&mut Ledger) -> Result<T>,
    ) -> Result<T> {
        self.with_ledger(|_| Ok(()))?;
        work(&mut Ledger::connect(&self.replica)?)
    }
}
