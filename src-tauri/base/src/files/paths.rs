//! What can be told of a path without opening its file.

use std::path::{Path, PathBuf};

/// The path of a file that belongs to `path`: `Global.db` and `.synced` give `Global.db.synced`.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Whether both paths lead to one existing file. It opens neither, since closing a database
/// outside SQLite would drop SQLite's locks on it.
pub fn is_same(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().map(|file| (file.dev(), file.ino()))
    };
    #[cfg(not(unix))]
    let identity = Path::canonicalize;
    identity(a).is_ok_and(|a| identity(b).is_ok_and(|b| a == b))
}

/// Whether the file is on another computer's disk.
pub fn is_on_a_share(path: &Path) -> bool {
    cfg_select! {
        target_os = "linux" => {
            // NFS, SMB, CIFS, SMB2 and 9P, from `statfs(2)`.
            const REMOTE: [u32; 5] = [0x6969, 0x517b, 0xff53_4d42, 0xfe53_4d42, 0x0102_1997];
            rustix::fs::statfs(path).is_ok_and(|disk| REMOTE.contains(&(disk.f_type as u32)))
        }
        target_os = "macos" => {
            const MNT_LOCAL: u32 = 0x1000;
            rustix::fs::statfs(path).is_ok_and(|disk| disk.f_flags & MNT_LOCAL == 0)
        }
        _ => {
            // A mapped drive resolves to its share.
            path.canonicalize().is_ok_and(|path| path.to_string_lossy().starts_with(r"\\?\UNC\"))
        }
    }
}
