//! What a person, or the Python tool, has done to the entry.

use alpha_tests::{Home, assert_has};
use serde_json::{Value, json};

use crate::{CURSOR, client, edit_json, read};

#[test]
fn an_entry_that_was_changed_or_removed_is_shown_and_not_put_back() {
    let home = Home::new();
    let file = home.write_own(CURSOR, "{}");
    home.run(["setup"]).ok();
    type Change = fn(&mut Value);
    let changes: [(&str, Change); 2] = [
        ("changed", |json| json["mcpServers"]["alpha"]["command"] = "/opt/mine".into()),
        ("removed", |json| json["mcpServers"] = json!({})),
    ];
    for (state, change) in changes {
        edit_json(&file, change);
        let theirs = read(&file);
        assert_has(&home.run(["setup"]).ok().stderr, &format!("has been {state}"));
        assert_eq!((read(&file), &client(&home, "cursor")["state"]), (theirs, &json!(state)));
        home.run(["setup", "--force"]).ok();
        assert_eq!(client(&home, "cursor")["state"], "registered");
    }
}

#[test]
fn what_a_person_added_to_our_entry_stays() {
    let home = Home::new();
    let file = home.write_own(CURSOR, "{}");
    home.run(["setup"]).ok();
    edit_json(&file, |json| json["mcpServers"]["alpha"]["disabled"] = true.into());
    assert_eq!(client(&home, "cursor")["state"], "disabled");
    home.run(["setup", "--config-dir", "elsewhere"]).ok();
    assert!(["elsewhere", "disabled"].iter().all(|part| read(&file).contains(part)));
}

#[test]
fn the_python_tools_entry_is_replaced_only_when_asked_and_comes_back() {
    let home = Home::new();
    let old = json!({"mcpServers": {"alpha": {"command": "C:\\bin\\uvx.exe", "args": ["--from", "git+ssh://x", "alpha-mcp"], "env": {"A": "1"}}}});
    let file = home.write_own(CURSOR, old.to_string());
    for command in ["setup", "remove"] {
        assert_has(&home.run([command]).ok().stderr, "starts the Python tool");
        assert_eq!(read(&file), old.to_string());
    }
    home.run(["setup", "--force"]).ok();
    edit_json(&file, |json| assert_eq!(json["mcpServers"]["alpha"]["env"]["A"], "1"));
    assert!(!read(&file).contains("uvx"));
    home.run(["remove"]).ok();
    edit_json(&file, |json| assert_eq!(*json, old));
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

#[test]
fn two_editions_of_one_client_have_two_names() {
    let home = Home::new();
    for edition in ["Code", "Code - Insiders"] {
        home.write_own(&format!(".config/{edition}/User/mcp.json"), "{}");
    }
    let all = home.run(["clients", "--json"]).ok().json();
    let editions = all.as_array().unwrap().iter().filter(|one| one["id"] == "vscode");
    assert_eq!(Vec::from_iter(editions.map(|one| &one["name"])), ["VS Code", "VS Code Insiders"]);
}
