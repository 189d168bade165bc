//! Files that something else has spoiled, or that a newer release has written.

use std::fs;

use alpha_tests::{Home, Output, VWCE, assert_has};
use serde_json::json;

const LEDGERS: [(&str, &str); 2] = [
    ("Global.db.review.db", "review approve --all --reviewer R"),
    ("alpha_lab.db", "lab run list"),
];

type Spoil = fn(&mut Vec<u8>);

fn run(home: &Home, line: &str) -> Output {
    home.run(line.split(' '))
}

#[test]
fn a_spoiled_or_newer_ledger_is_named_and_left_as_it_is() {
    let home = Home::demo();
    let spoils: [(Spoil, &str); 4] = [
        (|bytes| bytes.truncate(bytes.len() / 2), "damaged"),
        (|bytes| bytes[4096..].fill(0x55), "damaged"),
        (|bytes| bytes[..100].fill(0), "ledger of Alpha Desk, and was left untouched"),
        (|bytes| bytes[63] = 99, "newer Alpha Desk"),
    ];
    for (name, command) in LEDGERS {
        let file = home.path().join(name);
        let whole = fs::read(&file).unwrap();
        for (spoil, cause) in spoils {
            let mut spoiled = whole.clone();
            spoil(&mut spoiled);
            fs::write(&file, &spoiled).unwrap();

            run(&home, command).refused(cause);
            let doctor = run(&home, "doctor");
            assert!(
                doctor.code == 1
                    && doctor
                        .stdout
                        .lines()
                        .any(|line| line.contains(name) && line.contains(cause)),
                "{doctor:#?}"
            );
            assert!(fs::read(&file).unwrap() == spoiled);
        }
        fs::write(&file, whole).unwrap();
        run(&home, command).ok();
    }
}

#[test]
fn a_replica_that_is_spoiled_under_a_running_sidecar_is_named_and_repaired() {
    let home = Home::demo();
    let (mut sidecar, edits) = (home.sidecar(), home.edits());
    let lookup = json!({"table": "FundsDataSets", "key": VWCE});
    let row = sidecar.call("get_row", lookup.clone());
    let mut bytes = fs::read(home.replica()).unwrap();
    bytes[4096..].fill(0x55);
    fs::write(home.replica(), bytes).unwrap();

    assert_eq!(sidecar.refused("get_row", lookup.clone())["code"], "damaged");
    assert_has(&run(&home, "doctor").stdout, "sync --full");
    run(&home, "sync --full").ok();
    assert_eq!((sidecar.call("get_row", lookup), home.edits()), (row, edits));
}

#[test]
fn spoiled_settings_are_named_and_spoiled_notes_of_a_sync_are_made_again() {
    let home = Home::demo();
    let noise: Vec<u8> = std::iter::repeat_with({
        let mut random = fastrand::Rng::with_seed(1);
        move || random.u8(..)
    })
    .take(3000)
    .collect();
    for suffix in ["synced", "sync.json", "hashes"] {
        fs::write(home.path().join(format!("Global.db.{suffix}")), &noise).unwrap();
    }
    assert_eq!(run(&home, "sync --json").ok().json()["pages_updated"], 0);

    let (settings, edits) = (home.path().join(".env"), home.edits().len());
    fs::write(&settings, &noise).unwrap();
    assert_has(&run(&home, "status").ok().stderr, ".env: line");
    run(&home, "sync").refused("No database is chosen");
    assert_eq!((fs::read(settings).unwrap(), home.edits().len()), (noise, edits));
}
