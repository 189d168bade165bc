//! What `cargo install --git` makes, which `cargo xtask slow source` installs.

use std::fs;

use alpha_tests::{Home, Output, Sidecar, Sshd, VWCE, VWCE_ISIN, programs};
use serde_json::json;

#[test]
#[ignore = "it needs the installed builds"]
fn the_main_job_runs_and_without_the_flag_syncs_by_whole_copies() {
    for (build, over_ssh) in [("flagged", true), ("plain", true), ("plain", false)] {
        let (home, sshd) = (Home::demo_without_proposals(), Sshd::start());
        let program = home.user_folder().join("alpha-mcp");
        fs::copy(programs::in_checkout(&format!("target/source/{build}/bin/alpha-mcp")), &program)
            .unwrap();
        let command = |line: &str| {
            let mut command = home.isolated(&program);
            command.arg("--home").arg(home.path()).args(line.split_whitespace());
            command
        };
        let run = |line: &str| Output::of(&mut command(line)).ok();
        if over_ssh {
            sshd.serve(&home, home.origin());
        }
        home.set("PUBLISH", "on");
        run("sync --new-origin");

        let mut sidecar = Sidecar::spawn(command(""));
        sidecar.handshake("2025-11-25");
        sidecar.call("update_fund", json!({"fund_id": VWCE, "fields": {"ISIN": VWCE_ISIN}}));
        run("review approve --all --reviewer R");
        assert_eq!(run("publish --json").json()["landed"], 1);
        assert_eq!(home.origin_cell::<String>(VWCE, "ISIN").unwrap(), VWCE_ISIN);

        let again = run("sync --full --json").json();
        let all_pages = again["bytes"].as_u64().unwrap() / 4096;
        assert_eq!(
            (&again["pages_updated"], &again["warnings"]),
            (&json!(if build == "plain" { all_pages } else { 0 }), &json!([]))
        );
        assert_eq!(
            run("doctor").stdout.contains("LIBSQLITE3_FLAGS=-DSQLITE_ENABLE_DBPAGE_VTAB"),
            build == "plain"
        );
    }
}
