//! Templates whose settings have slots.

use std::collections::BTreeMap;

use alpha_research::{CandidateList, Cell, Contract, Proposal, Result};
use serde_json::{Value, json};

use crate::{create_replay, empty_lab};

/// Each candidate's expression, decay and neutralization, once the templates are in a run.
fn swept(templates: &CandidateList) -> Result<Value> {
    let (lab, _folder) = empty_lab();
    let run = create_replay(&lab, Contract::new("toy", Cell::default()), None)?;
    let slots = BTreeMap::from([("days".into(), vec!["2".into(), "3".into()])]);
    let list = lab.candidates().checker(&run)?.expand(templates, &slots)?;
    assert_eq!(lab.candidates().add(&run, list)?.invalid, 0);
    let all = lab.reports().candidates(&run)?.into_iter();
    Ok(all
        .map(|one| json!([one.expression, one.settings["decay"], one.settings["neutralization"]]))
        .collect())
}

fn template(expression: &str, settings: Value) -> CandidateList {
    let settings = serde_json::from_value(settings).unwrap();
    CandidateList::of([Proposal { settings, ..Proposal::of(expression) }]).unwrap()
}

#[test]
fn a_swept_number_is_a_number_and_the_settings_change_fastest() {
    assert_eq!(
        swept(&template("px + <1,2>", json!({"decay": "<0,4>"}))).unwrap(),
        json!([
            ["px + 1", 0, "INDUSTRY"],
            ["px + 1", 4, "INDUSTRY"],
            ["px + 2", 0, "INDUSTRY"],
            ["px + 2", 4, "INDUSTRY"]
        ])
    );
}

#[test]
fn a_named_slot_takes_one_value_in_the_expression_and_the_settings() {
    assert_eq!(
        swept(&template("px + <days>", json!({"decay": "<days>"}))).unwrap(),
        json!([["px + 2", 2, "INDUSTRY"], ["px + 3", 3, "INDUSTRY"]])
    );
}

#[test]
fn a_table_and_a_typed_line_sweep_alike() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("templates.csv");
    std::fs::write(&file, "Expression;Decay;Neutralization\npx;<days>;<market, sector>").unwrap();
    let expected =
        json!([["px", 2, "MARKET"], ["px", 2, "SECTOR"], ["px", 3, "MARKET"], ["px", 3, "SECTOR"]]);
    assert_eq!(swept(&CandidateList::read(&file).unwrap()).unwrap(), expected);
    for line in [
        "decay: <2,3>; neutralization: <MARKET,SECTOR>",
        r#"Decay="<days>", "neutralization": "<market, sector>";"#,
    ] {
        let mut templates = CandidateList::of_lines("px").unwrap();
        templates.sweep(line).unwrap();
        assert_eq!(swept(&templates).unwrap(), expected, "{line}");
    }
}

#[test]
fn a_sweep_that_cannot_be_made_says_why() {
    let typed = |line| CandidateList::default().sweep(line).unwrap_err().to_string();
    assert!(typed("decai: <0,4>").contains("there is no setting `decai`"));
    assert!(typed("decay <0,4>").contains("is not a name and its values"));
    let refusal = |slots: String| swept(&template("px", json!({"decay": slots}))).unwrap_err();
    assert!(refusal("<span>".into()).to_string().contains("<span> in entry 1 has no values"));
    assert!(refusal("<1,2>".repeat(17)).to_string().contains("131072 expressions"));
}
