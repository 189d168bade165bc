use std::fs;

use alpha_tests::{Home, assert_has, programs};
use serde_json::json;

use crate::with_run;

#[test]
fn the_sections_keep_their_order_and_the_file_is_what_is_printed() {
    let (home, run) = with_run(9, 0);
    home.lab(&format!("run execute {run}")).ok();
    let report = home.lab(&format!("report {run}")).ok().stdout;
    let headings: Vec<_> = report.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    assert_eq!(
        headings.join(", "),
        "Frozen contract, Reconciliation, Candidate states, Deterministic gate outcomes, Repair actions, Platform checks, LLM ledger, \
         Unused limits, Stop boundary, Surviving lineage, The best Sharpe against luck, Candidates"
    );
    assert!(report.starts_with(&format!("# Run report: {run}\n")));
    let file = home.lab(&format!("report {run} --output out/report.md")).ok().stdout;
    assert_eq!(fs::read_to_string(file.trim()).unwrap(), report);
    home.lab(&format!("report {run} --output ../home/alpha_lab.db")).refused("the ledger itself");
}

#[test]
fn a_persons_text_stays_text_in_every_format() {
    let (home, run) = with_run(3, 0);
    let hostile = [
        "<script>alert(1)</script>",
        "px || vol",
        "=HYPERLINK(\"http://x\")",
        "`![x](http://x)`\n# Heading",
    ];
    home.write("list.json", json!(hostile).to_string());
    home.lab(&format!("candidates add {run} --file list.json")).ok();
    home.lab(&format!("run execute {run}")).ok();
    let saved = |name: &str| {
        fs::read_to_string(home.lab(&format!("report {run} --output {name}")).ok().stdout.trim())
            .unwrap()
    };
    let html = saved("report.html");
    assert!(!["<script", "<img", "<a ", "<h1>Heading"].iter().any(|markup| html.contains(markup)));
    assert_has(&html, "<td><code>px || vol</code></td>");
    assert_eq!((html.matches("<svg").count(), html.matches("<circle").count()), (2, 6));
    assert_has(&saved("report.csv"), "\"'=HYPERLINK(");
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
