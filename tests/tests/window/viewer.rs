//! A whole document, inside the app.

use alpha_tests::{VWCE, VWCE_ISIN, Window, assert_has, document, key, wait};
use serde_json::json;

use crate::documents::{bare_home, sharpness, store};
use crate::looks::inspect_in_both_themes;
use crate::{CURSOR, in_state};

fn page(number: u32) -> String {
    format!("dialog [aria-label='Page {number} of 2']")
}

fn width(window: &Window) -> f64 {
    sharpness(window, "dialog");
    let width = "return document.querySelector('dialog img').clientWidth";
    window.script(width, json!([])).as_f64().unwrap()
}

#[test]
fn it_opens_at_the_value_and_is_paged_zoomed_and_searched_by_keyboard() {
    let home = bare_home();
    store(&home, VWCE, "kid.pdf", document("kid-chromium.pdf"));
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let window = Window::open(&home);
    window.sees("[data-picture=shown]", "").keys("v").sees(&page(2), "Launched");
    let fitted = width(&window);
    assert_eq!(window.texts("dialog [data-mark]").len(), 2);
    inspect_in_both_themes(&window, "viewer");

    window.keys("+").sees("dialog", "150%");
    assert!(width(&window) > fitted && sharpness(&window, "dialog") > 0.99);
    window.keys("--").sees("dialog", "100%").keys("0");
    wait::until("the page to fit", || (width(&window) == fitted).then_some(()));

    window.keys("++").keys(key::RIGHT).keys(key::LEFT).sees(&page(2), "");
    window.keys("0").resize(860, 540).sees("dialog", "90%");

    window.keys(key::LEFT).sees(&page(1), "Key Information Document").sees_no("dialog [data-mark]");
    window.keys("/all-world").sees("dialog [role=status]", "1 of 2");
    window.sees(&format!("{} [data-mark=value]", page(1)), "");
    window.keys(key::ENTER).sees(&format!("{} [data-mark=value]", page(2)), "");
    window.keys(key::ESCAPE).keys("n").sees("dialog [role=status]", "1 of 2").sees(&page(1), "");
    window.keys("/unicorn").sees("dialog [role=status]", "No matches");

    window.keys(key::ESCAPE).keys("a").keys(key::ESCAPE).sees_no("dialog").sees(CURSOR, VWCE_ISIN);
    assert_eq!(in_state(&home, "proposed"), ["VWCE ISIN"], "no key decides behind a document");
}

#[test]
fn the_mouse_opens_it_too_and_a_documents_markup_stays_text() {
    let home = bare_home();
    let markup = "<img src=x onerror=alert(1)><b>bold</b>";
    let file = "a&b #1 100%.txt";
    store(&home, VWCE, file, format!("VWCE\nISIN: {VWCE_ISIN}\n{markup}"));
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let window = Window::open(&home);
    window.click("[data-picture=shown]", "").sees("dialog h2", file);
    sharpness(&window, "dialog");
    window.screenshot("viewer-text-file");
    window.press("Show the text").sees("[data-page-text]", markup);
    window.sees_no("dialog img, dialog b").press("Open outside the app");
    assert_has(&wait::until("the program", || window.opened_in_browser().pop()), file);
    window.press("Close").sees_no("dialog");
}
