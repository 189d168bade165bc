//! `verify` derives a run again, and notices whatever has been changed by hand.

use alpha_research::Lab;
use rusqlite::Connection;

use crate::replay::{Replay, assert_refused};

const TAMPERINGS: [(&str, &str); 11] = [
    (
        "UPDATE candidates SET state = 'READY_FOR_HUMAN_REVIEW' WHERE number = 2",
        "is READY_FOR_HUMAN_REVIEW, but the events give ARCHIVED",
    ),
    ("UPDATE candidates SET metrics = replace(metrics, '0.9', '2.9')", "in candidates, metrics of"),
    (
        "UPDATE simulation_attempts SET result = replace(result, '0.9', '2.9')",
        "in simulation_attempts, result of",
    ),
    ("UPDATE runs SET status = 'STOPPED'", "in runs, status of"),
    ("UPDATE runs SET contract = replace(contract, '0.5', '0.05')", "in runs, contract of"),
    ("DELETE FROM events WHERE sequence = 9", "event 9 is missing"),
    ("DELETE FROM events WHERE event_type = 'RUN_COMPLETED'", "events, but"),
    ("DELETE FROM decisions WHERE rowid = 3", "decisions lacks the row"),
    (
        "UPDATE metadata_snapshots SET payload = replace(payload, '0.9', '2.9')",
        "fixture has been changed",
    ),
    (
        r#"UPDATE events SET payload = replace(payload, '"sharpe":0.9', '"sharpe":2.9')"#,
        "other metrics than the fixture",
    ),
    (
        r#"UPDATE events SET payload = replace(payload, '"minimum_sharpe":0.5', '"minimum_sharpe":1.5')"#,
        "otherwise than the frozen policies",
    ),
];

#[test]
fn it_names_the_first_difference_after_any_tampering() {
    let replay = Replay::of(7);
    replay.execute();
    let ledger = Connection::open(replay.lab.path()).unwrap();
    for (number, (tampering, named)) in TAMPERINGS.into_iter().enumerate() {
        let file = replay.folder.path().join(format!("{number}.db"));
        ledger.execute("VACUUM INTO ?", [file.to_str()]).unwrap();
        let copy = Lab::at(&file, replay.folder.path().join("prices"));
        assert!(copy.runs().verify(&replay.run).unwrap().verified);

        Connection::open(file).unwrap().execute_batch(tampering).unwrap();
        assert_refused(copy.runs().verify(&replay.run), named);
    }
}
