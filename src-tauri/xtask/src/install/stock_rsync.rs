//! SQLite's own `sqlite3_rsync`, which the tests run at the origin.
//!
//! Debian ships no binary of it, but its `sqlite3` source package in `sid` builds one. That is
//! fetched with a private apt configuration, which leaves the system's untouched and needs no root.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::debian;
use crate::step;

/// The program's `--version` is a source date. This is that of SQLite 3.50.1.
const OLDEST: &str = "2025-06-06";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
const TO_COMPILE: &[debian::Package] = &[
    ("debian-archive-keyring", "Debian's signing keys"),
    ("dpkg-dev", "dpkg-source"),
    ("make", "make"),
];

/// Puts the program where `.cargo/config.toml` tells the tests to look.
pub(super) fn ensure(sh: &Shell) -> Result<()> {
    let wanted = PathBuf::from(sh.var("ALPHA_TEST_SQLITE3_RSYNC")?);
    if is_recent(sh, &wanted) {
        return Ok(());
    }
    let cache = dirs::cache_dir().context("no cache folder")?.join("alpha-desk-xtask");
    let cached = cache.join("sqlite3_rsync");
    let on_path = which::which("sqlite3_rsync").ok().filter(|program| is_recent(sh, program));
    if on_path.is_none() && !is_recent(sh, &cached) {
        ensure!(
            debian::is_this_system(),
            "put sqlite3_rsync 3.50.1 or later on PATH: it is in the tools bundle at \
             https://sqlite.org/download.html"
        );
        debian::ensure(sh, TO_COMPILE)?;
        step(&format!("Building sqlite3_rsync from Debian's source, into {}", cache.display()));
        let work = tempfile::tempdir_in(sh.create_dir(&cache)?)?;
        let source = fetch_source(sh, work.path())?;
        fs::rename(compile(sh, &source)?, &cached)?;
    }
    sh.create_dir(wanted.parent().context("no folder for sqlite3_rsync")?)?;
    Ok(sh.copy_file(on_path.unwrap_or(cached), wanted)?)
}

fn is_recent(sh: &Shell, program: &Path) -> bool {
    cmd!(sh, "{program} --version").read().is_ok_and(|source| source.as_str() >= OLDEST)
}

/// Downloads and unpacks the source under `work`, and returns its folder.
fn fetch_source(sh: &Shell, work: &Path) -> Result<PathBuf> {
    let _inside = sh.push_dir(work);
    let source_line = format!("deb-src [signed-by={KEYRING}] {} sid main\n", mirror(sh)?);
    sh.write_file("sources.list", source_line)?;
    for folder in ["parts", "lists/partial", "cache"] {
        sh.create_dir(folder)?;
    }
    let private = &[
        ("Dir::Etc::sourcelist", "sources.list"),
        ("Dir::Etc::sourceparts", "parts"),
        ("Dir::State::lists", "lists"),
        ("Dir::Cache", "cache"),
    ]
    .map(|(option, name)| format!("-o{option}={}", work.join(name).display()));
    cmd!(sh, "apt-get -qq {private...} update").quiet().run()?;
    cmd!(sh, "apt-get -qq {private...} source sqlite3").quiet().run()?;
    let unpacked = sh.read_dir(".")?.into_iter().find(|entry| entry.join("configure").exists());
    unpacked.context("apt-get unpacked no SQLite source")
}

/// The Debian mirror that this system already uses, or the default one on a derivative.
fn mirror(sh: &Shell) -> Result<String> {
    let known = cmd!(sh, "apt-get indextargets --format $(REPO_URI) 'Label: Debian'").read()?;
    Ok(known.lines().next().unwrap_or("http://deb.debian.org/debian").to_owned())
}

fn compile(sh: &Shell, source: &Path) -> Result<PathBuf> {
    let _inside = sh.push_dir(source);
    let configure = source.join("configure");
    cmd!(sh, "{configure} --disable-tcl CFLAGS=-O2").ignore_stdout().run()?;
    cmd!(sh, "make --silent sqlite3_rsync").ignore_stdout().run()?;
    Ok(source.join("sqlite3_rsync"))
}
