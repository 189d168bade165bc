//! `cargo xtask demo`: the whole loop on a sample home, in the window or in the terminal.

mod assistant;
mod sample;
mod terminal;
mod window;

use anyhow::Result;

use self::sample::Sample;
use crate::install;
use crate::project::Project;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Stay in the terminal even though there is a display
    #[arg(long)]
    terminal: bool,
}

pub(crate) fn run(project: &Project, options: &Options) -> Result<()> {
    if options.terminal || !window::has_display() {
        project.build("--bin alpha-mcp")?;
        terminal::run(&Sample::create(project, "target/demo")?)?;
        println!("On a desktop, `cargo xtask demo` opens the same sample in the app.");
        return Ok(());
    }
    install::for_window(project)?;
    project.build_ui()?;
    project.build("--bin alpha-mcp --bin alpha-desk")?;
    window::run(&Sample::create(project, "target/demo")?)
}

/// Checks the terminal demo with the binaries as built, leaving a demo in progress alone.
pub(crate) fn rehearse(project: &Project) -> Result<()> {
    terminal::run(&Sample::create(project, "target/demo-rehearsal")?)
}
