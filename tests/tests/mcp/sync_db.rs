use alpha_tests::{Home, VWCE, VWCE_ISIN, assert_has};
use serde_json::json;

use crate::get_fund;

#[test]
fn it_brings_a_colleagues_change_and_reports_what_the_command_does() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    home.at_origin("UPDATE FundsDataSets SET IndexName = 'Changed' WHERE ID = 23");
    assert_ne!(get_fund(&mut sidecar, VWCE)["row"]["IndexName"], "Changed");

    let synced = sidecar.call("sync_db", json!({}));
    assert!(synced["pages_updated"].as_u64().unwrap() > 0);
    assert_eq!(get_fund(&mut sidecar, VWCE)["row"]["IndexName"], "Changed");
    for key in home.run(["sync", "--json"]).ok().json().as_object().unwrap().keys() {
        assert!(synced.get(key).is_some(), "no {key} in {synced:#}");
    }
}

#[test]
fn asked_to_discard_it_syncs_keeps_everything_and_says_why() {
    let home = Home::demo_without_proposals();
    let id = home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    home.approve(&id);
    let synced = home.sidecar().call("sync_db", json!({"discard_local_changes": true}));
    assert_eq!(synced.get("discarded_local_edits"), Some(&json!(null)));
    assert_has(&synced, "person");
    assert_eq!(home.edit(&id)["state"], "approved");
}

#[test]
fn it_cannot_move_the_replica_to_another_origin() {
    let (home, other) = (Home::demo_without_proposals(), Home::with_origin("CREATE TABLE T (A)"));
    home.set("DB_ORIGIN", other.origin());
    let error = home.sidecar().refused("sync_db", json!({"new_origin": true}));
    assert_eq!(error["code"], "origin_changed");
}
