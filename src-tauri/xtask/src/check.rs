//! `cargo xtask test`: every check, the quick ones first.

use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;

use crate::project::Project;
use crate::slow::Part;
use crate::{install, step};

pub(crate) fn everything(project: &Project, slow_too: bool) -> Result<()> {
    let started = Instant::now();
    install::for_tests(project)?;

    step("Checking the format of the Rust");
    project.cargo("fmt --all --check").run()?;

    step("Checking the licences of the dependencies");
    crate::licences::check(project)?;
    step("Checking the TypeScript: Biome, types and unit tests");
    for script in ["run lint", "run typecheck", "test"] {
        project.npm("ui", script)?;
    }
    project.build_ui()?;

    step("Linting the Rust");
    project.cargo("clippy --locked --workspace --all-targets -- -D warnings").run()?;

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

    let seconds = started.elapsed().as_secs();
    step(&format!("Everything passed in {} min {} s", seconds / 60, seconds % 60));
    Ok(())
}
