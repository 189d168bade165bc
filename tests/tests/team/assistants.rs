//! An assistant's sidecar never writes the record. What it learns of the team is tested in `app`.

use std::fs;

use alpha_tests::{Host, VWCE, assert_has};
use serde_json::json;

use crate::run;

#[test]
fn syncs_and_lookups_only_receive_although_entries_wait_or_the_record_is_lost() {
    let host = Host::new();
    let [colleague, home] = ["Jo", "Sam"].map(|name| host.colleague(name));
    run(&colleague, "team init").ok();
    colleague.propose(VWCE, json!({"IndexName": "Theirs"}));
    run(&colleague, "team sync").ok();
    let on_the_host = || {
        let files = host.folder().read_dir().unwrap().map(|file| file.unwrap().path());
        std::collections::BTreeMap::from_iter(
            files.map(|file| (file.clone(), fs::read(file).unwrap())),
        )
    };
    let (before, mut assistant) = (on_the_host(), home.sidecar());
    // This lookup finds no replica, so it syncs by itself.
    assistant.call("get_row", json!({"table": "FundsDataSets", "key": VWCE}));
    let update = json!({"fund_id": VWCE, "fields": {"IndexName": "Ours"}});
    assert_has(&assistant.call("update_fund", update)["warnings"], "Jo has an open edit");
    assistant.call("sync_db", json!({}));
    assert_eq!(home.status()["team"]["unsent"], 2);
    assert!(on_the_host() == before);

    fs::remove_file(host.record()).unwrap();
    assert_has(&assistant.call("sync_db", json!({}))["warnings"], "no team record");
    assert!(!host.record().exists());
}
