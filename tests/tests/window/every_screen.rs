//! Every screen, in the smallest window with large text: it must fit, pass axe in both themes,
//! and work with the keyboard.

use Step::{Click, Escape, Keys, Press, SelectAll};
use alpha_tests::{Home, VWCE, VWCE_ISIN, Window, key};
use serde_json::json;

use crate::team::team;
use crate::{ROWS, named};

enum Step {
    Press(&'static str),
    Click(&'static str, &'static str),
    Keys(&'static str),
    SelectAll,
    Escape,
}

/// Its name, the way to it from the screen before, and words that show once it is ready.
type Screen = (&'static str, &'static [Step], &'static str);

#[rustfmt::skip]
const OF_THE_SAMPLE: &[Screen] = &[
    ("review", &[Press("Review"), Click(ROWS, "Cryptos")], "Proposed by"),
    ("reject", &[Keys("r")], "You can undo a rejection"),
    ("correct", &[Escape, Keys("e")], "Your value replaces"),
    ("evidence", &[Escape, Keys("/IE00B3RBWM25"), Keys(key::ENTER), Press("Filters")], "page 2"),
    ("viewer", &[Press("Show the page")], "Show the text"),
    ("conflict", &[Escape, Press("Conflicts")], "Deutschland"),
    ("nothing-landed", &[Press("Landed")], "Nothing has landed"),
    ("sheet", &[Press("To review"), Click(ROWS, "Cryptos"), Keys("c")], "confirmed values"),
    ("selection", &[Escape, Click(ROWS, "Cryptos"), SelectAll], "Selected"),
    ("shortcuts", &[Keys("?")], "Larger text"),
    ("publish", &[Escape, Press("Publish")], "Publishing is off"),
    ("history", &[Press("History")], "Conflict"),
    ("batches", &[Press("Batches")], "No batches yet"),
    ("providers", &[Press("Providers"), Click("[aria-label=Providers] button", "Vanguard")], "get_prompt"),
    ("new-row", &[Press("New fund")], "more column"),
    ("row", &[Escape, Press("VDEM")], "Prospectus ·"),
    ("tables", &[Press("Tables")], " rows"),
    ("columns", &[Press("Columns")], "Hide all"),
    ("export", &[Escape, Press("Export")], "Save for Excel"),
    ("health", &[Escape, Press("Data health")], "All kinds"),
    ("status", &[Press("Status")], ".env"),
    ("search", &[Click("nav button", "Search"), Keys("vanguard")], "VWCE"),
    ("settings", &[Escape, Press("Settings")], "Save the proxy"),
    ("settings-database", &[Press("Database")], "Global.db"),
    ("settings-sync", &[Press("Sync and publishing")], "publish"),
    ("settings-tables", &[Click("[aria-label=Parts] button", "Tables")], "Can be edited"),
    ("table-editor", &[Press("Change FundsDataSets")], "People only"),
    ("settings-team", &[Press("Team")], "Create the team record"),
    ("create-team", &[Press("Create the team record")], "Require a second approver"),
    ("settings-assistants", &[Escape, Press("Assistants")], "is not listed"),
    ("settings-check-up", &[Press("Check-up")], "What was seen"),
    ("tour", &[Press("Tour"), Press("Start the tour")], "VDEM"),
    ("help", &[Click("nav button", "Help")], "All guides"),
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
const OF_A_TEAM: &[Screen] = &[
    ("hand-overs", &[Press("Hand-overs"), Press("Check now")], "From Ana"),
    ("taken", &[Press("Take 1 edit"), Press("Review 1 edit"), Click(ROWS, "ISIN")], "sent by Ana"),
    ("send", &[Keys("h")], "for approval"),
    ("settings", &[Escape, Press("Settings"), Press("Team")], "Require a second approver"),
];

#[rustfmt::skip]
const OF_THE_SAMPLES_SIGNALS: &[Screen] = &[
    ("prices", &[Press("Prices")], "Hide this set"),
    ("move-seal", &[Press("Move the seal")], "cannot be undone"),
    ("import", &[Escape, Press("Import prices")], "Name of the set"),
    ("import-database", &[Press("From the database")], "as it was last synced"),
    ("workbench", &[Escape, Press("Workbench")], "Test an idea"),
    ("result", &[Click("[aria-label=Examples] button", "laggards"), Click("summary", "mean")], "Stocks held"),
    ("find-signals", &[Press("Find signals"), Click("label", "Trials"), SelectAll, Keys("200")], "Seed"),
    ("verdict", &[Press("Start the search")], "has never been opened"),
    ("open-hold-out", &[Press("Open the hold-out")], "Finalists to test"),
    ("runs", &[Escape, Press("Research")], "Synthetic replay"),
    ("local-run", &[Press("Reversal and volume")], "pure noise"),
    ("candidate", &[Click("td button", "returns")], "It meets the thresholds"),
    ("add-candidates", &[Escape, Press("Add candidates"), Click("dialog label", "templates")], "Settings to vary"),
    ("ideas", &[Escape, Press("Ask for ideas")], "No AI model"),
    ("replay", &[Escape, Press("All runs"), Click("tbody tr:nth-child(2) button", ""), Click("summary", "set up")], "Repairs"),
    ("short-list", &[Press("Research"), Press("Short list")], "In the local backtest"),
    ("library", &[Press("Library")], "market neutral"),
    ("library-entry", &[Click("td button", "returns")], "filled at the same close"),
    ("new-local", &[Escape, Press("Runs"), Press("New local run")], "Create run"),
    ("new-replay", &[Press("Cancel"), Press("New replay"), Press("Use the synthetic sample")], "of its own"),
    ("cards", &[Press("Cancel"), Press("Method cards"), Press("Add the starter cards")], "Stop when"),
    ("write-card", &[Press("Edit")], "Save as a draft"),
    ("bring-in-cards", &[Escape, Press("Bring in cards")], "Choose a folder"),
    ("find-cards", &[Escape, Press("Find cards")], "No approved card fits"),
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
fn every_screen_of_a_team_fits_and_is_accessible() {
    let (ana, ben) = team(&[]);
    ana.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    ana.run(["review", "send", "--all"]).ok();
    visit(&ben, "team", OF_A_TEAM);
}

#[test]
fn the_checks_can_fail() {
    let home = Home::new();
    let window = Window::open(&home);
    window.cramp();
    let plant = "const button = document.querySelector('main').appendChild(document.createElement('button'));
        Object.assign(button.style, { width: '2000px', height: '30px', outline: 'none' });
        button.onkeydown = (event) => event.preventDefault();
        button.focus();
        button.blur()";
    window.script(plant, json!([]));
    let faults = [window.layout_faults(), window.accessibility_faults(), window.keyboard_faults()]
        .concat()
        .join("\n");
    for fault in [
        "scrolls sideways: <main>",
        "cut off: <button>",
        "button-name",
        "the focus is lost",
        "Tab does not reach",
        "the focus does not show",
    ] {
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
                Escape => {
                    faults.extend(
                        window.escape_faults().iter().map(|fault| format!("{name}: {fault}")),
                    );
                    &window
                }
            };
        }
        window.sees("main, dialog, aside", words).sees_no("[aria-busy=true]");
        window.show_theme("dark").screenshot(&format!("{kind}-{name}-dark"));
        let in_the_dark = window.contrast_faults();
        window.show_theme("light").screenshot(&format!("{kind}-{name}-light"));
        let found = [
            in_the_dark,
            window.accessibility_faults(),
            window.layout_faults(),
            window.keyboard_faults(),
        ]
        .concat();
        faults.extend(found.iter().map(|fault| format!("{name}: {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
