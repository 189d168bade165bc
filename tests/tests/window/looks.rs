//! Each screen in both themes: checked by axe, and saved in `target/screenshots` for a person.

use alpha_tests::{Home, Window, key, programs, wait};
use serde_json::json;

use crate::{DETAILS, ROWS, named};

#[track_caller]
pub(crate) fn inspect(window: &Window, name: &str) {
    let axe = std::fs::read_to_string(programs::in_checkout("ui/node_modules/axe-core/axe.min.js"));
    let check = "const { violations } = await window.axe.run(document, { preload: false });
        return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))";
    window.screenshot(name);
    assert_eq!(window.script(&format!("{};{check}", axe.unwrap()), json!([])), json!([]), "{name}");
}

/// The theme's switch may be behind a dialog, so this sets what the switch would.
#[track_caller]
pub(crate) fn inspect_in_both_themes(window: &Window, name: &str) {
    for theme in ["dark", "light"] {
        window.script("document.documentElement.dataset.theme = arguments[0]", json!([theme]));
        inspect(window, &format!("{name}-{theme}"));
    }
}

/// Nothing may need scrolling sideways.
#[track_caller]
pub(crate) fn inspect_in_small_window(window: &Window, screen: &str) {
    let too_wide = "return [...document.querySelectorAll('html, main, main :not([role=grid])')]
        .filter((one) => one.scrollWidth > one.clientWidth + 1 && (one.matches('html, main') || getComputedStyle(one).overflowY === 'auto'))
        .map((one) => one.outerHTML.slice(0, 200))";
    inspect(window, &format!("small-{}", screen.to_lowercase().replace(' ', "-")));
    assert_eq!(window.script(too_wide, json!([])), json!([]), "{screen}");
}

#[test]
fn every_screen_is_accessible_in_both_themes() {
    let home = named(Home::demo());
    let window = Window::open(&home);
    for theme in ["Light", "Dark"] {
        let look = |screen: &str| inspect(&window, &format!("{screen}-{}", theme.to_lowercase()));
        window.press(theme).press("Review").click(ROWS, "IE00B3RBWM25").sees(DETAILS, "page 2");
        window.sees_no("[data-picture=awaited]");
        look("review");
        window.click(ROWS, "ChatGPT response").sees(DETAILS, "Summary");
        look("review-response");
        window.keys("c").sees("main", "confirmed values").sees_no("[data-picture=awaited]");
        look("review-sheet");
        window.keys(key::ESCAPE).holding(key::CONTROL, "a").sees(DETAILS, "Selected");
        look("review-selection");
        window.keys("?").sees("dialog", "shortcuts");
        look("shortcuts");
        window.keys(key::ESCAPE).press("Review").press("Landed").sees("main", "Nothing has landed");
        look("empty");
        window.press("Review").press("Conflicts").sees(DETAILS, "Deutschland");
        look("conflict");
        window
            .press("Providers")
            .click("[aria-label=Providers] button", "Vanguard")
            .sees("main", "get_prompt");
        look("providers");
        window.press("VDEM").sees("main", "Prospectus ·");
        look("fund");
        window.press("Publish").sees("main", "Publishing is off");
        look("publish");
        window.press("History").sees("tbody", "Conflict");
        look("history");
        window.press("Status").sees("main", ".env");
        look("status");
        window.press("Research").sees("tbody", "Synthetic");
        look("runs");
        window.press("synthetic-sample").sees("main", "pure noise");
        look("run");
        window.scroll_to("figure");
        look("run-charts");
        window.scroll_to("main section:nth-last-of-type(3)");
        look("run-lineage");
    }
}

#[test]
fn every_screen_fits_the_smallest_window_and_is_reached_by_keyboard() {
    let home = named(Home::demo());
    let window = Window::open(&home);
    window.sees(ROWS, "").resize(860, 540);
    let fits = |screen: &str| inspect_in_small_window(&window, screen);
    for screen in [
        "Providers",
        "Tables",
        "Data health",
        "Publish",
        "History",
        "Status",
        "Research",
        "Settings",
        "Review",
    ] {
        let has_focus =
            || window.script("return document.activeElement.title", json!([])) == screen;
        assert!(
            (0..80).any(|_| window.keys(key::TAB).texts("h1").len() == 1 && has_focus()),
            "{screen}"
        );
        window.keys(key::ENTER).sees("h1", screen).sees_no("[aria-busy=true]");
        fits(screen);
    }
    for tab in ["Short list", "Method cards", "Connections"] {
        window
            .press("Research")
            .press(tab)
            .sees("main [aria-current]", tab)
            .sees_no("[aria-busy=true]");
        fits(tab);
    }
}

#[test]
fn the_theme_is_remembered() {
    let home = Home::new();
    let window = Window::open(&home);
    window.press("Dark").sees("html[data-theme=dark]", "");
    // The page turns dark before the choice is saved, and a drop kills the app.
    wait::until("the choice to be saved", || {
        std::fs::read_to_string(home.path().join("window.json")).ok().filter(|s| s.contains("dark"))
    });
    drop(window);
    Window::open(&home).sees("html[data-theme=dark]", "");
}
