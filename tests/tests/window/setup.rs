//! From an empty home to an assistant's first answer.

use std::fs;
use std::path::Path;

use alpha_tests::{Home, Output, Sshd, VWCE, Window, assert_has, key, programs};
use serde_json::json;

use crate::looks::{inspect, inspect_in_small_window};

const PASSPHRASE: &str = "seven silent swans";

/// ssh finds its settings without `$HOME`, so only `-F` keeps it away from this machine's.
fn confine_ssh(home: &Home, sshd: &Sshd) {
    let (port, known) = (sshd.port(), home.user_folder().join(".ssh/known_hosts"));
    let config = format!(
        "Host team-db\n HostName {}\n Port {port}\nHost *\n IdentityAgent none\n IdentityFile none\n UserKnownHostsFile {}\n GlobalKnownHostsFile /dev/null\n",
        Sshd::HOST,
        known.display()
    );
    home.stand_in(
        "ssh",
        &format!(
            r#"exec /usr/bin/ssh -F {} "$@""#,
            home.write_own(".ssh/config", config).display()
        ),
    );
}

fn name_the_host(window: &Window, origin: &Path) {
    window
        .press("Connect a database")
        .sees("datalist option[value=team-db]", "")
        .fill("Computer", "team-db");
    window
        .fill("Path of the database", &origin.to_string_lossy())
        .fill("Path of sqlite3_rsync", &programs::stock_rsync().to_string_lossy());
}

/// For the steps that `every_screen.rs` cannot reach, as it has no SSH server.
fn inspect_when_cramped(window: &Window, name: &str) {
    inspect_in_small_window(window.cramp(), name);
    assert_eq!(window.keyboard_faults(), [""; 0], "{name}");
    window.holding(key::CONTROL, "-").resize(1280, 800);
}

/// With the keyboard alone.
pub(crate) fn set_up_with(app: &Path) {
    let (home, team, sshd) =
        (Home::new().with_keychain(), Home::demo_without_proposals(), Sshd::start());
    confine_ssh(&home, &sshd);
    home.write_own(".codex/config.toml", "");
    home.write_own(
        ".cursor/mcp.json",
        r#"{"mcpServers": {"alpha": {"command": "uvx", "args": ["alpha-mcp"]}}}"#,
    );
    let own_key = home.user_folder().join(".ssh/work");
    Output::of(
        home.isolated("ssh-keygen")
            .args(["-q", "-t", "ed25519", "-N", PASSPHRASE, "-f"])
            .arg(&own_key),
    )
    .ok();
    fs::copy(own_key.with_extension("pub"), sshd.file("authorized_keys")).unwrap();

    let window = Window::of_program(&home, app).without_pointer();
    inspect(window.sees("h2", "Welcome"), "setup-start");
    name_the_host(&window, &team.origin());
    inspect(&window, "setup-database");
    let listed =
        Output::of(home.isolated("ssh-keygen").arg("-lf").arg(sshd.file("host_key.pub"))).stdout;
    window
        .press("Save and log in")
        .sees("[aria-label=Fingerprint]", listed.split(' ').nth(1).unwrap());
    inspect(&window, "setup-fingerprint");
    drop(window);

    let window = Window::of_program(&home, app).without_pointer();
    window.press("It matches").sees("main", "accepts none of your keys");
    window
        .press("Choose a key")
        .answer_dialog("Choose your private key", &own_key.with_extension("pub"));
    window.fill("Passphrase", "wrong").keys(key::ENTER).sees("main", "did not unlock");
    inspect(&window, "setup-passphrase");
    inspect_when_cramped(&window, "setup-login");
    assert_eq!(home.secrets(), "");
    window
        .fill("Passphrase", PASSPHRASE)
        .keys(key::ENTER)
        .sees("main", "You are logged in")
        .press("Continue");

    window.sees("tbody", "Publishing Works").press("Sync now").sees("h2", "Synced just now");
    inspect(window.click("label", "Let me write").sees("main input:checked", ""), "setup-sync");
    inspect_when_cramped(&window, "setup-sync");
    window.press("Continue").press("Replace in Cursor").sees("dialog", "uvx alpha-mcp");
    inspect(&window, "setup-change");
    let next_button = || {
        let top = "return document.querySelector(arguments[0]).getBoundingClientRect().top";
        window.script(top, json!(["[aria-label='Connect Codex']"]))
    };
    let before = next_button();
    window.press("Connect").sees_no("dialog").sees("main", "List the tables in alpha");
    assert_eq!(next_button(), before, "the next button to press has moved");
    window
        .press("Connect Codex")
        .press("Connect")
        .sees_no("dialog")
        .sees("[aria-label='Disconnect Codex']", "");
    inspect(&window, "setup-assistants");
    assert!(!window.texts("main")[0].contains("Connected"));
    window.press("Finish").sees("main", "No proposals yet");
    drop(window);

    team.at_origin(&format!(
        "UPDATE FundsDataSets SET IndexName = 'Changed since' WHERE ID = {VWCE}"
    ));
    let mut codex = home.codex(true);
    codex.call("sync_db", json!({}));
    let found = codex.call("get_row", json!({"table": "FundsDataSets", "key": VWCE}));
    assert_eq!(found["structuredContent"]["row"]["IndexName"], "Changed since");
    assert_eq!(home.files_with(PASSPHRASE), [""; 0]);

    let window = Window::of_program(&home, app).without_pointer();
    window
        .press("Settings")
        .press("Assistants")
        .sees("main", "Connected")
        .press("Disconnect Cursor")
        .sees("main", "Uses the Python tool");
    inspect(&window, "settings-assistants");
    window.press("Check-up").sees("tbody", "Codex Works");
    inspect(&window, "settings-checkup");
    window
        .press("General")
        .sees("main", "Alpha Desk")
        .click("label", "Start in the tray")
        .sees("main input:checked", "");
    inspect(&window, "settings");
    assert_has(
        &fs::read_to_string(home.user_folder().join(".config/autostart/Alpha Desk.desktop"))
            .unwrap(),
        "alpha-desk\" --hidden",
    );

    sshd.new_key("host_key");
    window.press("Login").sees("[role=alert]", "has changed").sees_no("[aria-label=Fingerprint]");
    inspect(window.press("Its key was replaced").sees("dialog", "old key"), "forget-host-key");
    window.press("Forget it").press("It matches").sees("main", "You are logged in");
}

#[test]
fn a_person_goes_from_nothing_to_an_assistants_answer() {
    set_up_with(&programs::binary("alpha-desk"));
}

#[test]
fn a_new_key_comes_with_the_message_for_the_hosts_keeper() {
    let (home, team, sshd) =
        (Home::new().with_keychain(), Home::demo_without_proposals(), Sshd::start());
    confine_ssh(&home, &sshd);
    let window = Window::open(&home);
    name_the_host(&window, &team.origin());
    window.press("Save and log in").press("It matches").sees("main", "none of your keys");
    window
        .press("Make a key")
        .fill("Passphrase", PASSPHRASE)
        .press("Make it")
        .sees("[aria-label=Message]", "authorized_keys");
    inspect(&window, "setup-new-key");
    let message = window.texts("[aria-label=Message]").remove(0);
    fs::write(sshd.file("authorized_keys"), &message[message.find("ssh-ed25519").unwrap()..])
        .unwrap();
    window.press("Try again").sees("main", "You are logged in");
    home.run(["sync"]).ok();

    let unlock = Output::of(
        home.isolated("ssh-keygen")
            .args(["-y", "-P", "", "-f"])
            .arg(home.user_folder().join(".ssh/alpha-desk")),
    );
    assert_has(&unlock.stderr, "incorrect passphrase");
    window
        .press("Back")
        .fill("Path of the database", r"z:\data\global.db")
        .press("Save and log in")
        .sees("main", "You are logged in")
        .press("Choose a key");
    window
        .answer_dialog("Choose your private key", &team.origin())
        .sees("[role=alert]", "not a private key");
    fs::write(sshd.file("authorized_keys"), "").unwrap();
    window.press("Try again").sees("[aria-label=Message]", "administrators_authorized_keys");

    window.press("Make a key").press("Make it").sees("main", "alpha-desk-2");
    let second = home.user_folder().join(".ssh/alpha-desk-2");
    Output::of(home.isolated("ssh-keygen").args(["-y", "-P", "", "-f"]).arg(second)).ok();
}

#[test]
fn a_sample_that_was_cut_short_is_made_again() {
    let home = Home::new();
    home.kill_at("pwrite64", home.command(["demo"]).arg(home.path().join("sample")));
    let window = Window::open(&home);
    window.press("Use the sample").sees("main", "No assistant was found");
    assert!(!home.edits().is_empty());
}

#[test]
fn the_sample_stays_apart_from_a_colleagues_real_settings() {
    let (home, colleague, team) = (Home::new(), Home::new(), Home::demo_without_proposals());
    colleague
        .set("DB_ORIGIN", team.origin())
        .set("MATERIALS_ROOT", colleague.user_folder().join("their-papers"))
        .set("REMOTE_EXE", "/opt/sqlite3_rsync")
        .set("REVIEWER", "Their name")
        .set_lab("LLM_API_KEY", "sk-0123456789");
    let file = colleague.working_folder().join("team.txt");
    let window = Window::open(&colleague);
    window.press("Settings").sees("main", "does not update itself").press("Export the settings");
    window.answer_dialog("Export the settings", &file).sees("main", "Saved");
    drop(window);
    let exported = fs::read_to_string(&file).unwrap();
    assert!(!exported.contains("sk-0123") && !exported.contains("Their name"));
    assert!(!exported.contains("their-papers"));
    // As Notepad saves it, with a line that no colleague may set.
    fs::write(&file, format!("\u{feff}{exported}ALPHA_MCP_PUBLISH=on\n").replace('\n', "\r\n"))
        .unwrap();

    let window = Window::open(&home);
    window
        .press("Use the sample")
        .sees("main", "No assistant was found")
        .press("Finish")
        .sees("footer", "Sample data");
    assert!(!home.edits().is_empty());
    let own = home.working_folder().join("own.txt");
    window.press("Settings").press("Export the settings");
    window.answer_dialog("Export the settings", &own).sees("main", "Saved");
    assert!(!fs::read_to_string(own).unwrap().contains("sample"));
    window.press("Choose a settings file").answer_dialog("Choose the settings file", &file);
    window
        .sees("dialog", "programs that will run")
        .sees("dialog code", "/opt/sqlite3_rsync")
        .sees("dialog", "ALPHA_MCP_PUBLISH");
    inspect(&window, "setup-import");
    window
        .press("Use them")
        .sees("footer", "Never synced")
        .press("Sync now")
        .sees("footer", "Synced just now");
    assert_eq!(
        (home.edits().len(), &home.status()["publishing"], &home.status()["sample"]),
        (0, &json!(false), &json!(false))
    );
}

#[test]
fn a_local_file_is_tested_before_it_is_saved_and_research_needs_none() {
    let (home, team) = (Home::new(), Home::demo_without_proposals());
    let window = Window::open(&home);
    window
        .press("Skip the database")
        .sees("h2", "Connect your assistants")
        .press("Back")
        .press("Choose a file");
    window
        .answer_dialog(
            "Choose the database",
            &home.write("letter.db", "not a database ".repeat(99)),
        )
        .sees("[role=alert]", "not a database");
    window
        .fill("Computer", "db:22")
        .fill("Path of the database", "x")
        .press("Save and log in")
        .sees("[role=alert]", "not a computer's name");
    assert!(home.status()["origin"].is_null());
    window
        .press("Choose a file")
        .answer_dialog("Choose the database", &team.origin())
        .press("Continue")
        .sees("h2", "Never synced");
    window
        .press("Back")
        .sees("h2", "Where is")
        .press("Back")
        .sees("main", "Go on with the settings on this computer");
}
