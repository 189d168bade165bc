//! Findings about the values that are stored already.

use std::time::Duration;

use alpha_review::{FindingRef, HealthFilter, HealthFinding, RowRef, State};
use serde_json::json;

use crate::scene::{Scene, reviewer};

const CLEAN: &str = "
    CREATE TABLE Desk (Id INTEGER PRIMARY KEY);
    CREATE TABLE Bond (Id INTEGER PRIMARY KEY, Issuer, Kind, Isin, Cusip, Launched, Fee, Desk REFERENCES Desk);
    INSERT INTO Desk VALUES (1);
    INSERT INTO Bond VALUES
        (1, 'iShares', 'Equity', 'US0378331005', '037833100', '2010.05.19', 0.5, 1),
        (2, 'iShares', 'Equity', 'IE00BK5BQT80', NULL, '', NULL, NULL),
        (3, 'iShares', 'Equity', '', NULL, NULL, 5, 1),
        (4, 'Amundi', 'Bond', NULL, NULL, NULL, 0, 1),
        (5, 'Amundi', 'Bond', NULL, NULL, NULL, NULL, 1);";

const PROFILE: &str = r#"
[tables.Bond]
group = "Issuer"
[tables.Bond.columns]
Issuer = "vocabulary"
Kind = "vocabulary"
Isin = "isin"
Cusip = "cusip"
Launched = { rule = "date", format = "%Y.%m.%d", means = "inception" }
Fee = { rule = "number", min = 0, max = 5 }
Desk = "reference"
"#;

fn scene(slips: &str) -> Scene {
    Scene::with_profile(&format!("PRAGMA foreign_keys = OFF; {CLEAN}; {slips}"), PROFILE)
}

fn findings(scene: &Scene, dismissed: bool) -> Vec<HealthFinding> {
    let report = scene.review.health().report(None, None, Duration::MAX).unwrap();
    report.matching(&HealthFilter { dismissed, ..HealthFilter::default() })
}

fn summary(scene: &Scene) -> String {
    let line = |HealthFinding { key, code, fix, .. }| {
        format!("{key} {code}{}", fix.map(|fix| format!(" → {fix}")).unwrap_or_default())
    };
    Vec::from_iter(findings(scene, false).into_iter().map(line)).join("; ")
}

#[test]
fn each_kind_of_slip_is_found_and_only_a_plain_fix_is_offered() {
    assert_eq!(summary(&scene("")), "");
    for (change, expected) in [
        ("Isin = 'IE00B4L5Y984'", "5 bad_check_digit"),
        ("Isin = 'n/a'", "5 bad_identifier"),
        ("Isin = ' ie00b4l5y983'", "5 untidy → IE00B4L5Y983"),
        ("Isin = 'IE00BK5BQT80'", "2 shared_identifier; 5 shared_identifier"),
        ("Cusip = 23135106", "5 bad_identifier → 023135106"),
        ("Isin = 'US4642872000', Cusip = '464287432'", "5 isin_disagrees_with_cusip"),
        ("Launched = '2010.02.30'", "5 impossible_date"),
        ("Launched = '2999.01.01'", "5 date_in_future"),
        ("Launched = '19 May 2010'", "5 misspelt_date → 2010.05.19"),
        ("Launched = '03/04/2015'", "5 misspelt_date"),
        ("Kind = 'Equtiy'", "5 near_duplicate → Equity"),
        ("Issuer = 'Ishares'", "5 near_duplicate → iShares"),
        ("Kind = 'Bo' || char(8203) || 'x'", "5 hidden_characters"),
        ("Fee = 75", "5 breaks_rule"),
        ("Desk = 9", "5 broken_reference"),
    ] {
        let scene = scene(&format!("UPDATE Bond SET {change} WHERE Id = 5"));
        assert_eq!(summary(&scene), expected, "{change}");
    }
}

#[test]
fn fixes_are_proposals_and_are_made_once() {
    let scene = scene("UPDATE Bond SET Launched = '2012-01-31', Fee = 9 WHERE Id > 3");
    let fix_all = || scene.review.health().fix(&reviewer(), &findings(&scene, false)).unwrap();
    let seen = findings(&scene, false);
    scene.at_origin("UPDATE Bond SET Launched = '2013-01-31' WHERE Id = 5");
    scene.sync();

    let outcome = scene.review.health().fix(&reviewer(), &seen).unwrap();
    assert_eq!(outcome.proposed, 1);
    assert!(outcome.refused[0].fault.contains("changed in the database"), "{outcome:?}");
    assert_eq!((fix_all().proposed, fix_all().proposed), (1, 0));
    assert_eq!(scene.states(), [State::Proposed; 2]);
    assert_eq!(scene.select("SELECT Launched FROM Bond WHERE Id = 4"), ["2012-01-31"]);
}

#[test]
fn a_dismissal_lasts_until_the_value_changes() {
    let mut scene = scene("UPDATE Bond SET Fee = 75 WHERE Id = 5");
    let HealthFinding { table, key, column, code, value, .. } = findings(&scene, false).remove(0);
    let finding = FindingRef { row: RowRef::new(&table, key), column, code, value };
    let dismiss =
        |scene: &Scene, reason| scene.review.health().dismiss(&reviewer(), &finding, reason);
    assert!(dismiss(&scene, Some(" ")).is_err());
    dismiss(&scene, Some("In basis points")).unwrap();
    scene.reopen(|_| {});
    assert_eq!(summary(&scene), "");
    assert_eq!(json!(findings(&scene, true)[0].dismissal)["reason"], "In basis points");

    dismiss(&scene, None).unwrap();
    assert_eq!(summary(&scene), "5 breaks_rule");
    dismiss(&scene, Some("In basis points")).unwrap();
    scene.at_origin("UPDATE Bond SET Fee = 76 WHERE Id = 5");
    scene.sync();
    assert_eq!(summary(&scene), "5 breaks_rule");
    assert!(dismiss(&scene, Some("Seen as 75")).is_err());
}
