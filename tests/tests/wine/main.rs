//! The Windows build of the sidecar under Wine, which `cargo xtask slow windows` builds.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use alpha_tests::{Home, Output, Sidecar, VWCE, assert_has, programs, wait};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

/// Wine 8 lacks the library from which Rust takes its random numbers.
const RANDOM: &str = "unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) { return SystemFunction036(to, size); }";

/// As much of Tauri's installer as the hook sees.
const INSTALLER: &str = r#"Target amd64-unicode
!include LogicLib.nsh
!include "HOOKS"
OutFile setup.exe
SilentInstall silent
SilentUnInstall silent
InstallDir C:\app
Var UpdateMode
Section
  WriteUninstaller $INSTDIR\uninstall.exe
SectionEnd
Section Uninstall
  StrCpy $UpdateMode 0
  !insertmacro NSIS_HOOK_PREUNINSTALL
SectionEnd"#;

struct Wine(Home);

impl Wine {
    fn start() -> Self {
        let wine = Self(Home::new());
        finish(wine.command("wineboot").arg("--init")).ok();
        let mut compile = wine.0.isolated("x86_64-w64-mingw32-gcc");
        compile.arg(wine.0.write("random.c", RANDOM)).args(["-shared", "-ladvapi32", "-o"]);
        Output::of(compile.arg(wine.disk("windows/system32/bcryptprimitives.dll"))).ok();
        wine
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.0.isolated("wine");
        command
            .env("WINEDLLOVERRIDES", "mscoree,mshtml=")
            .env("WINEDEBUG", "-all")
            .env("USER", "analyst")
            .arg(program);
        command
    }

    fn run(&self, line: &str) -> Output {
        finish(self.command(r"C:\app\alpha-mcp.exe").args(line.split(' '))).ok()
    }

    fn disk(&self, path: &str) -> PathBuf {
        self.0.user_folder().join(".wine/drive_c").join(path)
    }
}

impl Drop for Wine {
    /// It ends the processes of this prefix alone.
    fn drop(&mut self) {
        Output::of(self.0.isolated("wineserver").arg("-k"));
    }
}

/// Wine's background programs inherit a command's streams and outlive it, so a pipe might never end.
fn finish(command: &mut Command) -> Output {
    let streams = [(); 2].map(|()| NamedTempFile::new().unwrap());
    command.stdout(streams[0].reopen().unwrap()).stderr(streams[1].reopen().unwrap());
    let status = wait::for_exit(&mut command.stdin(Stdio::null()).spawn().unwrap());
    let [stdout, stderr] = streams.map(|stream| fs::read(stream).unwrap());
    std::process::Output { status, stdout, stderr }.into()
}

#[test]
#[ignore = "it needs the Windows build"]
fn the_windows_sidecar_syncs_registers_and_serves() {
    let (wine, team) = (Wine::start(), Home::demo_without_proposals());
    let built = programs::in_checkout("target/x86_64-pc-windows-gnu/debug/alpha-mcp.exe");
    let store = "users/analyst/AppData/Local/Packages/Claude_pzs8sxrjxfjjc";
    for folder in ["app", "Data Sets", store, "users/analyst/.codex"] {
        fs::create_dir_all(wine.disk(folder)).unwrap();
    }
    let bundled = wine.disk("app/alpha-mcp.exe");
    fs::copy(&built, &bundled).unwrap();
    fs::copy(team.origin(), wine.disk("Data Sets/Global.db")).unwrap();

    finish(wine.command(&bundled).args(["setup", "--path", "--origin", r"C:\Data Sets\Global.db"]))
        .ok();
    assert!(wine.run("sync --json").json()["pages_updated"].as_u64() > Some(1));
    let replica = wine.run("status --json").json()["replica"]["path"].take();
    let beside_replica = replica.as_str().unwrap().replace(r"C:\", "").replace('\\', "/");
    let abandoned = wine.disk(&beside_replica).with_file_name(".alpha-draft-killed.tmp");
    fs::write(&abandoned, "half").unwrap();
    assert_eq!(wine.run("sync --json").json()["pages_updated"], 0);
    assert!(!abandoned.exists());
    let user_path = || finish(wine.command("reg").args(["query", r"HKCU\Environment"])).stdout;
    assert_has(&user_path(), r"C:\users\analyst\.alpha-desk\bin");
    assert_has(
        &fs::read_to_string(wine.disk("users/analyst/.codex/config.toml")).unwrap(),
        r"'C:\users\analyst\.alpha-desk\bin\alpha-mcp.exe'",
    );

    let config = wine.disk(store).join("LocalCache/Roaming/Claude/claude_desktop_config.json");
    let entry = serde_json::from_slice::<Value>(&fs::read(&config).unwrap()).unwrap()["mcpServers"]
        ["alpha"]
        .take();
    let mut command = wine.command(entry["command"].as_str().unwrap());
    command.args(entry["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()));
    let mut sidecar = Sidecar::spawn(command);
    sidecar.handshake("2025-11-25");
    sidecar.call("update_fund", json!({"fund_id": VWCE, "fields": {"IndexName": "From Windows"}}));

    fs::write(&bundled, [fs::read(&built).unwrap(), b"newer".into()].concat()).unwrap();
    wine.run("setup");
    assert!(
        fs::read(wine.disk("users/analyst/.alpha-desk/bin/alpha-mcp.exe"))
            .unwrap()
            .ends_with(b"newer")
    );
    assert_eq!(
        sidecar.call("get_row", json!({"table": "FundsDataSets", "key": VWCE}))["row"]["IndexName"],
        "From Windows"
    );
    assert!(wine.run("clients --json").json()[0]["reached_at"].is_string());

    uninstall(&wine, &config);
    wait::until("the PATH to be as it was", || (!user_path().contains("alpha-desk")).then_some(()));
}

fn uninstall(wine: &Wine, config: &Path) {
    let hooks = programs::in_checkout("src-tauri/desktop/installer-hooks.nsh");
    let script =
        wine.0.write("installer.nsi", INSTALLER.replace("HOOKS", &hooks.to_string_lossy()));
    Output::of(wine.0.isolated("makensis").arg(script)).ok();
    finish(&mut wine.command("setup.exe")).ok();
    // So a newer installer runs it.
    finish(wine.command(r"C:\app\uninstall.exe").arg(r"_?=C:\app")).ok();
    assert!(config.exists());
    finish(&mut wine.command(r"C:\app\uninstall.exe")).ok();
    wait::until("the entry to go", || (!config.exists()).then_some(()));
}
