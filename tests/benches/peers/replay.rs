//! A replay beside the least that a durable ledger could cost: one commit for each candidate.

use std::time::Instant;

use alpha_tests::Home;

use crate::figures::{self, Figures, timed, turns};

pub(crate) fn run(scale: u32) {
    let candidates = 10_000 * scale;
    let [mut ours, mut bare, mut memory] = <[Figures; 3]>::default();
    for round in 0..if scale == 1 { 5 } else { 1 } {
        let home = Home::new();
        let run = home.create_replay(candidates, 0);
        for turn in turns(round, 2) {
            if turn == 1 {
                bare.add(commits(&home, candidates));
                continue;
            }
            let done = timed(&home, &home.lab_command(&format!("run execute {run}")));
            let summary = done.output.json();
            assert!(
                summary["status"] == "COMPLETED" && summary["distinct_candidates"] == candidates,
                "{summary}"
            );
            ours.add(done.seconds);
            memory.add(done.megabytes);
        }
        if round == 0 {
            home.lab(&format!("verify {run}")).ok();
        }
    }
    figures::print(&format!("Replay of {candidates} candidates"), "s", &ours, &bare);
    figures::print_alone("The replay's peak memory", "MB", &memory);
}

/// With the ledger's own settings.
fn commits(home: &Home, count: u32) -> f64 {
    let db = rusqlite::Connection::open(home.path().join("bare.db")).unwrap();
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (expression)",
    )
    .unwrap();
    let mut insert = db.prepare("INSERT INTO t VALUES (?)").unwrap();
    figures::flush_disk(home);
    let started = Instant::now();
    for number in 0..count {
        insert.execute([format!("rank(ts_delta(px, {number}))")]).unwrap();
    }
    started.elapsed().as_secs_f64()
}
