//! What the page may do, and what a model's text cannot make it do.

use std::panic::{AssertUnwindSafe, catch_unwind};

use alpha_tests::{Home, VWCE, Window, assert_has, wait};
use serde_json::json;

use crate::DETAILS;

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
