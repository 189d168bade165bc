//! The checkout, and the one way in which cargo and npm are run on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;
use xshell::{Cmd, Shell};

use crate::step;

/// Without `devUrl` a debug build embeds `ui/dist`, so the app runs with no dev server. Every
/// cargo step gets the same value, since a change of it compiles the app again.
const EMBED_UI: &str = r#"{"build":{"devUrl":null}}"#;
const PAGE: &str = "ui/dist";

pub(crate) struct Project {
    /// Its working folder is the root of the checkout.
    pub(crate) sh: Shell,
    binaries: PathBuf,
}

impl Project {
    pub(crate) fn open() -> Result<Self> {
        let manifest = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        let sh = Shell::new()?;
        sh.change_dir(Path::new(&manifest).ancestors().nth(2).context("no workspace root")?);
        let binaries = env::current_exe()?.parent().context("no target folder")?.to_owned();
        Ok(Self { sh, binaries })
    }

    pub(crate) fn path(&self, relative: &str) -> PathBuf {
        self.sh.current_dir().join(relative)
    }

    /// Where cargo puts the program of that name.
    pub(crate) fn binary(&self, name: &str) -> PathBuf {
        self.binaries.join(name).with_extension(env::consts::EXE_EXTENSION)
    }

    pub(crate) fn cargo(&self, args: &str) -> Cmd<'_> {
        // `cargo run` describes xtask in these variables. Build scripts that watch them would run
        // again whenever a contributor switched between `cargo xtask` and plain `cargo`.
        let about_xtask = env::vars_os().map(|(name, _)| name).filter(|name| {
            let name = name.to_string_lossy();
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        });
        let cargo = self.sh.cmd("cargo").args(args.split(' ')).env("TAURI_CONFIG", EMBED_UI);
        about_xtask.fold(cargo, Cmd::env_remove)
    }

    pub(crate) fn npm(&self, folder: &str, args: &str) -> Result<()> {
        // The full path, because on Windows it is `npm.cmd`.
        let npm = which::which("npm").context("install Node.js 20.19 or later, with npm")?;
        let _inside = self.sh.push_dir(folder);
        Ok(self.sh.cmd(npm).args(args.split(' ')).run()?)
    }

    /// Tauri's command line, which works only from the root.
    pub(crate) fn tauri(&self) -> Cmd<'_> {
        self.sh.cmd("node").arg("ui/node_modules/@tauri-apps/cli/tauri.js")
    }

    /// An unchanged page is left in place, since a new copy would have the app compiled again.
    pub(crate) fn build_ui(&self) -> Result<()> {
        step("Building the window's pages");
        self.npm("ui", "run build -- --emptyOutDir --outDir node_modules/.next-dist")?;
        let (next, current) = (self.path("ui/node_modules/.next-dist"), self.path(PAGE));
        if !current.exists() || contents(&next)? != contents(&current)? {
            self.sh.remove_path(&current)?;
            fs::rename(next, current)?;
        }
        Ok(())
    }

    /// The app cannot be compiled without a page, but its own tests never look at it.
    pub(crate) fn build_ui_if_missing(&self) -> Result<()> {
        if self.path(PAGE).join("index.html").exists() { Ok(()) } else { self.build_ui() }
    }

    /// Always as part of the whole workspace, so that features, and so the artifacts, are shared.
    pub(crate) fn build(&self, targets: &str) -> Result<()> {
        step("Compiling (the first time takes several minutes)");
        Ok(self.cargo(&format!("build --locked --workspace {targets}")).run()?)
    }
}

/// Every file in a folder, by its path from there.
fn contents(folder: &Path) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(folder)?.into(), fs::read(&path)?);
        }
    }
    Ok(files)
}
