//! Reading a person's list, and saying what becomes of each entry.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use alpha_research::{CandidateList, Cell, Checked, Checker, Format, ListCheck, Proposal, Result};

use crate::Scene;

fn read(csv: &str) -> Result<CandidateList> {
    let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    std::fs::write(&file, csv).unwrap();
    CandidateList::read(file.path())
}

fn checker() -> Checker {
    Checker::of_catalogues(Cell::default(), None, None).unwrap()
}

fn lines(text: &str) -> CandidateList {
    CandidateList::of_lines(text).unwrap()
}

#[test]
fn an_unclosed_quote_is_named_by_its_row() {
    for (csv, row) in [
        ("expression,decay\na,1\n\"f(b, 2),1\nc,1\n", 3),
        ("expression,decay\r\n\"f(b, 2),1\r\nc,1\r\n\"f(d, 2)\",1", 2),
        ("expression;claim\na;\"It rises\nb;x\n", 2),
        ("a\n\n\"b\nc", 3),
        ("\"My ideas\nexpression,decay\na,1", 1),
    ] {
        let refusal = read(csv).unwrap_err().to_string();
        assert!(refusal.contains(&format!("row {row} opens a quote")), "{refusal}");
    }
    let sound = "expression,claim\n\"a = 1;\nf(a, s=\"\"x\"\")\",5\" wide\n\"b\" ,\"\"";
    assert_eq!(read(sound).unwrap().len(), 2);
}

#[test]
fn other_columns_are_ignored_by_name() {
    let pandas = read(include_str!("../../../../tests/fixtures/pandas_index.csv")).unwrap();
    assert_eq!(pandas.expressions().collect::<Vec<_>>(), ["rank(close)", "ts_mean(close, 5)"]);
    let noted = read("Unnamed: 0,expression,decya\n0,a,4").unwrap();
    assert_eq!(summarise(&checker(), &noted).ignored_columns, ["Unnamed: 0", "decya"]);
    assert!(read("expression,\nf(a, 5)").is_err(), "a spilled cell is no column");
}

#[test]
fn a_reports_csv_gives_the_same_candidates_in_another_run() {
    let [mut old, new] = [(); 2].map(|()| Scene::new(0, |_| {}));
    let parent = old.lab.candidates().add(&old.run, lines("-px")).unwrap().candidate_ids.pop();
    let child = Proposal {
        parent_candidate_id: parent,
        changed_dimension: Some("sign".into()),
        change_reason: Some("It lost.".into()),
        ..Proposal::of("px")
    };
    old.lab.candidates().add(&old.run, CandidateList::of([child]).unwrap()).unwrap();
    old.execute();
    let exported = read(&old.lab.reports().render(&old.run, Format::Csv).unwrap()).unwrap();
    assert_eq!(new.lab.candidates().add(&new.run, exported).unwrap().added, 2);
    let [old, new] = [old, new].map(|scene| {
        let all = scene.lab.reports().candidates(&scene.run).unwrap();
        all.into_iter().map(|one| one.fingerprint).collect::<Vec<_>>()
    });
    assert_eq!(old, new);
}

#[test]
fn a_setting_of_the_wrong_kind_is_invalid_with_no_snapshot() {
    let csv = "expression;truncation;decay;pasteurization;neutralization\n\
               a;0,08;4;on;market\na;8%\na;#DIV/0!\na;8\na;;2.5\na;;;TRUE\na;;;;#N/A";
    let checked = checker().check(&read(csv).unwrap());
    let valid: Vec<_> = checked.iter().map(|one| one.valid).collect();
    assert_eq!(valid, [true, false, false, false, false, false, false]);
    assert_eq!(
        checked[1].findings[0].message,
        r#"truncation is "8%", but must be a number from 0 to 1, such as 0.08"#
    );
}

#[test]
fn the_preview_and_the_run_agree_and_name_each_entry_that_is_not_simulated() {
    let mut scene =
        Scene::new(0, |limits| limits.maximum_distinct_candidates = NonZeroU32::new(3).unwrap());
    scene.lab.candidates().add(&scene.run, lines("px")).unwrap();
    scene.execute();
    let list = lines("nope\npx + 1\npx +\n(px)\npx+1\npx + 2\npx + 3\nnone");
    let expected =
        [("line 4", Some("candidate 1 of the run")), ("line 5", Some("line 2")), ("line 7", None)];

    let checker = scene.lab.candidates().checker(&scene.run).unwrap();
    let (summary, checked) = (summarise(&checker, &list), checker.check(&list));
    assert_eq!(
        (summary.invalid, summary.repeats, summary.simulations, summary.left_out),
        (3, 2, 3, 1)
    );
    let is_skipped = |one: &&Checked| one.left_out || one.repeats.is_some();
    let foreseen =
        checked.iter().filter(is_skipped).map(|one| (&*one.place, one.repeats.as_deref()));
    assert_eq!(foreseen.collect::<Vec<_>>(), expected);

    let added = scene.lab.candidates().add(&scene.run, list).unwrap();
    let skipped = added.skipped.iter().map(|one| (&*one.place, one.repeats.as_deref()));
    assert_eq!(skipped.collect::<Vec<_>>(), expected);
    assert_eq!((added.added, added.invalid, scene.execute().simulation_attempts), (5, 3, 3));
}

#[test]
fn a_wrong_file_neither_swells_the_run_nor_takes_its_room() {
    let scene = Scene::new(0, |_| {});
    let junk: String = (0..1005).map(|n| format!("not code {n}\n")).collect();
    let added = scene.lab.candidates().add(&scene.run, lines(&(junk + "px"))).unwrap();
    assert_eq!((added.added, added.invalid, added.left_out), (1001, 1000, 5));
}

#[test]
fn a_template_is_measured_before_it_is_expanded() {
    let digits = "<0,1,2,3,4,5,6,7,8,9>".repeat(5);
    let slots = BTreeMap::from([("long".into(), vec!["x".repeat(100_000)])]);
    let claimed = Proposal { mechanism_claim: "why ".repeat(240), ..Proposal::of(&digits) };
    for (templates, limit) in [
        (lines(&format!("{}{digits}", "px + ".repeat(4800))), "64 MiB"),
        (lines(&"<long>".repeat(4000)), "64 MiB"),
        (CandidateList::of([claimed]).unwrap(), "64 MiB"),
        (lines(&"<1,2>".repeat(300_000)), "1 MiB for a template"),
        (lines(&format!("{digits}\n{digits}")), "100000"),
    ] {
        let refusal = checker().expand(&templates, &slots).unwrap_err().to_string();
        assert!(refusal.ends_with(&format!("over the limit of {limit}")), "{refusal}");
    }
}

fn summarise(checker: &Checker, list: &CandidateList) -> ListCheck {
    crate::empty_lab().0.candidates().summarise(checker, list).unwrap()
}
