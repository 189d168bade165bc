//! `cargo xtask check` and `cargo xtask test`: the checks, with the quick ones first.

use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;

use crate::project::Project;
use crate::slow::Part;
use crate::targets::{SUITES, Target};
use crate::{install, licences, step};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only this part: a suite in tests/tests, a crate, or `ui` for the page
    #[arg(value_name = "FILTER")]
    target: Option<String>,
    /// Only its tests that have this in their name (for `ui`, in their file's path)
    name: Option<String>,
    /// Also the slow ones, which `slow --help` lists
    #[arg(long, conflicts_with = "target")]
    all: bool,
}

pub(crate) fn test(project: &Project, options: &Options) -> Result<()> {
    match &options.target {
        Some(target) => Target::named(project, target)?.test(project, options.name.as_deref()),
        None => timed("Everything", || everything(project, options.all)),
    }
}

/// All that starts none of the product's programs.
pub(crate) fn quick(project: &Project) -> Result<()> {
    timed("The linters and the crates' tests", || {
        install::for_check(project)?;
        project.build_ui_if_missing()?;
        linters_and_page_tests(project)?;
        step("Running the crates' tests");
        let tests = format!("test --locked --no-fail-fast --workspace --exclude {SUITES} --tests");
        Ok(project.cargo(&tests).run()?)
    })
}

fn everything(project: &Project, slow_too: bool) -> Result<()> {
    install::for_tests(project)?;
    project.build_ui()?;
    linters_and_page_tests(project)?;

    // Cargo builds no other package's binaries for a test, and `tests/` drives them all.
    project
        .build("--bin alpha-desk --bin alpha-mcp --bin alpha-lab --bin alpha-lab-mcp --tests")?;

    step("Running the Rust tests, with the check that the window's bindings are current");
    project.cargo("test --locked --workspace --no-fail-fast").run()?;

    step("Running the demo in the terminal");
    crate::demo::rehearse(project)?;

    if slow_too {
        Part::value_variants().iter().try_for_each(|part| part.run(project))?;
    }
    Ok(())
}

fn linters_and_page_tests(project: &Project) -> Result<()> {
    step("Checking the format of the Rust");
    project.cargo("fmt --all --check").run()?;

    step("Checking the licences of the dependencies");
    licences::check(project)?;

    step("Checking the TypeScript: Biome, types and unit tests");
    for script in ["run lint", "run typecheck", "test"] {
        project.npm("ui", script)?;
    }

    step("Linting the Rust");
    Ok(project.cargo("clippy --locked --workspace --all-targets -- -D warnings").run()?)
}

fn timed(what: &str, checks: impl FnOnce() -> Result<()>) -> Result<()> {
    let started = Instant::now();
    checks()?;
    let seconds = started.elapsed().as_secs();
    step(&format!("{what} passed in {} min {} s", seconds / 60, seconds % 60));
    Ok(())
}
