//! Tools sync by themselves, and a host that is down costs one wait, not one for every call.

use std::fs;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use alpha_tests::{Home, SilentHost, Sshd, VWCE, VWCE_ISIN, assert_has};
use serde_json::{Value, json};

use crate::get_fund;

const DAY: u64 = 86_400;
const CHANGE: &str = "UPDATE FundsDataSets SET IndexName = 'Changed' WHERE ID = 23";

/// A call of every tool that reads or proposes.
fn calls() -> [(&'static str, Value); 9] {
    [
        ("list_tables", json!({})),
        ("get_row", json!({"table": "FundsDataSets", "key": "23"})),
        ("find_rows", json!({"table": "FundsDataSets", "column": "ID", "value": "23"})),
        ("update_fund", json!({"fund_id": VWCE, "fields": {"ISIN": VWCE_ISIN}})),
        ("chatgpt_response_schema", json!({})),
        ("search_rows", json!({"table": "Tickers", "text": "apple"})),
        ("list_edits", json!({})),
        ("list_materials", json!({"fund_id": VWCE})),
        ("finish_provider_review", json!({"provider": "Vanguard"})),
    ]
}

fn last_synced_a_day_ago(home: &Home) {
    let then = SystemTime::now().duration_since(UNIX_EPOCH).unwrap() - Duration::from_secs(DAY);
    fs::write(home.path().join("Global.db.synced"), then.as_secs_f64().to_string()).unwrap();
}

/// A home that last synced over SSH a day ago, and has missed a change since.
fn stale_over_ssh() -> (Home, Sshd) {
    let (home, sshd) = (Home::demo_without_proposals(), Sshd::start());
    sshd.serve(&home, home.origin());
    home.run(["sync", "--new-origin"]).ok();
    home.at_origin(CHANGE);
    last_synced_a_day_ago(&home);
    (home, sshd)
}

#[test]
fn one_sync_serves_the_calls_that_follow_it() {
    let (home, sshd) = stale_over_ssh();
    let earlier = sshd.connections();
    let mut sidecar = home.sidecar();
    assert_eq!(get_fund(&mut sidecar, VWCE)["row"]["IndexName"], "Changed");
    for (tool, arguments) in calls() {
        sidecar.call(tool, arguments);
    }
    assert_eq!(sshd.connections(), earlier + 1);
}

#[test]
fn behind_a_dead_host_the_old_replica_answers_and_no_later_call_waits() {
    let (home, _) = stale_over_ssh();
    let host = SilentHost::take_over(home.set("SYNC_TIMEOUT", "1"));
    let mut sidecar = home.sidecar();
    assert_eq!(get_fund(&mut sidecar, VWCE)["row"]["FundTicker"], "VWCE");
    host.new_callers();

    for mut sidecar in [sidecar, home.sidecar()] {
        for (tool, arguments) in calls() {
            let stale = sidecar.call(tool, arguments)["stale_replica"].take();
            assert!((DAY..DAY + 600).contains(&stale["age_seconds"].as_u64().unwrap()), "{stale}");
            assert_has(&stale, "timed_out");
        }
    }
    assert_eq!(host.new_callers(), 0);
}

#[test]
fn sync_db_tries_at_once_when_the_host_is_back() {
    let (home, sshd) = stale_over_ssh();
    let keys = fs::read(sshd.file("authorized_keys")).unwrap();
    fs::write(sshd.file("authorized_keys"), "").unwrap();
    let mut sidecar = home.sidecar();
    assert_has(&get_fund(&mut sidecar, VWCE)["stale_replica"], "key_refused");
    assert_eq!(sidecar.refused("sync_db", json!({}))["code"], "key_refused");

    fs::write(sshd.file("authorized_keys"), keys).unwrap();
    sidecar.call("sync_db", json!({}));
    let fund = get_fund(&mut sidecar, VWCE);
    assert_eq!((&fund["row"]["IndexName"], fund.get("stale_replica")), (&json!("Changed"), None));
}

#[test]
fn with_no_replica_each_call_fails_with_the_reason_and_only_the_first_waits() {
    let home = Home::new();
    assert_eq!(home.sidecar().refused("list_tables", json!({}))["code"], "no_origin");

    let host = SilentHost::serve(home.set("SYNC_TIMEOUT", "1"));
    let mut sidecar = home.sidecar();
    assert_eq!(sidecar.refused("list_tables", json!({}))["code"], "timed_out");
    host.new_callers();
    for (tool, arguments) in calls() {
        assert_eq!(sidecar.refused(tool, arguments)["code"], "timed_out", "{tool}");
    }
    assert_eq!(host.new_callers(), 0);
}
