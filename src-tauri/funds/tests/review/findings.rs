use alpha_review::EditId;
use serde_json::{Map, Value, json};

use crate::scene::{REJECT, Scene};

fn codes(scene: &Scene, id: EditId) -> Vec<String> {
    scene
        .edit(id)
        .findings
        .into_iter()
        .map(|finding| json!(finding.code).as_str().unwrap().into())
        .collect()
}

#[test]
fn each_finding_reaches_the_assistant_and_the_reviewer_and_refuses_nothing() {
    for (origin, column, value, code, words) in [
        (
            "CINS = iif(ID = 2, ' g0052b105', NULL)",
            "CUSIP",
            json!("G0052B105"),
            "held_by_another_fund",
            "TWO (ID 2) already has",
        ),
        (
            "CUSIP = iif(ID = 1, '464287432', NULL)",
            "ISIN",
            json!("US4642872000"),
            "isin_disagrees_with_cusip",
            "464287200",
        ),
        (
            "InceptionDate = '2020-06-08'",
            "FundClosedDate",
            json!("2020.06.07"),
            "closed_before_inception",
            "before its inception",
        ),
        (
            "FundClosedDate = '2020.06.07'",
            "InceptionDate",
            json!("2020.06.08"),
            "closed_before_inception",
            "before its inception",
        ),
        ("ID = ID", "InceptionDate", json!("2999.01.01"), "date_in_future", "future"),
        (
            "AssetClass = iif(ID = 2, 'Equity', NULL)",
            "AssetClass",
            json!("equities"),
            "new_vocabulary",
            "nearest is “Equity”",
        ),
        ("IndexName = 'Old'", "IndexName", json!("New"), "overwrites_value", "overwrites"),
        ("IndexName = 'Old'", "IndexName", json!(null), "clears_value", "clears"),
        ("ID = ID", "IndexName", json!("A\u{200b}B"), "hidden_characters", "cannot be seen"),
    ] {
        let scene = Scene::new();
        scene.at_origin(&format!("UPDATE FundsDataSets SET {origin}"));
        scene.sync();
        let warnings =
            scene.try_update(json!({"fund_id": 1, "fields": {column: value}})).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
        assert_eq!(codes(&scene, EditId(1)), [code]);
    }
}

#[test]
fn a_fact_without_a_source_is_pointed_out_once() {
    let update = json!({"fund_id": 1, "fields": {"MIC": "XETR", "RIC": "A", "Processed": 1}, "sources": [" "]});
    let proposed = Scene::new().funds().update("A client", serde_json::from_value(update).unwrap());
    assert_eq!(proposed.unwrap().warnings, ["MIC, RIC: No source was given."]);
}

#[test]
fn two_proposals_of_one_identifier_mark_each_other_until_one_is_rejected() {
    let scene = Scene::new();
    scene.propose("ISIN", "IE00BK5BQT80");
    scene.try_update(json!({"fund_id": 2, "fields": {"ISIN": "IE00BK5BQT80"}})).unwrap();
    assert_eq!([codes(&scene, EditId(1)), codes(&scene, EditId(2))], [["held_by_another_fund"]; 2]);
    scene.decide(REJECT, EditId(2));
    assert_eq!(codes(&scene, EditId(1)), [""; 0]);
}

#[test]
fn the_60_real_funds_raise_none() {
    let scene = Scene::new();
    scene.at_origin(
        "WITH RECURSIVE n(i) AS (VALUES (3) UNION ALL SELECT i + 1 FROM n LIMIT 58)
         INSERT INTO FundsDataSets (FundTickerUnique) SELECT i FROM n",
    );
    scene.sync();
    for (id, fund) in (1..).zip(include_str!("../../../app/sample/funds.csv").lines().skip(1)) {
        let columns = ["FundName", "ISIN", "CUSIP", "SEDOL", "LEI", "FIGI", "MIC"];
        let known =
            columns.into_iter().zip(fund.split(',').skip(2)).filter(|(_, cell)| !cell.is_empty());
        let fields: Map<_, _> =
            known.map(|(column, cell)| (column.into(), Value::from(cell))).collect();
        scene.try_update(json!({"fund_id": id, "fields": fields})).unwrap();
    }
    let edits = scene.review.edits().in_states(&[]).unwrap();
    assert!(edits.len() > 200);
    assert_eq!(edits.iter().flat_map(|edit| &edit.findings).next(), None);
}
