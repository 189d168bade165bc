#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

use alpha_fastexpr::{Catalogue, Fields, MAX_BYTES, MAX_DEPTH, Operators, check};
use serde_json::json;

/// With each irregularity that the platform's definitions are known to have.
fn catalogue() -> Catalogue {
    let definitions = [
        ("add", "add(x, y, filter = false), x + y"),
        ("multiply", "multiply(x ,y, ... , filter=false), x * y"),
        ("min", "min(x, y ..)"),
        ("greater", "input1 > input2"),
        ("if_else", "if_else(input1, input2, input 3)"),
        ("ts_step", "ts_step(1)"),
        ("ts_backfill", "ts_backfill(x,lookback = d, k=1)"),
        ("bucket", r#"bucket(rank(x), range="0, 1, 0.1" or buckets = "2,5,6,7,10")"#),
        ("kth_element", "kth_element(x, d, k, ignore=“NaN”)"),
        ("universe_size", "universe_size"),
        ("two_forms", "two_forms(x, a=1)\r\ntwo_forms(x, y, z)"),
        ("ts_novel", r#"ts_novel(x, lookback = d, mode="a,b")"#),
        ("rank", "rank(x, rate=2)"),
        ("ts_mean", "ts_mean(x, d)"),
        ("winsorize", "winsorize(x, std=4)"),
        ("quantile", "quantile(x, driver = gaussian, sigma = 1.0)"),
        ("group_rank", "group_rank(x, group)"),
        ("group_mean", "group_mean(x, weight, group)"),
        ("vec_avg", "vec_avg(x)"),
    ];
    let mut operators = definitions
        .map(
            |(name, text)| json!({"name": name, "definition": text, "scope": ["COMBO", "REGULAR"]}),
        )
        .to_vec();
    operators.push(json!({"name": "combo_a", "definition": "combo_a(alpha)", "scope": ["COMBO"]}));
    let fields = [
        ("close", "MATRIX"),
        ("volume", "MATRIX"),
        ("news", "VECTOR"),
        ("cluster", "GROUP"),
        ("top500", "UNIVERSE"),
    ];
    let fields =
        json!({"count": 5, "results": fields.map(|(id, kind)| json!({"id": id, "type": kind}))});
    Catalogue {
        operators: Operators::from_json(&operators.into()).ok(),
        fields: Fields::from_json(&fields).ok(),
    }
}

fn findings(text: &str) -> Vec<String> {
    check(text, &catalogue())
        .iter()
        .map(|finding| format!("{:?} {:?} {finding}", finding.severity, finding.class))
        .collect()
}

#[test]
fn what_the_platform_accepts_has_no_finding() {
    for text in [
        "TS_Mean(VOLUME, 20)",
        "n = 15;\r\ng = bucket(rank(close), range='0,1,0.25'); # size\r\n/* two\nlines */ group_rank(ts_mean(close, n), g); // done",
        "close < volume && !(close >= .5) || volume != 5. ? -close ^ 2 : +nan",
        "close<volume>close",
        "add(close, volume, close, 1, filter=true) + multiply(close, 2, 3) - min(close, 1, 2)",
        "if_else(greater(close, 1), ts_step(1), universe_size)",
        "ts_backfill(close, 5) + ts_backfill(close, lookback=5, k=2) + ts_mean(close, lookback=5)",
        r#"kth_element(close, 5, k=1, ignore="NaN") + kth_element(close, 5, 1)"#,
        "two_forms(close, 1, 2) + ts_novel(close, 5, mode=\"a\")",
        "quantile(close, driver=cauchy, sigma=0.5)",
        "events = news; group_mean(vec_avg(events), 1, cluster) * top500",
        "x = close; x = rank(x); group_rank(x, subindustry)",
    ] {
        assert_eq!(findings(text), [""; 0], "{text}");
    }
}

#[test]
fn each_fault_is_named_with_its_place() {
    for (text, expected) in [
        (
            "a = 1;\n  rank(clsoe) * a",
            "Error Field line 2, column 8: there is no field or variable clsoe; did you mean close?",
        ),
        (
            "ts_maen(close, 5)",
            "Error Operator line 1, column 1: there is no operator ts_maen; did you mean ts_mean?",
        ),
        ("combo_a(close)", "Error Operator line 1, column 1: there is no operator combo_a"),
        ("/* é */ rank(close", "Error Expression line 1, column 13: this `(` is never closed"),
        ("rank(close))", "Error Expression line 1, column 12: expected an operator"),
        ("rank(close,)", "expected a value, but found `)`"),
        ("close volume", "column 7: expected an operator"),
        ("close ? 1", "expected the `:`"),
        ("close + 1e-5", "no exponent"),
        ("rank(close, rate=“2”)", "straight quotes"),
        ("x = close", "not an assignment"),
        (" # nothing", "is empty"),
        ("rank(<field>)", "column 6: the placeholder <field> was never filled in"),
        ("rank({{x}})", "placeholder {{x}}"),
        (
            "ts_mean(close)",
            "Error Operator line 1, column 1: ts_mean takes 2 inputs (x, d), but is given 1",
        ),
        ("group_mean(close, sector)", "takes 3 inputs"),
        ("ts_backfill(close)", "takes 2 inputs"),
        (
            "winsorize(close, 3)",
            "Error Operator line 1, column 1: winsorize takes 1 input (x), but is given 2; an option needs its name",
        ),
        (
            "winsorize(close, sdt=3)",
            "Error Operator line 1, column 18: winsorize has no option sdt; did you mean std?",
        ),
        ("winsorize(close, std=3, std=4)", "given twice"),
        ("n = 0; ts_mean(close, n)", "Error Operator line 1, column 23: a window"),
        ("rank(news)", "Error Field line 1, column 6: this is a VECTOR"),
        ("v = news; v + 1", "this is a VECTOR"),
        ("vec_avg(close)", "takes a VECTOR"),
        ("group_rank(close, volume)", "takes a GROUP"),
        ("group_rank(close, \"sector\")", "without quotes"),
        ("rank + 1", "needs its inputs"),
    ] {
        let found = findings(text);
        assert!(
            found.iter().any(|finding| finding.starts_with("Error") && finding.contains(expected)),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn what_is_only_doubtful_is_a_warning() {
    for text in [
        "rank(close, 2)",
        "ts_mean(close, 5, fast=true)",
        "close % 2",
        "unused = 1; close",
        "rank(cluster)",
        "cluster",
        "g = sector; g",
        "ts_mean(close, 2.5)",
        "two_forms(news)",
    ] {
        let found = findings(text);
        assert!(found.len() == 1 && found[0].starts_with("Warning"), "{text}: {found:?}");
    }
}

#[test]
fn a_catalogue_that_is_left_out_is_not_checked() {
    assert_eq!(check("anything(at, all) + ts_mean(x)", &Catalogue::default()), []);
}

#[test]
fn long_expressions_pass_and_those_past_a_limit_are_refused() {
    let statements: String =
        (0..500).map(|n| format!("v{} = rank(v{n}) + close;\n", n + 1)).collect();
    let nested = |depth| format!("{}close{}", "rank(".repeat(depth), ")".repeat(depth));
    for text in
        [format!("v0 = close; {statements} v500"), "close+".repeat(10_000) + "1", nested(MAX_DEPTH)]
    {
        assert_eq!(findings(&text), [""; 0]);
        assert!(alpha_fastexpr::canonical(&text).is_some());
    }
    for text in [
        nested(MAX_DEPTH + 1),
        "(".repeat(60_000),
        "-".repeat(60_000),
        "1^".repeat(30_000),
        "1?1:".repeat(15_000),
        "1".repeat(MAX_BYTES + 1),
    ] {
        assert!(findings(&text)[0].contains("the limit of"));
    }
}
