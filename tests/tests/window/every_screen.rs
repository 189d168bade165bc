//! Every screen, in the smallest window with large text: it must fit, and pass axe in both themes.

use Step::{Click, Keys, Press, SelectAll};
use alpha_tests::{Home, Window, key};
use serde_json::json;

use crate::{ROWS, named};

enum Step {
    Press(&'static str),
    Click(&'static str, &'static str),
    Keys(&'static str),
    SelectAll,
}

/// Its name, the way to it from the screen before, and words that show once it is ready.
type Screen = (&'static str, &'static [Step], &'static str);

const ESCAPE: Step = Keys(key::ESCAPE);

#[rustfmt::skip]
const OF_THE_SAMPLE: &[Screen] = &[
    ("review", &[Press("Review"), Click(ROWS, "Cryptos")], "Proposed by"),
    ("reject", &[Keys("r")], "You can undo a rejection"),
    ("correct", &[ESCAPE, Keys("e")], "Your value replaces"),
    ("evidence", &[ESCAPE, Keys("/IE00B3RBWM25"), Keys(key::ENTER), Press("Filters")], "page 2"),
    ("viewer", &[Press("Show the page")], "Show the text"),
    ("conflict", &[ESCAPE, Press("Conflicts")], "Deutschland"),
    ("nothing-landed", &[Press("Landed")], "Nothing has landed"),
    ("sheet", &[Press("To review"), Click(ROWS, "Cryptos"), Keys("c")], "confirmed values"),
    ("selection", &[ESCAPE, Click(ROWS, "Cryptos"), SelectAll], "Selected"),
    ("shortcuts", &[Keys("?")], "Larger text"),
    ("publish", &[ESCAPE, Press("Publish")], "Publishing is off"),
    ("history", &[Press("History")], "Conflict"),
    ("batches", &[Press("Batches")], "No batches yet"),
    ("providers", &[Press("Providers"), Click("[aria-label=Providers] button", "Vanguard")], "get_prompt"),
    ("new-row", &[Press("New fund")], "more column"),
    ("row", &[ESCAPE, Press("VDEM")], "Prospectus ·"),
    ("tables", &[Press("Tables")], " rows"),
    ("columns", &[Press("Columns")], "Hide all"),
    ("export", &[ESCAPE, Press("Export")], "Save for Excel"),
    ("health", &[ESCAPE, Press("Data health")], "All kinds"),
    ("status", &[Press("Status")], ".env"),
    ("search", &[Click("nav button", "Search"), Keys("vanguard")], "VWCE"),
    ("settings", &[ESCAPE, Press("Settings")], "Save the proxy"),
    ("settings-database", &[Press("Database")], "Global.db"),
    ("settings-sync", &[Press("Sync and publishing")], "publish"),
    ("settings-tables", &[Click("[aria-label=Parts] button", "Tables")], "Can be edited"),
    ("table-editor", &[Press("Change FundsDataSets")], "People only"),
    ("settings-team", &[Press("Team")], "Create the team record"),
    ("create-team", &[Press("Create the team record")], "Require a second approver"),
    ("settings-assistants", &[ESCAPE, Press("Assistants")], "is not listed"),
    ("settings-check-up", &[Press("Check-up")], "What was seen"),
    ("tour", &[Press("Tour"), Press("Start the tour")], "VDEM"),
];

#[rustfmt::skip]
const OF_AN_EMPTY_HOME: &[Screen] = &[
    ("setup", &[], "sample"),
    ("setup-database", &[Press("Connect a database")], "Where is"),
    ("setup-assistants", &[Press("Back"), Press("Skip the database")], "is not listed"),
    ("review", &[Press("Review")], "No proposals yet"),
    ("publish", &[Press("Publish")], "Publishing is off"),
    ("history", &[Press("History")], "Nothing has happened yet"),
    ("providers", &[Press("Providers")], "No providers yet"),
    ("tables", &[Press("Tables")], "No tables yet"),
    ("health", &[Press("Data health")], "Nothing to check yet"),
    ("status", &[Press("Status")], "No database chosen"),
    ("settings-database", &[Press("Settings"), Press("Database")], "Choose"),
    ("settings-team", &[Press("Team")], "You work alone"),
];

#[rustfmt::skip]
const OF_THE_SAMPLES_SIGNALS: &[Screen] = &[
    ("prices", &[Press("Prices")], "Hide this set"),
    ("move-seal", &[Press("Move the seal")], "cannot be undone"),
    ("import", &[ESCAPE, Press("Import prices")], "Name of the set"),
    ("import-database", &[Press("From the database")], "as it was last synced"),
    ("workbench", &[ESCAPE, Press("Workbench")], "Test an idea"),
    ("result", &[Click("[aria-label=Examples] button", "laggards"), Click("summary", "mean")], "Stocks held"),
    ("find-signals", &[Press("Find signals"), Click("label", "Trials"), SelectAll, Keys("200")], "Seed"),
    ("verdict", &[Press("Start the search")], "has never been opened"),
    ("open-hold-out", &[Press("Open the hold-out")], "Finalists to test"),
    ("runs", &[ESCAPE, Press("Research")], "Synthetic replay"),
    ("local-run", &[Press("Reversal and volume")], "pure noise"),
    ("candidate", &[Click("td button", "returns")], "It meets the thresholds"),
    ("add-candidates", &[ESCAPE, Press("Add candidates"), Click("dialog label", "templates")], "Settings to vary"),
    ("ideas", &[ESCAPE, Press("Ask for ideas")], "No AI model"),
    ("replay", &[ESCAPE, Press("All runs"), Click("tbody tr:nth-child(2) button", ""), Click("summary", "set up")], "Repairs"),
    ("short-list", &[Press("Research"), Press("Short list")], "In the local backtest"),
    ("library", &[Press("Library")], "market neutral"),
    ("library-entry", &[Click("td button", "returns")], "filled at the same close"),
    ("new-local", &[ESCAPE, Press("Runs"), Press("New local run")], "Create run"),
    ("new-replay", &[Press("Cancel"), Press("New replay"), Press("Use the synthetic sample")], "of its own"),
    ("cards", &[Press("Cancel"), Press("Method cards"), Press("Add the starter cards")], "Stop when"),
    ("write-card", &[Press("Edit")], "Save as a draft"),
    ("bring-in-cards", &[ESCAPE, Press("Bring in cards")], "Choose a folder"),
    ("find-cards", &[ESCAPE, Press("Find cards")], "No approved card fits"),
];

#[rustfmt::skip]
const OF_SIGNALS_IN_AN_EMPTY_HOME: &[Screen] = &[
    ("prices", &[Press("Prices")], "No prices yet"),
    ("workbench", &[Press("Workbench")], "A backtest needs daily prices"),
    ("runs", &[Press("Research")], "No runs yet"),
    ("short-list", &[Press("Short list")], "Nothing is on the Short list"),
    ("library", &[Press("Library")], "Nothing has been tried"),
    ("cards", &[Press("Method cards")], "No method cards"),
    ("connections", &[Press("Connections")], "Test the model"),
];

#[test]
fn every_screen_for_signals_fits_and_is_accessible() {
    visit(&named(Home::demo()), "signals", OF_THE_SAMPLES_SIGNALS);
    visit(&Home::new(), "no-signals", OF_SIGNALS_IN_AN_EMPTY_HOME);
}

#[test]
fn every_screen_of_the_sample_fits_and_is_accessible() {
    visit(&named(Home::demo()), "sample", OF_THE_SAMPLE);
}

#[test]
fn every_screen_of_an_empty_home_fits_and_is_accessible() {
    visit(&Home::new(), "empty", OF_AN_EMPTY_HOME);
}

#[test]
fn the_keyboard_reaches_all_of_the_sidebar_and_the_checks_can_fail() {
    let home = Home::new();
    let window = Window::open(&home);
    window.cramp();
    let mut unreached = window.texts("nav[aria-label=Screens] button");
    assert!(unreached.len() > 10, "{unreached:?}");
    for _ in 0..60 {
        let focused = window.keys(key::TAB).texts("nav[aria-label=Screens] :focus");
        unreached.retain(|entry| !focused.contains(entry));
    }
    assert_eq!(unreached, [""; 0]);

    let plant = "const button = document.querySelector('main').appendChild(document.createElement('button'));
        Object.assign(button.style, { width: '2000px', height: '30px' })";
    window.script(plant, json!([]));
    let faults = [window.layout_faults(), window.accessibility_faults()].concat().join("\n");
    for fault in ["scrolls sideways: <main>", "cut off: <button>", "button-name"] {
        alpha_tests::assert_has(&faults, fault);
    }
}

/// It goes on past a fault, so that one run lists them all.
fn visit(home: &Home, kind: &str, screens: &[Screen]) {
    let window = Window::open(home);
    window.cramp();
    let mut faults = Vec::new();
    for (name, way, words) in screens {
        for step in *way {
            match step {
                Press(label) => window.press(label),
                Click(selector, text) => window.click(selector, text),
                Keys(keys) => window.keys(keys),
                SelectAll => window.holding(key::CONTROL, "a"),
            };
        }
        window.sees("main, dialog", words).sees_no("[aria-busy=true]");
        window.show_theme("dark").screenshot(&format!("{kind}-{name}-dark"));
        let in_the_dark = window.contrast_faults();
        window.show_theme("light").screenshot(&format!("{kind}-{name}-light"));
        let found = [in_the_dark, window.accessibility_faults(), window.layout_faults()].concat();
        faults.extend(found.iter().map(|fault| format!("{name}: {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
