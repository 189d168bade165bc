//! Each of the 27 columns, from an assistant's proposal to the origin's cell.

use alpha_replica::read::Value;
use alpha_review::{Selection, Verdict};
use serde_json::{Map, Value as Json, json};

use crate::scene::{Scene, reviewer};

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

fn scene() -> Scene {
    let scene = Scene::with("", |column| if column == "Processed" { "INTEGER" } else { "TEXT" });
    scene.at_origin(r#"UPDATE FundsDataSets SET ChatGPTResponse = '{"a": 1}', Processed = 0"#);
    // A word counts as unusual only beside others that the column has.
    scene.at_origin("UPDATE FundsDataSets SET FundDomicile = 'Ireland'");
    scene.sync();
    scene
}

fn proposal(values: [(&str, &str); 27]) -> Json {
    let fields = Map::from_iter(values.map(|(column, value)| (column.into(), value.into())));
    json!({"fund_id": 1, "fields": fields})
}

#[test]
fn a_good_value_reaches_the_origin_in_its_stored_form() {
    let scene = scene();
    let sent = proposal(CASES.map(|(column, sent, ..)| (column, sent)));
    let proposed = scene.try_update(sent).unwrap();
    assert_eq!(proposed.pending_edits, 27);
    assert!(proposed.warnings.concat().contains("Atlantis"), "{:?}", proposed.warnings);

    scene.review.decisions().decide(&reviewer(), Verdict::Approve, Selection::All).unwrap();
    scene.apply();
    for (column, _, stored, _) in CASES {
        assert_eq!(scene.cell(column).to_string(), stored);
    }
    assert_eq!(scene.cell("Processed"), Value::Integer(1));
    assert_eq!(scene.sync().landed, 27);
}

#[test]
fn one_refusal_names_all_27_with_what_was_expected() {
    let scene = scene();
    let sent = proposal(CASES.map(|(column, .., refused)| (column, refused)));
    let message = scene.try_update(sent).unwrap_err().message;
    let faults: Vec<_> = message.lines().skip(1).collect();
    assert_eq!(faults.len(), 27, "{faults:#?}");
    for (fault, (column, ..)) in faults.iter().zip(CASES) {
        let is_named = fault.starts_with(&format!("- {column}: "));
        assert!(is_named && fault.contains("expected"), "{fault}");
    }
    assert_eq!(scene.states(), []);
}
