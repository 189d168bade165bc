//! The harness's own clicks, on which every other test here depends.

use alpha_tests::{Home, Window};
use serde_json::json;

#[test]
fn a_click_follows_a_button_that_moves_as_the_pointer_arrives() {
    let home = Home::new();
    let window = Window::open(&home);
    let two_buttons = "window.pressed = [];
        const [wanted, other] = ['Wanted', 'Other'].map((textContent) =>
            Object.assign(document.createElement('button'), {
                textContent,
                onclick: () => pressed.push(textContent),
            }));
        document.body.replaceChildren(wanted);
        wanted.addEventListener('mouseover', () => wanted.before(other), { once: true })";
    window.sees("h2", "Welcome").script(two_buttons, json!([]));
    window.press("Wanted").sees("button", "Other");
    assert_eq!(window.script("return pressed", json!([])), json!(["Wanted"]));
}
