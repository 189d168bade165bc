//! `cargo xtask bundle`: this system's installers, with the sidecar inside.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::cmd;

use crate::project::Project;
use crate::{install, step};

#[derive(clap::Args, Default)]
pub(crate) struct Options {
    /// Only these kinds, such as deb,rpm [default: all of this system's]
    #[arg(long)]
    pub bundles: Option<String>,
    /// The address of latest.json; without it, the app says that updates are off
    #[arg(long, value_name = "URL", requires = "update_key")]
    pub update_endpoint: Option<String>,
    /// The public key of updates; the private one is read from TAURI_SIGNING_PRIVATE_KEY
    #[arg(long, value_name = "KEY", requires = "update_endpoint")]
    pub update_key: Option<String>,
    /// The certificate in Windows' store to sign with
    #[arg(long, value_name = "THUMBPRINT")]
    pub certificate: Option<String>,
    /// Package the debug build, which also takes updates over plain http
    #[arg(long)]
    pub debug: bool,
    /// In place of the workspace's
    #[arg(skip)]
    pub version: Option<&'static str>,
}

/// Each kind of file that is released: how its name ends, and its kind in the update manifest.
const KINDS: [(&str, Option<&str>); 6] = [
    (".deb", Some("deb")),
    (".rpm", Some("rpm")),
    (".AppImage", Some("appimage")),
    ("-setup.exe", Some("nsis")),
    (".app.tar.gz", Some("app")),
    (".dmg", None),
];

pub(crate) fn run(project: &Project, options: &Options, to: &Path) -> Result<()> {
    let sh = &project.sh;
    install::for_window(project)?;
    project.build_ui()?;

    let profile = project.binary("alpha-mcp").with_file_name("").with_file_name(if options.debug {
        "debug"
    } else {
        "release"
    });
    project.build(if options.debug { "--bin alpha-mcp" } else { "--bin alpha-mcp --release" })?;
    let triple = cmd!(sh, "rustc --print host-tuple").read()?;
    sh.create_dir("target/sidecar")?;
    sh.copy_file(
        profile.join(format!("alpha-mcp{EXE_SUFFIX}")),
        format!("target/sidecar/alpha-mcp-{triple}{EXE_SUFFIX}"),
    )?;

    step("Building the installers");
    sh.remove_path(profile.join("bundle"))?;
    let mut overlay = options.overlay();
    if options.debug {
        // `tauri build` would compile Tauri again, with other features.
        project
            .cargo("build --locked --workspace --bin alpha-desk")
            .env("TAURI_CONFIG", overlay.to_string())
            .run()?;
    }
    overlay["bundle"]["externalBin"] = json!(["target/sidecar/alpha-mcp"]);
    sh.write_file("target/sidecar/overlay.json", overlay.to_string())?;
    let usual = match OS {
        "windows" => "nsis",
        "macos" => "app,dmg",
        _ => "deb,rpm,appimage",
    };
    let (how, bundles) = (
        if options.debug { &["bundle", "--debug"][..] } else { &["build"] },
        options.bundles.as_deref().unwrap_or(usual),
    );
    project
        .tauri()
        .args(how)
        .args(["--ci", "--bundles", bundles, "--config", "target/sidecar/overlay.json"])
        .run()?;
    collect(project, &profile.join("bundle"), overlay["version"].as_str().unwrap_or_default(), to)
}

impl Options {
    fn overlay(&self) -> Value {
        let mut overlay = json!({"version": self.version.unwrap_or(env!("CARGO_PKG_VERSION")), "build": {"devUrl": null}});
        if let (Some(endpoint), Some(key)) = (&self.update_endpoint, &self.update_key) {
            overlay["bundle"]["createUpdaterArtifacts"] = true.into();
            overlay["plugins"]["updater"] = json!({
                "endpoints": [endpoint],
                "pubkey": key,
                "requireSignedVersion": true,
                "dangerousInsecureTransportProtocol": self.debug,
            });
        }
        if let Some(thumbprint) = &self.certificate {
            overlay["bundle"]["windows"] = json!({"certificateThumbprint": thumbprint, "digestAlgorithm": "sha256", "timestampUrl": "http://timestamp.digicert.com"});
        }
        overlay
    }
}

/// Under names with no space, which say their system, so that all three fit in one release.
fn collect(project: &Project, bundles: &Path, version: &str, to: &Path) -> Result<()> {
    let sh = &project.sh;
    sh.remove_path(to)?;
    sh.create_dir(to)?;
    let system = if OS == "macos" { "darwin" } else { OS };
    for file in sh
        .read_dir(bundles)?
        .iter()
        .flat_map(|kind| sh.read_dir(kind))
        .flatten()
        .filter(|file| file.is_file())
    {
        let mut endings =
            KINDS.iter().flat_map(|(ending, _)| [ending.to_string(), format!("{ending}.sig")]);
        if let Some(ending) = endings.find(|ending| file.to_string_lossy().ends_with(ending)) {
            let released = to.join(format!("alpha-desk_{version}_{system}-{ARCH}{ending}"));
            sh.copy_file(&file, &released)?;
            println!("{}", released.display());
        }
    }
    Ok(())
}

#[derive(clap::Args)]
pub(crate) struct Manifest {
    /// Holds every system's installers and their signatures
    pub folder: PathBuf,
    /// Where those files will be downloaded from
    #[arg(long, value_name = "URL")]
    pub base_url: String,
    /// What is new, as the app shows it
    #[arg(long)]
    pub notes: String,
}

impl Manifest {
    pub(crate) fn write(&self, project: &Project) -> Result<()> {
        let (sh, mut manifest) =
            (&project.sh, json!({"notes": self.notes, "pub_date": jiff::Timestamp::now()}));
        for file in sh.read_dir(&self.folder)? {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let Some((signed, version, platform)) = signed_file(&name) else { continue };
            anyhow::ensure!(
                manifest.get("version").is_none_or(|other| other == version),
                "{name} is of another version"
            );
            manifest["version"] = version.into();
            let url = format!("{}/{signed}", self.base_url.trim_end_matches('/'));
            manifest["platforms"][platform] =
                json!({"url": url, "signature": sh.read_file(&file)?});
        }
        manifest.get("platforms").context("no installer there is signed for updates")?;
        Ok(sh.write_file(self.folder.join("latest.json"), format!("{manifest:#}\n"))?)
    }
}

/// For a signature's name: the file that it signs, with its version and its key in the manifest.
fn signed_file(name: &str) -> Option<(&str, &str, String)> {
    let signed = name.strip_suffix(".sig")?;
    let (version, rest) = signed.strip_prefix("alpha-desk_")?.split_once('_')?;
    let platform = KINDS
        .iter()
        .find_map(|(ending, kind)| Some(format!("{}-{}", rest.strip_suffix(ending)?, (*kind)?)))?;
    Some((signed, version, platform))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_system_gets_the_key_that_its_updater_asks_for() {
        for (name, key) in [
            ("linux-x86_64.AppImage", "linux-x86_64-appimage"),
            ("windows-x86_64-setup.exe", "windows-x86_64-nsis"),
            ("darwin-aarch64.app.tar.gz", "darwin-aarch64-app"),
        ] {
            assert_eq!(super::signed_file(&format!("alpha-desk_1.2.0_{name}.sig")).unwrap().2, key);
        }
    }
}
