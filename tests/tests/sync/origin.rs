//! Origins that are wrong, busy or new.

use std::fs;

use alpha_tests::{Home, wait};
use rusqlite::Connection;

use crate::pair::{Pair, ask, assert_mentions, failure, rewrite, rows};

from_a_file_and_over_ssh![
    names_what_is_wrong_with_the_file,
    an_emptied_origin_does_not_wipe_the_replica,
    gives_up_on_an_origin_that_stays_locked,
    another_origin_needs_consent,
];

fn names_what_is_wrong_with_the_file(pair: Pair) {
    let pair = pair.synced(20);
    let whole = fs::read(&pair.origin).unwrap();

    fs::write(&pair.origin, "Ticker,ISIN\n".repeat(100)).unwrap();
    assert_mentions(pair.fails("not_a_database"), pair.origin.to_str().unwrap());
    fs::write(&pair.origin, &whole[..whole.len() / 2]).unwrap();
    pair.fails("origin_damaged");
    fs::remove_file(&pair.origin).unwrap();
    pair.fails("origin_missing");
    assert!(!pair.origin.exists());

    let status = pair.status();
    assert_eq!(status["replica"]["last_failure"]["problem"]["code"], "origin_missing");
    fs::write(&pair.origin, whole).unwrap();
    assert_eq!(pair.pages_synced(), 0);
    assert!(pair.status()["replica"]["last_failure"].is_null());
}

fn an_emptied_origin_does_not_wipe_the_replica(pair: Pair) {
    let pair = pair.synced(20);
    fs::write(&pair.origin, "").unwrap();
    pair.fails("origin_empty");
    pair.write("PRAGMA journal_mode = WAL");
    pair.fails("origin_empty");
    assert_eq!(pair.sync(&["--new-origin"])["bytes"], 4096);
}

fn gives_up_on_an_origin_that_stays_locked(pair: Pair) {
    pair.write(&rows(5));
    let writer = Connection::open(&pair.origin).unwrap();
    writer.execute_batch("BEGIN EXCLUSIVE").unwrap();
    pair.fails("origin_locked");
}

fn another_origin_needs_consent(pair: Pair) {
    let mut pair = pair.synced(5);
    pair.use_origin("Other.db");
    pair.write(&rows(9));
    let text = pair.fails("origin_changed");
    for part in ["Global.db", "Other.db", "--new-origin"] {
        assert_mentions(&text, part);
    }
    pair.sync(&["--new-origin"]);
    assert_eq!(pair.pages_synced(), 0);
}

#[test]
fn tries_a_locked_origin_again() {
    let pair = Pair::remote();
    pair.write(&rows(5));
    // The first attempt runs inside another program's transaction, and the second after it.
    pair.origin_program(
        r#"[ -e tried ] && exec "$STOCK" "$@"
           touch tried
           sqlite3 "$2" 'BEGIN EXCLUSIVE' ".system $STOCK $*""#,
    );
    assert_mentions(&pair.sync(&[])["log_tail"], "locked");
    assert_eq!(pair.sshd().connections(), 2);
}

#[test]
fn another_name_for_the_same_file_is_the_same_origin() {
    let pair = Pair::local().synced(5);
    std::os::unix::fs::symlink(&pair.origin, pair.home.path().join("link.db")).unwrap();
    pair.home.set("DB_ORIGIN", pair.home.path().join("link.db"));
    assert_eq!(pair.pages_synced(), 0);
}

#[test]
fn refuses_an_origin_that_is_the_replica_itself() {
    let pair = Pair::local().synced(5);
    let (soft, hard) = (pair.home.path().join("soft.db"), pair.home.path().join("hard.db"));
    std::os::unix::fs::symlink(pair.home.replica(), &soft).unwrap();
    fs::hard_link(pair.home.replica(), &hard).unwrap();
    for origin in [pair.home.replica(), soft, hard] {
        pair.home.set("DB_ORIGIN", origin);
        failure(&pair.run(&["--new-origin"]), "origin_is_replica");
    }
}

#[test]
fn names_settings_that_cannot_work() {
    let home = Home::new();
    let sync = || home.run(["sync", "--json"]);
    assert_mentions(failure(&sync(), "no_origin"), "ALPHA_MCP_DB_ORIGIN");
    home.set("DB_ORIGIN", "127.0.0.1:");
    failure(&sync(), "bad_origin");
    home.set("DB_ORIGIN", home.user_folder());
    failure(&sync(), "not_a_database");
    assert!(!home.replica().exists());
}

#[test]
fn a_local_origin_and_its_folder_are_left_as_they_were() {
    let pair = Pair::local();
    let folder = || {
        let files = fs::read_dir(pair.home.user_folder()).unwrap().map(|file| file.unwrap().path());
        // The WAL's index is shared memory, which every reader writes to.
        let files = files.filter(|path| !path.to_string_lossy().ends_with("-shm"));
        let describe =
            |path| (fs::read(&path).unwrap(), fs::metadata(path).unwrap().modified().ok());
        files.map(describe).collect::<std::collections::BTreeSet<_>>()
    };
    pair.write(&format!("PRAGMA journal_mode = WAL; {}", rows(10)));
    let before = folder();
    pair.run(&[]).ok();
    assert!(folder() == before);

    // A writer that crashed leaves its WAL, which is read and not folded into the file.
    let mut crash = pair.home.isolated("sqlite3");
    crash.arg(&pair.origin).args([&rows(5), ".system kill -KILL $PPID"]).output().unwrap();
    let before = folder();
    assert_eq!(before.len(), 2);
    pair.run(&[]).ok();
    assert_eq!(ask::<u32>(&pair.home.replica(), "SELECT count(*) FROM Items"), 15);
    assert!(folder() == before);
}

#[test]
fn a_local_origin_that_is_being_written_gives_a_consistent_snapshot() {
    let pair = Pair::local().synced(2000);
    let writer = Connection::open(&pair.origin).unwrap();
    writer.execute_batch("PRAGMA synchronous = OFF").unwrap();
    // Each commit gives rows all over the file one new value.
    let commit = || {
        let sql = "UPDATE Items SET body = (SELECT randomblob(3000)) WHERE id % 50 = 0";
        writer.execute_batch(&format!("{sql}; {}", rewrite("id = 1"))).unwrap();
    };
    for _ in 0..5 {
        commit();
        let mut sync = pair.start();
        let status = wait::until("the sync", || {
            (0..20).for_each(|_| commit());
            sync.try_wait().unwrap()
        });
        assert!(status.success(), "{:?}", sync.wait_with_output());
        let values = "SELECT count(DISTINCT body) FROM Items WHERE id % 50 = 0";
        assert_eq!(ask::<u32>(&pair.home.replica(), values), 1);
        assert_eq!(ask::<String>(&pair.home.replica(), "PRAGMA integrity_check"), "ok");
    }
}
