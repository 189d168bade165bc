//! From selecting an edit to its clipping being on the screen.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use alpha_tests::{Window, programs};
use serde_json::json;

use crate::data;
use crate::figures::{self, Figures};

const FACT_SHEET: &str = "src-tauri/app/sample/documents/iShares/SWDA/Materials/fact-sheet.pdf";
const ROUNDS: usize = 15;
/// Further than the window draws ahead.
const JUMP: usize = 4;
/// A quick reader's look at one edit.
const GLANCE: Duration = Duration::from_millis(700);
/// Clicks the row at a position. The second frame begins once the picture has been painted.
const TIME_TO_CLIPPING: &str = "
    const row = document.querySelector(`[role=option][aria-posinset='${arguments[0]}']`);
    const [last, started] = [document.querySelector('[data-picture]'), performance.now()];
    row.click();
    const shown = () => document.querySelector('[data-picture=shown]') ?? last;
    while (shown() === last) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const time = performance.now() - started;
    row.scrollIntoView();
    return time";

/// Each fund has one edit, and a copy of the sample's fact sheet that prints its value.
pub(crate) fn run(scale: u32) {
    let funds = 100 * scale;
    let home = data::funds(100 + funds);
    let mut sidecar = home.sidecar();
    for fund in 101..=100 + funds {
        let listed = sidecar.call("list_materials", json!({"fund_id": fund}));
        let folder = std::path::Path::new(listed["directory"].as_str().unwrap());
        fs::create_dir_all(folder).unwrap();
        fs::copy(programs::in_checkout(FACT_SHEET), folder.join("fact-sheet.pdf")).unwrap();
        let fields = json!({"IndexName": "MSCI World Index"});
        sidecar.call("update_fund", json!({"fund_id": fund, "fields": fields, "sources": ["-"]}));
    }
    assert!(home.edits().iter().all(|edit| edit["evidence"]["result"] == "found"));

    let window = Window::open(&home);
    window.sees("[data-picture=shown]", "").sees(&format!("[aria-setsize='{funds}']"), "");
    let ([mut jumped, mut next], mut position) = (<[Figures; 2]>::default(), 1);
    for _ in 0..ROUNDS {
        for (figures, step) in [(&mut jumped, JUMP), (&mut next, 1)] {
            sleep(GLANCE);
            position += step;
            figures.add(window.script(TIME_TO_CLIPPING, json!([position])).as_f64().unwrap());
        }
    }
    figures::print_alone(&format!("To the clipping of any of {funds} edits"), "ms", &jumped);
    figures::print_alone("To the clipping of the next edit", "ms", &next);
}
