//! Locks between processes. The system releases them when their holder dies.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::cancel::POLL;
use crate::files::{self, FileError, IoContext};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Shared,
    Exclusive,
}

/// A lock on a file of its own, held until dropped.
#[derive(Debug)]
pub struct FileLock(File);

impl FileLock {
    /// Takes the lock, or gives `None` if others still hold it after `wait`.
    pub fn acquire(path: &Path, access: Access, wait: Duration) -> Result<Option<Self>, FileError> {
        files::create_parent(path)?;
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.doing("open", path)?;
        let started = Instant::now();
        loop {
            let attempt = match access {
                Access::Shared => file.try_lock_shared(),
                Access::Exclusive => file.try_lock(),
            };
            match attempt {
                Ok(()) => return Ok(Some(Self(file))),
                Err(TryLockError::Error(error)) => return Err(error).doing("lock", path),
                Err(TryLockError::WouldBlock) if started.elapsed() >= wait => return Ok(None),
                Err(TryLockError::WouldBlock) => std::thread::sleep(POLL),
            }
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Closing is not enough: a child that another thread is starting shares the descriptor.
        let _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readers_share_and_a_writer_waits_for_them() {
        let folder = tempfile::tempdir().unwrap();
        let take = |access| {
            FileLock::acquire(&folder.path().join("lock"), access, Duration::ZERO).unwrap()
        };
        let readers = [take(Access::Shared).unwrap(), take(Access::Shared).unwrap()];
        assert!(take(Access::Exclusive).is_none());
        drop(readers);
        let _writer = take(Access::Exclusive).unwrap();
        assert!(take(Access::Shared).is_none());
    }
}
