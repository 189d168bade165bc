use std::fs;

use alpha_tests::{Home, assert_has, programs};
use serde_json::json;

use crate::with_run;

#[test]
fn the_file_is_what_is_printed_and_its_name_chooses_the_format() {
    let (home, run) = with_run(3, 0);
    home.lab(&format!("run execute {run}")).ok();
    let saved = |name: &str| {
        let file = home.lab(&format!("report {run} --output {name}")).ok().stdout;
        fs::read_to_string(file.trim()).unwrap()
    };
    assert_eq!(saved("out/report.md"), home.lab(&format!("report {run}")).ok().stdout);
    assert_has(&saved("report.html"), "<svg");
    assert_has(&saved("report.csv"), ",\"rank(ts_delta(px, 3))\",");
}

/// `UPDATE_EXPECT=1` writes it again.
#[test]
fn the_case_study_is_the_demos_own_report() {
    let home = Home::demo();
    let runs = home.lab("run list --json").ok().json();
    assert_eq!((&runs[0]["synthetic"], &runs[0]["status"]), (&json!(true), &json!("COMPLETED")));
    let run = runs[0]["run_id"].as_str().unwrap();
    home.lab(&format!("verify {run}")).ok();
    let report = home.lab(&format!("report {run}")).ok().stdout;
    let section = |heading: &str| {
        format!(
            "## {}\n",
            report.split("## ").find(|section| section.starts_with(heading)).unwrap().trim()
        )
    };
    let mut candidates =
        section("Candidates\n").lines().map(|line| format!("{line}\n")).collect::<Vec<_>>();
    let mut seen = std::collections::HashSet::new();
    candidates.retain(|row| {
        seen.insert(row.rsplit_once(" | `").map_or(row.as_str(), |(_, reason)| reason).to_owned())
    });
    let parts =
        ["Reconciliation", "Candidate states", "The best Sharpe", "Children against"].map(section);

    let file = programs::in_checkout("docs/guides/case-study.md");
    let written = fs::read_to_string(&file).unwrap();
    let introduction = written.split("## ").next().unwrap();
    expect_test::expect_file![file].assert_eq(&format!(
        "{introduction}{}\n{}",
        parts.join("\n"),
        candidates.concat()
    ));
}
