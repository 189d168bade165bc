//! Each client starts a sidecar of its own, and they all share one home.

use std::thread;

use alpha_tests::{Home, VWCE, wait};
use serde_json::json;

use crate::get_fund;

#[test]
fn sidecars_that_start_together_all_get_the_first_sync() {
    let home = Home::with_origin(
        "CREATE TABLE T AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT 5000)
         SELECT i, randomblob(1000) FROM n",
    );
    thread::scope(|scope| {
        for mut sidecar in [(); 4].map(|()| home.sidecar()) {
            scope.spawn(move || {
                assert_eq!(sidecar.call("list_tables", json!({}))["result"][0]["rows"], 5000);
            });
        }
    });
}

#[test]
fn no_proposal_is_lost_while_others_propose_sync_and_approve() {
    let home = Home::demo_without_proposals();
    let note = |writer, turn| format!("Writer {writer}, note {turn}.");
    thread::scope(|scope| {
        for writer in 0..3 {
            let mut sidecar = home.sidecar();
            scope.spawn(move || {
                for turn in 0..8 {
                    let fields = json!({"Notes": note(writer, turn)});
                    sidecar.call("update_fund", json!({"fund_id": VWCE, "fields": fields}));
                }
            });
        }
        for turn in 0..4 {
            home.at_origin(&format!("UPDATE FundsDataSets SET IndexName = '{turn}' WHERE ID = 1"));
            home.run(["sync"]).ok();
            home.approve(&home.propose(2 + turn, json!({"IndexName": "A test index"})));
        }
    });
    let notes = get_fund(&mut home.sidecar(), VWCE)["row"]["Notes"].to_string();
    for (writer, turn) in (0..3).flat_map(|writer| (0..8).map(move |turn| (writer, turn))) {
        assert_eq!(notes.matches(&note(writer, turn)).count(), 1, "{notes}");
    }
    assert_eq!(home.status()["pending_edits"], 3 * 8 + 4);
}

#[test]
fn calls_sent_together_each_get_their_own_answer() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let mut ask = |fund| {
        let arguments = json!({"table": "FundsDataSets", "key": fund});
        (fund, sidecar.begin("tools/call", json!({"name": "get_row", "arguments": arguments})))
    };
    for (fund, id) in (1..=30).map(&mut ask).collect::<Vec<_>>() {
        assert_eq!(sidecar.response(id)["result"]["structuredContent"]["row"]["ID"], fund);
    }
}

#[test]
fn a_lookup_that_queues_behind_a_waiting_proposal_holds_up_nothing_else() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    get_fund(&mut sidecar, VWCE);
    let other = rusqlite::Connection::open(home.path().join("Global.db.review.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();

    let arguments = json!({"fund_id": VWCE, "fields": {"IndexName": "A test index"}});
    let proposal = json!({"name": "update_fund", "arguments": arguments});
    let lookup = json!({"name": "get_row", "arguments": {"table": "FundsDataSets", "key": VWCE}});
    let mut calls = vec![sidecar.begin("tools/call", proposal)];
    // Lookups are answered until the proposal has reached the ledger, and then they pile up.
    wait::until("lookups to queue", || {
        calls.push(sidecar.begin("tools/call", lookup.clone()));
        assert_eq!(sidecar.request("ping", json!({}))["result"], json!({}));
        (calls.len() >= sidecar.unclaimed.len() + 10).then_some(())
    });

    drop(other);
    for id in calls {
        assert_eq!(sidecar.response(id)["result"]["isError"], false);
    }
}
