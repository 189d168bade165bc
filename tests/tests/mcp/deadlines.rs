//! Calls that take long: they end in time, stop when cancelled, and hold up no other.

use std::fs::File;
use std::net::TcpListener;

use alpha_tests::{Home, VWCE, assert_has, wait};
use serde_json::json;

use crate::get_fund;

#[test]
fn a_download_from_a_silent_site_fails_at_the_calls_deadline() {
    let (home, site) = (Home::demo_without_proposals(), TcpListener::bind("127.0.0.1:0").unwrap());
    let host = site.local_addr().unwrap().to_string();
    let mut sidecar = home.set("DOWNLOAD_ALLOW_HOSTS", &host).sidecar();
    let arguments = json!({"fund_id": VWCE, "url": format!("http://{host}/kid.pdf")});
    assert_has(&sidecar.refused("save_material", arguments), "it was not done within 45 seconds");
}

#[test]
fn a_search_holds_up_no_lookup_and_stops_when_it_is_cancelled() {
    let home = Home::demo_without_proposals();
    // Its text is made as it is read, so a small file takes minutes to search.
    let slow = "CREATE TABLE Slow (n);
        WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 50000)
        INSERT INTO Slow SELECT n FROM up;
        ALTER TABLE Slow ADD text AS (hex(zeroblob(1000000 + n)))";
    rusqlite::Connection::open(home.origin()).unwrap().execute_batch(slow).unwrap();
    home.run(["sync"]).ok();

    let mut sidecar = home.sidecar();
    let arguments = json!({"table": "Slow", "text": "absent"});
    let id = sidecar.begin("tools/call", json!({"name": "search_rows", "arguments": arguments}));
    wait::until("the search to hold the replica", || {
        File::open(home.path().join("Global.db.file.lock")).ok()?.try_lock().err()
    });
    assert_eq!(get_fund(&mut sidecar, VWCE)["found"], true);
    assert_eq!(sidecar.unclaimed.len(), 0, "the search should still be running");

    // A sync that replaces the file fails unless every reader lets go of it.
    sidecar.notify("notifications/cancelled", json!({"requestId": id}));
    let resize =
        "PRAGMA journal_mode = DELETE; PRAGMA page_size = 16384; VACUUM; PRAGMA journal_mode = WAL";
    rusqlite::Connection::open(home.origin()).unwrap().execute_batch(resize).unwrap();
    home.run(["sync"]).ok();
}
