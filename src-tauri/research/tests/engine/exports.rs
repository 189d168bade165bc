//! A run's report as Markdown, HTML and CSV.

use alpha_research::{CandidateList, Format, Proposal};

use crate::replay::{Replay, assert_refused};

#[test]
fn the_sections_keep_their_order() {
    let replay = Replay::of(9);
    replay.execute();
    let report = replay.lab.reports().render(&replay.run, Format::Markdown).unwrap();
    assert!(report.starts_with(&format!("# Run report: {}\n", replay.run)));
    assert_eq!(
        Vec::from_iter(report.lines().filter_map(|line| line.strip_prefix("## "))),
        [
            "Frozen contract",
            "Reconciliation",
            "Candidate states",
            "Deterministic gate outcomes",
            "Repair actions",
            "Platform checks",
            "LLM ledger",
            "Unused limits",
            "Stop boundary",
            "Surviving lineage",
            "The best Sharpe against luck",
            "Candidates",
        ]
    );
}

#[test]
fn a_persons_text_stays_text_in_every_format() {
    let replay = Replay::of(3);
    let hostile = [
        "<script>alert(1)</script>",
        "px || vol",
        "=HYPERLINK(\"http://x\")",
        "`![x](http://x)`\n# Heading",
    ];
    let list = CandidateList::of(hostile.map(Proposal::of)).unwrap();
    replay.lab.candidates().add(&replay.run, list).unwrap();
    replay.execute();
    let render = |format| replay.lab.reports().render(&replay.run, format).unwrap();

    let html = render(Format::Html);
    assert!(!["<script", "<img", "<a ", "<h1>Heading"].iter().any(|markup| html.contains(markup)));
    assert!(html.contains("<td><code>px || vol</code></td>"), "{html}");
    assert_eq!((html.matches("<svg").count(), html.matches("<circle").count()), (2, 6));
    assert!(render(Format::Csv).contains("\"'=HYPERLINK("));
}

#[test]
fn no_report_takes_the_ledgers_place() {
    let Replay { lab, run, folder: _folder } = Replay::of(0);
    assert_refused(lab.reports().export(&run, Format::Markdown, lab.path()), "the ledger itself");
}
