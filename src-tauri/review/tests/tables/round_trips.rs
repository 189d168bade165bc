//! Any text comes through a spreadsheet, the clipboard and the team record as it was.

use alpha_base::spreadsheet;
use alpha_review::{GridView, Rules, SheetOptions, Sheets, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use crate::scene::Scene;
use crate::team::team_of;

/// Mostly of the pieces that mean something to a spreadsheet, to CSV, to JSON or to SQL.
const TEXT: &str = "(['\"=+@,;\\\\ \t\r\n.-]|[0-9]|[Ee]|true|Mar|#N/A|_x0041_|\\PC){0,6}";

#[test]
fn an_untouched_export_of_any_text_proposes_nothing() {
    let schema = "CREATE TABLE Bond (Id INTEGER PRIMARY KEY, Name TEXT)";
    let scene = Scene::with_profile(schema, "[tables.Bond.columns]\nName = \"text\"");
    let view = GridView { table: "Bond".into(), ..GridView::default() };
    let clearing = SheetOptions { empty_cells_clear: true, ..SheetOptions::default() };
    proptest!(ProptestConfig::with_cases(24), |(names in vec(TEXT, 1..40))| {
        scene.at_origin("DELETE FROM Bond");
        let insert = "INSERT INTO Bond (Name) SELECT value FROM json_each(?)";
        scene.origin().execute(insert, [json!(names)])?;
        scene.sync();
        for file in ["bonds.csv", "bonds.xlsx"].map(|name| scene.file(name)) {
            scene.review.sheets().export(&view, &[], &file)?;
            let preview = scene.review.sheets().preview("Bond", &file, &clearing)?;
            prop_assert_eq!(preview.matched_rows as usize, names.len());
            prop_assert!(preview.changes.is_empty() && preview.refused.is_empty(), "{:?}: {:?}", file, preview);
        }
    });
}

proptest! {
    /// A line end within a cell is pasted as a line feed, whatever it was.
    #[test]
    fn a_copied_block_is_pasted_as_the_same_cells(rows in vec(vec(TEXT, 1..4), 1..5)) {
        let rows = Vec::from_iter(rows.iter().map(|row| {
            Vec::from_iter(row.iter().map(|cell| cell.replace('\r', "\n")))
        }));
        prop_assert_eq!(Sheets::split_block(&spreadsheet::block(rows.iter().cloned())), rows);
    }
}

#[test]
fn any_value_and_any_reason_reach_a_colleague_as_they_were() {
    let [sender, taker] = team_of(Rules::default());
    let count = std::cell::Cell::new(0);
    proptest!(ProptestConfig::with_cases(16), |(value in TEXT, reason in TEXT)| {
        // A value that was rejected before would be treated differently.
        count.set(count.get() + 1);
        let (value, reason) = (format!("{}:{value}.", count.get()), format!(":{reason}."));
        let id = sender.update("Album", json!("K-1"), json!({"Title": value})).edits[0].id;
        sender.send_all();
        let taken = taker.take_all().edits.remove(0);
        prop_assert_eq!((taken.uid, taken.after), (sender.edit(id).uid, value.as_str().into()));

        taker.decide(Verdict::Reject { reason: Some(reason.clone()) }, taken.id);
        taker.meet();
        sender.meet();
        prop_assert_eq!(sender.edit(id).decision.unwrap().reason, Some(reason));
    });
}
