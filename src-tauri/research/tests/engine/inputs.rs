//! The files that a person gives a run: lists of candidates, policies and fixtures.

use alpha_base::cancel::Cancel;
use alpha_research::CandidateState::{Invalid, Ready, ReadyForPlatformCheck};
use alpha_research::{CandidateList, Cell, Checker, Contract, Execution, Fixture, Policies};
use alpha_research::{PolicyFiles, Result};
use serde_json::{Value, json};

use crate::replay::{self, assert_refused, write};
use crate::{create_replay, empty_lab};

const A: &str = "rank(ts_delta(px, 3))";
const B: &str = "-rank(vol)";

fn read(name: &str, content: impl AsRef<[u8]>) -> Result<CandidateList> {
    CandidateList::read(&write(&tempfile::tempdir().unwrap(), name, content))
}

#[test]
fn lists_as_people_save_them_read_like_a_clean_one() {
    let checker = Checker::of_catalogues(Cell::default(), None, None).unwrap();
    let fingerprints =
        |list| Vec::from_iter(checker.check(&list).into_iter().map(|it| it.fingerprint));
    let clean = fingerprints(read("clean.txt", format!("{A}\n{B}\n")).unwrap());
    assert_eq!(clean.len(), 2);
    let utf16: Vec<u8> =
        format!("\u{feff}{A}\r\n{B}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let excel = format!("\u{feff}Expression,Mechanism Claim\r\n\"{A}\",Drift\r\n,\r\n'{B},\r\n");
    let script = format!("\u{feff}{}", json!([{"expression": A, "uncertainty": null}, B]));
    for (name, content) in [
        ("notepad.txt", utf16),
        ("mac.TXT", format!("# ideas\r\r  {A}  \r{B}\r").into()),
        ("excel.csv", excel.into()),
        ("german.CSV", format!("Meine Ideen;\n\nclaim;EXPRESSION\nx;{A}\ny;{B}\n").into()),
        ("tabs.tsv", format!("expression\tdecay\n{A}\t6\n{B}\t\n").into()),
        ("bare.csv", format!("{A}\n{B}\n").into()),
        ("script.json", script.into()),
    ] {
        assert_eq!(fingerprints(read(name, content).unwrap()), clean, "{name}");
    }
}

#[test]
fn a_list_with_a_bad_row_is_refused_whole_and_the_row_is_named() {
    let secret = json!([B, {"expression": A, "mechanism_claim": "password: hunter2"}]);
    for (name, content, cause) in [
        ("a.csv", format!("expression,claim\n{B},ok\n\n,lost"), "row 4 has no expression"),
        ("b.csv", format!("expression,claim\n{A},unquoted"), "row 2 has more cells"),
        ("c.csv", format!("expression,claim\n\"{A},open\n{B},ok"), "row 2 opens a quote"),
        ("d.json", secret.to_string(), "entry 2 holds what looks like"),
        ("e.json", json!([B, {"expresion": A}]).to_string(), "entry 2: unknown field"),
        ("f.txt", "\n\n".into(), "no expression"),
        ("g.txt", "px\n".repeat(100_001), "over the limit"),
    ] {
        assert_refused(read(name, content), cause);
    }
}

#[test]
fn added_candidates_take_the_defaults_and_get_no_invented_metrics() {
    let (lab, _folder) = empty_lab();
    let defaults = [("decay".into(), json!(9))].into_iter().collect();
    let contract = Contract { defaults, ..Contract::new("toy", Cell::default()) };
    let run = create_replay(&lab, contract, None).unwrap();
    let with = |settings: Value| json!({"expression": B, "settings": settings});
    let settings = [json!({"region": "EUR"}), json!({"decay": 21}), json!({"novel": 1})];
    let list =
        Value::from_iter([A, B, "rank(px"].map(Value::from).into_iter().chain(settings.map(with)));
    let added = lab.candidates().add(&run, read("list.json", list.to_string()).unwrap()).unwrap();
    assert_eq!(added.added, 6);

    let (fixture, cancel) = (replay::parsed(3), Cancel::default());
    let execution = Execution { fixture: Some(&fixture), ..Execution::new(&cancel) };
    let ended = lab.executor().replay(&run, &execution).unwrap();
    assert_eq!(json!(ended.stop_reason), "UNFINISHED_CANDIDATES_REMAIN");
    let all = lab.reports().candidates(&run).unwrap();
    assert_eq!(
        Vec::from_iter(all[..6].iter().map(|one| one.state)),
        [ReadyForPlatformCheck, Ready, Invalid, Invalid, Invalid, Ready]
    );
    assert_eq!(
        Value::from_iter(all[2..5].iter().map(|one| json!(one.reason_codes))),
        json!([["INVALID_EXPRESSION"], ["INVALID_SETTING"], ["INVALID_SETTING"]])
    );
    let settings =
        ["decay", "neutralization", "truncation", "region"].map(|it| &all[1].settings[it]);
    assert_eq!(json!(settings), json!([9, "MARKET", 0.05, "USA"]));
    assert!(all[1].metrics.is_none() && all[6].settings.is_empty());
    lab.runs().verify(&run).unwrap();
}

#[test]
fn a_bad_policy_or_fixture_is_named_and_leaves_no_run() {
    let (lab, folder) = empty_lab();
    let limits = include_str!("../../policies/limits.v1.yaml");
    for (changed, cause) in [
        (
            limits.replace("maximum_generations: ", "maximum_generations: 0 # "),
            "maximum_generations",
        ),
        (limits.replace("available: false", "available: true"), "must be false"),
    ] {
        let limits = Some(write(&folder, "limits.yaml", changed));
        let named = PolicyFiles { limits, ..PolicyFiles::default() };
        assert_refused(Policies::find(&named, None, folder.path()), cause);
    }
    for (ours, theirs, cause) in [
        ("\"toy\"", "\"other\"", "the fixture is for other"),
        ("create_errors", "errors", "unknown field `errors`"),
    ] {
        let file =
            write(&folder, "fixture.json", replay::fixture(1).to_string().replace(ours, theirs));
        let create = |it| create_replay(&lab, Contract::new("toy", Cell::default()), Some(&it));
        assert_refused(Fixture::read(&file).and_then(create), cause);
    }
    assert!(lab.runs().list().unwrap().is_empty());
}
