//! Where the commands find their settings and keep their data.

use std::fs;
use std::process::Command;

use alpha_tests::{Home, Output, programs};
use expect_test::expect;
use serde_json::json;

use crate::error_code;

/// `status --json` with no `--home`.
fn status(home: &Home) -> Command {
    let mut command = home.isolated(programs::binary("alpha-mcp"));
    command.args(["status", "--json"]);
    command
}

#[test]
#[cfg(target_os = "linux")]
fn by_default_they_are_where_the_python_tool_had_them() {
    let home = Home::new();
    let config = home.user_folder().join(".config/alpha-mcp");
    fs::create_dir_all(&config).unwrap();
    fs::write(config.join(".env"), "ALPHA_MCP_DB_ORIGIN=/data/Global.db").unwrap();
    let status = Output::of(&mut status(&home)).ok().json();
    assert_eq!(status["origin"], "/data/Global.db");
    let replica = home.user_folder().join(".local/share/alpha-mcp/Global.db");
    assert_eq!(status["replica"]["path"], json!(replica));
}

#[test]
fn the_two_folders_can_be_named_apart() {
    let home = Home::new();
    home.set("DB_ORIGIN", "/data/Global.db");
    let data = home.user_folder().join("my data");
    let mut command = status(&home);
    command.arg("--config-dir").arg(home.path()).arg("--data-dir").arg(&data);
    let status = Output::of(&mut command).ok().json();
    assert_eq!(status["origin"], "/data/Global.db");
    assert_eq!(status["replica"]["path"], json!(data.join("Global.db")));
}

#[test]
fn the_environment_can_name_the_home_and_overrides_its_file() {
    let home = Home::new();
    home.set("DB_ORIGIN", "/data/from-file.db");
    let mut command = status(&home);
    command.env("ALPHA_MCP_HOME", home.path());
    assert_eq!(Output::of(&mut command).ok().json()["origin"], "/data/from-file.db");
    command.env("ALPHA_MCP_DB_ORIGIN", "/data/from-environment.db");
    assert_eq!(Output::of(&mut command).ok().json()["origin"], "/data/from-environment.db");
}

#[test]
fn a_bad_value_is_named_with_its_place() {
    let home = Home::new();
    home.set("DB_MAX_AGE", "soon");
    home.assert_transcript(expect![[r#"
        $ alpha-mcp status
        ! error: ALPHA_MCP_DB_MAX_AGE is "soon" in <home>/.env, but must be a number of seconds
        !
        ! hint: Correct or remove that setting
        [exit 1]
    "#]]);
    assert_eq!(error_code(&home.run(["status", "--json"])), "invalid_setting");
}
