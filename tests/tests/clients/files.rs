//! Finding clients' files and taking turns with them. `clients` tests how each one is edited.

use std::fs::{self, File};
use std::time::UNIX_EPOCH;

use alpha_tests::{Home, Output, assert_has, wait};
use expect_test::expect;

use crate::{CODEX, CURSOR, client, read};

#[test]
fn a_file_that_cannot_be_used_is_named_and_left_while_the_others_go_ahead() {
    let home = Home::new();
    let originals = [(CODEX, "a = 1\nkey = \"C:\\Users\\hunter2\""), (CURSOR, "// mine\n{}")];
    let files = originals.map(|(file, text)| home.write_own(file, text));
    home.assert_transcript(expect![[r#"
        $ alpha-mcp setup
        Cursor: registered in ~/.cursor/mcp.json. Quit it, and open it again.
        ! Codex: ~/.codex/config.toml was left alone, because line 2 has a mistake (too few unicode value digits, expected unicode hexadecimal value). Correct that file, then try again
        ! Then ask your assistant: List the tables in alpha.
        [exit 1]
        $ alpha-mcp clients
        claude-desktop  not found       ~/.config/Claude/claude_desktop_config.json
        claude-code     not found       ~/.claude.json
        codex           unreadable      ~/.codex/config.toml
        cursor          registered      ~/.cursor/mcp.json
        vscode          not found       ~/.config/Code/User/mcp.json
        windsurf        not found       ~/.codeium/windsurf/mcp_config.json
        gemini          not found       ~/.gemini/settings.json
        zed             not found       ~/.config/zed/settings.json
        ! ~/.codex/config.toml was left alone, because line 2 has a mistake (too few unicode value digits, expected unicode hexadecimal value)
        $ alpha-mcp remove
        Cursor: removed from ~/.cursor/mcp.json
        ! Codex: ~/.codex/config.toml was left alone, because line 2 has a mistake (too few unicode value digits, expected unicode hexadecimal value). Correct that file, then try again
        [exit 1]
    "#]]);
    assert_eq!(files.map(read), originals.map(|(_, text)| text));
}

#[test]
fn where_there_was_no_file_none_is_left() {
    let home = Home::new();
    for folder in [".codex", ".claude", ".config/Cursor", ".gemini"] {
        fs::create_dir_all(home.user_folder().join(folder)).unwrap();
    }
    let listing = || Output::of(home.isolated("find").arg(home.user_folder())).stdout;
    let before = listing();
    assert_eq!(home.run(["setup", "--path"]).ok().stdout.matches("registered in").count(), 3);
    home.run(["remove"]).ok();
    assert_eq!(listing(), before);
}

#[test]
fn it_waits_for_claude_codes_lock_unless_that_is_stale() {
    let home = Home::new();
    let (file, lock) =
        (home.write_own(".claude.json", "{}"), home.user_folder().join(".claude.json.lock"));
    fs::create_dir(&lock).unwrap();
    let mut setup = home.tracing("/^mkdir", &home.command(["setup"])).spawn().unwrap();
    wait::until("it to find the lock taken, and try again", || {
        (home.trace().matches(".claude.json.lock").count() >= 3).then_some(())
    });
    assert_eq!(read(&file), "{}");
    fs::write(&file, r#"{"written": "meanwhile"}"#).unwrap();
    File::open(&lock).unwrap().set_modified(UNIX_EPOCH).unwrap();
    assert!(wait::for_exit(&mut setup).success() && !lock.exists());
    assert!(["meanwhile", "alpha"].iter().all(|part| read(&file).contains(part)));
}

#[test]
fn a_file_in_another_place_can_be_named() {
    let home = Home::new();
    let file = home.write("profile/mcp.json", "{}");
    home.run(["setup", "--only", "vscode", "--file", "profile/mcp.json"]).ok();
    assert_eq!(client(&home, "vscode")["config_file"], *file.to_string_lossy());
    home.run(["remove"]).ok();
    assert_eq!(read(file), "{}");

    Output::of(home.command(["setup"]).env("CODEX_HOME", home.working_folder())).ok();
    assert_has(&read(home.working_folder().join("config.toml")), "[mcp_servers.alpha]");
}
