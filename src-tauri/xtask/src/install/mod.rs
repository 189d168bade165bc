//! Installs what is missing, and says so first. With nothing missing it needs no network.

mod debian;
mod stock_rsync;

use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use crate::project::Project;
use crate::step;

/// The Inspector, the Python SDK, Claude Code and Codex, which the tests use as independent MCP clients.
const INTEROP: &str = "tests/interop";
const VENV: &str = "target/tools/python";

pub(crate) fn for_page(project: &Project) -> Result<()> {
    npm_packages(project, "ui")
}

pub(crate) fn for_window(project: &Project) -> Result<()> {
    debian::ensure(&project.sh, debian::TO_BUILD)?;
    for_page(project)
}

pub(crate) fn for_crate_tests(project: &Project) -> Result<()> {
    debian::ensure(&project.sh, debian::TO_TEST_CRATES)
}

pub(crate) fn for_check(project: &Project) -> Result<()> {
    debian::ensure(&project.sh, &[debian::TO_BUILD, debian::TO_TEST_CRATES].concat())?;
    for_page(project)
}

pub(crate) fn for_tests(project: &Project) -> Result<()> {
    let packages = [debian::TO_BUILD, debian::TO_TEST_CRATES, debian::TO_TEST_PROGRAMS];
    debian::ensure(&project.sh, &packages.concat())?;
    stock_rsync::ensure(&project.sh)?;
    for_page(project)?;
    npm_packages(project, INTEROP)?;
    python_packages(project)
}

pub(crate) fn for_bench(project: &Project) -> Result<()> {
    for_tests(project)?;
    debian::ensure(&project.sh, &[("poppler-utils", "pdftotext")])?;
    dbhub(project)?;
    let (sh, list, folder) =
        (&project.sh, "tests/benches/peers/requirements.txt", "target/tools/peers");
    once_per_version(project, list, folder, || {
        let python = project.path(VENV).join("bin/python");
        cmd!(sh, "{python} -m pip install --quiet --disable-pip-version-check --upgrade --target {folder} -r {list}").run()?;
        Ok(cmd!(sh, "chmod +x {folder}/toolbox_server/bin/toolbox").run()?)
    })
}

/// Returns a Python that has the engines that backtests are set against, unless it is too old.
pub(crate) fn other_engines(project: &Project) -> Result<Option<PathBuf>> {
    let (sh, list, venv) = (
        &project.sh,
        "src-tauri/backtest/benches/engines/requirements.txt",
        "target/tools/engines",
    );
    debian::ensure(sh, &[("g++", "a C++ compiler"), ("time", "GNU time")])?;
    let given = sh.var_os("ALPHA_TEST_PYTHON").unwrap_or("python3".into());
    if cmd!(sh, "{given} -c 'import sys; print(sys.version_info >= (3, 12))'").read()? != "True" {
        return Ok(None);
    }
    let python = project.path(venv).join("bin/python");
    once_per_version(project, list, venv, || {
        cmd!(sh, "{given} -m venv --clear {venv}").run()?;
        Ok(cmd!(sh, "{python} -m pip install --quiet --disable-pip-version-check -r {list}")
            .run()?)
    })?;
    Ok(Some(python))
}

/// Returns the program.
pub(crate) fn cargo_fuzz(project: &Project) -> Result<PathBuf> {
    let program = project.path("target/tools/bin/cargo-fuzz");
    if !program.exists() {
        step("Installing cargo-fuzz into target/tools");
        project.cargo("install --locked --debug --root target/tools cargo-fuzz").run()?;
    }
    Ok(program)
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

/// Without the drivers for other databases.
fn dbhub(project: &Project) -> Result<()> {
    let (list, folder) = ("tests/benches/peers/package.json", "target/tools/dbhub");
    once_per_version(project, list, folder, || {
        project.sh.copy_file(list, project.sh.create_dir(folder)?)?;
        project.npm(folder, "install --omit=optional --ignore-scripts --no-audit --no-fund")
    })
}

fn python_packages(project: &Project) -> Result<()> {
    let (sh, venv) = (&project.sh, VENV);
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
