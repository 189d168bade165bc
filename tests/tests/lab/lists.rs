//! Candidates without code: lists, templates, defaults and `expr check`.

use alpha_tests::{Home, assert_has, lab};
use serde_json::{Value, json};

use crate::{each, with_run};

const A: &str = "rank(ts_delta(px, 3))";
const B: &str = "-rank(vol)";

fn checked(home: &Home, name: &str, content: impl AsRef<[u8]>) -> Vec<Value> {
    home.write(name, content);
    serde_json::from_value(home.lab(&format!("expr check --json --file {name}")).json()).unwrap()
}

#[test]
fn lists_as_people_save_them_read_like_a_clean_one() {
    let home = Home::new();
    let clean = each(&checked(&home, "clean.txt", format!("{A}\n{B}\n")), "fingerprint");
    let utf16: Vec<u8> =
        format!("\u{feff}{A}\r\n{B}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, content) in [
        ("notepad.txt", utf16),
        ("mac.TXT", format!("# ideas\r\r  {A}  \r{B}\r").into()),
        (
            "excel.csv",
            format!("\u{feff}Expression,Mechanism Claim\r\n\"{A}\",Drift\r\n,\r\n'{B},\r\n").into(),
        ),
        ("german.CSV", format!("Meine Ideen;\n\nclaim;EXPRESSION\nx;{A}\ny;{B}\n").into()),
        ("tabs.tsv", format!("expression\tdecay\n{A}\t6\n{B}\t\n").into()),
        ("bare.csv", format!("{A}\n{B}\n").into()),
        (
            "script.json",
            format!("\u{feff}{}", json!([{"expression": A, "uncertainty": null}, B])).into(),
        ),
    ] {
        assert_eq!(each(&checked(&home, name, content), "fingerprint"), clean, "{name}");
    }
}

#[test]
fn a_bad_row_is_named_and_nothing_is_added() {
    let (home, run) = with_run(0, 0);
    for (name, content, cause) in [
        ("a.csv", format!("expression,claim\n{B},ok\n\n,lost"), "row 4 has no expression"),
        ("b.csv", format!("expression,claim\n{A},unquoted"), "row 2 has more cells"),
        ("c.csv", format!("expression,claim\n\"{A},open\n{B},ok"), "row 2 opens a quote"),
        (
            "d.json",
            json!([B, {"expression": A, "mechanism_claim": "password: hunter2"}]).to_string(),
            "entry 2 holds what looks like",
        ),
        ("e.json", json!([B, {"expresion": A}]).to_string(), "entry 2: unknown field"),
        ("f.txt", "\n\n".into(), "no expression"),
        ("g.txt", "px\n".repeat(100_001), "over the limit"),
    ] {
        home.write(name, content);
        home.lab(&format!("candidates add {run} --file {name}")).refused(cause);
    }
    assert_eq!(home.candidates(&run).len(), 0);
}

#[test]
fn added_candidates_take_the_defaults_and_get_no_invented_metrics() {
    let home = Home::new();
    home.write("fixture.json", lab::fixture(3, 0).to_string());
    home.write("defaults.json", r#"{"decay": 9}"#);
    let with = |settings: Value| json!({"expression": B, "settings": settings});
    let list = [
        json!(A),
        json!(B),
        json!("rank(px"),
        with(json!({"region": "EUR"})),
        with(json!({"decay": 21})),
        with(json!({"novel": 1})),
    ];
    home.write("list.json", json!(list).to_string());
    let run = home.create_run("--simulation-settings defaults.json");
    assert_eq!(home.lab(&format!("candidates add {run} --file list.json")).ok().json()["added"], 6);
    let ended = home.lab(&format!("run execute {run} --fixture fixture.json")).ok().json();
    assert_eq!(ended["stop_reason"], "UNFINISHED_CANDIDATES_REMAIN");

    let all = home.candidates(&run);
    assert_eq!(
        each(&all[..6], "state"),
        json!(["READY_FOR_PLATFORM_CHECK", "READY", "INVALID", "INVALID", "INVALID", "READY"])
    );
    assert_eq!(
        each(&all[2..5], "reason_codes"),
        json!([["INVALID_EXPRESSION"], ["INVALID_SETTING"], ["INVALID_SETTING"]])
    );
    let settings = &all[1]["settings"];
    assert_eq!(
        json!([
            settings["decay"],
            settings["neutralization"],
            settings["truncation"],
            settings["region"]
        ]),
        json!([9, "MARKET", 0.05, "USA"])
    );
    assert_eq!((&all[1]["metrics"], &all[6]["settings"]), (&Value::Null, &json!({})));
    home.lab(&format!("verify {run}")).ok();
}

#[test]
fn a_limit_says_how_many_it_left_out_and_initial_candidates_is_not_one() {
    let home = Home::new();
    home.write(
        "many.txt",
        (1..=60).chain([1]).map(|n| format!("ts_delta(px, {n})\n")).collect::<String>(),
    );
    let added = home.lab(&format!("candidates add {} --file many.txt", home.create_run(""))).ok();
    assert_has(&added.stderr, "line 51 was left out: ts_delta(px, 51)");
    assert_has(&added.stderr, "line 61 repeats line 1");
    assert_has(&added.stderr, "10 candidates left out by the limit maximum_distinct_candidates");
    assert_eq!(
        ["added", "duplicates", "left_out"].map(|key| added.json()[key].clone()),
        [50, 1, 10]
    );
}

#[test]
fn an_ignored_column_is_named_and_a_run_can_be() {
    let home = Home::new();
    let run = home.create_run("--name First");
    home.write("list.csv", format!("expression,colour\n{B},red"));
    assert_has(&home.lab(&format!("candidates add {run} --file list.csv")).ok().stderr, "colour");
    assert_has(&home.lab("run list").ok().stdout, "First, on toy");
    assert_eq!(home.lab(&format!("run rename {run} Second")).ok().json()["name"], "Second");
}

#[test]
fn templates_expand_in_a_fixed_order_with_the_count_first() {
    let (home, run) = with_run(0, 0);
    home.write("t.txt", "ts_delta(<field>, <days>) > <1,2>");
    let add = format!("candidates add {run} --templates t.txt --slot days=5");
    let tried = home.lab(&format!("{add} --dry-run")).ok();
    assert_eq!(tried.stderr, "4 expressions from 1 template\n");
    let expected = [
        "ts_delta(px, 5) > 1",
        "ts_delta(px, 5) > 2",
        "ts_delta(vol, 5) > 1",
        "ts_delta(vol, 5) > 2",
    ];
    assert_eq!(
        (tried.stdout.lines().collect::<Vec<_>>(), home.candidates(&run).len()),
        (expected.into(), 0)
    );
    home.lab(&add).ok();
    assert_eq!(each(&home.candidates(&run), "expression"), json!(expected));
    home.lab(&format!("candidates add {run} --templates t.txt"))
        .refused("<days> in line 1 has no values");
}

#[test]
fn expr_check_points_at_the_fault_and_exits_with_1() {
    let home = Home::new();
    home.write(
        "ops.json",
        json!([{"name": "rank", "definition": "rank(x, rate=2)", "scope": ["REGULAR"]}])
            .to_string(),
    );
    home.write(
        "fields.json",
        json!({"count": 1, "results": [{"id": "close", "type": "MATRIX"}]}).to_string(),
    );
    home.write("list.txt", "rank(close)\nrank(clsoe)\n");
    let check = "expr check --file list.txt --operators ops.json";
    home.lab(check).ok();
    let failed = home.lab(&format!("{check} --fields fields.json --json"));
    assert_eq!(
        (failed.code, each(failed.json().as_array().unwrap(), "valid")),
        (1, json!([true, false]))
    );
    assert_has(&home.lab(&format!("{check} --fields fields.json")).stdout, "did you mean close?");
    assert_has(&home.lab("expr check --help").stdout, "USA / TOP3000 / delay 1");

    let run = home.create_run("");
    home.lab(&format!("candidates add {run} --file list.txt")).ok();
    assert_eq!(home.candidates(&run)[0]["fingerprint"], failed.json()[0]["fingerprint"]);
}
