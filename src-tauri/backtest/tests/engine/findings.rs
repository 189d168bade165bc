//! Checking an expression against names alone.

use alpha_backtest::{OPERATORS, Operator, Schema, Settings, check, compile};
use expect_test::expect;
use serde_json::json;

use crate::support::settings;

fn schema() -> Schema {
    Schema::new(["open", "close", "Volume", "returns"], ["sector"])
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let texts = [
        "rank(clsoe) + volum",
        "mean = ts_mean(close, 5);\nrank(maen)",
        "a = nothing; rank(a) + ts_mean(a, a)",
        "unused = 1; close",
        "rank(close",
        "rank",
        "ts_meen(close, 5)",
        "ts_skewness(close, 5)",
        "vec_avg(close)",
        "close % 2",
        "ts_mean(close)",
        "rank(close, 2, 3)",
        "add(close)",
        "winsorize(close, stdd=3)",
        "ts_mean(close, 5, d=6)",
        "ts_mean(close, 0) + ts_sum(close, 2.5)",
        "ts_delay(close, -1)",
        "ts_rank(close, volume)",
        "ts_mean(close, 10001)",
        "ts_regression(close, open, 5, rettype=10)",
        "kth_element(close, 5, 6)",
        "quantile(close, driver=normal)",
        "add(close, open, filter=2)",
        "winsorize(close, std=-1)",
        "bucket(close)",
        "bucket(close, range='0, 1, 0')",
        "bucket(close, buckets='2, 1')",
        "group_rank(close, industry)",
        "group_rank(close, volume)",
        "group_rank(close, 'sector')",
        "'close' + 1",
    ];
    let mut all = String::new();
    for text in texts {
        all += &format!("{text}\n");
        for finding in check(text, &schema(), &Settings::default()) {
            all += &format!("    {:?}, {finding}\n", finding.severity);
        }
    }
    expect![[r#"
        rank(clsoe) + volum
            Error, line 1, column 6: there is no field or variable clsoe; did you mean close?
            Error, line 1, column 15: there is no field or variable volum; did you mean volume?
        mean = ts_mean(close, 5);
        rank(maen)
            Warning, line 1, column 1: the variable mean is never used
            Error, line 2, column 6: there is no field or variable maen; did you mean mean?
        a = nothing; rank(a) + ts_mean(a, a)
            Error, line 1, column 5: there is no field or variable nothing
        unused = 1; close
            Warning, line 1, column 1: the variable unused is never used
        rank(close
            Error, line 1, column 5: this `(` is never closed
        rank
            Error, line 1, column 1: rank is an operator, and is used as rank(x, rate=2)
        ts_meen(close, 5)
            Error, line 1, column 1: ts_meen cannot run locally: it is not one of the base operators; did you mean ts_mean?
        ts_skewness(close, 5)
            Error, line 1, column 1: ts_skewness cannot run locally: it is not one of the base operators
        vec_avg(close)
            Error, line 1, column 1: vec_avg cannot run locally: prices have no vector fields
        close % 2
            Error, line 1, column 7: `%` cannot run locally
        ts_mean(close)
            Error, line 1, column 1: ts_mean is missing its input d; it is used as ts_mean(x, d)
        rank(close, 2, 3)
            Error, line 1, column 1: rank is given too many inputs; it is used as rank(x, rate=2)
        add(close)
            Error, line 1, column 1: add is missing its input y; it is used as add(x, y, ..., filter=false)
        winsorize(close, stdd=3)
            Error, line 1, column 18: winsorize has no option stdd; did you mean std?
        ts_mean(close, 5, d=6)
            Error, line 1, column 19: d is given twice
        ts_mean(close, 0) + ts_sum(close, 2.5)
            Error, line 1, column 16: in ts_mean, the number of days must be a whole number from 1 to 10000
            Error, line 1, column 35: in ts_sum, the number of days must be a whole number from 1 to 10000
        ts_delay(close, -1)
            Error, line 1, column 17: in ts_delay, the number of days must be a whole number from 0 to 10000
        ts_rank(close, volume)
            Error, line 1, column 16: in ts_rank, the number of days must be a whole number from 1 to 10000
        ts_mean(close, 10001)
            Error, line 1, column 16: in ts_mean, the number of days must be a whole number from 1 to 10000
        ts_regression(close, open, 5, rettype=10)
            Error, line 1, column 39: in ts_regression, rettype must be a whole number from 0 to 9
        kth_element(close, 5, 6)
            Error, line 1, column 23: in kth_element, k must be a whole number from 1 to 5
        quantile(close, driver=normal)
            Error, line 1, column 24: in quantile, driver must be gaussian, cauchy or uniform
        add(close, open, filter=2)
            Error, line 1, column 25: in add, filter must be true or false
        winsorize(close, std=-1)
            Error, line 1, column 22: in winsorize, std must be a number from 0
        bucket(close)
            Error, line 1, column 1: bucket needs either range="0, 1, 0.1" or buckets="2, 5, 10"
        bucket(close, range='0, 1, 0')
            Warning, line 1, column 1: this is a group, which sorts stocks into classes and scores none
            Error, line 1, column 21: in bucket, range must be a start, an end and a step, such as "0, 1, 0.1", that give at most 1000 edges
        bucket(close, buckets='2, 1')
            Warning, line 1, column 1: this is a group, which sorts stocks into classes and scores none
            Error, line 1, column 23: in bucket, buckets must be at most 1000 rising numbers, such as "2, 5, 10"
        group_rank(close, industry)
            Error, line 1, column 19: these prices have no group industry, which an import of groups would add
        group_rank(close, volume)
            Error, line 1, column 19: this must be a group, such as sector, or one made by bucket
        group_rank(close, 'sector')
            Error, line 1, column 19: a group is written without quotes
        'close' + 1
            Error, line 1, column 1: a string can only be the value of an option
    "#]].assert_eq(&all);
}

#[test]
fn settings_that_need_missing_data_say_so() {
    let settings =
        settings(json!({ "universe": "TOP50", "fill": "NEXT_OPEN", "neutralization": "SECTR" }));
    let findings = compile("1", &Schema::new(["price"], ["sector"]), &settings).unwrap_err();
    expect![[r#"
        a backtest needs the field close, which these prices lack
        the fill NEXT_OPEN needs the field open, which these prices lack
        the universe TOP50 needs the field volume, which these prices lack
        neutralization needs the group sectr, but these prices have only market, sector; did you mean SECTOR?
    "#]]
        .assert_eq(&findings.iter().map(|finding| format!("{finding}\n")).collect::<String>());
}

#[test]
fn findings_are_limited_in_number() {
    let text = (0..1000).map(|number| format!("f{number}")).collect::<Vec<_>>().join("+");
    assert_eq!(check(&text, &schema(), &Settings::default()).len(), 20);
}

#[test]
fn a_program_names_only_the_data_that_it_reads() {
    let program =
        compile("a = open; group_rank(RETURNS, market)", &schema(), &Settings::default()).unwrap();
    assert_eq!(program.fields(), ["close", "returns"]);
    assert_eq!(program.report_fields(), ["close", "returns", "sector", "volume"]);
    let settings =
        settings(json!({ "universe": "TOP50", "fill": "NEXT_OPEN", "neutralization": "SECTOR" }));
    assert_eq!(
        compile("1", &schema(), &settings).unwrap().fields(),
        ["close", "open", "sector", "volume"]
    );
}

#[test]
fn there_are_64_operators_with_signatures() {
    let names: std::collections::BTreeSet<_> =
        OPERATORS.iter().map(|operator| operator.name).collect();
    assert_eq!((names.len(), OPERATORS.len()), (64, 64));
    let signature = |name| Operator::named(name).unwrap().signature();
    assert_eq!(signature("Add"), "add(x, y, ..., filter=false)");
    assert_eq!(signature("ts_quantile"), r#"ts_quantile(x, d, driver="gaussian")"#);
}

#[test]
fn a_group_that_is_used_as_a_number_gets_one_warning_and_still_runs() {
    let (schema, settings) = (Schema::new(["close"], ["sector", "size"]), Settings::default());
    for text in ["sector", "size", "market", "rank(size)", "close * sector", "g = size; -g"] {
        let findings = check(text, &schema, &settings);
        assert!(findings.len() == 1 && findings[0].message.contains("is a group"), "{text}");
        assert!(compile(text, &schema, &settings).is_ok(), "{text}");
    }
    for text in ["group_rank(close, densify(size))", "close * bucket(close, buckets='1, 2')"] {
        assert_eq!(check(text, &schema, &settings), [], "{text}");
    }
}
