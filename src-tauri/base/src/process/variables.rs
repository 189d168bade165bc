//! The variables that children need and that AI clients strip from the sidecar's environment.
//!
//! Without `ProgramData`, Windows' `ssh.exe` exits with 255 and says nothing. Without
//! `SSH_AUTH_SOCK`, `ssh` finds no agent.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

type Variables = Vec<(&'static str, PathBuf)>;

/// This process's variable, or else what the system would have given it.
pub fn system_variable(name: &str) -> Option<OsString> {
    let usual = || of_this_system().into_iter().find(|(usual, _)| *usual == name);
    env::var_os(name).or_else(|| Some(usual()?.1.into()))
}

/// A variable that is set stays as it is, even if it is empty.
pub(super) fn restore(command: &mut Command) {
    let missing = of_this_system().into_iter().filter(|(name, _)| env::var_os(name).is_none());
    command.envs(missing);
}

#[cfg(windows)]
fn of_this_system() -> Variables {
    let machine = winreg::RegKey::predef(winreg::enums::HKEY_LOCAL_MACHINE);
    let read = |key: &str, name: &str| {
        let key = format!(r"SOFTWARE\Microsoft\Windows NT\CurrentVersion{key}");
        machine.open_subkey(key).and_then(|key| key.get_value::<String, _>(name)).ok()
    };
    let mut variables = of_windows(read("", "SystemRoot"), read(r"\ProfileList", "ProgramData"));
    let own = [
        ("USERPROFILE", dirs::home_dir()),
        ("APPDATA", dirs::config_dir()),
        ("LOCALAPPDATA", dirs::data_local_dir()),
    ];
    variables.extend(own.into_iter().filter_map(|(name, folder)| Some((name, folder?))));
    variables
}

/// From two values of the registry, where the second may hold `%SystemDrive%`.
#[cfg(any(windows, test))]
fn of_windows(root: Option<String>, program_data: Option<String>) -> Variables {
    let root = root.unwrap_or(r"C:\Windows".into());
    let drive = root.split('\\').next().unwrap_or_default();
    let program_data = program_data
        .map(|folder| folder.replace("%SystemDrive%", drive))
        .filter(|folder| !folder.contains('%'));
    vec![
        ("ProgramData", program_data.unwrap_or(format!(r"{drive}\ProgramData")).into()),
        ("SystemDrive", drive.into()),
        ("SystemRoot", (&root).into()),
        ("windir", (&root).into()),
        ("ComSpec", format!(r"{root}\System32\cmd.exe").into()),
    ]
}

#[cfg(unix)]
fn of_this_system() -> Variables {
    let user = rustix::process::getuid().as_raw();
    let sockets = if cfg!(target_os = "macos") {
        launchd_sockets(&["/private/tmp", "/private/var/run"].map(PathBuf::from))
    } else {
        let runtime = env::var_os("XDG_RUNTIME_DIR").unwrap_or(format!("/run/user/{user}").into());
        // GNOME's two agents, and OpenSSH's own under systemd.
        ["gcr/ssh", "keyring/ssh", "ssh-agent.socket", "openssh_agent"]
            .map(|socket| PathBuf::from(&runtime).join(socket))
            .into()
    };
    Vec::from_iter(newest_own_socket(sockets, user).map(|socket| ("SSH_AUTH_SOCK", socket)))
}

/// launchd makes the agent's socket at each login, in a folder with a random name.
#[cfg(unix)]
fn launchd_sockets(parents: &[PathBuf]) -> Vec<PathBuf> {
    let folders = parents.iter().flat_map(|parent| parent.read_dir()).flatten().flatten();
    folders
        .filter(|folder| folder.file_name().to_string_lossy().starts_with("com.apple.launchd."))
        .map(|folder| folder.path().join("Listeners"))
        .collect()
}

/// Anyone can make a socket in `/tmp`, so only the user's own counts.
#[cfg(unix)]
fn newest_own_socket(places: Vec<PathBuf>, user: u32) -> Option<PathBuf> {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let found = places.into_iter().filter_map(|path| Some((path.symlink_metadata().ok()?, path)));
    let own = found.filter(|(file, _)| file.file_type().is_socket() && file.uid() == user);
    own.max_by_key(|(file, _)| file.mtime()).map(|(_, path)| path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn program_data_is_found_wherever_windows_is() {
        for (root, in_registry, expected) in [
            (Some(r"D:\WINNT"), Some(r"%SystemDrive%\ProgramData"), r"D:\ProgramData"),
            (Some(r"C:\Windows"), Some(r"E:\Shared Data"), r"E:\Shared Data"),
            (Some(r"D:\Windows"), Some(r"%Other%\Data"), r"D:\ProgramData"),
            (None, None, r"C:\ProgramData"),
        ] {
            let variables = of_windows(root.map(Into::into), in_registry.map(Into::into));
            assert!(variables.contains(&("ProgramData", expected.into())), "{variables:?}");
        }
    }

    #[cfg(windows)]
    #[test]
    fn what_is_found_is_what_windows_itself_sets() {
        for (name, found) in of_this_system() {
            assert!(found.as_os_str().eq_ignore_ascii_case(env::var_os(name).unwrap()), "{name}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn the_agent_of_macos_is_the_users_own_socket_in_a_folder_of_launchd() {
        use std::os::unix::net::UnixListener;

        // A socket's path may be only about 100 bytes long.
        let parent = tempfile::tempdir_in("/tmp").unwrap();
        let place = |folder: &str| {
            std::fs::create_dir(parent.path().join(folder)).unwrap();
            parent.path().join(folder).join("Listeners")
        };
        let agent = place("com.apple.launchd.b");
        let _listening = [&agent, &place("other")].map(|path| UnixListener::bind(path).unwrap());
        std::fs::write(place("com.apple.launchd.a"), "no socket").unwrap();

        let user = rustix::process::getuid().as_raw();
        let sockets = launchd_sockets(&["/none".into(), parent.path().into()]);
        assert_eq!(newest_own_socket(sockets.clone(), user), Some(agent));
        assert_eq!(newest_own_socket(sockets, user + 1), None);
    }
}
