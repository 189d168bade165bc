//! The checks that take too long for every change.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use crate::bundle::{self, Manifest, Options};
use crate::project::Project;
use crate::targets::suite;
use crate::{install, step};

const WINDOWS: &str = "x86_64-pc-windows-gnu";
const MACOS: &str = "aarch64-apple-darwin";

/// Stands in for Apple's compiler: it only makes the file that it is asked for.
const NO_COMPILER: &str = r#"#!/bin/sh
for arg; do
  case "$last:$arg" in -o:*) : >"$arg" ;; *:-Fo*) : >"${arg#-Fo}" ;; esac
  last=$arg
done
"#;

#[derive(Clone, clap::ValueEnum)]
pub(crate) enum Part {
    /// Kill each write path 200 times
    Kills,
    /// Sync a file of over 1 GiB
    Large,
    /// Compare 500 random histories of edits, and 500 of new rows, with a model
    Edits,
    /// Simulate 1,000 histories of a team whose links, computers and record fail
    Teams,
    /// Search pure noise, and prices with planted effects, 2,000 trials at a time
    Search,
    /// Fuzz each parser for a minute
    Fuzz,
    /// Install the last commit with `cargo install --git`, and run the main job with it
    Source,
    /// Install a deb in a scratch root, set it up, and update it to a newer one
    Packages,
    /// Link the Windows build, and run its sidecar under Wine
    Windows,
    /// Type-check the macOS build
    Macos,
}

impl Part {
    pub(crate) fn run(&self, project: &Project) -> Result<()> {
        install::for_tests(project)?;
        project.build_ui()?;
        match self {
            Self::Kills => kills(project),
            Self::Large => Ok(suite(project, "sync", "large:: --ignored")?.run()?),
            Self::Edits => edits(project),
            Self::Teams => teams(project),
            Self::Search => search(project),
            Self::Fuzz => fuzz(project),
            Self::Source => source(project),
            Self::Packages => packages(project),
            Self::Windows => windows(project),
            Self::Macos => macos(project),
        }
    }
}

fn edits(project: &Project) -> Result<()> {
    let test = "test --locked --workspace --test tables -- random_histories_agree_with_the_model";
    Ok(project.cargo(test).env("ALPHA_TEST_HISTORIES", "500").run()?)
}

fn teams(project: &Project) -> Result<()> {
    let test = "test --locked --workspace --test tables -- team_model:: --ignored --nocapture";
    Ok(project.cargo(test).run()?)
}

fn search(project: &Project) -> Result<()> {
    let proofs = "test --locked --workspace --test engine -- proofs:: --ignored --nocapture";
    project.cargo(proofs).arg("--test-threads=1").run()?;
    Ok(suite(project, "lab", "search::")?.run()?)
}

fn kills(project: &Project) -> Result<()> {
    Ok(suite(project, "faults", "kills:: --nocapture")?.env("ALPHA_TEST_KILLS", "200").run()?)
}

fn fuzz(project: &Project) -> Result<()> {
    let (sh, program, folder) = (&project.sh, install::cargo_fuzz(project)?, "src-tauri/fuzz");
    for target in cmd!(sh, "{program} list --fuzz-dir {folder}").read()?.lines() {
        step(&format!("Fuzzing {target}"));
        let corpus = sh.create_dir(format!("target/fuzz/corpus/{target}"))?;
        // Unsafe code is denied, so there is no sanitizer, and stable Rust is enough.
        cmd!(sh, "{program} run --fuzz-dir {folder} --target-dir target/fuzz --sanitizer none --debug-assertions --codegen-units 16 {target} {corpus} {folder}/seeds/{target}")
            .args(["--", "-seed=1", "-max_total_time=60", "-timeout=10", "-verbosity=0", "-print_final_stats=1", "-artifact_prefix=target/fuzz/"])
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1")
            .run()?;
    }
    Ok(())
}

/// With the README's flag and without it.
fn source(project: &Project) -> Result<()> {
    let url = format!("file://{}", project.sh.current_dir().display());
    for (name, flags) in [("plain", ""), ("flagged", "-DSQLITE_ENABLE_DBPAGE_VTAB")] {
        let install = project
            .cargo("install --locked --debug --force --target-dir target/source/build alpha-cli");
        install
            .args(["--git", &url, "--root", &format!("target/source/{name}")])
            .env("LIBSQLITE3_FLAGS", flags)
            .run()?;
    }
    Ok(suite(project, "cli", "--ignored")?.run()?)
}

fn packages(project: &Project) -> Result<()> {
    let (sh, folder) = (&project.sh, Path::new("target/packages"));
    let keys = tempfile::tempdir()?;
    let key = keys.path().join("key");
    project
        .tauri()
        .args(["signer", "generate", "--ci", "-p", "", "-w"])
        .arg(&key)
        .ignore_stdout()
        .run()?;
    let _signing = [
        sh.push_env("TAURI_SIGNING_PRIVATE_KEY", &key),
        sh.push_env("TAURI_SIGNING_PRIVATE_KEY_PASSWORD", ""),
    ];

    // The address is compiled in, so the test serves where the manifest says.
    let base_url = format!("http://{}", TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?);
    for version in ["1.0.0", "1.1.0"] {
        let options = Options {
            bundles: Some("deb".into()),
            update_endpoint: Some(format!("{base_url}/latest.json")),
            update_key: Some(sh.read_file(key.with_extension("pub"))?),
            debug: true,
            version: Some(version),
            ..Options::default()
        };
        bundle::run(project, &options, &folder.join(version))?;
        Manifest {
            folder: folder.join(version),
            base_url: base_url.clone(),
            notes: format!("The notes of {version}."),
        }
        .write(project)?;
    }
    Ok(suite(project, "window", "--ignored")?.run()?)
}

fn windows(project: &Project) -> Result<()> {
    install::for_windows(project)?;
    require_target(project, WINDOWS)?;
    project.build(&format!("--target {WINDOWS} --bin alpha-desk --bin alpha-mcp"))?;
    Ok(suite(project, "wine", "--ignored")?.run()?)
}

fn macos(project: &Project) -> Result<()> {
    install::for_macos(project)?;
    require_target(project, MACOS)?;
    step("Type-checking for macOS; no C or Objective-C is compiled");
    let (sh, compiler) = (&project.sh, project.path("target/tools/no-compiler"));
    sh.write_file(&compiler, NO_COMPILER)?;
    cmd!(sh, "chmod +x {compiler}").run()?;
    let check = project.cargo(&format!(
        "clippy --locked --workspace --exclude alpha-tests --exclude alpha-fuzz --target {MACOS} -- -D warnings"
    ));
    Ok(check
        .env("CC_aarch64_apple_darwin", compiler)
        .env("AR_aarch64_apple_darwin", "llvm-ar")
        .run()?)
}

fn require_target(project: &Project, target: &str) -> Result<()> {
    let sh = &project.sh;
    if !sh.path_exists(cmd!(sh, "rustc --print target-libdir --target {target}").read()?) {
        step(&format!("Installing Rust's standard library for {target}"));
        cmd!(sh, "rustup target add {target}").run()?;
    }
    Ok(())
}
