//! Files that are larger than the memory that a sync may use.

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
fn a_file_of_160_megabytes_syncs_in_bounded_memory() {
    assert!(grow_and_sync(40_000) > 160_000_000);
}

/// It has a page that SQLite keeps for locks.
#[test]
#[ignore = "it writes several gigabytes"]
fn a_file_of_over_a_gibibyte_syncs_in_bounded_memory() {
    assert!(grow_and_sync(263_000) > GIB + 4096 * 1000);
}

/// Returns the size in bytes that the file reached.
fn grow_and_sync(added: u32) -> u64 {
    let mut pair = Pair::remote().synced(100);
    let pages_synced =
        |pair: &Pair, flags| sync_in_bounded_memory(pair, flags)["pages_updated"].take();

    // All the growth goes into one transaction.
    pair.write(&format!("PRAGMA journal_mode = OFF; {} PRAGMA journal_mode = WAL", rows(added)));
    let size = pair.origin_pages() * 4096;
    let (kept, lock_pages) = (100, u64::from(size > GIB));
    assert_eq!(pages_synced(&pair, &[]), pair.origin_pages() - kept - lock_pages);

    fs::remove_file(pair.home.replica()).unwrap();
    assert_eq!(pages_synced(&pair, &[]), pair.origin_pages() - lock_pages);

    // In the larger file these rows lie around the lock page, whose run of hashes includes it.
    pair.write(&rewrite(&format!("id BETWEEN {added} - 1999 AND {added} - 1000")));
    let report = sync_in_bounded_memory(&pair, &[]);
    assert_eq!(report["pages_updated"], 1000);
    assert_eq!(report["received_bytes"].as_u64().unwrap() / 4101, 1000);

    pair.home.set("DB_ORIGIN", &pair.origin);
    pair.write(&rewrite(&format!("id > {added}")));
    assert_eq!(pages_synced(&pair, &["--new-origin", "--full"]), 100);

    pair.use_origin("Small.db");
    pair.write(&rows(3));
    assert_eq!(pages_synced(&pair, &["--new-origin"]), 5);
    size
}
