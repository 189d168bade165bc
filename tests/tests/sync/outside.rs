//! `ALPHA_MCP_SQLITE3_RSYNC` hands the sync to another program.

use std::fs;

use alpha_tests::programs;
use rusqlite::Connection;

use crate::pair::{Pair, assert_mentions, rewrite, rows};

from_a_file_and_over_ssh![the_stock_program_syncs_and_pages_are_counted, its_failures_are_named];

fn outside(pair: Pair) -> Pair {
    pair.home.set("SQLITE3_RSYNC", programs::stock_rsync());
    pair
}

fn the_stock_program_syncs_and_pages_are_counted(pair: Pair) {
    let pair = outside(pair);
    pair.write(&rows(200));
    let first = pair.sync(&[]);
    assert_eq!(first["pages_updated"], 202);
    assert!(
        first["received_bytes"].as_u64().unwrap() + first["sent_bytes"].as_u64().unwrap()
            > 202 * 4096
    );
    assert_mentions(&first["log_tail"], "page updates: 202");

    pair.home.set("SYNC_VERBOSITY", "-v");
    pair.write(&rewrite("id % 50 = 0"));
    assert_eq!(pair.pages_synced(), 4);
    assert_eq!(pair.pages_synced(), 0);
    pair.write("PRAGMA page_size = 1024; VACUUM");
    assert_eq!(pair.pages_synced(), pair.origin_pages());

    pair.home.set("SQLITE3_RSYNC", "");
    pair.write(&rows(1));
    assert!((1..10).contains(&pair.pages_synced()));
}

fn its_failures_are_named(pair: Pair) {
    let pair = outside(pair).synced(5);
    fs::write(&pair.origin, "Ticker,ISIN\n".repeat(100)).unwrap();
    pair.fails("not_a_database");
    fs::write(&pair.origin, "").unwrap();
    pair.fails("origin_empty");
    fs::remove_file(&pair.origin).unwrap();
    pair.fails("origin_missing");
}

#[test]
fn failures_of_its_ssh_are_named() {
    let pair = outside(Pair::remote()).synced(5);
    pair.home.set("REMOTE_EXE", "/nowhere/sqlite3_rsync");
    pair.fails("remote_program_missing");
    fs::write(pair.sshd().file("authorized_keys"), "").unwrap();
    pair.fails("key_refused");
    fs::write(pair.sshd().file("known_hosts"), "").unwrap();
    pair.fails("host_key_unknown");
}

#[test]
fn another_programs_edit_is_kept_before_it_runs() {
    let pair = outside(Pair::local()).synced(5);
    Connection::open(pair.home.replica()).unwrap().execute_batch(&rewrite("id = 1")).unwrap();
    assert_mentions(&pair.sync(&[])["warnings"][0], ".edited");
}

#[test]
fn gets_the_settings_as_arguments_and_is_not_taken_at_its_word() {
    let pair = Pair::remote();
    let program = |script| pair.home.set("SQLITE3_RSYNC", pair.sshd().script("outside", script));
    pair.home.set("SYNC_ARGS", "--wal-only 'two words'").set("REMOTE_EXE", "rsync");

    program(r#"printf '%s\n' "$@" > arguments"#);
    assert_mentions(pair.fails("outside_program_failed"), "left no database");
    let arguments = fs::read_to_string(pair.home.working_folder().join("arguments")).unwrap();
    let ssh = pair.sshd().file("ssh");
    assert_eq!(
        Vec::from_iter(arguments.lines().skip(2)),
        ["--exe", "rsync", "--ssh", ssh.to_str().unwrap(), "-vvv", "--wal-only", "two words"]
    );

    program("echo 'out of luck' >&2; exit 3");
    assert_mentions(pair.fails("outside_program_failed"), "out of luck");
    pair.home.set("SQLITE3_RSYNC", "/nowhere/sqlite3_rsync");
    assert_mentions(pair.fails("outside_program_failed"), "could not be started");
    program("sleep 600").set("SYNC_TIMEOUT", "1");
    pair.fails("timed_out");
}
