//! Other programs' files, as they are really found.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::time::UNIX_EPOCH;

use alpha_tests::{Home, Output, assert_has, wait};

use crate::{CODEX, CURSOR, client, read};

const DESKTOP: &str = ".config/Claude/claude_desktop_config.json";
const ORIGINALS: [(&str, &str, &str); 8] = [
    ("claude-desktop", DESKTOP, "\u{feff}{\r\n\t\"theme\": \"dark\"\r\n}\r\n"),
    (
        "claude-code",
        ".claude.json",
        "{\n  \"count\": 1e3,\n  \"mcpServers\": {\n    \"other\": {\"command\": \"x\"}\n  }\n}",
    ),
    ("codex", CODEX, "# mine\r\nmodel = 'o' # why\n\r\n[mcp_servers.other]\r\ncommand = \"x\"\r\n"),
    ("cursor", CURSOR, " \n"),
    (
        "vscode",
        ".config/Code/User/mcp.json",
        "// mine\r\n{\r\n  \"servers\": {\r\n    /* off */\r\n  },\r\n}\r\n",
    ),
    ("windsurf", ".codeium/windsurf/mcp_config.json", ""),
    ("gemini", ".gemini/settings.json", "{\n  // mine\n  \"theme\": \"x\"\n}\n"),
    ("zed", ".config/zed/settings.json", "// Zed\n{\n  \"vim_mode\": true, // yes\n}\n"),
];

#[test]
fn every_client_keeps_its_own_text_and_gets_its_bytes_back() {
    let home = Home::new();
    let files = ORIGINALS.map(|(_, file, text)| home.write_own(file, text));
    home.run(["setup"]).ok();
    let written =
        files.each_ref().map(|file| (read(file), file.metadata().unwrap().modified().unwrap()));
    for ((id, _, original), (text, _)) in ORIGINALS.iter().zip(&written) {
        assert_eq!(client(&home, id)["registered"], true, "{id}");
        let kept = original.trim_start_matches('\u{feff}').lines().map(str::trim);
        kept.for_each(|line| assert_has(text, line));
        let bare_line_ends = |text: &str| text.replace("\r\n", "").matches('\n').count();
        assert!(
            !original.contains('\r') || bare_line_ends(text) == bare_line_ends(original),
            "{text:?}"
        );
        assert!(!text.starts_with('\u{feff}'));
    }
    for (at, part) in [
        (1, r#""type": "stdio""#),
        (2, "tool_timeout_sec = 300"),
        (2, "SSH_AUTH_SOCK"),
        (7, "context_servers"),
    ] {
        assert_has(&written[at].0, part);
    }

    home.run(["setup"]).ok();
    assert_eq!(
        files.each_ref().map(|file| (read(file), file.metadata().unwrap().modified().unwrap())),
        written
    );
    home.run(["remove"]).ok();
    assert_eq!(files.map(read), ORIGINALS.map(|(.., text)| text));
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
fn once_the_client_has_written_too_only_our_entry_is_taken_out() {
    for (_, file, original) in [2, 6, 7].map(|at| ORIGINALS[at]) {
        let home = Home::new();
        let file = home.write_own(file, original);
        home.run(["setup"]).ok();
        let changed = |text: &str| text.replace("mine", "ours").replace("Zed", "Editor");
        fs::write(&file, changed(&read(&file))).unwrap();
        home.run(["remove"]).ok();
        assert_eq!(read(&file), changed(original));
    }
}

#[test]
fn toml_of_every_layout_stays_valid() {
    for text in [
        "mcp_servers = { other = { command = \"x\" } }\n",
        "mcp_servers.other.command = \"x\"\n",
        "\u{feff}[mcp_servers]\n[mcp_servers.other]\ncommand = \"\"\"\nx\n\"\"\"\n[profiles.a]\nsince = 2026-01-01",
    ] {
        let home = Home::new();
        let file = home.write_own(CODEX, text);
        home.run(["setup"]).ok();
        assert_eq!(client(&home, "codex")["state"], "registered");
        assert_has(&read(file), "other");
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_left_while_the_others_go_ahead() {
    let utf16: Vec<u8> = "{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, content, cause) in [
        (DESKTOP, &b"{\n// no\n}"[..], "line 2"),
        (DESKTOP, b"{\"mcpServers\": []}", "mcpServers is not"),
        (DESKTOP, b"[]", "its content is not"),
        (DESKTOP, b"{\"mcpServers\": {}, \"mcpServers\": {\"a\": {}}}", "cannot be changed safely"),
        (DESKTOP, &utf16, "UTF-8"),
        (".gemini/settings.json", b"{\"a\": 1,}", "line 1"),
        (".config/zed/settings.json", b"{\"a\": 1\n\"key\": \"hunter2\"}", "has a mistake"),
        (CODEX, b"a = 1\nkey = \"C:\\Users\\hunter2\"", "line 2"),
    ] {
        let home = Home::new();
        let (broken, _) = (home.write_own(file, content), home.write_own(CURSOR, "{}"));
        let output = home.run(["setup"]);
        assert!(
            output.stderr.contains(file) && !output.stderr.contains("hunter2"),
            "{cause}: {output:#?}"
        );
        output.refused(cause);
        assert_eq!(
            (&*fs::read(broken).unwrap(), &client(&home, "cursor")["registered"]),
            (content, &true.into())
        );
    }
}

#[test]
fn a_link_stays_a_link_and_permissions_stay_as_they_are() {
    let home = Home::new();
    let (target, link) =
        (home.write_own("dotfiles/claude.json", "{}"), home.user_folder().join(".claude.json"));
    symlink(&target, &link).unwrap();
    fs::set_permissions(&target, Permissions::from_mode(0o440)).unwrap();
    home.run(["setup"]).refused("read-only");
    fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
    home.run(["setup"]).ok();
    assert!(link.is_symlink() && read(&target).contains("alpha"));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    fs::remove_file(target).unwrap();
    home.run(["setup"]).refused("leads nowhere");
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
