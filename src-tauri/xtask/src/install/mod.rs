//! Installs what is missing, and says so first. With nothing missing it needs no network.

mod debian;
mod stock_rsync;

use anyhow::Result;
use xshell::cmd;

use crate::project::Project;
use crate::step;

/// The Inspector, the Python SDK, Claude Code and Codex, which the tests use as independent MCP clients.
const INTEROP: &str = "tests/interop";

pub(crate) fn for_window(project: &Project) -> Result<()> {
    debian::ensure(&project.sh, debian::TO_BUILD)?;
    npm_packages(project, "ui")
}

pub(crate) fn for_tests(project: &Project) -> Result<()> {
    debian::ensure(&project.sh, &[debian::TO_BUILD, debian::TO_TEST].concat())?;
    stock_rsync::ensure(&project.sh)?;
    npm_packages(project, "ui")?;
    npm_packages(project, INTEROP)?;
    python_packages(project)
}

pub(crate) fn for_windows(project: &Project) -> Result<()> {
    debian::ensure(&project.sh, debian::FOR_WINDOWS)
}

pub(crate) fn for_macos(project: &Project) -> Result<()> {
    debian::ensure(&project.sh, &[("llvm", "llvm-ar")])
}

fn npm_packages(project: &Project, folder: &str) -> Result<()> {
    let lock = format!("{folder}/package-lock.json");
    once_per_version(project, &lock, &format!("{folder}/node_modules"), || {
        project.npm(folder, "ci --no-audit --no-fund")
    })
}

fn python_packages(project: &Project) -> Result<()> {
    let (sh, venv) = (&project.sh, "target/tools/python");
    let list = format!("{INTEROP}/requirements.txt");
    once_per_version(project, &list, venv, || {
        cmd!(sh, "python3 -m venv --clear {venv}").run()?;
        let python = project.path(venv).join("bin/python");
        Ok(cmd!(sh, "{python} -m pip install --quiet --disable-pip-version-check -r {list}")
            .run()?)
    })
}

/// Runs `install` unless `folder` was completely filled from this very content of `list`.
fn once_per_version(
    project: &Project,
    list: &str,
    folder: &str,
    install: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let wanted = project.sh.read_file(list)?;
    let receipt = format!("{folder}/.installed-from");
    if project.sh.read_file(&receipt).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    step(&format!("Installing the packages of {list} into {folder}"));
    install()?;
    Ok(project.sh.write_file(receipt, wanted)?)
}
