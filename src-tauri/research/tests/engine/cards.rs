//! Writing cards, and finding them.

use alpha_research::{CardChoice, CardContent, CardQuery, DataType, Lab, ResearchError};
use serde_json::json;

use crate::empty_lab;

fn content(version: &str, action: &str) -> CardContent {
    serde_json::from_value(json!({
        "title": "Calm a signal", "version": version, "evidence_level": "unverified",
        "applicable_data_types": ["MATRIX"], "prerequisites": ["A result"], "diagnostic_signals": ["Flips"],
        "allowed_repair_actions": [action], "prohibited_actions": ["Haste"], "stop_condition": "It halves",
    }))
    .unwrap()
}

fn approve(lab: &Lab, id: &str, version: &str) {
    let choice = CardChoice { card_id: id.into(), version: Some(version.into()), digest: None };
    lab.cards().approve(&choice, "Reviewer").unwrap();
}

#[test]
fn a_search_gives_the_highest_approved_version_of_the_cards_that_share_a_word() {
    let (lab, _folder) = empty_lab();
    for (id, version, action) in [
        ("MC-A", "9", "Smooth the decay"),
        ("MC-A", "10", "Raise decay"),
        ("MC-B", "1", "降低换手率"),
    ] {
        lab.cards().write(&id.into(), content(version, action), None).unwrap();
        approve(&lab, id, version);
    }
    lab.cards().write(&"MC-A".into(), content("11", "Raise decay"), None).unwrap();
    let found = |text: &str, codes: &[&str]| {
        let failure_codes = codes.iter().map(ToString::to_string).collect();
        let query = CardQuery { text: text.into(), data_type: DataType::Matrix, failure_codes };
        let hits = lab.cards().search(&query).unwrap().into_iter();
        hits.map(|hit| format!("{} {}", hit.card.card_id, hit.card.content.version))
            .collect::<Vec<_>>()
    };
    assert_eq!(found("What is a DECAY?", &[]), ["MC-A 10"]);
    assert_eq!(found("换手", &[]), ["MC-B 1"]);
    assert_eq!([found("How is a steak cooked?", &[]), found("smooth", &[])].concat(), [""; 0]);
    // Neither card names a failure, so both fit any.
    assert_eq!([found("", &[]).len(), found("steak", &["LOW_SHARPE"]).len()], [2, 2]);
}

#[test]
fn only_an_edit_of_the_draft_that_was_read_replaces_it() {
    let (lab, _folder) = empty_lab();
    let write = |action, seen| lab.cards().write(&"MC-A".into(), content("1", action), seen);
    let first = write("First", None).unwrap();
    assert!(matches!(write("Second", None), Err(ResearchError::CardExists { .. })));
    let edited = write("Edited", Some(&first.digest)).unwrap();
    assert!(matches!(write("Late", Some(&first.digest)), Err(ResearchError::CardChanged)));
    approve(&lab, "MC-A", "1");
    assert!(matches!(
        write("Late", Some(&edited.digest)),
        Err(ResearchError::CardImmutable { .. })
    ));
    assert_eq!(lab.cards().list(None).unwrap()[0].content, edited.content);
}
