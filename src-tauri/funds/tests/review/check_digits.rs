//! Check digits, against the standards' arithmetic written out a second time.

use proptest::prelude::*;
use serde_json::json;

use crate::scene::Scene;

fn values(body: &str) -> impl Iterator<Item = u32> {
    body.chars().map(|letter| letter.to_digit(36).unwrap())
}

/// Each letter becomes two digits.
fn digits(body: &str) -> Vec<u32> {
    values(&String::from_iter(values(body).map(|value| value.to_string()))).collect()
}

fn check_digits(column: &str, body: &str) -> String {
    let complement = |sum: u32| ((10 - sum % 10) % 10).to_string();
    let across = |(value, weight): (u32, &u32)| value * weight / 10 + value * weight % 10;
    match column {
        "ISIN" => {
            complement(digits(body).into_iter().rev().zip([2, 1].iter().cycle()).map(across).sum())
        }
        "CUSIP" | "FIGI" => complement(values(body).zip([1, 2].iter().cycle()).map(across).sum()),
        "SEDOL" => complement(values(body).zip([1, 3, 1, 7, 3, 9]).map(|(a, b)| a * b).sum()),
        _ => {
            let rest = digits(body).into_iter().fold(0, |rest, digit| (rest * 10 + digit) % 97);
            format!("{:02}", 98 - rest * 100 % 97)
        }
    }
}

#[test]
fn a_code_passes_with_its_own_last_digit_and_with_no_other() {
    let scene = Scene::new();
    let any_code = prop_oneof![
        (Just("ISIN"), "(IE|US|LU|XS)[0-9A-Z]{9}"),
        (Just("CUSIP"), "[0-9A-Z]{8}"),
        (Just("SEDOL"), "[0-9]{6}|[B-DF-HJ-N][0-9B-DF-HJ-NP-TV-Z]{5}"),
        (Just("FIGI"), "BBG[0-9B-DF-HJ-NP-TV-Z]{8}"),
        (Just("LEI"), "[0-9A-Z]{18}"),
    ];
    proptest!(ProptestConfig::with_cases(100), |((column, body) in any_code, slip in 1..10_u32)| {
        let propose = |code: &str| scene.try_update(json!({"fund_id": 1, "fields": {column: code}}));
        let mut code = body.clone() + &check_digits(column, &body);
        prop_assert_eq!(propose(&code.to_lowercase()).err(), None);
        prop_assert_eq!(scene.shown(column).to_string(), &*code);

        let last = code.pop().unwrap().to_digit(10).unwrap();
        let refusal = propose(&format!("{code}{}", (last + slip) % 10)).unwrap_err();
        prop_assert!(refusal.message.contains("fails its check digit"), "{}", refusal);
    });
}
