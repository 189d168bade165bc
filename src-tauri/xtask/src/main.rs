//! `cargo xtask`: the commands that a contributor, a newcomer and CI type.

#![expect(clippy::print_stdout, reason = "this is a terminal program")]

mod check;
mod demo;
mod install;
mod project;

use clap::Parser;

use crate::project::Project;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, tests and demonstrates Alpha Desk")]
enum Task {
    /// Open the app on sample data; with no display, run the same loop in the terminal
    Demo(demo::Options),
    /// Run every check and every test
    Test,
    /// Install what the tests need, so that `cargo test` can be run by itself
    Install,
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let project = Project::open()?;
    match task {
        Task::Demo(options) => demo::run(&project, &options),
        Task::Test => check::everything(&project),
        Task::Install => install::for_tests(&project),
    }
}

/// Announces what comes next, set apart from the output of the tools.
fn step(title: &str) {
    println!("\n==> {title}");
}
