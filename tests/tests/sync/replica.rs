//! The stored hashes are trusted only while they are true, and what others did is never lost.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::time::UNIX_EPOCH;

use alpha_tests::Output;
use rusqlite::Connection;
use serde_json::Value;

use crate::pair::{Pair, ask, assert_mentions, failure, rewrite, rows};

const EDIT: &str = "UPDATE Items SET body = 'my own edit' WHERE id = 7";

/// Syncs, and counts the bytes read. Linux adds a finished child's count to its parent's.
fn bytes_read(pair: &Pair, flags: &[&str]) -> u64 {
    let sync = pair.home.command(["sync", "--json"]);
    let mut shell = pair.home.isolated("sh");
    shell.args(["-c", r#""$@" >&2 && grep rchar /proc/$$/io"#, "sh"]);
    let counted = Output::of(shell.arg(sync.get_program()).args(sync.get_args()).args(flags)).ok();
    counted.stdout.trim_start_matches("rchar:").trim().parse().unwrap()
}

/// The edit is gone from the replica, and the report names a copy that has it.
#[track_caller]
fn assert_edit_kept(pair: &Pair, report: &Value) {
    let body = "SELECT CAST(body = 'my own edit' AS INTEGER) FROM Items WHERE id = 7";
    let [copy] = &pair.files_named(".edited")[..] else { panic!("not one copy: {report}") };
    assert_mentions(&report["warnings"][0], copy.to_str().unwrap());
    assert!(ask::<bool>(copy, body));
    assert!(!ask::<bool>(&pair.home.replica(), body));
}

#[test]
fn a_repeat_sync_does_not_read_the_replica() {
    let pair = Pair::remote().synced(10_000);
    let size = pair.origin_pages() * 4096;
    for change in ["", &rewrite("id % 1000 = 0"), "", &rows(3), ""] {
        pair.write(change);
        pair.home.sidecar().call("list_tables", serde_json::json!({}));
        assert!(bytes_read(&pair, &[]) < size / 10, "after {change:?}");
    }
    assert!(bytes_read(&pair, &["--full"]) > size);
    pair.assert_copy();
}

#[test]
fn another_programs_edit_is_kept_in_a_copy() {
    let pair = Pair::remote().synced(50);
    Connection::open(pair.home.replica()).unwrap().execute_batch(EDIT).unwrap();

    // Failed syncs neither forget the edit nor pile up copies.
    let away = pair.origin.with_extension("away");
    fs::rename(&pair.origin, &away).unwrap();
    pair.fails("origin_missing");
    fs::rename(&away, &pair.origin).unwrap();

    let report = pair.sync(&[]);
    assert_edit_kept(&pair, &report);
    assert_eq!(report["pages_updated"], 1);
    assert_eq!(pair.pages_synced(), 0);
}

#[test]
fn an_edit_that_is_still_in_the_wal_is_noticed() {
    let pair = Pair::local().synced(50);
    let editor = Connection::open(pair.home.replica()).unwrap();
    editor.execute_batch(EDIT).unwrap();
    assert_edit_kept(&pair, &pair.run(&[]).ok().json());
}

#[test]
fn an_edit_is_noticed_although_the_files_time_was_put_back() {
    let pair = Pair::local().synced(50);
    let modified = pair.home.replica().metadata().unwrap().modified().unwrap();
    Connection::open(pair.home.replica()).unwrap().execute_batch(EDIT).unwrap();
    File::open(pair.home.replica()).unwrap().set_modified(modified).unwrap();
    assert_edit_kept(&pair, &pair.sync(&[]));
}

#[test]
fn an_edit_is_kept_when_the_file_is_replaced() {
    let pair = Pair::local().synced(50);
    Connection::open(pair.home.replica()).unwrap().execute_batch(EDIT).unwrap();
    pair.write("PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM");
    assert_edit_kept(&pair, &pair.sync(&[]));
}

#[test]
fn a_database_that_the_settings_name_by_mistake_is_kept() {
    let pair = Pair::local();
    pair.write(&rows(5));
    let notes = "CREATE TABLE Notes AS SELECT 'mine' AS note";
    Connection::open(pair.home.replica()).unwrap().execute_batch(notes).unwrap();
    let report = pair.sync(&[]);
    let copy = pair.files_named(".replaced").pop().unwrap();
    assert_mentions(&report["warnings"][0], copy.to_str().unwrap());
    assert_eq!(ask::<String>(&copy, "SELECT note FROM Notes"), "mine");
}

#[test]
fn a_copy_of_the_origin_or_the_python_tools_replica_is_taken_over() {
    let copied = || {
        let pair = Pair::remote();
        pair.write(&rows(50));
        fs::copy(&pair.origin, pair.home.replica()).unwrap();
        pair
    };
    assert_eq!(copied().pages_synced(), 0);

    let pair = copied();
    fs::write(pair.beside_replica(".synced"), "1772619300.25").unwrap();
    pair.write(&rewrite("id = 3"));
    assert_eq!(pair.pages_synced(), 1);
}

#[test]
fn a_touched_file_or_lost_hashes_cost_only_one_reading() {
    let pair = Pair::remote().synced(50);
    let (replica, hashes) = (pair.home.replica(), pair.beside_replica(".hashes"));
    let disturbances: [&dyn Fn(); 4] = [
        &|| File::open(&replica).unwrap().set_modified(UNIX_EPOCH).unwrap(),
        &|| assert_eq!(ask::<String>(&replica, "PRAGMA journal_mode = DELETE"), "delete"),
        &|| fs::remove_file(&hashes).unwrap(),
        &|| File::options().write(true).open(&hashes).unwrap().write_all_at(b"x", 900).unwrap(),
    ];
    for disturb in disturbances {
        disturb();
        pair.write(&rewrite("id = 3"));
        let report = pair.sync(&[]);
        assert_eq!(report["pages_updated"], 1);
        assert_mentions(&report["log_tail"], "read the replica");
        assert!(!pair.sync(&[])["log_tail"].to_string().contains("read the replica"));
    }
    assert!(pair.files_named(".edited").is_empty());
}

#[test]
fn a_damaged_replica_is_set_aside_and_fetched_afresh() {
    let pair = Pair::remote().synced(50);
    let whole = fs::read(pair.home.replica()).unwrap();
    let bad_schema = [&whole[..100], &[0xff; 100], &whole[200..]].concat();
    for damaged in [&b"Somebody's notes, and no database."[..], &whole[..20_000], &bad_schema] {
        fs::write(pair.home.replica(), damaged).unwrap();
        let report = pair.sync(&[]);
        assert_eq!(report["pages_updated"], pair.origin_pages());
        let copy = pair.files_named(".damaged").pop().unwrap();
        assert_mentions(&report["warnings"][0], copy.to_str().unwrap());
        assert!(fs::read(&copy).unwrap() == damaged);
        fs::remove_file(copy).unwrap();
    }
}

#[test]
fn the_wal_of_a_deleted_replica_is_not_laid_over_the_new_one() {
    let pair = Pair::local().synced(50);
    let mut crash = pair.home.isolated("sqlite3");
    crash.arg(pair.home.replica()).args([EDIT, ".system kill -KILL $PPID"]).output().unwrap();
    assert!(pair.beside_replica("-wal").metadata().unwrap().len() > 0);
    fs::remove_file(pair.home.replica()).unwrap();
    assert_eq!(pair.pages_synced(), pair.origin_pages());
    assert_eq!(ask::<u32>(&pair.home.replica(), "SELECT min(length(body)) FROM Items"), 3000);
}

#[test]
fn a_replica_behind_a_link_stays_behind_it() {
    let pair = Pair::local().synced(5);
    let elsewhere = pair.home.working_folder().join("Copy.db");
    fs::rename(pair.home.replica(), &elsewhere).unwrap();
    std::os::unix::fs::symlink(&elsewhere, pair.home.replica()).unwrap();
    pair.write("PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM");
    pair.pages_synced();
    assert!(pair.home.replica().is_symlink());
}

#[test]
fn waits_only_so_long_for_a_program_that_is_writing_the_replica() {
    let pair = Pair::local().synced(5);
    let editor = Connection::open(pair.home.replica()).unwrap();
    editor.execute_batch("BEGIN IMMEDIATE").unwrap();
    failure(&pair.run(&[]), "replica_busy");
}

#[test]
fn the_time_of_the_last_sync_is_kept_in_epoch_seconds() {
    let pair = Pair::local().synced(5);
    Output::of(&mut pair.home.with_clock("2026-01-01 00:00:00", &pair.home.command(["sync"]))).ok();
    let synced = pair.beside_replica(".synced");
    let text = fs::read_to_string(&synced).unwrap();
    assert!(text.contains('.') && text.parse() == Ok(1_767_225_600.0), "{text}");

    fs::write(&synced, "1772619300.25\r\n").unwrap();
    assert_eq!(pair.status()["replica"]["synced_at"], "2026-03-04T10:15:00.25Z");
    fs::remove_file(&synced).unwrap();
    File::open(pair.home.replica()).unwrap().set_modified(UNIX_EPOCH).unwrap();
    assert_eq!(pair.status()["replica"]["synced_at"], "1970-01-01T00:00:00Z");
}
