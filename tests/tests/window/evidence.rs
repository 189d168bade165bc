//! What the documents say, as it is shown beside an edit.

use alpha_tests::{VWCE, VWCE_ISIN, Window, assert_has, document, key};
use serde_json::json;

use crate::documents::{VWCE_NAME, bare_home, fact_sheet, folder_of, sharpness, store};
use crate::looks::inspect_in_both_themes;
use crate::{CURSOR, DETAILS, ROWS, in_state};

const PANEL: &str = "[data-evidence]";

#[test]
fn a_clipping_is_sharp_on_a_dense_screen_marked_and_has_its_text() {
    let home = bare_home();
    store(&home, VWCE, "kid.pdf", document("kid-chromium.pdf"));
    home.propose(VWCE, json!({"InceptionDate": "2019.07.23"}));
    let window = Window::open_on_dense_screen(&home);
    window.sees(PANEL, "KID, page 2");
    assert!(sharpness(&window, PANEL) > 1.98);
    inspect_in_both_themes(&window, "evidence-dense");

    let describe = "const picture = document.querySelector('[data-picture]');
        const [all, value, label] = [picture, ...picture.querySelectorAll('[data-mark]')]
            .map((element) => element.getBoundingClientRect());
        const inOrder = all.left <= label.left && label.right < value.left && value.right <= all.right;
        return [picture.querySelector('img').alt, inOrder && all.top < value.top && value.bottom < all.bottom]";
    let seen = window.script(describe, json!([]));
    assert_has(&seen[0], "23 July 2019");
    assert_eq!(seen[1], true);
    assert!(sharpness(window.keys("v"), "dialog") > 1.98);
}

#[test]
fn one_key_takes_the_documents_value_and_a_hasty_approval_never_takes_the_wrong_one() {
    let home = bare_home();
    let facts = [("ISIN", VWCE_ISIN), ("As of", "31 March 2024"), ("Launch date", "23 July 2019")];
    store(&home, VWCE, "sheet.html", fact_sheet(VWCE_NAME, &facts));
    let wrong = home.propose(VWCE, json!({"InceptionDate": "2024.03.31"}));
    let window = Window::open(&home);
    window.sees(PANEL, "As of").sees(PANEL, "Its own document gives 2019.07.23");
    sharpness(&window, "figure:last-of-type");
    inspect_in_both_themes(&window, "evidence-otherwise");

    // Both keys in one turn of the page, so the second comes before the correction is back.
    let hasty = "for (const key of 'da')
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))";
    window.script(hasty, json!([]));
    window.sees(CURSOR, "2019.07.23").sees("[data-evidence=confirmed]", "Confirmed");
    assert_eq!(home.edit(&wrong)["state"], "superseded");
    assert_eq!(in_state(&home, "approved"), [""; 0]);
    window.keys("a").sees("footer", "1 approved edit");
    assert_eq!(home.edits().pop().unwrap()["after"], "2019.07.23");
}

#[test]
fn taking_the_value_that_the_cell_holds_drops_the_edit_and_moves_on() {
    let home = bare_home();
    let lei = "EEXSPYGY7X8YAH8ZJF49";
    store(&home, VWCE, "sheet.html", fact_sheet(VWCE_NAME, &[("ISIN", VWCE_ISIN), ("LEI", lei)]));
    home.propose(VWCE, json!({"LEI": "NV9M4O28LWYSNOU5C468", "ISIN": VWCE_ISIN}));
    let window = Window::open(&home);
    window
        .sees(PANEL, &format!("{lei}, which the database has already"))
        .press("Keep it")
        .sees(CURSOR, "ISIN");
    assert_eq!(in_state(&home, "proposed"), ["VWCE ISIN"]);
}

#[test]
fn what_was_searched_and_what_could_not_be_read_are_named() {
    let home = bare_home();
    store(&home, VWCE, "sheet.html", fact_sheet(VWCE_NAME, &[("ISIN", VWCE_ISIN)]));
    store(&home, VWCE, "locked.pdf", document("password.pdf"));
    store(&home, VWCE, "scan.pdf", document("scan.pdf"));
    home.propose(VWCE, json!({"IndexName": "An index"}));
    let window = Window::open(&home);
    window.sees("[data-evidence=not_found]", "Searched sheet.html");
    window.sees(PANEL, "locked.pdf could not be read").sees(PANEL, "scan.pdf could not be read");
    inspect_in_both_themes(&window, "evidence-not-found");

    window.press("Look at scan.pdf").sees("dialog", "This page was not fully read");
    sharpness(&window, "dialog");
    window.screenshot("viewer-scan");
    window.keys(key::ESCAPE).sees_no("dialog").press("Fund’s page");
    window.sees("main", "Page 1 not fully read").press("Open locked.pdf");
    window.sees("dialog [role=alert]", "password").screenshot("viewer-locked");
}

#[test]
fn a_picture_that_cannot_be_drawn_gives_way_to_its_passage() {
    let home = bare_home();
    store(&home, VWCE, "kid.pdf", document("kid-chromium.pdf"));
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let window = Window::open(&home);
    sharpness(window.sees(ROWS, VWCE_ISIN), DETAILS);
    // The sheet's smaller picture has not been drawn yet, and nothing tells the app of this.
    std::fs::remove_file(folder_of(&home, VWCE).join("kid.pdf")).unwrap();
    window.keys("c").sees(ROWS, "The page could not be drawn").sees("[role=option] mark", "IE00");
}
