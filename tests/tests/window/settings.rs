//! What Settings shows is so, and what is wrong can be put right from there.

use std::fs;

use alpha_tests::{Home, Window, assert_has};
use serde_json::json;

use crate::looks::inspect;

#[test]
fn automatic_approval_is_asked_about_shown_and_switched() {
    let home = Home::demo_without_proposals();
    let file = home.write("team.txt", "ALPHA_MCP_REVIEW=Auto\nALPHA_MCP_SYNC_TIMEOUT=90\n");
    let window = Window::open(&home);
    let offer = || {
        window.press("Choose a settings file").answer_dialog("Choose the settings file", &file);
        window.sees("dialog", "with no review")
    };
    window.press("Settings");
    inspect(offer(), "import-auto-approval");
    window.press("Use them").sees_no("dialog");
    assert_eq!(home.status()["auto_approval"], false);

    offer().click("dialog label", "Approve assistants").press("Use them").sees_no("dialog");
    window.sees("footer", "Approving automatically").press("Approving automatically");
    inspect(window.sees("main", "are approved as they arrive"), "settings-auto-approval");
    window.click("label", "Approve assistants").sees("main", "Only you can approve one");
    assert_eq!(home.status()["auto_approval"], false);
}

#[test]
fn the_documents_folder_is_chosen_and_the_replica_is_no_origin() {
    let home = Home::demo_without_proposals();
    let folder = home.write_own("papers/note.txt", "").with_file_name("");
    let window = Window::open(&home);
    window.press("Settings").press("Choose a folder");
    window.answer_dialog("Choose the folder for documents", &folder).sees("main", "papers");
    inspect(&window, "settings-general");
    window.press("Database").press("Choose a file");
    window.answer_dialog("Choose the database", &home.replica()).sees("[role=alert]", "own copy");
    assert_eq!(home.status()["origin"], json!(home.origin()));
}

#[test]
fn an_origin_that_never_worked_leaves_the_way_to_the_sample_open() {
    let home = Home::new();
    home.set("DB_ORIGIN", home.path().join("mistyped.db"));
    let window = Window::open(&home);
    window.press("Skip the setup").sees("h1", "Review").press("Settings").press("Open the setup");
    inspect(window.sees("main", "takes the place of"), "setup-again");
    window.press("Use the sample").sees("footer", "Sample data");
}

#[test]
fn a_file_chosen_by_hand_is_previewed_and_a_missing_sidecar_is_repaired() {
    let home = Home::demo_without_proposals();
    let env = json!({"ALPHA_MCP_DB_ORIGIN": "old-host:/old.db", "TOKEN": "hush"});
    let old =
        json!({"mcpServers": {"alpha": {"command": "uvx", "args": ["alpha-mcp"], "env": env}}});
    let file = home.write_own("elsewhere/config.json", old.to_string());
    let window = Window::open(&home);
    window.press("Settings").press("Assistants").press("Choose its settings file");
    window.answer_dialog("Choose its settings file", &file).sees("dialog", "old-host:/old.db");
    inspect(window.sees("dialog", "TOKEN"), "connect-kept");
    assert!(!window.texts("dialog")[0].contains("hush"));
    assert_eq!(fs::read_to_string(&file).unwrap(), old.to_string());
    window
        .click("dialog button", "Connect")
        .sees_no("dialog")
        .sees("main", "Waiting for its first call");
    assert_has(&home.run(["doctor"]).stdout, "win over the app's: ALPHA_MCP_DB_ORIGIN");

    fs::remove_file(home.user_folder().join(".alpha-desk/bin/alpha-mcp")).unwrap();
    inspect(window.sees("main", "Its program is missing"), "sidecar-missing");
    window.press("Repair Claude Desktop").sees("main", "Waiting for its first call");
}
