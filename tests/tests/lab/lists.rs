//! Candidates without code: lists, templates, defaults and `expr check`.

use alpha_tests::{Home, assert_has};
use expect_test::expect;
use serde_json::json;

use crate::{each, with_run};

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
    home.assert_transcript(expect![[r#"
        $ alpha-lab expr check --file list.txt --operators ops.json --fields fields.json
        line 1: valid  rank(close)
        line 2: INVALID  rank(clsoe)
            error: line 1, column 6: there is no field or variable clsoe; did you mean close?
        ! 1 of 2 expressions cannot be used
        [exit 1]
    "#]]);
    assert_has(&home.lab("expr check --help").stdout, "USA / TOP3000 / delay 1");

    let run = home.create_run("");
    home.lab(&format!("candidates add {run} --file list.txt")).ok();
    assert_eq!(home.candidates(&run)[0]["fingerprint"], failed.json()[0]["fingerprint"]);
}

#[test]
fn a_bad_list_adds_nothing_and_a_good_one_takes_the_runs_defaults() {
    let home = Home::new();
    home.write("defaults.json", r#"{"decay": 9}"#);
    let run = home.create_run("--name First --simulation-settings defaults.json");
    home.write("bad.csv", "expression,claim\n-px,ok\n\n,lost");
    home.write("good.csv", "expression,colour\n-rank(vol),red");
    home.assert_transcript_with(
        &[("<run>", &run)],
        expect![[r#"
            $ alpha-lab candidates add <run> --file bad.csv
            ! error: bad.csv cannot be used: row 4 has no expression
            !
            ! hint: Correct it and try again; nothing was stored
            [exit 1]
            $ alpha-lab candidates add <run> --file good.csv
            {"added":1,"candidate_ids":["<id>"],"duplicates":0,"invalid":0,"known":0,"left_out":0,"limits":{},"reused":0,"skipped":[]}
            ! warning: ignored the columns ["colour"]
        "#]],
    );
    let [only] = &home.candidates(&run)[..] else { panic!("one candidate was added") };
    assert_eq!(only["settings"]["decay"], 9);
    assert_has(&home.lab("run list").ok().stdout, "First, on toy");
    assert_eq!(home.lab(&format!("run rename {run} Second")).ok().json()["name"], "Second");
}

#[test]
fn a_limit_says_how_many_it_left_out_and_initial_candidates_is_not_one() {
    let home = Home::new();
    home.write_limits(&[("maximum_distinct_candidates", 3), ("initial_candidates", 1)]);
    let run = home.create_run("--limit-policy limits.yaml");
    home.write("many.txt", [1, 2, 3, 4, 5, 1].map(|n| format!("ts_delta(px, {n})\n")).concat());
    home.assert_transcript_with(
        &[("<run>", &run)],
        expect![[r#"
            $ alpha-lab candidates add <run> --file many.txt
            {"added":3,"candidate_ids":["<id>","<id>","<id>"],"duplicates":1,"invalid":0,"known":0,"left_out":2,"limits":{"maximum_distinct_candidates":2},"reused":0,"skipped":[{"expression":"ts_delta(px, 4)","place":"line 4","repeats":null},{"expression":"ts_delta(px, 5)","place":"line 5","repeats":null},{"expression":"ts_delta(px, 1)","place":"line 6","repeats":"line 1"}]}
            ! warning: 2 candidates left out by the limit maximum_distinct_candidates
            ! line 4 was left out: ts_delta(px, 4)
            ! line 5 was left out: ts_delta(px, 5)
            ! line 6 repeats line 1
        "#]],
    );
}

#[test]
fn templates_expand_in_a_fixed_order_with_the_count_first() {
    let (home, run) = with_run(0, 0);
    home.write("t.txt", "ts_delta(<field>, <days>) > <1,2>");
    home.assert_transcript_with(
        &[("<run>", &run)],
        expect![[r#"
            $ alpha-lab candidates add <run> --templates t.txt
            ! error: t.txt cannot be used: the slot <days> in line 1 has no values; list them as in <5,10,20> or with --slot, or give the run its fixture first
            !
            ! hint: Correct it and try again; nothing was stored
            [exit 1]
            $ alpha-lab candidates add <run> --templates t.txt --slot days=5 --dry-run
            ts_delta(px, 5) > 1
            ts_delta(px, 5) > 2
            ts_delta(vol, 5) > 1
            ts_delta(vol, 5) > 2
            ! 4 expressions from 1 template
            $ alpha-lab candidates add <run> --templates t.txt --slot days=5
            {"added":4,"candidate_ids":["<id>","<id>","<id>","<id>"],"duplicates":0,"invalid":0,"known":0,"left_out":0,"limits":{},"reused":0,"skipped":[]}
            ! 4 expressions from 1 template
        "#]],
    );
    let expected = ["px, 5) > 1", "px, 5) > 2", "vol, 5) > 1", "vol, 5) > 2"];
    let expected = expected.map(|rest| format!("ts_delta({rest}"));
    assert_eq!(each(&home.candidates(&run), "expression"), json!(expected));
}
