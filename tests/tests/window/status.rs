use std::fs;

use alpha_tests::{Home, SilentHost, Sshd, Window};

#[test]
fn a_new_home_says_what_to_do_and_notices_when_it_is_done() {
    let (home, team) = (Home::new(), Home::demo_without_proposals());
    let window = Window::open(&home);
    window.press("Status").sees("main", "No database chosen").screenshot("status-new");
    home.set("SYNC_TIMEOUT", "soon");
    window.sees("main", "ALPHA_MCP_SYNC_TIMEOUT").screenshot("broken-settings");
    window.press("Use that setting").sees("footer", "No database chosen");
    home.set("DB_ORIGIN", team.origin());
    window
        .press("Status")
        .sees("main", "Never synced")
        .press("Sync now")
        .sees("main", "Synced just now");
    window.sees("main", "kB").sees("main", &team.origin().to_string_lossy());
}

#[test]
fn a_failure_shows_its_fix_and_another_origin_is_confirmed_first() {
    let (home, sshd) = (Home::demo(), Sshd::start());
    sshd.serve(&home, home.origin());
    let keys = fs::read(sshd.file("authorized_keys")).unwrap();
    fs::write(sshd.file("authorized_keys"), "").unwrap();
    let window = Window::open(&home);
    window.press("Status").sees("h2", "Still on the old database").screenshot("status-old-origin");
    window.press("Sync now").sees("dialog", "different database").screenshot("new-origin");
    assert_eq!(sshd.connections(), 0);

    window.press("Replace it").sees("[role=alert]", "key").screenshot("status-failed");
    window.sees("[role=alert]", "enter it under Settings → Login");
    fs::write(sshd.file("authorized_keys"), keys).unwrap();
    window
        .press("Try again")
        .press("Replace it")
        .sees("main", "Synced just now")
        .sees_no("[role=alert]");
}

#[test]
fn a_sync_shows_its_stage_and_can_be_cancelled() {
    let home = Home::new();
    let host = SilentHost::serve(&home);
    let window = Window::open(&home);
    window
        .press("Status")
        .press("Sync now")
        .sees("main", "Connecting to the team’s database")
        .screenshot("status-syncing");
    let ssh = host.caller();
    window.press("Cancel").sees("main", "Sync cancelled");
    ssh.hangs_up();
}

#[test]
fn check_and_repair_mends_a_replica_that_the_check_up_finds_damaged() {
    let home = Home::demo_without_proposals();
    let mut bytes = std::fs::read(home.replica()).unwrap();
    bytes[4096..].fill(0x55);
    std::fs::write(home.replica(), bytes).unwrap();
    let window = Window::open(&home);
    window.press("Settings").press("Check-up").sees("main", "Press Check and repair");
    window.press("Status").press("Check and repair").sees("main", "Your copy was updated");
    window.press("Providers").sees("main", "Vanguard");
}

#[test]
fn an_error_goes_with_the_setting_that_caused_it() {
    let (home, team) = (Home::new(), Home::demo_without_proposals());
    home.set("DB_ORIGIN", team.origin()).set("SYNC_ARGS", "--port").set("DB_MAX_AGE", "0");
    let file = home.write("team.txt", "ALPHA_MCP_SYNC_ARGS=\n");
    let window = Window::open(&home);
    window.press("Status").press("Sync now").sees("[role=alert]", "Open the settings file");
    window.press("Settings").press("Choose a settings file");
    window.answer_dialog("Choose the settings file", &file).press("Use them");
    window.sees("footer", "Never synced");
    assert!(home.status()["last_error"].is_null());
}
