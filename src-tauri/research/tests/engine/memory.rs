//! Recognising and reusing earlier results. `tests/live` has those of live runs.

use std::num::NonZeroU32;

use alpha_base::cancel::Cancel;
use alpha_research::CandidateState::*;
use alpha_research::{
    CandidateList, Cell, Contract, Execution, Format, NewRun, ResultSource, RunId, sample,
};

use crate::local::{Bench, STRONG, WEAK};
use crate::{create_replay, empty_lab};

fn list(lines: &str, reuse: bool) -> CandidateList {
    let mut list = CandidateList::of_lines(lines).unwrap();
    list.reuse = reuse;
    list
}

#[test]
fn a_result_is_reused_only_on_request_and_then_is_marked_and_costs_no_trial() {
    let bench = Bench::new();
    let first = bench.executed(&format!("{STRONG}\n{WEAK}"), "");
    let lines = format!("{}\n{WEAK}\nrank(volume)", STRONG.replace(' ', ""));
    let create = |reuse| {
        let new = NewRun { candidates: list(&lines, reuse), ..bench.new_run() };
        bench.lab.runs().create(new).unwrap()
    };
    let check = bench.lab.candidates().summarise(&bench.new_run().checker(), &list(&lines, false));
    let check = check.unwrap();
    assert_eq!((check.simulations, check.known), (3, 2));
    assert_eq!(check.recognised[0].origin.run_id.as_ref(), Some(&first));

    let (reusing, added) = create(true);
    let ended = bench.execute(&reusing);
    assert_eq!((added.reused, ended.reused, ended.simulation_attempts), (2, 2, 1));
    assert_eq!((ended.survivors, bench.trials()), (1, 3));
    let (ours, theirs) = (bench.candidates(&reusing), bench.candidates(&first));
    assert_eq!((ours[0].state, &ours[0].metrics), (ReadyForPlatformCheck, &theirs[0].metrics));
    for format in [Format::Markdown, Format::Html, Format::Csv] {
        let report = bench.lab.reports().render(&reusing, format).unwrap();
        assert_eq!(report.matches(&format!("reused from run {first:.8}, on 20")).count(), 2);
    }
    assert!(bench.lab.short_list().list().unwrap().iter().all(|one| one.has_pnl));

    let (again, added) = create(false);
    assert_eq!((added.known, added.reused), (3, 0));
    assert_eq!((bench.execute(&again).simulation_attempts, bench.trials()), (3, 6));
}

#[test]
fn other_settings_or_another_version_of_the_prices_are_not_recognised() {
    let bench = Bench::new();
    bench.executed(STRONG, "decay: 2");
    let known = |sweep| bench.lab.memory().known(&bench.create(STRONG, sweep)).unwrap();
    assert_eq!(
        [known("decay: 2.0"), known("decay: 3"), known("decay: 2; fill: NEXT_OPEN")],
        [1, 0, 0]
    );
    bench.import(2);
    assert_eq!(known("decay: 2"), 0);
}

#[test]
fn a_waiting_run_can_take_its_known_results_once() {
    let bench = Bench::new();
    let waiting = bench.create(&format!("{STRONG}\n{WEAK}"), "");
    bench.executed(STRONG, "");
    let reuse = || bench.lab.memory().reuse(&waiting).unwrap();
    assert_eq!([reuse(), reuse()], [1, 0]);
    assert_eq!(bench.execute(&waiting).simulation_attempts, 1);
}

#[test]
fn a_replays_results_serve_its_own_fixture_and_nothing_else() {
    let (lab, _folder) = empty_lab();
    let (fixture, cancel) = (sample::fixture(), Cancel::default());
    let contract = || Contract::new(sample::DATASET, Cell::default()).sized_for(NonZeroU32::MIN);
    let line = "ts_zscore(volume, 20)";
    let replayed = |fixture, reuse| -> (RunId, u32) {
        let run = create_replay(&lab, contract(), Some(fixture)).unwrap();
        lab.candidates().add(&run, list(line, false)).unwrap();
        let ended = lab.executor().replay(&run, &Execution { reuse, ..Execution::new(&cancel) });
        lab.runs().verify(&run).unwrap();
        (run, ended.unwrap().reused)
    };
    let (other, (first, _)) = (fixture.clone().paced(1), replayed(&fixture, false));
    let (second, reused) = replayed(&fixture, true);
    assert_eq!((reused, replayed(&other, true).1), (1, 0));

    let metadata = fixture.metadata.clone().into();
    let live = NewRun::new(contract(), ResultSource::Live { metadata, check_strong: false });
    let (live, added) = lab.runs().create(NewRun { candidates: list(line, true), ..live }).unwrap();
    let fingerprint = |run| lab.reports().candidates(run).unwrap().remove(0).fingerprint;
    assert_eq!((fingerprint(&live), added.reused), (fingerprint(&first), 0));

    let forged = format!(
        "UPDATE simulation_attempts SET result = json_set(result, '$.metrics.sharpe', 9) WHERE run_id = '{first}'"
    );
    rusqlite::Connection::open(lab.path()).unwrap().execute_batch(&forged).unwrap();
    let refusal = lab.runs().verify(&second).unwrap_err().to_string();
    assert!(refusal.contains("other metrics than the run that it reuses"), "{refusal}");
}
