//! The origin, as a source of pages.

mod address;
mod conversation;
mod fuzz;
mod local;
mod offer;
mod remote;
mod shell;
mod wire;

use std::path::Path;
use std::time::{Duration, Instant};

use alpha_base::files;
use alpha_base::settings::SyncSettings;

pub(super) use self::address::{Address, Remote};
pub use self::fuzz::fuzz_stream;
use self::local::LocalReader;
use self::remote::Peer;
pub(super) use self::remote::STOCK_PROGRAM;
pub use self::shell::{OriginPlace, RemoteDatabase, ShellRun};
use super::SyncError;
use super::args::Args;
use super::pages::Layout;
use super::receiver::Receiver;
use super::run::{Run, Stage, Traffic};
use crate::ssh::Ssh;

/// How long a locked origin is tried again.
const LOCK_PATIENCE: Duration = Duration::from_secs(8);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// The origin, held still at one moment. Writers may have to wait until it is dropped.
pub(super) trait OriginReader {
    fn layout(&self) -> Layout;

    /// Gives the receiver at least every page that differs from those it holds.
    fn send(self: Box<Self>, to: &mut Receiver, run: &Run) -> Result<Traffic, SyncError>;
}

impl Address {
    /// Refuses a local origin that cannot be right, before anything is opened.
    pub(super) fn check(&self, replica: &Path) -> Result<(), SyncError> {
        let Self::Local(path) = self else { return Ok(()) };
        if files::is_same(path, replica) || std::path::absolute(replica).is_ok_and(|r| r == *path) {
            return Err(SyncError::OriginIsReplica(path.clone()));
        }
        let origin = self.to_string();
        match path.metadata() {
            Err(error) => Err(SyncError::OriginMissing { origin, detail: error.to_string() }),
            Ok(file) if !file.is_file() => Err(SyncError::NotADatabase(origin)),
            Ok(file) if file.len() == 0 => Err(SyncError::OriginEmpty(origin)),
            Ok(_) => Ok(()),
        }
    }

    pub(super) fn open_reader<'a>(
        &'a self,
        settings: &'a SyncSettings,
        args: &Args,
        run: &Run,
    ) -> Result<Box<dyn OriginReader + 'a>, SyncError> {
        Ok(match self {
            Self::Local(path) => Box::new(when_unlocked(run, || LocalReader::open(path))?),
            Self::Remote(origin) => {
                let peer = Peer {
                    origin,
                    ssh: Ssh::new(origin.login(), args.port, settings),
                    program: settings.remote_exe.as_deref().unwrap_or(STOCK_PROGRAM),
                    protocol: args.protocol,
                };
                Box::new(when_unlocked(run, || peer.open(run))?)
            }
        })
    }
}

/// Repeats `attempt` for a while if the origin is locked: the stock program does not wait.
pub(super) fn when_unlocked<T>(
    run: &Run,
    mut attempt: impl FnMut() -> Result<T, SyncError>,
) -> Result<T, SyncError> {
    let started = Instant::now();
    let mut pause = FIRST_PAUSE;
    run.enter(Stage::Connecting)?;
    loop {
        match attempt() {
            Err(SyncError::OriginLocked(_)) if started.elapsed() < LOCK_PATIENCE => {
                run.log("the origin is locked; trying again");
                run.enter(Stage::Waiting)?;
                run.limits.sleep(pause)?;
                pause = LONGEST_PAUSE.min(pause * 2);
            }
            outcome => return outcome,
        }
    }
}
