//! The edges of the field rules.

use serde_json::{Map, Value, json};

use crate::scene::Scene;

fn fault(scene: &Scene, column: &str, value: Value) -> Option<String> {
    let refusal = scene.try_update(json!({"fund_id": 1, "fields": {column: value}})).err()?;
    assert_eq!(refusal.code, "bad_fields");
    Some(refusal.message)
}

#[test]
fn every_real_identifier_passes_and_fails_with_another_check_digit() {
    let scene = Scene::new();
    let mut checked = 0;
    for fund in include_str!("../../../app/sample/funds.csv").lines().skip(1) {
        let codes =
            ["ISIN", "CUSIP", "SEDOL", "LEI", "FIGI"].into_iter().zip(fund.split(',').skip(3));
        for (column, code) in codes.filter(|(_, code)| !code.is_empty()) {
            assert_eq!(fault(&scene, column, json!(code)), None);
            let (body, digit) = code.split_at(code.len() - 1);
            let wrong = format!("{body}{}", (digit.parse::<u8>().unwrap() + 1) % 10);
            assert!(fault(&scene, column, json!(wrong)).unwrap().contains("fails its check digit"));
            checked += 1;
        }
    }
    assert!(checked > 100, "only {checked} identifiers");
}

#[test]
fn values_at_the_edges() {
    let scene = Scene::new();
    for (column, value, expected) in [
        ("CUSIP", json!("12345*@#7"), None),
        ("CUSIP", json!(37833100), Some("is not a string")),
        ("ISIN", json!(""), Some("is empty")),
        ("ISIN", json!("ıE00BK5BQT80"), Some("wrong length or characters")),
        ("SEDOL", json!("A4L60Z9"), Some("wrong length or characters")),
        ("FIGI", json!("GGG000BJKYW3"), Some("wrong length or characters")),
        ("InceptionDate", json!("2024.02.29"), None),
        ("InceptionDate", json!("2023.02.29"), Some("not in the calendar")),
        ("InceptionDate", json!("2024.2.9"), Some("spelt another way")),
        ("FundUrl", json!("HTTPS://example.com/?from=archive.org"), None),
        ("FundUrl", json!("https://WEB.ARCHIVE.ORG./x"), Some("web archive")),
        ("FundUrl", json!("javascript:alert(1)"), Some("not a web address")),
        ("Processed", json!(" 1 "), None),
        ("Processed", json!(true), Some("expected 0 or 1")),
        ("isin", json!(null), Some("case-sensitive; expected ISIN")),
        ("IndexName", json!("x".repeat((1 << 20) + 1)), Some("at most 1048576")),
    ] {
        match (fault(&scene, column, value), expected) {
            (Some(message), Some(part)) => assert!(message.contains(part), "{message}"),
            (message, expected) => assert_eq!(message.as_deref(), expected, "{column}"),
        }
    }
}

#[test]
fn a_value_that_the_column_would_alter_is_refused() {
    let scene = Scene::with("", |_| "NUMERIC");
    let message = fault(&scene, "CUSIP", json!("037833100")).unwrap();
    assert!(message.contains("would store 037833100 as 37833100"), "{message}");
    assert_eq!(fault(&scene, "CUSIP", json!("464287200")), None);
}

#[test]
fn too_many_fields_are_refused_before_any_is_read() {
    let fields: Map<_, _> = (0..101).map(|n| (n.to_string(), Value::Null)).collect();
    let refusal = Scene::new().try_update(json!({"fund_id": 1, "fields": fields})).unwrap_err();
    assert_eq!(refusal.code, "over_limit");
}
