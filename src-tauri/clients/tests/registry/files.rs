//! Other programs' files, as they are really found.

use std::fs;

use alpha_clients::RegistrationState;

use crate::{CODEX, CURSOR, Computer, Config, assert_has};

const DESKTOP: &str = ".config/Claude/claude_desktop_config.json";
const GEMINI: &str = ".gemini/settings.json";
const ZED: &str = ".config/zed/settings.json";

/// A client, its file, what that holds, and what registering must add.
const ORIGINALS: [(&str, &str, &str, &[&str]); 8] = [
    ("claude-desktop", DESKTOP, "\u{feff}{\r\n\t\"theme\": \"dark\"\r\n}\r\n", &[]),
    (
        "claude-code",
        ".claude.json",
        "{\n  \"count\": 1e3,\n  \"mcpServers\": {\n    \"other\": {\"command\": \"x\"}\n  }\n}",
        &[r#""type": "stdio""#],
    ),
    (
        "codex",
        CODEX,
        "# mine\r\nmodel = 'o' # why\n\r\n[mcp_servers.other]\r\ncommand = \"x\"\r\n",
        &["tool_timeout_sec = 300", "SSH_AUTH_SOCK"],
    ),
    ("cursor", CURSOR, " \n", &[]),
    (
        "vscode",
        ".config/Code/User/mcp.json",
        "// mine\r\n{\r\n  \"servers\": {\r\n    /* off */\r\n  },\r\n}\r\n",
        &[],
    ),
    ("windsurf", ".codeium/windsurf/mcp_config.json", "", &[]),
    ("gemini", GEMINI, "{\n  // mine\n  \"theme\": \"x\"\n}\n", &[]),
    ("zed", ZED, "// mine\n{\n  \"vim_mode\": true, // yes\n}\n", &["context_servers"]),
];

#[test]
fn every_client_keeps_its_own_text_and_gets_its_bytes_back() {
    let bare_line_ends = |text: &str| text.replace("\r\n", "").matches('\n').count();
    for (id, file, original, added) in ORIGINALS {
        let config = Config::of(id, file, original);
        let written = || (config.text(), config.file.metadata().unwrap().modified().unwrap());
        config.register(false).unwrap();
        let first @ (text, _) = &written();
        assert!(config.listed().registered, "{id}");
        let kept = original.trim_start_matches('\u{feff}').lines().map(str::trim);
        kept.chain(added.iter().copied()).for_each(|part| assert_has(text, part));
        if original.contains('\r') {
            assert_eq!(bare_line_ends(text), bare_line_ends(original), "{text:?}");
        }
        assert!(!text.starts_with('\u{feff}'));

        config.register(false).unwrap();
        assert_eq!(&written(), first, "{id} was written twice");
        config.unregister().unwrap();
        assert_eq!(config.text(), original);
    }
}

#[test]
fn once_the_client_has_written_too_only_our_entry_is_taken_out() {
    for (id, file, original, _) in [2, 6, 7].map(|at| ORIGINALS[at]) {
        let config = Config::of(id, file, original);
        config.register(false).unwrap();
        fs::write(&config.file, config.text().replace("mine", "ours")).unwrap();
        config.unregister().unwrap();
        assert_eq!(config.text(), original.replace("mine", "ours"));
    }
}

#[test]
fn toml_of_every_layout_stays_valid() {
    for text in [
        "mcp_servers = { other = { command = \"x\" } }\n",
        "mcp_servers.other.command = \"x\"\n",
        "\u{feff}[mcp_servers]\n[mcp_servers.other]\ncommand = \"\"\"\nx\n\"\"\"\n[profiles.a]\nsince = 2026-01-01",
    ] {
        let config = Config::of("codex", CODEX, text);
        config.register(false).unwrap();
        assert_eq!(config.listed().state, RegistrationState::Registered);
        assert_has(&config.text(), "other");
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_left_and_never_quoted() {
    let utf16: Vec<u8> = "{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let twice = b"{\"mcpServers\": {}, \"mcpServers\": {\"a\": {}}}";
    for (id, file, content, cause) in [
        ("claude-desktop", DESKTOP, &b"{\n// no\n}"[..], "line 2"),
        ("claude-desktop", DESKTOP, b"{\"mcpServers\": []}", "mcpServers is not"),
        ("claude-desktop", DESKTOP, b"[]", "its content is not"),
        ("claude-desktop", DESKTOP, twice, "cannot be changed safely"),
        ("claude-desktop", DESKTOP, &utf16, "UTF-8"),
        ("gemini", GEMINI, b"{\"a\": 1,}", "line 1"),
        ("zed", ZED, b"{\"a\": 1\n\"key\": \"hunter2\"}", "has a mistake"),
        ("codex", CODEX, b"a = 1\nkey = \"C:\\Users\\hunter2\"", "line 2"),
    ] {
        let config = Config::of(id, file, content);
        let said = config.register(false).unwrap_err().to_string();
        assert!(said.contains(file) && said.contains(cause) && !said.contains("hunter2"), "{said}");
        assert_eq!(fs::read(&config.file).unwrap(), content);
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_permissions_stay_as_they_are() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let mut config = Config::of("claude-code", "dotfiles/claude.json", "{}");
    let link = config.computer.registry.machine.home.join(".claude.json");
    let target = std::mem::replace(&mut config.file, link);
    symlink(&target, &config.file).unwrap();
    let set_mode = |mode| fs::set_permissions(&target, fs::Permissions::from_mode(mode)).unwrap();

    set_mode(0o440);
    assert_has(&config.register(false).unwrap_err(), "read-only");
    set_mode(0o640);
    config.register(false).unwrap();
    assert!(config.file.is_symlink() && crate::read(&target).contains("alpha"));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::remove_file(target).unwrap();
    assert_has(&config.register(false).unwrap_err(), "leads nowhere");
}

#[test]
fn two_editions_of_one_client_have_two_names() {
    let computer = Computer::new();
    for edition in ["Code", "Code - Insiders"] {
        computer.write(&format!(".config/{edition}/User/mcp.json"), "{}");
    }
    let editions = computer.registry.list().into_iter().filter(|one| one.id == "vscode");
    assert_eq!(Vec::from_iter(editions.map(|one| one.name)), ["VS Code", "VS Code Insiders"]);
}
