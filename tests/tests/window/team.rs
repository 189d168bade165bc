//! Colleagues on one origin, who share a team record.

use std::fs;

use alpha_tests::{
    App, Home, Sshd, Tray, VWCE, VWCE_ISIN, Window, assert_has, document, key, wait,
};
use serde_json::json;

use crate::documents::{bare_home, folder_of, sharpness, store};
use crate::looks::{inspect, inspect_in_both_themes, inspect_in_small_window};
use crate::{CURSOR, DETAILS, ROWS, in_state};

const LAUNCH: &str = "2019.07.23";
const WRONG_LAUNCH: &str = "2019.07.25";
const PROVIDERS: &str = "[aria-label=Providers] button";
const PARCEL: &str = "main article";

/// The origin is in this home, and so is the fund's KID.
fn ana() -> Home {
    let home = bare_home();
    home.set("REVIEWER", "Ana").set("PUBLISH", "on");
    store(&home, VWCE, "kid.pdf", document("kid-chromium.pdf"));
    home
}

fn colleague(name: &str, of: &Home) -> Home {
    let home = Home::new();
    home.set("DB_ORIGIN", of.origin()).set("REVIEWER", name).set("PUBLISH", "on");
    home.run(["sync"]).ok();
    home
}

/// Ana and Ben.
pub(crate) fn team(flags: &[&str]) -> (Home, Home) {
    let ana = ana();
    let ben = colleague("Ben", &ana);
    ana.run(["team", "init"].iter().chain(flags)).ok();
    ben.run(["team", "join"]).ok();
    ana.run(["team", "sync"]).ok();
    (ana, ben)
}

fn record_of(home: &Home) -> std::path::PathBuf {
    home.origin().with_extension("team.db")
}

fn open_settings<'a, 'b>(window: &'a Window<'b>) -> &'a Window<'b> {
    window.press("Settings").click("[aria-label=Parts] button", "Team")
}

fn check_hand_overs<'a, 'b>(window: &'a Window<'b>) -> &'a Window<'b> {
    window.press("Review").press("Hand-overs").press("Check now")
}

fn open_fund<'a, 'b>(window: &'a Window<'b>) -> &'a Window<'b> {
    window.press("Providers").click(PROVIDERS, "Vanguard").press("VWCE")
}

#[test]
fn two_windows_hand_edits_over_decide_them_and_both_know_who_and_why() {
    let ana_home = ana();
    let ben_home = colleague("Ben", &ana_home);
    let ana = Window::open(&ana_home);
    inspect_in_both_themes(
        open_settings(&ana).sees("main", "has no team record yet"),
        "team-alone",
    );
    ana.press("Create the team record…").sees("dialog", "only when you send or publish");
    inspect_in_both_themes(&ana, "team-create");
    ana.press("Create it").sees("main", "Nobody else has joined").sees("footer", "Team reached");

    let ben = Window::open(&ben_home);
    ben.press("Join your team").sees("main", "Your team has a record");
    inspect_in_both_themes(&ben, "team-found");
    ben.press("Join the team…").sees("dialog", "every edit on this computer").press("Join");
    ben.sees("main", "You have joined the team").sees("dd", "Ana");
    inspect_in_both_themes(ana.press("Check now").sees("dd", "Ben"), "team-settings");

    ana_home.propose(VWCE, json!({"ISIN": VWCE_ISIN, "InceptionDate": WRONG_LAUNCH}));
    ana.press("Review").sees(ROWS, WRONG_LAUNCH).click(ROWS, VWCE_ISIN).holding(key::CONTROL, "a");
    ana.sees(DETAILS, "Selected").keys("h").choose("To", "Ben").fill("Note", "Both are in the KID");
    inspect_in_both_themes(&ana, "team-send");
    ana.keys(key::ENTER).sees("main", "Sent 2 edits to Ben, with 1 document");
    inspect_in_both_themes(ana.click(ROWS, VWCE_ISIN).sees(DETAILS, "offered to Ben"), "team-sent");

    ben.sees("footer", "2 edits offered to you");
    ben.press("2 edits offered to you").sees(PARCEL, "From Ana, to you");
    inspect_in_both_themes(ben.sees(PARCEL, "Both are in the KID"), "team-offered");
    assert!(!folder_of(&ben_home, VWCE).join("kid.pdf").exists());
    ben.press("Take 2 edits").sees("main", "Took 2 edits").press("Review 2 edits");
    ben.click(ROWS, VWCE_ISIN).sees("[data-evidence=confirmed]", "KID");
    sharpness(ben.sees(DETAILS, "Both are in the KID").sees(DETAILS, "sent by Ana"), DETAILS);
    inspect_in_both_themes(&ben, "team-taken");
    ben.keys("a").sees("footer", "1 approved edit");
    ben.click(ROWS, WRONG_LAUNCH).keys("r").sees("dialog", "Your team sees the reason");
    ben.keys("The KID says the 23rd").keys(key::ENTER).sees(ROWS, "Rejected");
    ben.press("Publish…").press("Check what will change").press("Publish 1 edit");
    ben.sees("main", "A sync afterwards found 1 edit");
    assert_eq!(ana_home.origin_cell(VWCE, "ISIN"), Some(VWCE_ISIN.to_owned()));

    check_hand_overs(&ana).sees("tr", "Landed").sees("tr", "Rejected “The KID says the 23rd” Ben");
    inspect_in_both_themes(&ana, "team-decided");
    assert_eq!(in_state(&ana_home, "rejected"), ["VWCE InceptionDate"]);
    ana.press("Rejected").sees(DETAILS, "The KID says the 23rd");
    for window in [&ben, &ana] {
        open_fund(window).sees("tr", &format!("ISIN {VWCE_ISIN} Who and why"));
        window.press("Who and why: ISIN");
        for step in [
            "Proposed test-client on Ana’s computer",
            "Sent to Ben Ana “Both are in the KID”",
            "Approved Ben",
            "Published Ben",
            "example.com",
            "Found in kid.pdf, page 2",
        ] {
            window.sees("dialog", step);
        }
    }
    inspect_in_both_themes(&ana, "team-who-and-why");
    ana.keys(key::ESCAPE).press("History").sees("tbody", "The KID says the 23rd");
    inspect_in_both_themes(&ana, "team-history");
}

#[test]
fn a_second_approver_is_required_and_approving_in_bulk_leaves_those_edits_out() {
    let (ana, ben) = team(&[]);
    ana.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    ana.run(["review", "send", "--all"]).ok();
    ben.run(["review", "take", "--all"]).ok();
    ben.propose(VWCE, json!({"IndexName": "FTSE All-World"}));
    let window = Window::open(&ben);
    open_settings(&window).click("label", "Require a second approver");
    window.sees("main", "now requires").press("Review").click(ROWS, "FTSE All-World");
    window.sees(DETAILS, "a colleague must approve it").keys("a");
    inspect_in_both_themes(window.sees("main", "A second person must approve"), "team-rule");

    window.press("Dismiss").click(ROWS, VWCE_ISIN).resize(860, 540);
    inspect_in_small_window(&window, "team-review");
    window.holding(key::CONTROL, "a").sees(DETAILS, "Selected").press("Approve 1 edit");
    window.sees("main", "A second person must approve 1 edit");
    assert_eq!(in_state(&ben, "approved"), ["VWCE ISIN"]);
    window.click(ROWS, "FTSE All-World").keys("h").sees("dialog", "for approval").press("Send");
    window.sees("main", "Sent 1 edit to the team").press("Hand-overs").sees(PARCEL, "To anyone");
    inspect_in_small_window(&window, "team-hand-overs");
    inspect(
        window
            .press("Status")
            .sees("button", "in their hands 1")
            .scroll_to("main section:last-child"),
        "team-status",
    );
    window.click("button", "in their hands").press("Take back 1 edit").sees("main", "Took 1 edit");
    assert_eq!(in_state(&ben, "proposed"), ["VWCE IndexName"]);
    inspect_in_small_window(open_settings(&window).sees("dd", "Ana"), "team-settings");
}

#[test]
fn one_row_is_taken_from_an_offer_and_a_colleagues_words_stay_text() {
    let (ana, ben) = team(&[]);
    ana.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    ana.propose(VWCE + 1, json!({"IndexName": "An index", "RIC": "VUSA.L"}));
    ana.run(["review", "send", "--all", "--note", "Look <i>soon</i>"]).ok();
    let window = Window::open(&ben);
    window.sees("main", "3 edits offered to you").press("Open Hand-overs");
    inspect(window.sees(PARCEL, "Look <i>soon</i>"), "team-offered-rows");
    window.press("Take VWCE").sees("main", "Took 1 edit").sees("footer", "2 edits offered to you");
    assert_eq!(in_state(&ben, "proposed"), ["VWCE ISIN"]);
}

#[test]
fn a_colleagues_rejection_holds_until_it_is_overridden_with_a_reason() {
    let (ana, ben) = team(&[]);
    let theirs = ben.propose(VWCE, json!({"InceptionDate": LAUNCH}));
    ben.run([
        "review",
        "reject",
        &theirs,
        "--reviewer",
        "Ben",
        "--reason",
        "That is the listing date",
    ])
    .ok();
    ben.run(["team", "sync"]).ok();
    // Ana approves before she has heard, and is told when the window reaches the record.
    let id = ana.propose(VWCE, json!({"InceptionDate": LAUNCH}));
    ana.set("TEAM_RECORD", "").approve(&id);
    ana.set("TEAM_RECORD", record_of(&ana));
    let window = Window::open(&ana);
    window.press("1 notice").sees("main", "is back in review").press("Dismiss");
    window.press("To review").click(ROWS, LAUNCH).sees(DETAILS, "Ben rejected this value before");
    inspect(&window, "team-rejected-before");
    window.keys("a").sees("dialog", "That is the listing date").sees("button:disabled", "Override");
    inspect_in_both_themes(window.keys("The KID calls it the launch"), "team-override");
    window.keys(key::ENTER).sees("footer", "1 approved edit");
    assert_eq!(ana.edit(&id)["decision"]["reason"], "The KID calls it the launch");

    // Nothing is pressed, so the app sends it by itself.
    wait::until("Ben to hear of it", || {
        ben.run(["team", "sync"]).ok();
        ben.run(["history", "--json"]).ok().stdout.contains("calls it the launch").then_some(())
    });

    // The setting goes by itself when the origin is changed.
    ana.set("TEAM_RECORD", "");
    inspect(open_settings(&window).sees("main", "no longer name that team"), "team-former");
    window.press("Leave it…").press("Leave").sees("main", "You have left the team");
    window.sees_no("main [data-tone=warn]");
}

#[test]
fn taking_over_and_rejecting_what_may_still_land_are_confirmed_first() {
    let (ana, ben) = team(&[]);
    ana.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    ana.run(["review", "send", "--all"]).ok();
    ben.run(["review", "take", "--all"]).ok();
    ben.run(["review", "approve", "--all", "--reviewer", "Ben"]).ok();
    ben.run(["pending"]).ok();

    let window = Window::open(&ana);
    window
        .press("Hand-overs")
        .sees(PARCEL, "With Ben, sent by Ana")
        .sees(PARCEL, "Being published");
    inspect(&window, "team-with-colleagues");
    window.press("Take over 1 edit").sees("dialog", "It may still reach the team’s database");
    inspect_in_both_themes(&window, "team-take-over");
    window.keys(key::ENTER).sees_no("dialog").sees(PARCEL, "With Ben");
    window.press("Take over 1 edit").press("Take over").sees("main", "Took 1 edit");
    assert_has(&ben.run(["team", "sync"]).ok().stderr, "Ana now holds 1");

    ben.propose(VWCE, json!({"InceptionDate": LAUNCH}));
    let id = ana.propose(VWCE, json!({"InceptionDate": LAUNCH}));
    ben.run(["review", "approve", "--all", "--reviewer", "Ben"]).ok();
    ben.run(["pending"]).ok();
    ana.run(["team", "sync"]).ok();
    window.press("To review").click(ROWS, LAUNCH).keys("r").press("Reject");
    window.sees("[role=alert]", "may be on its way to the database, from Ben");
    inspect(&window, "team-may-land");
    assert_eq!(ana.edit(&id)["state"], "proposed");
    window.press("Reject anyway").sees(CURSOR, "Rejected");
}

#[test]
fn a_third_person_sees_who_reviews_what_fetches_a_document_and_reverts_a_publish() {
    let (ana, ben) = team(&[]);
    ana.propose(VWCE, json!({"ISIN": VWCE_ISIN, "InceptionDate": LAUNCH}));
    ana.run(["review", "approve", "--all", "--reviewer", "Ana"]).ok();
    ana.run(["publish"]).ok();
    ana.propose(VWCE, json!({"IndexName": "FTSE All-World"}));
    ana.run(["team", "sync"]).ok();

    let window = Window::open(&ben);
    window
        .press("Providers")
        .click(PROVIDERS, "In review by Ana")
        .sees("main", "Ana has 1 open edit");
    window.press("I am reviewing it").sees("main", "Your team sees that you are reviewing");
    inspect_in_both_themes(&window, "team-providers");
    window.press("I have stopped").sees("button", "I am reviewing it");

    let kid = folder_of(&ben, VWCE).join("kid.pdf");
    window.press("History").click("td button", "Inception").sees("dialog", "Published Ana");
    assert!(!kid.exists());
    sharpness(window.press("kid.pdf, page 2"), "dialog");
    assert_eq!(fs::read(kid).unwrap(), document("kid-chromium.pdf"));
    window.keys(key::ESCAPE).sees_no("[data-picture]").keys(key::ESCAPE).sees_no("dialog");

    ana.at_origin(&format!(
        "UPDATE FundsDataSets SET InceptionDate = '2001.01.01' WHERE ID = {VWCE}"
    ));
    window.press("Batches").sees("tr", "Published by a colleague").press("Revert");
    window.press("Revert 2 edits").sees("main", "Proposed putting 1 value back");
    inspect(window.sees("main", "the cell has a newer value"), "team-revert");
    assert_eq!(in_state(&ben, "proposed"), ["VWCE ISIN"]);

    open_fund(&window).sees("td", "2001.01.01 Changed outside Alpha Desk");
    inspect(window.scroll_to("[aria-label^='Who and why: Inception']"), "team-row");
    window.press("Who and why: Inception date").sees("dialog", "not made with Alpha Desk");
    inspect_in_both_themes(&window, "team-outside");
}

#[test]
fn with_the_record_out_of_reach_work_waits_and_publishing_warns() {
    let (ana, sshd) = (ana(), Sshd::start());
    sshd.serve(&ana, ana.origin());
    ana.run(["sync", "--new-origin"]).ok();
    let window = Window::open(&ana);
    open_settings(&window).press("Create the team record…").press("Create it");
    window.sees("footer", "Team reached");

    let record = rusqlite::Connection::open(record_of(&ana)).unwrap();
    let version = |number: i32| record.pragma_update(None, "user_version", number).unwrap();
    version(99);
    let id = ana.propose(VWCE, json!({"InceptionDate": LAUNCH}));
    ana.approve(&id);
    ana.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    window.press("Review").click(ROWS, VWCE_ISIN).press("Send for approval").press("Send");
    window.sees("main", "will send 1 edit to the team").sees("footer", "Team out of reach");
    window.sees("footer", "to send").press("Hand-overs").sees("main", "1 edit will be sent when");
    inspect_in_both_themes(window.sees("[role=alert]", "newer Alpha Desk"), "team-out-of-reach");
    window.press("Publish…").press("Check what will change");
    inspect(window.sees("main", "newer rejections by colleagues are unknown"), "team-publish");

    version(1);
    let damaged = "INSERT INTO entries (id, home, kind, body) VALUES ('x', 'y', 'offer', '<b>')";
    record.execute(damaged, []).unwrap();
    check_hand_overs(&window).sees(PARCEL, "To anyone").sees("footer", "Team reached");
    inspect(open_settings(&window).sees("section", "was skipped"), "team-skipped");

    window.press("Leave the team…").sees("dialog", "keep the 1 edit that you sent");
    inspect(&window, "team-leave");
    window
        .press("Leave")
        .sees("main", "You have left the team")
        .sees("main", "Your team has a record");
    assert!(!window.texts("footer")[0].to_lowercase().contains("team"));
    assert_eq!(in_state(&ana, "approved"), ["VWCE InceptionDate"]);

    drop(window);
    assert_has(&ana.run(["remove", "--purge"]).ok().stdout, "team-copy.db");
    let names = fs::read_dir(ana.path()).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().contains(".team")).count(), 0);
}

#[test]
fn the_teams_tables_are_used_only_after_a_preview_and_ones_own_can_be_shared() {
    let ana = Home::with_origin(
        "CREATE TABLE Stock (Id INTEGER PRIMARY KEY, Copies INTEGER, Shelf TEXT)",
    );
    let tables = |columns: &str| format!("[tables.Stock]\n[tables.Stock.columns]\n{columns}\n");
    let file = |home: &Home| home.path().join("tables.toml");
    fs::write(file(&ana), tables("Shelf = { rule = \"text\" }")).unwrap();
    ana.set("REVIEWER", "Ana").run(["sync"]).ok();
    ana.run(["team", "init"]).ok();
    let ben = colleague("Ben", &ana);
    let window = Window::open(&ben);
    window.press("Join your team").press("Join the team…").press("Join");
    inspect(window.sees("main", "Ana has shared the team’s tables"), "team-tables");
    window.press("Preview them…").sees("dialog tr", "Stock Shelf Not allowed");
    inspect_in_both_themes(&window, "team-tables-preview");
    assert!(!file(&ben).exists());
    window.press("Use them").sees("main", "The team’s tables are in use now");
    assert_eq!(fs::read(file(&ben)).unwrap(), fs::read(file(&ana)).unwrap());

    fs::write(file(&ben), tables("Copies = { rule = \"integer\" }")).unwrap();
    window.press("Share my tables").sees("main", "will be offered your tables");
    wait::until("Ana to be offered them", || {
        ana.run(["team", "sync"]).ok();
        ana.run(["team", "profile"]).ok().stdout.contains("Stock: Copies").then_some(())
    });
}

#[test]
fn a_person_who_declines_sees_nothing_of_a_team_and_hands_documents_over_by_file() {
    let ana = ana();
    let ben = colleague("Ben", &ana);
    ben.run(["team", "init"]).ok();
    ana.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let window = Window::open(&ana);
    window.press("Join your team").press("Do not ask again").sees("main", "not be asked again");
    window.press("Review").click(ROWS, VWCE_ISIN).keys("h?").sees("dialog", "shortcuts");
    let page = window.texts("body").concat();
    for words in ["team", "Team", "Hand-overs", "Send for approval"] {
        assert!(!page.contains(words), "{words}: {page}");
    }

    let file = ana.user_folder().join("edits.json");
    window.keys(key::ESCAPE).press("Publish").click("label", "With their documents");
    window
        .press("Export edits")
        .answer_dialog("Export edits", &file)
        .sees("main", "Exported 1 edit");
    inspect(&window, "export-with-documents");
    drop(window);
    let window = Window::open(&ben);
    window.press("Publish").press("Import edits").answer_dialog("Import edits", &file);
    window.sees("main", "1 document came with the edits");
    window.press("Review").sees("[data-evidence=confirmed]", "KID");
}

#[test]
fn the_tray_tells_of_an_offer() {
    let (ana, ben) = team(&[]);
    ana.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    ana.run(["review", "send", "--all", "--to", "Ben"]).ok();
    let (tray, notices) = (Tray::on(&ben), ben.calls_to("org.freedesktop.Notifications"));
    let _app = App::start(&ben, &["--hidden"]);
    tray.shows("1 edit offered to you");
    notices.include("1 edit offered to you");
}
