//! Bringing the replica up to date with its origin.
//!
//! An [`origin`] offers pages, the [`receiver`] checks them against the stored [`hashes`], and the
//! [`target`] writes those that changed, all or none. `docs/reference/sync.md` describes the behaviour.

mod args;
mod built_in;
mod error;
mod hash;
mod hashes;
mod origin;
mod outside;
mod pages;
mod receiver;
mod record;
mod run;
mod target;

use std::time::Duration;

use alpha_base::Problem;
use alpha_base::lock::{Access, FileLock};
use alpha_base::settings::SyncSettings;

pub use self::args::with_port;
pub use self::error::SyncError;
use self::hash::Digest;
use self::origin::Address;
pub use self::origin::{OriginPlace, RemoteDatabase, ShellRun, fuzz_stream};
use self::outside::Outside;
pub use self::pages::copies_changed_pages_only;
pub use self::record::{ReplicaStatus, SyncFailure};
use self::run::Run;
pub use self::run::{Progress, Stage, SyncReport};
use self::target::Target;
use crate::replica::FILE_LOCK_WAIT;
use crate::{Cancel, Replica};
use alpha_base::cancel::Limits;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct SyncOptions {
    /// Reads the whole replica, instead of trusting the stored page hashes.
    pub full: bool,
    /// Accepts an origin other than the one that the replica remembers.
    pub new_origin: bool,
}

/// The right to sync a replica, which one holder among all processes has at a time.
#[derive(Debug)]
pub struct Syncer<'a> {
    replica: &'a Replica,
    _lock: FileLock,
}

impl Replica {
    /// Waits up to `wait` for a running sync to end, and then fails with `sync_running`.
    pub fn syncer(&self, wait: Duration, cancel: &Cancel) -> Result<Syncer<'_>, SyncError> {
        let limits = Limits::new(cancel, Duration::MAX);
        limits.wait_for(wait, || self.try_syncer())?.ok_or(SyncError::SyncRunning)
    }

    /// Gives `None` if a sync is running.
    pub fn try_syncer(&self) -> Result<Option<Syncer<'_>>, SyncError> {
        self.try_syncer_with(|| std::thread::sleep(Duration::from_millis(1)))
    }

    fn try_syncer_with(&self, mut pause: impl FnMut()) -> Result<Option<Syncer<'_>>, SyncError> {
        loop {
            if let Some(lock) = self.sync_lock(Access::Exclusive)? {
                return Ok(Some(Syncer { replica: self, _lock: lock }));
            }
            // `is_syncing` also holds the lock for a moment, and must not be mistaken for a sync.
            if self.is_syncing()? {
                return Ok(None);
            }
            pause();
        }
    }

    pub fn is_syncing(&self) -> Result<bool, SyncError> {
        Ok(self.sync_lock(Access::Shared)?.is_none())
    }

    fn sync_lock(&self, access: Access) -> Result<Option<FileLock>, SyncError> {
        Ok(FileLock::acquire(&self.beside(".sync.lock"), access, Duration::ZERO)?)
    }
}

/// Opens the origin as the built-in sync would, copies nothing, and returns its size.
pub fn probe(settings: &SyncSettings, cancel: &Cancel) -> Result<u64, SyncError> {
    let origin = Address::parse(settings.origin.as_deref().ok_or(SyncError::NoOrigin)?)?;
    origin.check("".as_ref())?;
    let run = Run::new(Limits::new(cancel, settings.timeout), &|_| {});
    match origin.open_reader(settings, &args::Args::parse(&settings.args)?, &run)?.layout().bytes()
    {
        0 => Err(SyncError::OriginEmpty(origin.to_string())),
        bytes => Ok(bytes),
    }
}

impl Syncer<'_> {
    /// Deletes the replica, and what a sync remembers of it.
    pub fn delete(&self) -> Result<(), SyncError> {
        let _claim = self.replica.claim()?;
        let _no_reader =
            self.replica.lock_for_replacing(FILE_LOCK_WAIT)?.ok_or(SyncError::ReplicaBusy)?;
        let parts = [".hashes", "-wal", "-shm", "", record::SYNCED, record::RECORD];
        Ok(parts
            .iter()
            .try_for_each(|part| alpha_base::files::remove(&self.replica.beside(part)))?)
    }

    /// For when the cause of the last failure has been dealt with.
    pub fn forget_failure(&self) -> Result<(), SyncError> {
        Ok(self.replica.forget_failure()?)
    }

    /// Makes the replica a copy of the origin. Whatever happens, it is the old copy or the new
    /// one, whole. A failure is also recorded for [`Replica::status`].
    ///
    /// The caller must not be reading the replica: a replacement waits for every reader.
    pub fn sync(
        &self,
        settings: &SyncSettings,
        options: SyncOptions,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<SyncReport, SyncError> {
        let origin = settings.origin.as_deref().ok_or(SyncError::NoOrigin)?;
        let run = Run::new(Limits::new(cancel, settings.timeout), progress);
        self.sync_from(origin, settings, options, run).inspect_err(|error| {
            if !matches!(error, SyncError::Cancelled)
                && let Err(unrecorded) = self.replica.record_failure(origin, Problem::of(error))
            {
                tracing::warn!("{unrecorded}");
            }
        })
    }

    fn sync_from(
        &self,
        origin: &str,
        settings: &SyncSettings,
        options: SyncOptions,
        run: Run,
    ) -> Result<SyncReport, SyncError> {
        let origin = Address::parse(origin)?;
        origin.check(self.replica.path())?;
        if !options.new_origin {
            self.replica.status().require_address(&origin)?;
        }
        let digest = match (&origin, &settings.outside_program) {
            (Address::Remote(_), None) => Digest::Protocol,
            _ => Digest::Xxh3,
        };
        let target = Target::new(self.replica, digest, &run)?;
        let outcome = match &settings.outside_program {
            Some(program) => {
                Outside { program, origin: &origin, settings, run: &run }.sync(&target, options)
            }
            None => built_in::sync(&origin, &target, settings, options, &run),
        }?;
        self.replica.record_success(origin.to_string())?;
        Ok(run.into_report(origin.to_string(), self.replica.path(), outcome))
    }
}

impl ReplicaStatus {
    /// Fails with `origin_changed` if the replica is a copy of another database.
    pub fn require_origin(&self, configured: &str) -> Result<(), SyncError> {
        self.require_address(&Address::parse(configured)?)
    }

    fn require_address(&self, origin: &Address) -> Result<(), SyncError> {
        match self {
            Self { bytes: Some(_), origin: Some(remembered), .. } if !origin.is(remembered) => {
                Err(SyncError::OriginChanged {
                    remembered: remembered.clone(),
                    configured: origin.to_string(),
                })
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn asking_whether_a_sync_runs_is_never_taken_for_one() {
        let folder = tempfile::tempdir().unwrap();
        let replica = Replica::new(folder.path().join("Global.db"));
        let mut asker = replica.sync_lock(Access::Shared).unwrap();
        assert!(!replica.is_syncing().unwrap());
        let _syncer = replica.try_syncer_with(|| drop(asker.take())).unwrap().unwrap();
        assert!(asker.is_none());
        assert!(replica.is_syncing().unwrap() && replica.try_syncer().unwrap().is_none());
    }
}
