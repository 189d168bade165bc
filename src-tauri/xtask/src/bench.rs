//! `cargo xtask bench`: builds for release, fetches the peers, and runs `tests/benches/peers`.

use anyhow::Result;

use crate::project::Project;
use crate::{install, step};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these workloads, rows of `growth` and sizes [default: all]
    #[arg(value_parser = [
        "sidecar", "questions", "review", "audit", "documents", "ssh", "local", "team", "replay",
        "window", "grid", "clipping",
        "growth", "list-edits", "identifier", "stamps", "reconcile", "import", "auto-approval", "search",
        "usual", "tenfold", "tiny",
    ])]
    only: Vec<String>,
}

pub(crate) fn run(project: &Project, options: &Options) -> Result<()> {
    install::for_bench(project)?;
    project.build_ui()?;
    project.build("--release --bin alpha-desk --bin alpha-mcp")?;
    // As an installed app does it.
    let program = project.binary("alpha-mcp").with_file_name("../release/alpha-mcp");
    project.sh.copy_file(&program, program.with_file_name("alpha-lab"))?;
    step("Measuring; leave this computer alone meanwhile");
    let harness = project.cargo("test --locked --workspace --bench peers --");
    Ok(harness.args(&options.only).env("ALPHA_TEST_BUILD", "release").run()?)
}
