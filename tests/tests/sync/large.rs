//! A file of over 1 GiB, which has a page that SQLite keeps for locks.

use std::fs;

use alpha_tests::Output;
use serde_json::Value;

use crate::pair::{Pair, rewrite, rows};

const GIB: u64 = 1 << 30;

/// Syncs under GNU time, and checks the peak memory of the process and its ssh.
#[track_caller]
fn sync_in_bounded_memory(pair: &Pair, flags: &[&str]) -> Value {
    let (sync, peak) = (pair.home.command(["sync", "--json"]), pair.home.path().join("peak"));
    let mut timed = pair.home.isolated("/usr/bin/time");
    timed.args(["-f", "%M", "-o"]).arg(&peak).arg(sync.get_program()).args(sync.get_args());
    let report = Output::of(timed.args(flags)).ok().json();
    let kilobytes: u64 = fs::read_to_string(peak).unwrap().trim().parse().unwrap();
    assert!(kilobytes * 1024 < 100_000_000, "the peak was {kilobytes} kB");
    assert_eq!(report["warnings"], Value::Array(vec![]));
    pair.assert_copy();
    report
}

#[test]
fn a_file_of_over_a_gibibyte_syncs_in_bounded_memory() {
    let mut pair = Pair::remote().synced(100);
    let pages_synced =
        |pair: &Pair, flags| sync_in_bounded_memory(pair, flags)["pages_updated"].take();

    // Growing across the lock page puts the whole gibibyte in one transaction.
    pair.write(&format!("PRAGMA journal_mode = OFF; {} PRAGMA journal_mode = WAL", rows(263_000)));
    assert!(pair.origin_pages() * 4096 > GIB + 4096 * 1000);
    let kept = 99;
    assert_eq!(pages_synced(&pair, &[]), pair.origin_pages() - kept - 2);

    fs::remove_file(pair.home.replica()).unwrap();
    assert_eq!(pages_synced(&pair, &[]), pair.origin_pages() - 1);

    // The rows around the lock page, whose run of hashes includes it.
    pair.write(&rewrite("id BETWEEN 261001 AND 262000"));
    let report = sync_in_bounded_memory(&pair, &[]);
    assert_eq!(report["pages_updated"], 1000);
    assert_eq!(report["received_bytes"].as_u64().unwrap() / 4101, 1000);

    pair.home.set("DB_ORIGIN", &pair.origin);
    pair.write(&rewrite("id > 263000"));
    assert_eq!(pages_synced(&pair, &["--new-origin", "--full"]), 100);

    pair.use_origin("Small.db");
    pair.write(&rows(3));
    assert_eq!(pages_synced(&pair, &["--new-origin"]), 5);
}
