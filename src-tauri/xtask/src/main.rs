//! `cargo xtask`: the commands that a contributor, a newcomer and CI type.

#![expect(clippy::print_stdout, reason = "this is a terminal program")]

mod bench;
mod bundle;
mod check;
mod demo;
mod install;
mod licences;
mod project;
mod record;
mod slow;
mod targets;

use clap::Parser;

use crate::project::Project;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, tests and demonstrates Alpha Desk")]
enum Task {
    /// Open the app on sample data; with no display, run the same loop in the terminal
    Demo(demo::Options),
    /// Run the linters and the tests of the crates and the page
    Check,
    /// Run every check and every test, or build and run only those of one suite or crate
    Test(check::Options),
    /// Measure the release build beside its peers
    Bench(bench::Options),
    /// Build this system's installers, in target/installers
    Bundle(bundle::Options),
    /// Write the update manifest, latest.json, for a folder of signed installers
    Manifest(bundle::Manifest),
    /// Record what a released commit offers and stores, for the suite `released`
    RecordRelease { commit: String },
    /// Run one part of what `test --all` adds
    Slow { part: slow::Part },
    /// Install what the tests need, so that `cargo test` can be run by itself
    Install,
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let project = Project::open()?;
    match task {
        Task::Demo(options) => demo::run(&project, &options),
        Task::Check => check::quick(&project),
        Task::Test(options) => check::test(&project, &options),
        Task::Bundle(options) => bundle::run(&project, &options, "target/installers".as_ref()),
        Task::Bench(options) => bench::run(&project, &options),
        Task::Manifest(manifest) => manifest.write(&project),
        Task::RecordRelease { commit } => record::run(&project, &commit),
        Task::Slow { part } => part.run(&project),
        Task::Install => install::for_tests(&project),
    }
}

/// Announces what comes next, set apart from the output of the tools.
fn step(title: &str) {
    println!("\n==> {title}");
}
