use alpha_tests::lab::card;
use alpha_tests::{Home, Window, key};

use crate::looks::inspect;
use crate::named;

#[test]
fn a_person_drafts_compares_approves_finds_and_retires_a_card() {
    let home = named(Home::new());
    home.write(
        "notes/turnover.md",
        card("MC-CALM", "9", "Raise decay one step")
            + &card("MC-CALM", "10", "Raise decay two steps"),
    );
    home.write("notes/login.md", "password: hunter2");
    let window = Window::open(&home);
    window
        .press("Research")
        .press("Method cards")
        .sees("main", "No method cards yet")
        .press("Bring in cards")
        .press("Choose a folder");
    window
        .answer_dialog("Choose a folder of notes", &home.working_folder().join("notes"))
        .sees("dialog", "Excluded: it holds a password");
    inspect(&window, "corpus");
    window.press("Draft its cards").sees("dialog", "Drafted 2 cards").press("Done");

    window
        .click("[aria-label=Cards] button", "Version 10")
        .sees("[data-kind=added]", "two steps")
        .sees("[data-kind=removed]", "one step");
    inspect(&window, "cards");
    window.press("Approve").sees("main", "approved by Test reviewer");
    window
        .press("Find cards")
        .fill("Words", "decay")
        .sees("dialog tbody", "Calm a jumpy signal 10");
    inspect(&window, "card-search");
    window
        .keys(key::ESCAPE)
        .press("Retire")
        .sees("dialog", "no longer guide")
        .press("Retire")
        .sees("main", "retired by Test reviewer");
    assert_eq!(home.lab("cards list --status retired").ok().json()[0]["version"], "10");

    window.press("New version").fill("Title", "Calm it further");
    inspect(&window, "card-new-version");
    window.press("Save as a draft").sees("main", "Version 11, a draft");
    window.press("Edit").fill("Stop when", "Fitness falls").press("Save as a draft");
    window.sees("dd", "Fitness falls").sees("dd", "two steps").sees("h2", "Calm it further");
    assert_eq!(home.lab("cards list").ok().json().as_array().unwrap().len(), 3);
}
