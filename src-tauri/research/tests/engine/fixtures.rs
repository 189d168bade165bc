//! What a run freezes, and what a fixture may be replayed as.

use std::num::NonZeroU32;

use alpha_base::cancel::Cancel;
use alpha_research::{
    CandidateList, CandidateState, Cell, Contract, Execution, Fixture, Format, NewRun, Policies,
    Proposal, ReplayForm, ResultSource, RunName, StopReason,
};
use serde_json::{Value, json};

use crate::{create_replay, empty_lab};

/// Two candidates with these settings, and a result for the first.
fn fixture(allowed: Value, settings: Value) -> Fixture {
    let candidates = ["px", "-px"].map(|text| json!({"expression": text, "settings": settings}));
    serde_json::from_value(json!({
        "fixture_version": "replay.v1",
        "metadata": {"dataset_id": "toy", "fields": {"px": "MATRIX"}, "operators": [], "settings": allowed},
        "candidates": candidates,
        "scenarios": [{"expression": "px", "result": {"completed": true}}],
    }))
    .unwrap()
}

fn usual() -> Contract {
    Contract::new("toy", Cell::default())
}

#[test]
fn a_fixture_of_another_cell_is_refused_and_names_its_own() {
    let (lab, _folder) = empty_lab();
    for european in [
        fixture(json!({"region": ["EUR"]}), json!({})),
        fixture(json!({}), json!({"region": "EUR"})),
        fixture(json!({"region": ["USA", "EUR"]}), json!({"region": "EUR"})),
    ] {
        let refusal = create_replay(&lab, usual(), Some(&european)).unwrap_err().to_string();
        assert!(refusal.ends_with("are from EUR / TOP3000 / delay 1"), "{refusal}");
        assert!(
            lab.fixtures().freeze(&create_replay(&lab, usual(), None).unwrap(), &european).is_err()
        );
        let own = Contract::new("toy", european.cell(&Cell::default()));
        assert_eq!(
            lab.runs()
                .summary(&create_replay(&lab, own, Some(&european)).unwrap())
                .unwrap()
                .cell
                .region,
            "EUR"
        );
    }
    let either = fixture(json!({"region": ["EUR", "USA"]}), json!({}));
    assert_eq!(either.cell(&Cell::default()), Cell::default());
}

#[test]
fn its_own_candidate_with_no_scenario_stays_ready() {
    let (lab, _folder) = empty_lab();
    let run = create_replay(&lab, usual(), Some(&fixture(json!({}), json!({})))).unwrap();
    let ended = lab.executor().replay(&run, &Execution::new(&Cancel::default())).unwrap();
    assert_eq!(
        (ended.stop_code, ended.simulation_attempts),
        (Some(StopReason::CandidatesRemain), 1)
    );
    assert_eq!(lab.reports().candidates(&run).unwrap()[1].state, CandidateState::Ready);
}

#[test]
fn a_persons_limit_holds_under_recorded_policies() {
    let ((lab, _folder), mut recorded) = (empty_lab(), Policies::default());
    recorded.routing.version = "routing.recorded".into();
    let mut fixture = fixture(json!({}), json!({}));
    fixture.recorded_policies = Some(recorded);
    let new = ReplayForm { cell: Cell::default(), most: NonZeroU32::MIN }.into_run(fixture.into());
    assert_eq!(new.contract.policies.routing.version, "routing.recorded");
    let (run, _) = lab.runs().create(new).unwrap();
    let ended = lab.executor().replay(&run, &Execution::new(&Cancel::default())).unwrap();
    assert_eq!((ended.stop_code, ended.distinct_candidates), (Some(StopReason::CandidateLimit), 1));
}

#[test]
fn a_bad_default_is_not_frozen() {
    let (lab, _folder) = empty_lab();
    let bounded = fixture(json!({"decay": {"min": 0, "max": 20}}), json!({}));
    for decay in [json!("four"), json!(""), json!(2.5), json!(-1), json!(21)] {
        let contract =
            Contract { defaults: [("decay".into(), decay)].into_iter().collect(), ..usual() };
        let refusal = create_replay(&lab, contract, Some(&bounded)).unwrap_err().to_string();
        assert!(refusal.contains("decay is"), "{refusal}");
    }
    assert!(lab.runs().list().unwrap().is_empty());
}

#[test]
fn a_run_is_created_with_its_name_and_candidates_or_not_at_all() {
    let (lab, _folder) = empty_lab();
    let create = |proposal| {
        lab.runs().create(NewRun {
            name: RunName::new("First").unwrap(),
            candidates: CandidateList::of([proposal]).unwrap(),
            ..NewRun::new(usual(), ResultSource::Replay(None))
        })
    };
    let orphan = Proposal {
        parent_candidate_id: Some("elsewhere".into()),
        changed_dimension: Some("sign".into()),
        change_reason: Some("It lost.".into()),
        ..Proposal::of("px")
    };
    assert!(create(orphan).is_err());
    assert!(lab.runs().list().unwrap().is_empty());
    let (run, added) = create(Proposal::of("px")).unwrap();
    assert_eq!((added.added, lab.runs().summary(&run).unwrap().name), (1, Some("First".into())));
    lab.runs().verify(&run).unwrap();
}

#[test]
fn a_name_can_be_changed_or_removed_and_stays_text() {
    let (lab, _folder) = empty_lab();
    let run = create_replay(&lab, usual(), None).unwrap();
    let rename = |name| {
        lab.runs().rename(&run, &RunName::new(name).unwrap()).unwrap();
        lab.runs().summary(&run).unwrap().name
    };
    assert_eq!(rename(" <b>Margins</b> ").as_deref(), Some("<b>Margins</b>"));
    assert!(lab.reports().render(&run, Format::Html).unwrap().contains("&lt;b&gt;Margins"));
    assert_eq!(rename(""), None);
    assert!(RunName::new("two\nlines").is_err() && RunName::new(&"x ".repeat(50)).is_err());
    lab.runs().verify(&run).unwrap();
}
