//! The few small files that a sidecar reads at every call.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::Metadata;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use super::{FileError, Stamp, read_text};
use crate::mutex::lock;

/// The coarsest file systems count time in steps of two seconds. A file that is younger than this
/// could be written again, and keep its stamp.
const SETTLED_AFTER: Duration = Duration::from_secs(3);

static KEPT: Mutex<BTreeMap<OsString, (Stamp, String)>> = Mutex::new(BTreeMap::new());

/// Like [`read_text`], but opens the file only if it may have changed since it was last read.
/// `file` is its metadata, which the caller has just fetched.
pub fn reread_text(path: &Path, file: &Metadata) -> Result<Option<String>, FileError> {
    let has_settled = |stamp: &Stamp| {
        SystemTime::now().duration_since(stamp.modified).is_ok_and(|age| age > SETTLED_AFTER)
    };
    let Some(stamp) = Stamp::of(file).filter(has_settled) else { return read_text(path) };
    if let Some((_, text)) = lock(&KEPT).get(path.as_os_str()).filter(|(kept, _)| *kept == stamp) {
        return Ok(Some(text.clone()));
    }
    let text = read_text(path)?;
    lock(&KEPT).extend(text.clone().map(|text| (path.into(), (stamp, text))));
    Ok(text)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};

    use super::*;

    /// Writes `text` in place, dates it, and gives the file's metadata.
    fn write(path: &Path, text: &str, modified: SystemTime) -> Metadata {
        fs::write(path, text).unwrap();
        File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
        path.metadata().unwrap()
    }

    fn reread(path: &Path, file: &Metadata) -> String {
        reread_text(path, file).unwrap().unwrap()
    }

    #[test]
    fn an_old_file_is_opened_only_when_its_stamp_has_changed() {
        let folder = tempfile::tempdir().unwrap();
        let (path, long_ago) = (folder.path().join("a"), SystemTime::now() - SETTLED_AFTER * 100);
        let first = write(&path, "one", long_ago);
        assert_eq!(reread(&path, &first), "one");
        let second = write(&path, "two", long_ago + SETTLED_AFTER);
        assert_eq!(reread(&path, &first), "one");
        assert_eq!(reread(&path, &second), "two");
    }

    #[test]
    fn a_file_that_has_not_settled_is_opened_even_if_its_stamp_is_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let (path, later) = (folder.path().join("a"), SystemTime::now() + Duration::from_hours(1));
        let first = write(&path, "one", later);
        assert_eq!(reread(&path, &first), "one");
        write(&path, "two", later);
        assert_eq!(reread(&path, &first), "two");
    }
}
