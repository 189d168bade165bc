//! The manual, inside the app.

use alpha_tests::{Home, Window, key, wait};
use serde_json::json;

use crate::looks::{inspect, inspect_in_both_themes};
use crate::named;

const HELP: &str = "aside[aria-label=Help]";
const F1: &str = "\u{e031}";

/// The policy lets the page fetch nothing from a network, and a violation fails the test.
#[test]
fn help_opens_beside_the_screen_at_its_heading_with_its_pictures() {
    let home = named(Home::demo());
    let window = Window::open(&home);
    window.press("Conflicts").sees("main", "Deutschland").keys(F1);
    window.sees(&format!("{HELP} h3:focus"), "Settle conflicts");
    let drawn = "const pictures = [...document.querySelectorAll('article img')];
        return pictures.length > 0 && pictures.every((picture) => picture.naturalWidth > 0)";
    wait::until("the pictures", || (window.script(drawn, json!([])) == true).then_some(()));
    let at_top = "const { top, left } = document.activeElement.getBoundingClientRect();
        return document.elementFromPoint(left + 5, top + 5) === document.activeElement && top < 100";
    assert_eq!(window.script(at_top, json!([])), true);
    inspect_in_both_themes(&window, "help");
    assert_eq!(window.layout_faults(), [""; 0]);

    window.press("Keep ours").sees("footer", "1 approved edit").sees(HELP, "Settle conflicts");
    inspect(window.press("All guides").sees("article table", "Installing"), "help-contents");
    window.click("article a", "Your first backtest").click("article button", "");
    inspect(window.sees(&format!("{HELP}[data-wide] h2"), "Your first backtest"), "help-wide");
    window.press("Make Help narrower").click(&format!("{HELP} input"), "").keys("hold-out");
    inspect_in_both_themes(window.sees(&format!("{HELP} mark"), "hold-out"), "help-search");
    window.keys(key::ESCAPE).sees_no(HELP);

    window.resize(860, 540).press("Test reviewer").fill("Your name", "Half a na").keys(F1);
    inspect(window.sees(&format!("dialog {HELP} input"), ""), "help-over-dialog");
    window.sees(&format!("dialog {HELP} section:focus-within"), "");
    window.keys(key::ESCAPE).sees_no(HELP);
    assert_eq!(window.script("return document.activeElement.value", json!([])), "Half a na");
}
