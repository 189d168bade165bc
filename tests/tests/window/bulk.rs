//! Data health and spreadsheets, in the window.

use std::fs;

use alpha_tests::{Home, VWCE_ISIN, Window, key};

use crate::looks::inspect_in_both_themes;
use crate::{in_state, named};

#[test]
fn findings_are_counted_fixed_and_dismissed() {
    let home = named(Home::demo_without_proposals());
    home.at_origin(
        "UPDATE FundsDataSets SET InceptionDate = '2010.05.19' WHERE FundTicker = 'CSP1'",
    );
    home.run(["sync"]).ok();
    let window = Window::open(&home);
    inspect_in_both_themes(
        window.press("Data health").sees("main", "Nothing looks wrong"),
        "health-clean",
    );
    home.at_origin(
        "UPDATE FundsDataSets SET InceptionDate = replace(InceptionDate, '.', '-') WHERE ID IN (2, 3, 40);
         UPDATE FundsDataSets SET ISIN = 'US4642872001', FundDomicile = 'United Sates' WHERE ID = 1;
         UPDATE FundsDataSets SET InceptionDate = '2010.05.18' WHERE FundTicker = 'CSP1'"
    );
    window.press("Sync now").sees("main", "6 findings").sees("main", "Its own document gives");
    inspect_in_both_themes(&window, "health");

    window
        .press("Dismiss: ISIN of IVV")
        .keys("Asked the issuer")
        .keys(key::ENTER)
        .sees("main", "5 findings");
    window.press("Fix: Inception date of CSP1").sees("main", "Proposed 1 change");
    window.press("Misspelt dates").press("Propose 3 fixes").sees("main", "Proposed 3 changes");
    assert_eq!(in_state(&home, "proposed").len(), 4);
    window
        .press("TLT")
        .sees("h2", "TLT")
        .click("main button", "Data health")
        .sees("h2", "Misspelt dates");
    inspect_in_both_themes(
        window.press("Dismissed").sees("main", "Asked the issuer"),
        "health-dismissed",
    );
    window.press("Bring back").sees("main", "Nothing is dismissed");
}

#[test]
fn an_edited_export_is_previewed_and_spares_a_colleagues_change() {
    let home = named(Home::demo_without_proposals());
    let (window, file) = (Window::open(&home), home.working_folder().join("funds.csv"));
    window.press("Tables").sees("main", "60 rows").holding(key::CONTROL, "f").keys("treasury");
    window.sees("main", "matching rows").press("Export");
    inspect_in_both_themes(&window, "export");
    window.press("Save as CSV").answer_dialog("Export the rows", &file).sees("main", "Exported");
    home.at_origin("UPDATE FundsDataSets SET FundDomicile = 'Ireland' WHERE FundTicker = 'TLT'");
    home.run(["sync"]).ok();
    let edited = fs::read_to_string(&file)
        .unwrap()
        .replace("20+ Year", "Long")
        .replace("'464287432", "4.64E+08");
    fs::write(&file, edited).unwrap();

    window
        .press("Import")
        .answer_dialog("Import a spreadsheet", &file)
        .sees("dialog", "Undo a colleague’s change (1)");
    inspect_in_both_themes(&window, "import");
    inspect_in_both_themes(
        window.press("Refused values").sees("dialog", "lost digits"),
        "import-refused",
    );
    window.press("Propose 1 change").sees("main", "Proposed 1 change");
    assert_eq!(in_state(&home, "proposed"), ["TLT FundName"]);
}

#[test]
fn another_file_is_asked_about_and_its_overwrites_start_unticked() {
    let home = named(Home::demo_without_proposals());
    let text = format!(
        "My list\n\nFund ticker;isin;Inception date\nVWCE;{VWCE_ISIN};\nIVV;;03/04/2001\nNONE;;\n"
    );
    let (window, file) = (Window::open(&home), home.write_own("list.csv", text));
    window.press("Tables").press("Import").answer_dialog("Import a spreadsheet", &file);
    window.sees("dialog", "Choose the column").choose("Match rows by", "Fund ticker");
    window.sees("dialog", "Unmatched rows").choose("In this file, 03/04 means", "3 April");
    window.sees("dialog", "2001.04.03").sees("dialog button", "Propose 1 change");
    inspect_in_both_themes(&window, "import-own");
    window
        .click("dialog label", "Overwrite a value")
        .press("Propose 2 changes")
        .sees("main", "Proposed 2");
    assert_eq!(in_state(&home, "proposed").len(), 2);
}
