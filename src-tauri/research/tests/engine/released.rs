//! A ledger of schema 2, as the release that had it wrote it.

use alpha_base::cancel::Cancel;
use alpha_research::CandidateState::*;
use alpha_research::{CandidateList, Execution};

use crate::empty_lab;

/// Its run has room for 3, and has a truncation of `8%` that passed, an invalid line of a person's,
/// and a fixture's candidate that has no scenario and was left simulating.
const LEDGER: &str = concat!(
    include_str!("../../../../migrations/research/001_runs.sql"),
    include_str!("../../../../migrations/research/002_cards.sql"),
    include_str!("../../../../tests/fixtures/research_ledger_v2.sql"),
);

#[test]
fn its_run_verifies_under_its_own_rules_and_goes_on_under_todays() {
    let (lab, _folder) = empty_lab();
    rusqlite::Connection::open(lab.path()).unwrap().execute_batch(LEDGER).unwrap();
    let run = lab.runs().list().unwrap().remove(0).run_id;
    let states =
        || lab.reports().candidates(&run).unwrap().iter().map(|one| one.state).collect::<Vec<_>>();
    lab.runs().verify(&run).unwrap();
    assert_eq!(states(), [Archived, Invalid, Simulating]);
    let funnel = lab.reports().overview(&run).unwrap().funnel;
    assert_eq!(funnel.iter().map(|(_, count)| *count).collect::<Vec<_>>(), [3, 3, 2, 1, 0]);

    let added = lab.candidates().add(&run, CandidateList::of_lines("px\npx + 1").unwrap()).unwrap();
    assert_eq!((added.added, added.left_out), (1, 1));
    lab.executor().replay(&run, &Execution::new(&Cancel::default())).unwrap();
    assert_eq!(states(), [Archived, Invalid, TerminalError, Archived]);
    lab.runs().verify(&run).unwrap();
}
