//! Documents for the tests of evidence, and what the page has drawn of them.

use std::fs;
use std::path::PathBuf;

use alpha_tests::{Home, Window, wait};
use serde_json::json;

pub(crate) const VWCE_NAME: &str = "Vanguard FTSE All-World UCITS ETF (USD) Accumulating";

/// A web page with a title and a table of labels and values.
pub(crate) fn fact_sheet(name: &str, facts: &[(&str, &str)]) -> String {
    let row = |(label, value): &(&str, &str)| format!("<tr><td>{label}<td>{value}");
    let rows: String = facts.iter().map(row).collect();
    format!("<!doctype html><h1>{name}</h1><p>Fact sheet<table>{rows}</table>")
        .replace('&', "&amp;")
}

pub(crate) fn folder_of(home: &Home, fund: i64) -> PathBuf {
    let listed = home.sidecar().call("list_materials", json!({"fund_id": fund}));
    listed["directory"].as_str().unwrap().into()
}

pub(crate) fn store(home: &Home, fund: i64, name: &str, content: impl AsRef<[u8]>) {
    let folder = folder_of(home, fund);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), content).unwrap();
}

/// The sample's funds, with no proposal and no document. VWCE also lacks its launch date.
pub(crate) fn bare_home() -> Home {
    let home = crate::named(Home::demo_without_proposals());
    fs::remove_dir_all(home.path().join("Materials")).unwrap();
    home.at_origin("UPDATE FundsDataSets SET InceptionDate = NULL WHERE FundTicker = 'VWCE'");
    home.run(["sync"]).ok();
    home
}

/// Waits for the first picture in `within`, and gives its own pixels for each CSS pixel.
#[track_caller]
pub(crate) fn sharpness(window: &Window, within: &str) -> f64 {
    let measure =
        "const image = document.querySelector(`${arguments[0]} [data-picture=shown] img`);
        return image && image.naturalWidth / image.clientWidth";
    wait::until("a picture", || window.script(measure, json!([within])).as_f64())
}
