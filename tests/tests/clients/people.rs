//! What a person, or the Python tool, has done to the entry.

use alpha_tests::{Home, assert_has};
use expect_test::expect;
use serde_json::json;

use crate::{CURSOR, client, read};

#[test]
fn the_python_tools_entry_is_replaced_only_when_asked_and_comes_back() {
    let home = Home::new();
    let old = json!({"mcpServers": {"alpha": {"command": "uvx", "args": ["alpha-mcp"]}}});
    let file = home.write_own(CURSOR, old.to_string());
    home.assert_transcript(expect![[r#"
        $ alpha-mcp setup
        ! Cursor: ~/.cursor/mcp.json was left alone, because its alpha entry starts the Python tool. Confirm it under Settings, Assistants, or add --force
        $ alpha-mcp remove
        ! Cursor: ~/.cursor/mcp.json was left alone, because its alpha entry starts the Python tool. Confirm it under Settings, Assistants, or add --force
    "#]]);
    assert_eq!(client(&home, "cursor")["state"], "python_tool");
    home.run(["setup", "--force"]).ok();
    assert_eq!(client(&home, "cursor")["state"], "registered");
    home.run(["remove"]).ok();
    assert_eq!(read(file), old.to_string());
}

#[test]
fn setup_saves_the_old_flags_privately() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::new();
    let output = home
        .run([
            "setup",
            "--origin",
            "me@db:Z:\\Data\\Global.db",
            "--remote-exe",
            "C:\\s.exe",
            "--git",
            "x",
        ])
        .ok();
    assert_has(&output.stderr, "no longer used");
    assert_eq!(home.status()["origin"], "me@db:Z:\\Data\\Global.db");
    assert_eq!(home.path().join(".env").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    home.run(["setup", "--origin", "ssh://db/x"]).refused("it is a URL");
    home.run(["setup", "--origin", "team.db"]).ok();
    assert_eq!(home.status()["origin"], *home.working_folder().join("team.db").to_string_lossy());
}

#[test]
fn a_purge_keeps_the_documents_and_the_unpublished_edits_and_says_so() {
    let home = Home::demo();
    let edits = home.edits().len();
    let said = home.run(["remove", "--purge"]).ok().stdout;
    assert!(
        ["unpublished edits: 18", "the documents"].iter().all(|part| said.contains(part)),
        "{said}"
    );
    let is_there = |name: &str| home.path().join(name).exists();
    assert_eq!(
        ["Global.db", ".env", "Materials", "origin/Global.db"].map(is_there),
        [false, false, true, true]
    );
    home.set("DB_ORIGIN", home.origin()).run(["sync"]).ok();
    assert_eq!(home.edits().len(), edits);

    home.set("DB_LOCAL", home.origin()).run(["remove", "--purge"]).ok();
    assert!(home.origin().exists());
}
