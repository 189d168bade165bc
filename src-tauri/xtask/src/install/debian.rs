//! System packages: installed where there is apt, named everywhere else.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::step;

/// A Debian package, and what to look for on another system.
pub(super) type Package = (&'static str, &'static str);

pub(super) const TO_BUILD: &[Package] = &[
    ("pkg-config", "pkg-config"),
    ("libwebkit2gtk-4.1-dev", "WebKitGTK 4.1 with its headers (Linux only)"),
];

pub(super) const TO_TEST_CRATES: &[Package] =
    &[("sqlite3", "the sqlite3 shell"), ("g++", "a C++ compiler")];

pub(super) const TO_TEST_PROGRAMS: &[Package] = &[
    ("webkit2gtk-driver", "WebKitWebDriver"),
    ("xvfb", "Xvfb"),
    ("xauth", "xauth"),
    ("xdotool", "xdotool"),
    ("fonts-inter", "the Inter font"),
    ("dbus-x11", "D-Bus"),
    ("gnome-keyring", "a Secret Service, such as GNOME Keyring"),
    ("libsecret-tools", "secret-tool"),
    ("openssh-server", "OpenSSH's sshd"),
    ("openssh-client", "OpenSSH's ssh"),
    ("iproute2", "ip"),
    ("procps", "pgrep"),
    ("util-linux", "unshare"),
    ("mount", "mount"),
    ("bsdutils", "script"),
    ("time", "GNU time"),
    ("strace", "strace"),
    ("faketime", "faketime"),
    ("python3-venv", "Python 3.10 or later, with venv"),
];

pub(super) const FOR_WINDOWS: &[Package] = &[
    ("gcc-mingw-w64-x86-64-win32", "MinGW-w64's GCC"),
    ("wine", "Wine"),
    ("wine64", "Wine, for 64 bits"),
    ("nsis", "NSIS"),
];

pub(super) fn is_this_system() -> bool {
    cfg!(target_os = "linux") && which::which("apt-get").is_ok()
}

pub(super) fn ensure(sh: &Shell, packages: &[Package]) -> Result<()> {
    if !is_this_system() {
        step("This system has no apt. If the next steps fail, install these yourself:");
        for (_, elsewhere) in packages {
            println!("  {elsewhere}");
        }
        println!("  Tauri's prerequisites: https://tauri.app/start/prerequisites/");
        return Ok(());
    }
    let names = packages.iter().map(|&(name, _)| name);
    let missing: Vec<_> = names.filter(|name| !is_installed(sh, name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let listed = missing.join(" ");
    step(&format!("Installing Debian packages: {listed}"));
    install(sh, &missing).with_context(|| format!("as root, run: apt-get install {listed}"))
}

fn is_installed(sh: &Shell, name: &str) -> bool {
    let query = cmd!(sh, "dpkg-query --show --showformat").arg("${db:Status-Status}\n").arg(name);
    query.ignore_stderr().read().is_ok_and(|states| states.lines().any(|s| s == "installed"))
}

fn install(sh: &Shell, names: &[&str]) -> Result<()> {
    let is_root = cmd!(sh, "id -u").read()? == "0";
    let apt_get = || {
        let env = if is_root { cmd!(sh, "env") } else { cmd!(sh, "sudo env") };
        env.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-q", "-oDPkg::Lock::Timeout=120"])
    };
    // One dead third-party source fails the update, though Debian's own lists have arrived.
    apt_get().arg("update").ignore_status().run()?;
    Ok(apt_get().args(["install", "--yes", "--no-install-recommends"]).args(names).run()?)
}
