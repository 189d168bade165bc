//! The published examples of each operator, and ours where the rule is ours.

use alpha_backtest::{Settings, inverse_normal};
use serde_json::json;

use crate::support::{NAN, across, assert_near, over_time, panel, settings, signal, table};

#[test]
fn arithmetic() {
    let (x, y) = (&[1.0, NAN, 3.0], &[4.0, 5.0, NAN]);
    over_time("add(x, y)", &[x, y], &[5.0, NAN, NAN]);
    over_time("add(x, y, filter=true)", &[x, y], &[5.0, 5.0, 3.0]);
    over_time("subtract(x, y, filter=true)", &[x, y], &[-3.0, -5.0, 3.0]);
    over_time("max(x, y, 2)", &[x, y], &[4.0, NAN, NAN]);
    over_time("min(x, y, 2)", &[x, y], &[1.0, NAN, NAN]);
    across("subtract(x, 3, 2)", &[&[10.0]], &[5.0]);
    across("multiply(x, nan, filter=true)", &[&[5.0]], &[5.0]);
    across("divide(6, x)", &[&[3.0, 0.0]], &[2.0, NAN]);
    across("inverse(x)", &[&[4.0, 0.0]], &[0.25, NAN]);
    across("log(x)", &[&[10.0, 1.0, 0.0, -1.0]], &[std::f64::consts::LN_10, 0.0, NAN, NAN]);
    across("sqrt(x)", &[&[9.0, -9.0]], &[3.0, NAN]);
    let (x, y) = (&[3.0, -9.0, -2.0, 0.0, 0.0, NAN, 10.0], &[2.0, 0.5, 3.0, 0.0, -1.0, 0.0, 39.0]);
    over_time("power(x, y)", &[x, y], &[9.0, NAN, -8.0, 1.0, NAN, NAN, NAN]);
    over_time("signed_power(x, y)", &[x, y], &[9.0, -3.0, -8.0, 0.0, NAN, NAN, NAN]);
    across("sign(x)", &[&[2.0, -3.0, 0.0, NAN]], &[1.0, -1.0, 0.0, NAN]);
    across("reverse(abs(x))", &[&[2.0, -3.0, NAN]], &[-2.0, -3.0, NAN]);
}

#[test]
fn logic() {
    let (x, y) = (&[0.0, 2.0, 2.0, NAN], &[0.0, 0.0, 3.0, 1.0]);
    for (call, sign, wanted) in [
        ("less", "<", [0.0, 0.0, 1.0, 0.0]),
        ("less_equal", "<=", [1.0, 0.0, 1.0, 0.0]),
        ("greater", ">", [0.0, 1.0, 0.0, 0.0]),
        ("greater_equal", ">=", [1.0, 1.0, 0.0, 0.0]),
        ("equal", "==", [1.0, 0.0, 0.0, 0.0]),
        ("not_equal", "!=", [0.0, 1.0, 1.0, 0.0]),
        ("and", "&&", [0.0, 0.0, 1.0, NAN]),
        ("or", "||", [0.0, 1.0, 1.0, NAN]),
    ] {
        over_time(&format!("{call}(x, y)"), &[x, y], &wanted);
        over_time(&format!("x {sign} y"), &[x, y], &wanted);
    }
    over_time("not(x) + !x", &[x], &[2.0, 0.0, 0.0, NAN]);
    over_time("is_nan(x)", &[x], &[0.0, 0.0, 0.0, 1.0]);
    over_time("if_else(x, y, 7)", &[x, y], &[7.0, 0.0, 3.0, NAN]);
    over_time("x ? y : 7", &[x, y], &[7.0, 0.0, 3.0, NAN]);
}

#[test]
fn variables_named_arguments_and_signs() {
    let x = &[1.0, 2.0, 6.0];
    over_time("days = 1; A = ts_mean(X, 2 * days); a = a + 1; a ^ 2", &[x], &[4.0, 6.25, 25.0]);
    over_time("TS_RANK(constant=1, lookback=3, x=x)", &[x], &[2.0]);
    over_time("ts_quantile(x, 3, driver=uniform)", &[x], &[1.0 / 6.0]);
    over_time("x = -x; 10 - x * 2 - +1", &[x], &[21.0]);
}

#[test]
fn sums_and_spreads_over_time() {
    let falling = &[10.0, 8.0, 3.0, 6.0, 5.0, 3.0, 2.0];
    over_time("ts_delay(x, 6)", &[falling], &[NAN, 10.0]);
    over_time("ts_delta(x, 6)", &[falling], &[NAN, -8.0]);
    over_time("ts_product(x, 7)", &[falling], &[43_200.0]);
    over_time("ts_mean(x, 5)", &[&[6.0, 2.0, 8.0, 5.0, 9.0]], &[6.0, 4.0, 16.0 / 3.0, 5.25, 6.0]);
    over_time("ts_sum(x, 2)", &[&[6.0, 2.0, NAN, NAN]], &[6.0, 8.0, 2.0, NAN]);
    over_time("ts_av_diff(x, 6)", &[&[NAN, 9.0, 5.0, 8.0, 2.0, 6.0]], &[0.0]);
    over_time("ts_std_dev(x, 5)", &[&[0.01, 0.02, -0.01, 0.0, 0.03]], &[0.014142]);
    over_time("ts_std_dev(x, 5)", &[&[0.1, 0.1]], &[NAN, 0.0]);
    over_time("ts_zscore(x, 5)", &[&[25.0, 60.0, 50.0, 0.0, 100.0]], &[1.572486]);
    let (even, odd) = (&[2.0, 4.0, 6.0, 8.0, 10.0], &[1.0, 3.0, 5.0, 7.0, 9.0]);
    over_time("ts_covariance(x, y, 5)", &[even, odd], &[8.0]);
    let other = &[240.0, 220.0, 210.0, 180.0, 150.0, 190.0, 100.0];
    over_time("ts_corr(x, y, 7)", &[falling, other], &[0.689082]);
    over_time("ts_decay_linear(x, 5)", &[&[6.0, 5.0, 4.0, 5.0, 30.0]], &[13.2]);
    over_time("ts_decay_linear(x, 3)", &[&[6.0, 8.0, 10.0]], &[6.0, 7.2, 8.666667]);
    over_time("ts_decay_linear(x, 3)", &[&[6.0, NAN, 10.0]], &[6.0]);
    over_time("ts_decay_linear(x, 3, dense=true)", &[&[6.0, NAN, 10.0]], &[9.0]);
}

#[test]
fn places_in_a_window() {
    over_time("ts_rank(x, 5)", &[&[10.0, 12.0, 11.0, 15.0, 13.0]], &[0.75]);
    over_time("ts_rank(x, 3)", &[&[200.0, 0.0, 100.0]], &[0.5, 0.0, 0.5]);
    over_time("ts_rank(x, 5)", &[&[5.0; 5]], &[0.5]);
    let x = &[4.0, 9.0, 5.0, 8.0, 2.0, 6.0];
    over_time("ts_arg_max(x, 6)", &[x], &[4.0]);
    over_time("ts_arg_min(x, 6)", &[x], &[1.0]);
    over_time("ts_arg_max(x, 4)", &[&[9.0, 1.0, 9.0, 2.0]], &[1.0]);
    over_time("ts_scale(x, 6, constant=1)", &[x], &[1.571429]);
    over_time("ts_quantile(x, 7)", &[&[2.0, 3.0, 5.0, 6.0, 4.0, 10.0, 8.0]], &[0.637484]);
}

#[test]
fn gaps_and_changes() {
    let x = &[100.0, NAN, 120.0, NAN, NAN];
    over_time("ts_backfill(x, 3)", &[x], &[100.0, 100.0, 120.0, 120.0, 120.0]);
    over_time("ts_backfill(x, 3, k=2)", &[x], &[NAN]);
    over_time("ts_backfill(x, 5, k=2)", &[x], &[120.0, 100.0, 100.0]);
    let kth = r#"kth_element(x, 5, k="1", ignore="NaN 0")"#;
    over_time(kth, &[&[0.5, NAN, NAN, 0.7, 0.0]], &[0.5, 0.5, 0.5, 0.7, 0.7]);
    over_time(
        "ts_count_nans(x, 5)",
        &[&[300.0, NAN, 200.0, NAN, 100.0]],
        &[0.0, 1.0, 1.0, 2.0, 2.0],
    );
    over_time("days_from_last_change(x)", &[&[10.0, 10.0, 12.0, 12.0, 12.0, 15.0]], &[2.0, 0.0]);
    over_time("last_diff_value(x, 3)", &[&[3.0, 7.0, 7.0, 7.0]], &[NAN, 3.0, 3.0, NAN]);
    over_time("ts_step(1)", &[&[0.0; 3]], &[1.0, 2.0, 3.0]);
    // The limit is 0.75 times the day's total size, which is 2.
    over_time("hump(x, hump=0.75)", &[&[5.0, 2.0, 3.0]], &[5.0, 3.5, 3.5]);
    let (enter, exit) = (&[0.0, 1.0, 0.0, 1.0, 0.0], &[0.0, 0.0, 0.0, 1.0, 0.0]);
    over_time(
        "trade_when(x, y, z)",
        &[enter, &[1.0, 2.0, 3.0, 4.0, 5.0], exit],
        &[NAN, 2.0, 2.0, NAN, NAN],
    );
}

#[test]
fn regression() {
    let (x, y) = (&[1.0, 2.0, 3.0, 4.0, 5.0], &[2.0, 4.0, 5.0, 4.0, 5.0]);
    let parts = [-0.2, 2.2, 0.6, 5.2, 2.4, 6.0, 0.6, 0.8, 0.282843, 0.938083];
    for (part, wanted) in parts.into_iter().enumerate() {
        over_time(&format!("ts_regression(y, x, 5, rettype={part})"), &[x, y], &[wanted]);
    }
    over_time("ts_regression(y, x, 4, lag=1, rettype=1)", &[x, y], &[4.0]);
}

#[test]
fn across_stocks() {
    across("rank(x)", &[&[4.0, 3.0, 6.0, 10.0, 2.0]], &[0.5, 0.25, 0.75, 1.0, 0.0]);
    across("rank(x)", &[&[4.0, 4.0, 1.0]], &[0.75, 0.75, 0.0]);
    let scores = [1.572486, -1.394468, 0.089009, 0.385704, -0.652730];
    across("zscore(x)", &[&[100.0, 0.0, 50.0, 60.0, 25.0]], &scores);
    across("zscore(x)", &[&[0.1; 3]], &[NAN; 3]);
    let x = &[3.0, 5.0, 6.0, 2.0, NAN];
    across("normalize(x)", &[x], &[-1.0, 1.0, 2.0, -2.0, NAN]);
    across("normalize(x, useStd=true)", &[x], &[-0.547723, 0.547723, 1.095445, -1.095445, NAN]);
    across("normalize(x, limit=1.5)", &[x], &[-1.0, 1.0, 1.5, -1.5, NAN]);
    let drawn_in = [2.817762, 4.0, 5.0, 6.0, 3.0, 8.0, 8.039381];
    across("winsorize(x, std=1)", &[&[2.0, 4.0, 5.0, 6.0, 3.0, 8.0, 10.0]], &drawn_in);
    across(
        "winsorize(x, std=1)",
        &[&[2.0, 3.0, 4.0, 5.0, 100.0]],
        &[2.0, 3.0, 4.0, 5.0, 61.412951],
    );
    let x = &[2.0, -3.0, 5.0];
    across("scale(x)", &[x], &[0.2, -0.3, 0.5]);
    across("scale(x, scale=4)", &[x], &[0.8, -1.2, 2.0]);
    across("scale(x, longscale=7, shortscale=1)", &[x], &[2.0, -1.0, 5.0]);
    let x = &[0.2, 0.5, -0.1, 0.8, 0.3];
    across("quantile(x)", &[x], &[-0.385320, 0.385320, -0.841621, 0.841621, 0.0]);
    across(r#"quantile(x, driver="uniform") + 0.5"#, &[x], &[0.35, 0.65, 0.2, 0.8, 0.5]);
}

#[test]
fn within_groups() {
    let x = &[3.0, 2.0, 6.0, 5.0, 8.0, 9.0, 1.0, 4.0, 8.0, 0.0, 7.0];
    let sectors = &[0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, NAN];
    let neutral = [-1.8, -2.8, 1.2, 0.2, 3.2, 4.6, -3.4, -0.4, 3.6, -4.4, NAN];
    across("group_neutralize(x, sector)", &[x, sectors], &neutral);
    let sectors = &[0.0, 0.0, 0.0, 2.0];
    across("group_rank(x, sector)", &[&[100.0, 0.0, 50.0, 7.0], sectors], &[1.0, 0.0, 0.5, 0.5]);
    let x = &[10.0, 20.0, 30.0, 7.0];
    across("group_zscore(x, sector)", &[x, sectors], &[-1.224745, 0.0, 1.224745, NAN]);
    across("group_scale(x, sector)", &[x, sectors], &[0.0, 0.5, 1.0, NAN]);
    across("group_mean(x, 1, market)", &[&[10.0, 15.0, 20.0]], &[15.0; 3]);
    across("densify(x * 2)", &[&[0.0, 99.0, 2.0, 1.0, 2.0]], &[0.0, 3.0, 2.0, 1.0, 2.0]);

    let x = table(&[[5.0, 9.0, NAN], [5.0, 2.0, 2.0], [2.0, NAN, -4.0], [4.0, 7.0, NAN]]);
    let filled = signal(&panel(&[("x", x)]), "group_backfill(x, market, 4)", &Settings::default());
    assert_near(&filled[3], &[4.0, 7.0, 3.555556], "group_backfill");
}

#[test]
fn buckets() {
    let x = &[-1.0, 3.0, 6.0, 8.0, 12.0, NAN];
    let call = |options| format!(r#"bucket(x, buckets="2, 5, 6, 7, 10"{options})"#);
    across(&call(""), &[x], &[0.0, 1.0, 2.0, 4.0, 5.0, NAN]);
    across(&call(", skipBegin=true, NaNGroup=true"), &[x], &[NAN, 1.0, 2.0, 4.0, 5.0, 6.0]);
    across(&call(", skipBoth=true"), &[x], &[NAN, 1.0, 2.0, 4.0, NAN, NAN]);
    across(
        r#"bucket(x, range="0.1, 1, 0.1")"#,
        &[&[0.05, 0.5, 0.9, 0.3, 1.1]],
        &[0.0, 4.0, 8.0, 2.0, 10.0],
    );
}

#[test]
fn nan_handling_fills_empty_windows_and_group_means() {
    let panel = panel(&[("x", table(&[[NAN, 1.0, 3.0], [NAN, 1.0, 5.0]]))]);
    for (handling, mean, of_group) in [("OFF", NAN, NAN), ("ON", 0.0, 3.0)] {
        let settings = settings(json!({ "nanHandling": handling }));
        assert_near(&signal(&panel, "ts_mean(x, 2)", &settings)[1], &[mean, 1.0, 4.0], handling);
        let means = signal(&panel, "group_mean(x, 1, market)", &settings);
        assert_near(&means[1], &[of_group, 3.0, 3.0], handling);
    }
}

#[test]
fn the_inverse_normal_holds_in_both_tails() {
    let found = [1e-9, 0.001, 0.025, 0.5, 0.99, 0.0, 1.0].map(inverse_normal);
    assert_near(
        &found,
        &[-5.997807, -3.090232, -1.959964, 0.0, 2.326348, NAN, NAN],
        "inverse_normal",
    );
}
