//! The checks that need a package or another system's build.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use crate::bundle::{self, Manifest, Options};
use crate::project::Project;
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

#[derive(clap::Subcommand)]
pub(crate) enum Part {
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
            Self::Packages => packages(project),
            Self::Windows => windows(project),
            Self::Macos => macos(project),
        }
    }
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
    project.build("--bin alpha-desk --bin alpha-lab")?;
    Ok(project.cargo("test --locked --workspace --test window -- --ignored").run()?)
}

fn windows(project: &Project) -> Result<()> {
    install::for_windows(project)?;
    require_target(project, WINDOWS)?;
    project.build(&format!("--target {WINDOWS} --bin alpha-desk --bin alpha-mcp"))?;
    project.build("--bin alpha-mcp")?;
    Ok(project.cargo("test --locked --workspace --test wine -- --ignored").run()?)
}

fn macos(project: &Project) -> Result<()> {
    install::for_macos(project)?;
    require_target(project, MACOS)?;
    step("Type-checking for macOS; no C or Objective-C is compiled");
    let (sh, compiler) = (&project.sh, project.path("target/tools/no-compiler"));
    sh.write_file(&compiler, NO_COMPILER)?;
    cmd!(sh, "chmod +x {compiler}").run()?;
    let check = project.cargo(&format!(
        "clippy --locked --workspace --exclude alpha-tests --target {MACOS} -- -D warnings"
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
