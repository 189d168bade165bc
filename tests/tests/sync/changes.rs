//! Whatever happens to the origin, the replica follows, and only changed pages travel.

use std::fs;

use rusqlite::Connection;

use crate::pair::{Pair, ask, assert_mentions, rewrite, rows};

from_a_file_and_over_ssh![
    only_changed_pages_travel,
    follows_an_origin_with_a_rollback_journal,
    follows_growth_and_shrinking,
    follows_a_new_page_size,
    follows_a_replaced_schema,
    follows_a_smaller_origin_in_another_encoding,
    follows_a_change_of_vacuum_mode,
    copies_commits_that_are_only_in_the_wal,
    copes_with_odd_paths,
];

fn only_changed_pages_travel(pair: Pair) {
    pair.write(&format!("PRAGMA journal_mode = WAL; {}", rows(3000)));
    let first = pair.sync(&[]);
    assert_eq!(first["pages_updated"], pair.origin_pages());
    assert_eq!(first["bytes"], pair.origin_pages() * 4096);
    assert_eq!(first["local_path"], pair.home.replica().to_str().unwrap());

    for (condition, pages) in [("false", 0), ("id = 3000", 1), ("id % 100 = 7", 30), ("false", 0)] {
        pair.write(&rewrite(condition));
        let report = pair.sync(&[]);
        assert_eq!(report["pages_updated"], pages, "{condition}");
        assert_eq!(report["received_bytes"].as_u64().unwrap() / 4096, pages, "{condition}");
        assert!(report["sent_bytes"].as_u64().unwrap() < 15_000, "{report}");
    }
}

/// The replica's first page then differs from the origin's for good, and must not keep travelling.
fn follows_an_origin_with_a_rollback_journal(pair: Pair) {
    pair.write(&rows(50));
    pair.sync(&[]);
    pair.write(&rewrite("id = 5"));
    assert_eq!(pair.pages_synced(), 1);
    assert_eq!(ask::<String>(&pair.home.replica(), "PRAGMA journal_mode"), "wal");
    assert_eq!(ask::<String>(&pair.origin, "PRAGMA journal_mode"), "delete");
    for flags in [&[][..], &["--full"]] {
        assert!(pair.sync(flags)["received_bytes"].as_u64().unwrap() < 100);
    }
}

fn follows_growth_and_shrinking(pair: Pair) {
    let pair = pair.synced(20);
    // The new pages, the table's root, and the first page with its page count.
    for added in [1, 2, 300] {
        pair.write(&rows(added));
        assert_eq!(pair.pages_synced(), u64::from(added) + 2);
    }
    pair.write("DELETE FROM Items WHERE id > 10; VACUUM");
    assert!(pair.pages_synced() <= 12);
    assert_eq!(pair.pages_synced(), 0);
}

fn follows_a_new_page_size(pair: Pair) {
    let pair = pair.synced(40);
    for size in [512, 65536, 4096] {
        pair.write(&format!("PRAGMA journal_mode = DELETE; PRAGMA page_size = {size}; VACUUM"));
        assert_eq!(pair.pages_synced(), pair.origin_pages());
        assert_eq!(ask::<u32>(&pair.home.replica(), "PRAGMA page_size"), size);
        pair.write(&rewrite("id = 1"));
        assert!((1..10).contains(&pair.pages_synced()));
    }
}

fn follows_a_replaced_schema(pair: Pair) {
    let pair = pair.synced(100);
    // Enough tables that the schema spans pages, and then another encoding.
    for (encoding, prefix) in [("UTF-8", "First"), ("UTF-8", "Other"), ("UTF-16le", "Wide")] {
        fs::remove_file(&pair.origin).unwrap();
        let table = |n| format!("CREATE TABLE {prefix}{n} AS SELECT '{prefix}' AS name;");
        let tables: String = (0..200).map(table).collect();
        pair.write(&format!("PRAGMA encoding = '{encoding}'; {tables}"));
        pair.pages_synced();
        let name: String = ask(&pair.home.replica(), &format!("SELECT name FROM {prefix}199"));
        assert_eq!(name, prefix);
    }
}

fn follows_a_smaller_origin_in_another_encoding(pair: Pair) {
    let pair = pair.synced(100);
    fs::remove_file(&pair.origin).unwrap();
    pair.write("PRAGMA encoding = 'UTF-16le'; CREATE TABLE Wide AS SELECT 'é' AS name");
    assert_eq!(pair.pages_synced(), 2);
    assert_eq!(ask::<String>(&pair.home.replica(), "SELECT name FROM Wide"), "é");
}

fn follows_a_change_of_vacuum_mode(pair: Pair) {
    pair.write(&format!("PRAGMA auto_vacuum = FULL; {}", rows(100)));
    pair.sync(&[]);
    for change in [
        "DELETE FROM Items WHERE id > 90",
        &rows(30),
        "PRAGMA auto_vacuum = NONE; VACUUM; DELETE FROM Items WHERE id < 50",
    ] {
        pair.write(change);
        assert!(pair.pages_synced() > 0);
    }
}

fn copies_commits_that_are_only_in_the_wal(pair: Pair) {
    let pair = pair.synced(10);
    let writer = Connection::open(&pair.origin).unwrap();
    writer.execute_batch(&format!("{} BEGIN; {}", rows(5), rows(700))).unwrap();
    pair.run(&[]).ok();
    assert_eq!(ask::<u32>(&pair.home.replica(), "SELECT count(*) FROM Items"), 15);
}

fn copes_with_odd_paths(mut pair: Pair) {
    for name in
        ["two words.db", "it's \"quoted\".db", "$(touch x); `y` & *?#%20 é基金.db", "a:b.db"]
    {
        pair.use_origin(name);
        pair.write(&rows(3));
        assert_mentions(pair.sync(&["--new-origin"])["origin"].as_str().unwrap(), name);
    }
    let replica = pair.home.path().join("new folder/it's a ?copy#.db");
    pair.home.set("DB_LOCAL", &replica);
    pair.run(&[]).ok();
    assert_eq!(ask::<u32>(&replica, "SELECT count(*) FROM Items"), 3);
}
