//! Older and newer origins, and streams that are not what they should be.

use std::fs;

use crate::pair::{Pair, assert_mentions, rewrite, rows};

const PAGES: u32 = 1204;

/// Version 1 has no runs, so it shows in a hash of 21 bytes for each page.
#[track_caller]
fn assert_syncs_in_version_1(pair: &Pair) {
    pair.write(&rewrite("id % 100 = 0"));
    let report = pair.sync(&[]);
    assert_eq!(report["pages_updated"], 12);
    assert_eq!(report["received_bytes"].as_u64().unwrap() / 4096, 12);
    assert_eq!(report["sent_bytes"], 21 * pair.origin_pages() + 2);
}

#[test]
fn speaks_version_1_when_either_side_asks() {
    let pair = Pair::remote().synced(1200);
    pair.home.set("SYNC_ARGS", "--protocol 1");
    assert_syncs_in_version_1(&pair);
    pair.home.set("SYNC_ARGS", "--protocol 2");
    pair.origin_program(r#"exec "$STOCK" "$@" --protocol 1"#);
    assert_syncs_in_version_1(&pair);
}

#[test]
fn offers_version_2_to_a_newer_origin() {
    let pair = Pair::remote();
    pair.write(&rows(5));
    pair.origin_program(
        r#"printf 'A\003\014\000\000\000\007'
           dd bs=1 count=2 of=answer && exec "$STOCK" "$@""#,
    );
    assert_eq!(pair.pages_synced(), 7);
    assert_eq!(fs::read(pair.sshd().file("home/answer")).unwrap(), [0x61, 2]);
}

fn message(kind: u8, numbers: &[u32]) -> Vec<u8> {
    [kind].into_iter().chain(numbers.iter().flat_map(|number| number.to_be_bytes())).collect()
}

fn begin(version: u8, size_log2: u8, pages: u32) -> Vec<u8> {
    [&[0x41, version, size_log2], &pages.to_be_bytes()[..]].concat()
}

fn page(number: u32) -> Vec<u8> {
    [message(0x44, &[number]), vec![7; 4096]].concat()
}

fn text(kind: u8, text: &str) -> Vec<u8> {
    [message(kind, &[text.len() as u32]), text.into()].concat()
}

#[test]
fn a_stream_that_breaks_a_rule_changes_nothing() {
    let pair = Pair::remote().synced(PAGES - 5);
    assert_eq!(pair.origin_pages(), u64::from(PAGES));
    pair.origin_program("cat stream");

    let start = || begin(2, 12, PAGES);
    let commit = |pages| message(0x45, &[pages]);
    let detail = |first, length| message(0x47, &[first, length]);
    let (ready, end) = (|| vec![0x48], || vec![0x42]);
    let broken = "protocol_error";
    for (stream, code, words) in [
        (vec![begin(2, 8, PAGES)], broken, "2^8 bytes"),
        (vec![begin(2, 17, PAGES)], broken, "2^17 bytes"),
        (vec![begin(0, 12, PAGES)], broken, "version 0"),
        (vec![begin(3, 12, PAGES), begin(3, 12, PAGES)], broken, "version 3"),
        (vec![start(), start()], broken, "BEGIN"),
        (vec![start(), vec![0x7f]], broken, "0x7f"),
        (vec![start(), message(0x46, &[u32::MAX])], broken, "a text of 4294967295"),
        (vec![start(), page(0)], broken, "page 0 of"),
        (vec![start(), page(PAGES + 1)], broken, "page 1205 of"),
        (vec![start(), page(9), page(9)], broken, "page 9 after page 9"),
        (vec![start(), page(1)], broken, "header"),
        (vec![start(), detail(3, 8)], broken, "not offered"),
        (vec![start(), detail(2, 8), detail(2, 8)], broken, "not offered"),
        (vec![start(), detail(2, 8), commit(PAGES), end()], broken, "TXN"),
        (vec![start(), page(9), detail(2, 8)], broken, "DETAIL"),
        (vec![start(), ready()], broken, "names no pages"),
        (vec![start(), page(9), commit(PAGES - 1), end()], broken, "a count of 1203"),
        (vec![start(), page(9), end()], broken, "END"),
        (vec![begin(2, 12, PAGES + 2), page(PAGES + 2)], broken, "without its page 1205"),
        (vec![begin(2, 12, u32::MAX), commit(u32::MAX), end()], broken, "without its page 1205"),
        (vec![start(), page(9)[..100].into()], "connection_lost", "127.0.0.1"),
        (vec![start(), page(9), commit(PAGES)], "connection_lost", "127.0.0.1"),
        (vec![start(), page(9), text(0x43, "disk I/O error")], "origin_failed", "disk I/O error"),
    ] {
        fs::write(pair.sshd().file("home/stream"), stream.concat()).unwrap();
        assert_mentions(pair.fails(code), words);
    }

    let stream = [text(0x46, "a note"), start(), text(0x46, "another"), commit(PAGES), end()];
    fs::write(pair.sshd().file("home/stream"), stream.concat()).unwrap();
    assert_mentions(&pair.sync(&[])["log_tail"], "another");
}
