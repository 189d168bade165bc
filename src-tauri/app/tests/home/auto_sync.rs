//! When a tool syncs by itself. `tests/tests/mcp` has the hosts that are slow or down.

use std::fs;

use serde_json::{Value, json};

use crate::scene::{Scene, VWCE, VWCE_ISIN, assert_has};

const CHANGE: &str = "UPDATE FundsDataSets SET IndexName = 'Changed' WHERE ID = 23";

fn last_synced_years_ago(scene: &Scene) {
    fs::write(scene.file("Global.db.synced"), "1600000000.0").unwrap();
}

fn lose_the_replica(scene: &Scene) {
    fs::remove_file(&scene.desk.settings().replica).unwrap();
}

fn sees_the_change(scene: &Scene) -> bool {
    scene.fund(VWCE)["row"]["IndexName"] == "Changed"
}

#[test]
fn every_tool_syncs_a_missing_or_stale_replica() {
    let scene = Scene::sample();
    for spoil in [last_synced_years_ago, lose_the_replica] {
        for (tool, arguments) in [
            ("list_tables", json!({})),
            ("get_row", json!({"table": "FundsDataSets", "key": "23"})),
            ("find_rows", json!({"table": "FundsDataSets", "column": "ID", "value": "23"})),
            ("update_fund", json!({"fund_id": VWCE, "fields": {"ISIN": VWCE_ISIN}})),
            ("chatgpt_response_schema", json!({})),
            ("search_rows", json!({"table": "Tickers", "text": "apple"})),
            ("list_edits", json!({})),
            ("list_materials", json!({"fund_id": VWCE})),
            ("finish_provider_review", json!({"provider": "Vanguard"})),
        ] {
            spoil(&scene);
            assert!(scene.desk.status().unwrap().stale, "{tool}");
            assert_eq!(scene.call(tool, arguments).get("stale_replica"), None, "{tool}");
            assert!(!scene.desk.status().unwrap().stale, "{tool}");
        }
    }
}

#[test]
fn with_no_maximum_age_only_the_first_sync_is_automatic() {
    let mut scene = Scene::sample();
    scene.reopen(|settings| settings.max_age = None);
    scene.at_origin(CHANGE);
    last_synced_years_ago(&scene);
    assert!(!sees_the_change(&scene));
    lose_the_replica(&scene);
    assert!(sees_the_change(&scene));
}

#[test]
fn only_a_recent_failure_holds_a_sync_back() {
    let scene = Scene::sample();
    scene.at_origin(CHANGE);
    last_synced_years_ago(&scene);
    fs::rename(scene.origin(), scene.file("away.db")).unwrap();
    assert_has(&scene.fund(VWCE)["stale_replica"], "origin_missing");
    fs::rename(scene.file("away.db"), scene.origin()).unwrap();
    assert!(!sees_the_change(&scene));

    let file = scene.file("Global.db.sync.json");
    let mut record: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    record["last_failure"]["at"] = "2020-01-01T00:00:00Z".into();
    fs::write(file, record.to_string()).unwrap();
    assert!(sees_the_change(&scene));
}

#[test]
fn a_corrected_origin_is_tried_at_once() {
    let mut scene = Scene::with_origin("CREATE TABLE T (A)");
    let [typo, right] = [scene.file("typo.db"), scene.origin()].map(|it| it.display().to_string());
    scene.reopen(|settings| settings.sync.origin = Some(typo));
    assert_eq!(scene.refused("list_tables", json!({})).code, "origin_missing");
    scene.reopen(|settings| settings.sync.origin = Some(right));
    assert_eq!(scene.call("list_tables", json!({}))["result"][0]["table"], "T");
}
