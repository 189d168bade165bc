//! What an assistant learns of the team, and that it never writes the record.

use std::fs;

use alpha_tests::{Home, Host, Sidecar, VWCE, VWCE_ISIN, assert_has};
use serde_json::{Value, json};

use crate::{run, table};

fn pair(host: &Host) -> [Home; 2] {
    let homes = ["Jo", "Sam"].map(|name| host.colleague(name));
    run(&homes[0], "team init").ok();
    homes
}

fn warnings_on(assistant: &mut Sidecar, fund: i64, index: &str) -> Value {
    let update =
        json!({"fund_id": fund, "fields": {"IndexName": index}, "sources": ["A fact sheet"]});
    assistant.call("update_fund", update)["warnings"].take()
}

#[test]
fn an_assistant_is_kept_from_a_colleagues_work_and_from_a_value_that_they_rejected() {
    let host = Host::new();
    let [colleague, home] = pair(&host);
    let mut assistant = home.sidecar();
    let has_work_on_vwce = |assistant: &mut Sidecar| {
        let work =
            assistant.call("list_work", json!({"table": "FundsDataSets", "group": "Vanguard"}));
        table(&work["result"], &["label"]).contains(&"VWCE".into())
    };
    assert!(has_work_on_vwce(&mut assistant));

    colleague.propose(VWCE, json!({"IndexName": "Theirs"}));
    let wrong = colleague.propose(9, json!({"IndexName": "Wrong"}));
    run(&colleague, &format!("review reject {wrong} --reviewer Jo --reason Misread")).ok();
    assistant.call("sync_db", json!({}));
    assert!(!has_work_on_vwce(&mut assistant));
    assert_has(
        &warnings_on(&mut assistant, VWCE, "Ours"),
        "Jo has an open edit for this cell: “Theirs”",
    );
    assert_has(
        &warnings_on(&mut assistant, 9, "Wrong"),
        "Jo rejected this value before: “Misread”",
    );
    assert_eq!(warnings_on(&mut assistant, 9, "Right"), json!([]));
}

#[test]
fn a_colleagues_decision_and_reason_reach_the_senders_assistant() {
    let host = Host::new();
    let [sender, senior] = pair(&host);
    sender.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    run(&sender, "review send --all").ok();
    let mut assistant = sender.sidecar();
    let mut news = || {
        assistant.call("sync_db", json!({}));
        let edits = assistant.call("list_edits", json!({}));
        table(&edits["result"], &["state", "holder", "decided_by", "reason"])
    };
    run(&senior, "review take --all").ok();
    assert_eq!(news(), ["proposed|Sam|null|null"]);
    run(&senior, "review reject 1 --reviewer Sam --reason Misread").ok();
    assert_eq!(news(), ["rejected|null|Sam|Misread"]);
}

#[test]
fn syncs_and_lookups_only_receive_although_entries_wait_or_the_record_is_lost() {
    let host = Host::new();
    let [colleague, home] = pair(&host);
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
    assert_has(&warnings_on(&mut assistant, VWCE, "Ours"), "Jo has an open edit");
    assistant.call("sync_db", json!({}));
    assert_eq!(home.status()["team"]["unsent"], 2);
    assert!(on_the_host() == before);

    fs::remove_file(host.record()).unwrap();
    assert_has(&assistant.call("sync_db", json!({}))["warnings"], "no team record");
    assert!(!host.record().exists());
}
