//! Moving and removing files that another program may hold for a moment.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use super::error::{FileError, IoContext};
use crate::cancel::POLL;

/// How long another program may keep a file from being moved or removed.
const HELD_PATIENCE: Duration = Duration::from_secs(2);

/// Removes a file; one that is already gone is no error.
pub fn remove(path: &Path) -> Result<(), FileError> {
    match patiently(is_held, || std::fs::remove_file(path)) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error).doing("remove", path),
        _ => Ok(()),
    }
}

/// Moves a file, over any that is there, even while others read either.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(is_held, || std::fs::rename(from, to))
}

/// Windows refuses while a virus scanner or an indexer has the file open, which is soon over.
fn is_held(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

fn patiently(
    will_pass: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    let started = Instant::now();
    loop {
        match attempt() {
            Err(error) if will_pass(&error) && started.elapsed() < HELD_PATIENCE => {
                std::thread::sleep(POLL);
            }
            outcome => return outcome,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_file_is_waited_for_and_no_other_failure_is() {
        let is_busy = |error: &io::Error| error.kind() == ErrorKind::ResourceBusy;
        let after = |failures: usize, kind: ErrorKind| {
            let mut failures = std::iter::repeat_n(kind, failures);
            patiently(is_busy, || failures.next().map_or(Ok(()), |kind| Err(kind.into())))
        };
        assert!(after(3, ErrorKind::ResourceBusy).is_ok());
        assert!(after(1, ErrorKind::StorageFull).is_err());
        assert!(after(usize::MAX, ErrorKind::ResourceBusy).is_err());
    }
}
