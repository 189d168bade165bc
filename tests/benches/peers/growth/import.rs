//! Importing a colleague's edits, while an assistant goes on proposing.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::homes::{self, EDITS_TO_A_FUND, Homes, update};
use super::measure::{self, once, print_pair};

const BETWEEN_WRITES: Duration = Duration::from_millis(20);

pub(super) fn run(homes: &Homes) {
    let [small, large] = [0, 1].map(|at| import(homes.sizes.funds[at], homes.sizes.imported[at]));
    let [first, second] = homes.sizes.imported;
    let work = format!("Importing {first}, then {second} edits");
    print_pair(&work, "ms", &[small.0, large.0].map(once));
    print_pair(
        "Another writer's longest wait meanwhile, by the clock",
        "ms",
        &[small.1, large.1].map(once),
    );
}

/// The import's processor time, and the other writer's longest call.
fn import(funds: u32, edits: u32) -> (f64, f64) {
    let (sender, home) = (homes::fresh(funds), homes::fresh(funds));
    homes::propose(&sender, 1..=edits / EDITS_TO_A_FUND, |fund| ("ISIN", homes::isin(fund)));
    let file = sender.working_folder().join("edits.json");
    let file = file.to_str().unwrap();
    homes::review(&sender, "export", &[file]);

    let mut writer = home.sidecar();
    let mut write = |serial: u32| {
        let (fields, started) = (json!({"IndexName": format!("Index {serial}")}), Instant::now());
        // A writer that gives up has waited that long too.
        if let Err(error) = writer.try_call("update_fund", update(funds, fields)) {
            assert_eq!(error["code"], "busy", "{error}");
        }
        started.elapsed().as_secs_f64() * 1e3
    };
    // The first call opens the ledger and the replica, which is no waiting.
    write(0);
    let command = home.command(["review", "import", "--json", "--reviewer", "Bench", file]);
    thread::scope(|scope| {
        let importing = scope.spawn(|| measure::of_command(&home, &command));
        let mut longest: f64 = 0.0;
        for serial in (1..).take_while(|&serial| serial == 1 || !importing.is_finished()) {
            longest = longest.max(write(serial));
            thread::sleep(BETWEEN_WRITES);
        }
        let (time, output) = importing.join().unwrap();
        assert_eq!(output.json()["imported"], edits);
        (time, longest)
    })
}
