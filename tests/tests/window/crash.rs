//! The page's process can end by itself, as when a graphics driver fails. That also ends a driver's
//! session, so the page is seen to work by a shortcut whose effect is saved.

use std::fs;

use alpha_tests::{App, Home, wait};

#[test]
fn the_page_comes_back_after_a_crash() {
    let home = Home::new();
    let app = App::start(&home, &[]);
    let press_until_text_is = |size: &str, keys: &str| {
        wait::until(&format!("{size} text"), || {
            app.press(keys);
            fs::read_to_string(home.path().join("window.json")).ok()?.find(size)
        })
    };
    press_until_text_is("largest", "ctrl+equal");
    app.crash_web_view();
    press_until_text_is("normal", "ctrl+minus");
}
