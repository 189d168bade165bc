//! Checking how a screen looks. Each look is also saved in `target/screenshots` for a person.

use alpha_tests::{Home, Window, key, wait};
use serde_json::json;

const NONE: [&str; 0] = [];

#[track_caller]
pub(crate) fn inspect(window: &Window, name: &str) {
    window.screenshot(name);
    assert_eq!(window.accessibility_faults(), NONE, "{name}");
}

#[track_caller]
pub(crate) fn inspect_in_both_themes(window: &Window, name: &str) {
    window.show_theme("dark").screenshot(&format!("{name}-dark"));
    assert_eq!(window.contrast_faults(), NONE, "{name}, in the dark theme");
    inspect(window.show_theme("light"), &format!("{name}-light"));
}

#[track_caller]
pub(crate) fn inspect_in_small_window(window: &Window, screen: &str) {
    inspect(window, &format!("small-{}", screen.to_lowercase().replace(' ', "-")));
    assert_eq!(window.layout_faults(), NONE, "{screen}");
}

#[test]
fn the_theme_and_the_text_size_are_remembered() {
    let home = Home::new();
    let has_width = |window: &Window, width: u32| {
        wait::until("the text's size", || {
            (window.script("return innerWidth", json!([])) == width).then_some(())
        });
    };
    // The page changes before the choice is saved, and a drop kills the app.
    let is_saved = |choice: &str| {
        wait::until("the choice to be saved", || {
            let saved = std::fs::read_to_string(home.path().join("window.json"));
            saved.ok().filter(|saved| saved.contains(choice))
        })
    };
    let window = Window::open(&home);
    window.press("Dark").sees("html[data-theme=dark]", "");
    is_saved("dark");
    window.press("Settings").choose("Text size", "Large");
    is_saved("large");
    drop(window);

    let window = Window::open(&home);
    has_width(window.sees("html[data-theme=dark]", ""), 1024);
    has_width(window.holding(key::CONTROL, "-"), 1280);
}
