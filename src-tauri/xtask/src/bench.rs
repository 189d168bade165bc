//! `cargo xtask bench`: builds for release, fetches the peers, and runs `tests/benches/peers` and
//! `src-tauri/backtest/benches/engines`.

use std::path::PathBuf;

use anyhow::Result;

use crate::project::Project;
use crate::{install, step};

const BACKTESTS: [&str; 5] = ["backtest", "signals", "command", "cells", "sweep"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these workloads, rows of `growth`, parts of `backtest` and sizes [default: all]
    #[arg(value_parser = [
        "sidecar", "questions", "review", "audit", "documents", "ssh", "local", "team", "replay",
        "trials", "window", "grid", "clipping",
        "growth", "list-edits", "identifier", "stamps", "reconcile", "import", "auto-approval", "search",
        "backtest", "signals", "command", "cells", "sweep",
        "usual", "tenfold", "tiny",
    ])]
    only: Vec<String>,
}

pub(crate) fn run(project: &Project, options: &Options) -> Result<()> {
    let (backtests, others): (Vec<_>, Vec<_>) =
        options.only.iter().map(String::as_str).partition(|word| BACKTESTS.contains(word));
    if backtests.is_empty() || !others.is_empty() {
        run_workloads(project, &others)?;
    }
    if others.is_empty() || !backtests.is_empty() {
        run_backtests(project, if backtests.contains(&"backtest") { &[] } else { &backtests })?;
    }
    Ok(())
}

fn run_workloads(project: &Project, only: &[&str]) -> Result<()> {
    install::for_bench(project)?;
    project.build_ui()?;
    project.build("--release --bin alpha-desk --bin alpha-mcp")?;
    release_lab(project)?;
    step("Measuring; leave this computer alone meanwhile");
    let harness = project.cargo("test --locked --workspace --bench peers --");
    Ok(harness.args(only).env("ALPHA_TEST_BUILD", "release").run()?)
}

/// Only the part `command` needs more than the engine's own crate to be built.
fn run_backtests(project: &Project, only: &[&str]) -> Result<()> {
    let mut harness = project.cargo("bench --locked --package alpha-backtest --bench engines --");
    match install::other_engines(project)? {
        Some(python) => harness = harness.env("ALPHA_BENCH_PEERS", python),
        None => {
            step("The other engines are left out: set ALPHA_TEST_PYTHON to Python 3.12 or later")
        }
    }
    if only.is_empty() || only.contains(&"command") {
        install::for_window(project)?;
        project.build("--release --bin alpha-mcp")?;
        harness = harness.env("ALPHA_BENCH_LAB", release_lab(project)?);
    }
    step("Measuring backtests; leave this computer alone meanwhile");
    Ok(harness.args(only).run()?)
}

/// Copies the sidecar under its other name, as an installed app does.
fn release_lab(project: &Project) -> Result<PathBuf> {
    let program = project.binary("alpha-mcp").with_file_name("../release/alpha-mcp");
    let lab = program.with_file_name("alpha-lab");
    project.sh.copy_file(&program, &lab)?;
    Ok(lab)
}
