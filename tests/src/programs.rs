//! Where the programs under test, and the outside ones that check them, are found.

use std::env;
use std::path::{Path, PathBuf};

/// One of the workspace's binaries, which cargo puts one folder above the test executables.
/// The benchmark names another build's folder.
pub fn binary(name: &str) -> PathBuf {
    if let Ok(fresh) = env::var("ALPHA_TEST_PROGRAMS") {
        let is_fresh = fresh.split(' ').any(|built| built == name);
        assert!(is_fresh, "{name} may be stale: list it for this suite in xtask's `targets.rs`");
    }
    let test = env::current_exe().expect("the test's own path");
    let folder = test.ancestors().nth(2).expect("cargo's output folder");
    let folder =
        env::var_os("ALPHA_TEST_BUILD").map_or(folder.into(), |build| folder.with_file_name(build));
    let path = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
    existing(path, &format!("cargo build --workspace --bin {name}"))
}

/// SQLite's own `sqlite3_rsync`.
pub fn stock_rsync() -> PathBuf {
    let path = env::var_os("ALPHA_TEST_SQLITE3_RSYNC").expect("set by .cargo/config.toml");
    existing(path.into(), "cargo xtask install")
}

/// The MCP Inspector.
pub fn inspector() -> PathBuf {
    existing(in_checkout("tests/interop/node_modules/.bin/mcp-inspector"), "cargo xtask install")
}

/// A Python that has the official MCP SDK.
pub fn python() -> PathBuf {
    existing(in_checkout("target/tools/python/bin/python"), "cargo xtask install")
}

/// The full path of a file in the repository.
pub fn in_checkout(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the workspace root").join(relative)
}

pub(crate) fn existing(path: PathBuf, remedy: &str) -> PathBuf {
    assert!(path.exists(), "{} is missing: run `{remedy}`", path.display());
    path
}
