//! Each screen in both themes: checked by axe, and saved in `target/screenshots` for a person.

use alpha_tests::{Home, Window, key, programs};
use serde_json::json;

use crate::{DETAILS, ROWS, named};

#[track_caller]
fn inspect(window: &Window, name: &str) {
    let axe = std::fs::read_to_string(programs::in_checkout("ui/node_modules/axe-core/axe.min.js"));
    let check = "const { violations } = await window.axe.run(document, { preload: false });
        return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))";
    window.screenshot(name);
    assert_eq!(window.script(&format!("{};{check}", axe.unwrap()), json!([])), json!([]), "{name}");
}

#[test]
fn every_screen_is_accessible_in_both_themes() {
    let home = named(Home::demo());
    let window = Window::open(&home);
    for theme in ["Light", "Dark"] {
        let look = |screen: &str| inspect(&window, &format!("{screen}-{}", theme.to_lowercase()));
        window.press(theme).press("To review").click(ROWS, "2010.05.19").sees(DETAILS, "CSP1");
        look("review");
        window.click(ROWS, "ChatGPTResponse").sees(DETAILS, "Summary");
        look("review-response");
        window.keys("f").sees(DETAILS, "Selected");
        look("review-selection");
        window.keys("?").sees("dialog", "shortcuts");
        look("shortcuts");
        window.keys(key::ESCAPE).press("Landed").sees("main", "Nothing has landed");
        look("empty");
        window.press("Status").sees("main", "Last synced");
        look("status");
    }
    window.press("To review").resize(860, 540).screenshot("review-small");
}

#[test]
fn the_theme_is_remembered() {
    let home = Home::new();
    Window::open(&home).press("Dark").sees("html[data-theme=dark]", "");
    Window::open(&home).sees("html[data-theme=dark]", "");
}
