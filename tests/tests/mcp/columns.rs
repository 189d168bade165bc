//! Each of the 27 columns, from a client's call to the origin's cell.

use alpha_tests::{Home, Output, VWCE, assert_has};
use serde_json::{Map, Value, json};

/// A column, a value as a model might send it, that value as stored, and a value that is refused.
const CASES: [(&str, &str, &str, &str); 27] = [
    ("CUSIP", " 037833100 ", "037833100", "037833101"),
    ("CINS", "g0052b105", "G0052B105", "G0052B106"),
    ("ISIN", "ie00bk5bqt80", "IE00BK5BQT80", "IE00BK5BQT81"),
    ("SEDOL", "b4l60z9", "B4L60Z9", "B4L60Z8"),
    ("LEI", "eexspygy7x8yah8zjf49", "EEXSPYGY7X8YAH8ZJF49", "EEXSPYGY7X8YAH8ZJF48"),
    ("BBGID", "bbg000bjkyw3", "BBG000BJKYW3", "BBG000BJKYW4"),
    ("FIGI", "bbg000bhr296", "BBG000BHR296", "BBG000BHR297"),
    ("MIC", "xnas", "XNAS", "XNASD"),
    ("RIC", "BRKb", "BRKb", "\0"),
    ("FundUrl", "https://example.com/a", "https://example.com/a", "example.com"),
    ("FundFactSheetUrl", "http://example.com/b", "http://example.com/b", "ftp://example.com/b"),
    ("FundProspectusUrl", "https://example.com/c", "https://example.com/c", "https://archive.ph/c"),
    ("IndexDocumentationUrl", "https://example.com/d", "https://example.com/d", "https://"),
    ("InceptionDate", "2020.02.29", "2020.02.29", "2021.02.29"),
    ("FundClosedDate", "2026.01.31", "2026.01.31", "01/02/2026"),
    ("FundDomicile", " Atlantis ", "Atlantis", "\0"),
    ("AssetClass", "Wine", "Wine", "\0"),
    ("FundType", "Club", "Club", "\0"),
    ("FundRebalancingFrequency", "Hourly", "Hourly", "\0"),
    ("IndexRebalancingFrequency", "Hourly", "Hourly", "\0"),
    ("IndexReconstructionFrequency", "Hourly", "Hourly", "\0"),
    ("FundName", "It's \"new\"; żółć 📈", "It's \"new\"; żółć 📈", "\0"),
    ("IndexName", "One\r\n.two", "One\r\n.two", "\0"),
    ("ChatGPTResponse", r#"{"a":"é"}"#, r#"{"a": "é"}"#, r#"{"b": 1}"#),
    ("ChatGPTLastUpdate", "2026.03.04 10:15:00", "2026.03.04 10:15:00", "2026.03.04"),
    ("Processed", "1", "1", "2"),
    ("Notes", "A note\n", "A note", "\0"),
];

fn home() -> Home {
    let home = Home::demo_without_proposals();
    home.at_origin(
        r#"UPDATE FundsDataSets SET ChatGPTResponse = '{"a": 1}', Notes = NULL, Processed = 0, LEI = NULL"#,
    );
    home.run(["sync"]).ok();
    home
}

fn proposal(values: [(&str, &str); 27]) -> Value {
    let fields: Map<_, _> =
        values.map(|(column, value)| (column.into(), value.into())).into_iter().collect();
    json!({"fund_id": VWCE, "fields": fields})
}

#[test]
fn a_good_value_reaches_the_origin_in_its_stored_form() {
    let home = home();
    let proposal = proposal(CASES.map(|(column, sent, ..)| (column, sent)));
    let result = home.sidecar().call("update_fund", proposal);
    assert_eq!(result["pending_edits"], 27);
    assert_has(&result["warnings"], "Atlantis");

    home.run(["review", "approve", "--all", "--reviewer", "Test reviewer"]).ok();
    Output::of(home.command(["pending", "apply", "--to"]).arg(home.origin())).ok();
    for (column, _, stored, _) in CASES {
        let as_text = format!("CAST({column} AS TEXT)");
        assert_eq!(home.origin_cell(VWCE, &as_text), Some(stored.to_owned()));
    }
    assert_eq!(home.origin_cell(VWCE, "typeof(Processed)"), Some("integer".to_owned()));
    assert_eq!(home.run(["sync", "--json"]).ok().json()["landed"], 27);
}

#[test]
fn one_refusal_names_all_27_with_what_was_expected() {
    let home = home();
    let proposal = proposal(CASES.map(|(column, .., refused)| (column, refused)));
    let error = home.sidecar().refused("update_fund", proposal);
    let faults: Vec<_> = error["message"].as_str().unwrap().lines().skip(1).collect();
    assert_eq!(faults.len(), 27, "{faults:#?}");
    for (fault, (column, ..)) in faults.iter().zip(CASES) {
        assert!(
            fault.starts_with(&format!("- {column}: ")) && fault.contains("expected"),
            "{fault}"
        );
    }
    assert_eq!(home.edits(), [Value::Null; 0]);
}
