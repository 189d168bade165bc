//! Nothing that was typed is lost unasked.

use alpha_tests::{Home, Window, key};

use crate::looks::inspect;

#[test]
fn escape_asks_before_it_discards_a_filled_form() {
    let home = Home::demo_without_proposals();
    let window = Window::open(&home);
    window
        .press("Research")
        .press("Method cards")
        .press("Write a card")
        .keys(key::ESCAPE)
        .sees_no("dialog");
    window.press("Write a card").fill("Title", "Half a thought").keys(key::ESCAPE);
    inspect(window.sees("dialog", "Discard what you typed?"), "discard-typed");
    window.keys(key::ESCAPE).sees_no("dialog [role=alert]").keys(key::ESCAPE);
    window.press("Discard").sees_no("dialog");
}
