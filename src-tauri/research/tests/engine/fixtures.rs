//! What a run freezes, and what a fixture may be replayed as.

use std::num::NonZeroU32;

use alpha_base::cancel::Cancel;
use alpha_research::{
    CandidateState, Cell, Contract, Execution, Fixture, Format, Policies, RunName, stop,
};
use serde_json::{Value, json};

use crate::empty_lab;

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
        let refusal = lab.create_run(usual(), Some(&european)).unwrap_err().to_string();
        assert!(refusal.ends_with("are from EUR / TOP3000 / delay 1"), "{refusal}");
        assert!(lab.freeze_fixture(&lab.create_run(usual(), None).unwrap(), &european).is_err());
        let own = Contract::new("toy", european.cell(&Cell::default()));
        assert_eq!(
            lab.status(&lab.create_run(own, Some(&european)).unwrap()).unwrap().cell.region,
            "EUR"
        );
    }
    let either = fixture(json!({"region": ["EUR", "USA"]}), json!({}));
    assert_eq!(either.cell(&Cell::default()), Cell::default());
}

#[test]
fn its_own_candidate_with_no_scenario_stays_ready() {
    let (lab, _folder) = empty_lab();
    let run = lab.create_run(usual(), Some(&fixture(json!({}), json!({})))).unwrap();
    let ended = lab.execute(&run, &Execution::new(&Cancel::default())).unwrap();
    assert_eq!(
        (ended.stop_reason.as_deref(), ended.simulation_attempts),
        (Some(stop::UNFINISHED), 1)
    );
    assert_eq!(lab.candidates(&run).unwrap()[1].state, CandidateState::Ready);
}

#[test]
fn a_persons_limit_holds_under_recorded_policies() {
    let ((lab, _folder), mut recorded) = (empty_lab(), Policies::default());
    recorded.routing.version = "routing.recorded".into();
    let mut fixture = fixture(json!({}), json!({}));
    fixture.recorded_policies = Some(recorded);
    let contract = fixture.contract(Cell::default(), NonZeroU32::MIN);
    assert_eq!(contract.policies.routing.version, "routing.recorded");
    let run = lab.create_run(contract, Some(&fixture)).unwrap();
    let ended = lab.execute(&run, &Execution::new(&Cancel::default())).unwrap();
    assert_eq!(
        (ended.stop_reason.as_deref(), ended.distinct_candidates),
        (Some(stop::DISTINCT), 1)
    );
}

#[test]
fn a_bad_default_is_not_frozen() {
    let (lab, _folder) = empty_lab();
    let bounded = fixture(json!({"decay": {"min": 0, "max": 20}}), json!({}));
    for decay in [json!("four"), json!(""), json!(2.5), json!(-1), json!(21)] {
        let contract =
            Contract { defaults: [("decay".into(), decay)].into_iter().collect(), ..usual() };
        let refusal = lab.create_run(contract, Some(&bounded)).unwrap_err().to_string();
        assert!(refusal.contains("decay is"), "{refusal}");
    }
    assert!(lab.runs().unwrap().is_empty());
}

#[test]
fn a_name_can_be_changed_or_removed_and_stays_text() {
    let (lab, _folder) = empty_lab();
    let run = lab.create_run(usual(), None).unwrap();
    let rename = |name| {
        lab.name_run(&run, &RunName::new(name).unwrap()).unwrap();
        lab.status(&run).unwrap().name
    };
    assert_eq!(rename(" <b>Margins</b> ").as_deref(), Some("<b>Margins</b>"));
    assert!(lab.render(&run, Format::Html).unwrap().contains("&lt;b&gt;Margins"));
    assert_eq!(rename(""), None);
    assert!(RunName::new("two\nlines").is_err() && RunName::new(&"x ".repeat(50)).is_err());
    lab.verify(&run).unwrap();
}
