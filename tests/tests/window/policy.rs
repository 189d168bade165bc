//! What the page may do, and what a model's text cannot make it do.

use std::panic::{AssertUnwindSafe, catch_unwind};

use alpha_tests::{Home, VWCE, Window, assert_has, document, wait};
use serde_json::json;

use crate::DETAILS;
use crate::documents::{bare_home, store};

#[test]
fn a_violation_is_blocked_and_fails_the_test_that_caused_it() {
    let home = Home::new();
    let window = Window::open(&home);
    let inject = "const script = document.createElement('script');
        script.textContent = 'window.ran = true';
        document.body.append(script);
        return window.ran ?? false";
    assert_eq!(window.script(inject, json!([])), false);
    wait::until("the report", || window.csp_violations().pop());
    assert!(catch_unwind(AssertUnwindSafe(|| drop(window))).is_err());
}

#[test]
fn the_page_reaches_no_plugin_and_opens_only_web_addresses() {
    let home = Home::new();
    let window = Window::open(&home);
    let invoke =
        "return __TAURI_INTERNALS__.invoke(...arguments).then(() => 'done', JSON.stringify)";
    for command in ["plugin:dialog|open", "plugin:store|load", "plugin:window|close"] {
        assert_has(&window.script(invoke, json!([command, {}])), "not allowed");
    }
    let file = json!(["open_source", {"url": format!("file://{}", home.path().display())}]);
    assert_has(&window.script(invoke, file), "not_a_web_address");
    assert_eq!(window.opened_in_browser(), [""; 0]);
}

#[test]
fn a_picture_is_only_ever_of_a_funds_stored_document() {
    let home = bare_home();
    store(&home, VWCE, "kid.pdf", document("kid-chromium.pdf"));
    let outside = home.write_own("outside.pdf", document("kid-chromium.pdf"));
    let window = Window::open(&home);
    let load = "const row = { table: 'FundsDataSets', key: 23 };
        const request = { row, file: 'kid.pdf', page: 1, area: null, scale: 1, ...arguments[0] };
        const src = `picture://localhost/?${new URLSearchParams({ of: JSON.stringify(request) })}`;
        return Object.assign(new Image(), { src }).decode().then(() => true, () => false)";
    for refused in [
        json!({"file": outside}),
        json!({"file": "../Materials/kid.pdf"}),
        json!({"row": {"table": "FundsDataSets", "key": 1}}),
        json!({"page": 3}),
        json!({"page": "one"}),
    ] {
        assert_eq!(window.script(load, json!([refused])), false, "{refused}");
    }
    assert_eq!(window.script(load, json!([{}])), true);
}

#[test]
fn a_models_text_stays_text_and_its_link_opens_outside() {
    let home = Home::demo_without_proposals();
    let markup = "<img src=x onerror=alert(1)><b>bold</b>";
    let fields = json!({"IndexName": format!("{markup}\u{202e}")});
    let sources = [markup, "https://example.com/kid.pdf"];
    home.sidecar()
        .call("update_fund", json!({"fund_id": VWCE, "fields": fields, "sources": sources}));
    let window = Window::open(&home);
    window.sees(DETAILS, markup).sees(DETAILS, "U+202E").sees_no("main img, main b");
    window.press("example.com");
    assert_eq!(wait::until("the browser", || window.opened_in_browser().pop()), sources[1]);
}

#[test]
fn hostile_names_stay_text_from_the_origin_through_every_screen_and_back() {
    let (home, sshd) = (crate::named(Home::demo_without_proposals()), alpha_tests::Sshd::start());
    let (markup, hostile) = (
        "<b>x</b><img src=x>",
        "=cmd|'/C calc'!A0 <b>x</b><img src=x> \"'); DROP TABLE Tickers; -- $(touch hit) `touch hit` \u{202e}gpj",
    );
    let quoted = hostile.replace('\'', "''");
    home.at_origin(&format!("UPDATE FundsDataSets SET FundName = '{quoted}', FundTickerUnique = '{quoted}', FundProvider = '{quoted}' WHERE ID = {VWCE}"));
    sshd.serve(&home, home.origin());
    home.set("PUBLISH", "on").run(["sync", "--new-origin"]).ok();
    home.sidecar().call("update_fund", json!({"fund_id": VWCE, "fields": {"IndexName": hostile, "Notes": hostile}, "sources": [hostile]}));
    let run = home.create_replay(1, 0);
    home.write("list.txt", hostile);
    home.lab(&format!("candidates add {run} --file list.txt")).ok();
    home.lab(&format!("run execute {run}")).ok();

    let window = Window::open(&home);
    let shows_text = |screen: &str| {
        let page = window.sees("main", markup).sees_no("main img, main b").texts("main").concat();
        assert!(page.contains("U+202E") && !page.contains('\u{202e}'), "{screen}: {page:?}");
    };
    shows_text("review");
    window.press("Fund’s page");
    shows_text("fund");
    window.press("Providers").click("[aria-label=Providers] button", "cmd");
    shows_text("provider");
    window.press("Research").press("toy");
    shows_text("run");
    home.run(["review", "approve", "--all", "--reviewer", "R"]).ok();
    assert_eq!(home.run(["publish", "--json"]).ok().json()["landed"], 2);
    window.press("History").sees("tbody", "Landed");
    shows_text("history");

    let csv = home.user_folder().join("history.csv");
    window.press("Export CSV").answer_dialog("Export history", &csv).sees("main", "Exported");
    let csv = std::fs::read_to_string(csv).unwrap();
    assert_eq!(csv.matches("=cmd").count(), csv.matches("\"'=cmd").count(), "{csv}");
    assert_eq!(home.origin_cell::<String>(VWCE, "IndexName").unwrap(), hostile);
    home.at_origin("SELECT * FROM Tickers");
    assert!(!sshd.file("home/hit").exists());
}
