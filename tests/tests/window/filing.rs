//! Adding and removing documents, and filling empty cells from them.

use std::fs;

use alpha_tests::{Home, VWCE, VWCE_ISIN, Window, assert_has, document};
use serde_json::json;

use crate::documents::{VWCE_NAME, bare_home, fact_sheet, folder_of, store};
use crate::looks::inspect_in_both_themes;
use crate::{DETAILS, in_state};

const VOO: (i64, &str) = (17, "US9229083632");
const VTI: (i64, &str) = (18, "US9229087690");

fn stored(home: &Home, fund: i64) -> Vec<String> {
    let listed = home.sidecar().call("list_materials", json!({"fund_id": fund}));
    let name = |file: &serde_json::Value| file["file"].as_str().unwrap().into();
    listed["files"].as_array().unwrap().iter().map(name).collect()
}

fn open_vanguard(home: &Home) -> Window<'_> {
    let window = Window::open(home);
    window.press("Providers").click("[aria-label=Providers] button", "Vanguard");
    window.sees("main h2", "Vanguard");
    window
}

#[test]
fn files_are_dropped_on_a_fund_and_one_is_removed_and_restored() {
    let home = bare_home();
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let files = [
        home.write_own("Übersicht 100%.pdf", document("kid-chromium.pdf")),
        home.write_own("notes.txt", "Some notes"),
        home.write_own("empty.pdf", ""),
    ];
    let window = Window::open(&home);
    window.sees(DETAILS, "No readable document").drag(&files).leave();
    window.sees_no("[data-drop]").press("Fund’s page").sees("main", "No documents yet");
    let drag = window.drag(&files);
    window.sees("[data-drop=taken]", "Add to VWCE").screenshot("drop");
    drag.release();
    window.sees("main", "Added 2 documents").sees("main", "empty.pdf was not added. It is empty");
    let [notes, kid] = &stored(&home, VWCE)[..] else { panic!("two files") };
    assert_eq!(notes, "notes.txt");
    assert_eq!(home.edits()[0]["standing"], "confirmed");

    window.press(&format!("Remove {kid}")).click("summary", "1 removed document");
    inspect_in_both_themes(&window, "fund-documents");
    assert_eq!(home.edits()[0]["evidence"]["result"], "not_found");
    let kept = folder_of(&home, VWCE).join(".removed").join(kid);
    assert_eq!(fs::read(kept).unwrap(), document("kid-chromium.pdf"));
    window.press(&format!("Restore {kid}")).sees("main", "Restored").sees_no("summary");
    assert_eq!(home.edits()[0]["standing"], "confirmed");

    let again =
        "return __TAURI_INTERNALS__.invoke('add_documents', arguments[0]).catch(JSON.stringify)";
    let row = json!({"table": "FundsDataSets", "key": 1});
    assert_has(&window.script(again, json!([{"row": row, "from": "drop"}])), "nothing_dropped");
}

#[test]
fn a_folder_is_dropped_on_a_provider_and_nothing_is_copied_before_the_preview_is_accepted() {
    let home = bare_home();
    let folder = home.user_folder().join("Downloads");
    fs::create_dir(&folder).unwrap();
    for (name, content) in [
        ("a.html", fact_sheet("Vanguard S&P 500 ETF", &[("ISIN", VOO.1)])),
        ("both.html", fact_sheet("Our funds", &[("ISIN", VOO.1), ("ISIN", VTI.1)])),
        ("stranger.html", fact_sheet("Apple", &[("ISIN", "US0378331005")])),
    ] {
        fs::write(folder.join(name), content).unwrap();
    }
    fs::write(folder.join("locked.pdf"), document("password.pdf")).unwrap();

    let window = open_vanguard(&home);
    window.drag(&[&folder]).release();
    window
        .sees("[data-group=matched]", "Downloads/a.html VOO")
        .sees("[data-group=unsure]", "both.html It has the ISINs of 2 funds")
        .sees("[data-group=unmatched]", "stranger.html Its ISIN is US0378331005")
        .sees("[data-group=unreadable]", "password");
    inspect_in_both_themes(&window, "filing");
    window.press("Cancel").sees_no("dialog");
    assert!(!home.path().join("Materials").exists());

    window.press("Add a folder of documents").answer_dialog("Add a folder", &folder);
    window.sees("dialog", "Add 1 document").choose("It has the ISINs of 2 funds", "VTI");
    window.press("Add 2 documents").sees("main", "Added 2 documents");
    assert_eq!([stored(&home, VOO.0), stored(&home, VTI.0)], [["a.html"], ["both.html"]]);

    window.drag(&[&folder]).release();
    window
        .sees("dialog", "500 ETF · has it already")
        .choose("It has the ISINs of 2 funds", "Add to all");
    fs::write(folder.join("both.html"), "Something else").unwrap();
    window.press("Add 1 document").sees("main", "It has changed since the preview");
    assert_eq!(stored(&home, VOO.0), ["a.html"]);
}

#[test]
fn empty_cells_are_filled_from_documents_as_proposals() {
    let home = bare_home();
    store(&home, VWCE, "sheet.html", fact_sheet(VWCE_NAME, &[("ISIN", VWCE_ISIN)]));
    let facts = [("ISIN", VOO.1), ("Benchmark index", "S&P 500 Index")];
    store(&home, VOO.0, "sheet.html", fact_sheet("Vanguard S&P 500 ETF", &facts));
    let window = open_vanguard(&home);
    window.press("VWCE").sees("main", "sheet.html").press("Fill from documents");
    window.sees("main", "Proposed 1 value");
    assert_eq!(in_state(&home, "proposed"), ["VWCE ISIN"]);
    window.press("Fill from documents").sees("main", "Found nothing to fill");

    window.press("Vanguard").sees("main", "Still missing").press("Fill from documents");
    window.sees("main", "Proposed 1 value").sees("main", "7 funds have no documents");
    inspect_in_both_themes(&window, "filled");
    window.press("Review them").sees("main", "2 confirmed");
    assert_eq!(in_state(&home, "proposed"), ["VWCE ISIN", "VOO IndexName"]);
}
