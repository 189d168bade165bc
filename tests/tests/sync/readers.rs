//! Readers and other syncs, at the same time as a sync.

use std::collections::BTreeSet;
use std::process::Child;
use std::sync::atomic::{AtomicBool, Ordering};

use alpha_tests::{Output, Sidecar, signal};
use rusqlite::Connection;
use serde_json::json;

use crate::interrupted::stalled_sync;
use crate::pair::{Pair, ask, failure, rewrite, rows};

const NEW_PAGE_SIZE: &str = "PRAGMA journal_mode = DELETE; PRAGMA page_size = 8192; VACUUM";

/// The versions that one lookup finds in rows from all over the file.
fn versions_seen(sidecar: &mut Sidecar) -> BTreeSet<i64> {
    let query = json!({"table": "Items", "column": "mark", "value": "1", "columns": ["version"]});
    let found = sidecar.call("find_rows", query);
    let rows = found["result"].as_array().unwrap();
    assert_eq!(rows.len(), 20, "{found}");
    rows.iter().map(|row| row["version"].as_i64().unwrap()).collect()
}

#[test]
fn lookups_see_one_version_while_syncs_update_and_replace_the_file() {
    let pair = Pair::local();
    pair.write(&format!(
        "CREATE TABLE Items (id INTEGER PRIMARY KEY, mark INT, version INT DEFAULT 0, body); {}
         UPDATE Items SET mark = id % 50 = 0",
        rows(1000)
    ));
    pair.sync(&[]);
    let (mut sidecar, done) = (pair.home.sidecar(), AtomicBool::new(false));

    std::thread::scope(|threads| {
        let reader = threads.spawn(|| {
            let mut latest = 0;
            while !done.load(Ordering::SeqCst) {
                let seen = Vec::from_iter(versions_seen(&mut sidecar));
                assert!(seen.len() == 1 && seen[0] >= latest, "{seen:?} after {latest}");
                latest = seen[0];
            }
        });
        let syncs = threads.spawn(|| {
            for version in 1..=12 {
                let size = 4096 << (version / 3 % 2);
                pair.write(&format!(
                    "UPDATE Items SET version = {version}; PRAGMA page_size = {size}; VACUUM"
                ));
                assert_eq!(pair.run(&[]).ok().json()["warnings"], json!([]));
            }
        });
        let syncs = syncs.join();
        done.store(true, Ordering::SeqCst);
        syncs.and(reader.join()).unwrap();
    });
    assert_eq!(versions_seen(&mut sidecar), BTreeSet::from([12]));
}

#[test]
fn lookups_answer_from_the_old_pages_in_the_middle_of_a_sync() {
    let pair = Pair::remote().synced(4000);
    let mut sidecar = pair.home.sidecar();
    let mut row = || sidecar.call("get_row", json!({"table": "Items", "key": "1"}))["row"].take();
    let old = row();
    pair.write(&rewrite("true"));
    let mut sync = stalled_sync(&pair, "-wal");
    assert!(old.is_object() && row() == old);
    signal(&sync, "INT");
    sync.wait().unwrap();
}

#[test]
fn a_long_read_keeps_its_snapshot_and_does_not_stop_an_update() {
    let pair = Pair::local().synced(50);
    let reader = Connection::open(pair.home.replica()).unwrap();
    let count = || reader.query_row("SELECT count(*) FROM Items", [], |row| row.get::<_, u32>(0));
    reader.execute_batch("BEGIN").unwrap();
    assert_eq!(count(), Ok(50));

    pair.write(&rows(10));
    pair.run(&[]).ok();
    assert_eq!(count(), Ok(50));
    assert_eq!(ask::<u32>(&pair.home.replica(), "SELECT count(*) FROM Items"), 60);
    drop(reader);
    assert_eq!(pair.pages_synced(), 0);
}

#[test]
fn the_file_is_not_replaced_under_a_program_that_has_it_open() {
    let pair = Pair::local().synced(50);
    let browser = Connection::open(pair.home.replica()).unwrap();
    browser.execute_batch("PRAGMA quick_check").unwrap();
    pair.write(NEW_PAGE_SIZE);
    failure(&pair.run(&[]), "replica_busy");
    pair.assert_no_litter();
    drop(browser);
    assert_eq!(pair.pages_synced(), pair.origin_pages());
}

#[test]
fn syncs_that_start_together_take_turns() {
    let pair = Pair::remote();
    pair.write(&rows(2000));
    let pages = |sync: Child| {
        let report = Output::from(sync.wait_with_output().unwrap()).ok().json();
        report["pages_updated"].as_u64().unwrap()
    };
    let mut counts = [pair.start(), pair.start(), pair.start()].map(pages);
    counts.sort();
    assert_eq!(counts, [0, 0, pair.origin_pages()]);
    pair.assert_copy();
}
