//! Calls that take long: they end in time, stop when cancelled, and hold up no other.

use std::net::TcpListener;
use std::time::{Duration, Instant};

use alpha_tests::{Home, VWCE, assert_has};
use serde_json::json;

use crate::get_fund;

#[test]
fn a_download_from_a_silent_site_fails_within_50_seconds() {
    let (home, site) = (Home::demo_without_proposals(), TcpListener::bind("127.0.0.1:0").unwrap());
    let host = site.local_addr().unwrap().to_string();
    let mut sidecar = home.set("DOWNLOAD_ALLOW_HOSTS", &host).sidecar();
    let arguments = json!({"fund_id": VWCE, "url": format!("http://{host}/kid.pdf")});
    let started = Instant::now();
    let id = sidecar.begin("tools/call", json!({"name": "save_material", "arguments": arguments}));
    // The client's own patience is shorter than the call's.
    std::thread::sleep(Duration::from_secs(10));
    assert_has(&sidecar.response(id)["result"], "it was not done within 45 seconds");
    assert!(started.elapsed() < Duration::from_secs(50));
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
    std::thread::sleep(Duration::from_millis(500));
    assert_eq!(get_fund(&mut sidecar, VWCE)["found"], true);
    assert_eq!(sidecar.unclaimed.len(), 0, "the search should still be running");

    // A sync that replaces the file has to wait for every reader.
    sidecar.notify("notifications/cancelled", json!({"requestId": id}));
    let resize =
        "PRAGMA journal_mode = DELETE; PRAGMA page_size = 16384; VACUUM; PRAGMA journal_mode = WAL";
    rusqlite::Connection::open(home.origin()).unwrap().execute_batch(resize).unwrap();
    let started = Instant::now();
    home.run(["sync"]).ok();
    assert!(started.elapsed() < Duration::from_secs(20));
}
