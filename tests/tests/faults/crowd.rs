//! Eight sidecars, the command line and the app on one home, while the origin keeps changing.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::thread;

use alpha_tests::{Home, Window, wait};
use serde_json::json;

const GENERATIONS: u32 = 9;

/// Ends the others' loops, after a failure too.
struct Ending<'a>(&'a AtomicBool);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

#[test]
fn nobody_gets_a_wrong_answer_or_meets_a_lock() {
    let home = Home::demo_without_proposals();
    home.set("REVIEWER", "R").at_origin("UPDATE FundsDataSets SET DataSet = 'all', Downloader = 0");
    home.run(["sync"]).ok();
    let window = Window::open(&home);
    window.press("Status");
    let (synced, is_over) = (AtomicU32::new(0), AtomicBool::new(false));

    let proposed: u32 = thread::scope(|scope| {
        let (home, synced, is_over) = (&home, &synced, &is_over);
        let sidecars = Vec::from_iter(
            (1..=8).map(|fund| scope.spawn(move || assist(home, fund, synced, is_over))),
        );
        scope.spawn(|| {
            while !is_over.load(SeqCst) {
                home.run(["review", "approve", "--all", "--reviewer", "R"]).ok();
                assert_eq!(home.status()["warnings"], json!([]));
            }
        });
        let (ending, mut syncer) = (Ending(is_over), home.sidecar());
        for generation in 1..=GENERATIONS {
            let page_size = 1024 << (generation / 2 % 3);
            home.at_origin(&format!(
                "UPDATE FundsDataSets SET Downloader = {generation}; PRAGMA journal_mode = DELETE; PRAGMA page_size = {page_size}; VACUUM"
            ));
            match generation % 3 {
                0 => drop(home.run(["sync"]).ok()),
                1 => drop(syncer.call("sync_db", json!({}))),
                _ => {
                    let before = home.status()["replica"]["synced_at"].take();
                    window.press("Sync now");
                    wait::until("the window's sync", || {
                        (home.status()["replica"]["synced_at"] != before).then_some(())
                    });
                }
            }
            synced.store(generation, SeqCst);
            assert_eq!(window.sees("main h2", "Synced").texts("[role=alert]"), [""; 0]);
        }
        drop(ending);
        sidecars.into_iter().map(|sidecar| sidecar.join().unwrap()).sum()
    });
    assert_eq!(home.edits().len() as u32, proposed);
}

/// Returns how many edits it proposed.
fn assist(home: &Home, fund: u32, synced: &AtomicU32, is_over: &AtomicBool) -> u32 {
    let (mut sidecar, mut proposed) = (home.sidecar(), 0);
    let everything = json!({"table": "FundsDataSets", "column": "DataSet", "value": "all", "columns": ["Downloader"]});
    for turn in (0..).take_while(|_| !is_over.load(SeqCst)) {
        let at_least = synced.load(SeqCst);
        let found = sidecar.call("find_rows", everything.clone());
        let rows = found["result"].as_array().unwrap();
        assert!(rows.len() == 60 && rows.iter().all(|row| *row == rows[0]), "{found}");
        assert!(rows[0]["Downloader"].as_str().unwrap().parse::<u32>().unwrap() >= at_least);
        if turn % 50 == 0 {
            proposed += 1;
            let name = format!("Index {proposed}");
            sidecar.call("update_fund", json!({"fund_id": fund, "fields": {"IndexName": name}}));
            assert_eq!(
                sidecar.call("get_row", json!({"table": "FundsDataSets", "key": fund}))["row"]["IndexName"],
                name
            );
        }
    }
    proposed
}
