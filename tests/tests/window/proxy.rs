//! The proxy's fields in Settings.

use alpha_tests::{Home, Window, assert_has};

#[test]
fn a_proxy_is_saved_for_the_assistants_and_a_password_is_not() {
    let home = Home::demo_without_proposals();
    let window = Window::open(&home);
    window
        .press("Settings")
        .fill("Name and port", "me:hunter2@127.0.0.1:9")
        .press("Save the proxy");
    window.sees("[role=alert]", "not a proxy's address").screenshot("proxy-refused");
    assert_eq!(home.files_with("hunter2"), [""; 0]);

    window.fill("Name and port", "127.0.0.1:9").fill("Not for these hosts", "docs.intranet");
    window.press("Save the proxy").sees("[role=status]", "Saved").screenshot("proxy");
    let saved = std::fs::read_to_string(home.path().join(".env")).unwrap();
    assert_has(&saved, "127.0.0.1:9");
    assert_has(&saved, "docs.intranet");
}
