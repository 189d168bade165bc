//! Faults that other engines have had, each named for its public report.

use alpha_backtest::{BOOK, Metrics, Settings};

use crate::support::{NAN, across, assert_near, over_time, panel, signal, table};

#[test]
fn qlib_1674_a_weighted_mean_lies_within_its_inputs() {
    over_time("ts_decay_linear(x, 3)", &[&[1.31; 4]], &[1.31; 4]);
}

#[test]
fn qlib_1228_the_oldest_day_has_a_weight() {
    over_time("ts_decay_linear(x, 3)", &[&[6.0, 0.0, 0.0]], &[1.0]);
}

#[test]
fn vnpy_3780_a_rank_runs_from_0_to_1() {
    across("rank(x)", &[&[30.0, 10.0, 20.0]], &[1.0, 0.0, 0.5]);
}

#[test]
fn spectre_25_a_gap_takes_no_place() {
    across("rank(x)", &[&[NAN, 7.0]], &[NAN, 0.5]);
    across("rank(x)", &[&[NAN, 7.0, 8.0]], &[NAN, 0.0, 1.0]);
}

#[test]
fn pandas_24019_a_flat_series_has_no_correlation() {
    over_time("ts_corr(x, y, 5)", &[&[1e5, 0.0, 0.0, 0.0, 0.0], &[9.45; 5]], &[NAN; 5]);
}

/// Windows are cut by the calendar, so these two try every place of the cut.
#[test]
fn pandas_66678_huge_values_leave_no_trace_in_a_correlation() {
    for earlier in 0..3 {
        let x = [&vec![0.0; earlier][..], &[1.0, 2.0, 1e12, 1e7, 6.0, 5.0, 8.0, 7.0]].concat();
        let y = [&vec![0.0; earlier][..], &[2.0, 1.0, 3.0, -1e12, 4.0, 7.0, 6.0, 9.0]].concat();
        over_time("ts_corr(x, y, 3)", &[&x, &y], &[-0.142857]);
        over_time("ts_covariance(x, y, 3)", &[&x, &y], &[-0.222222]);
    }
}

#[test]
fn pandas_36031_a_huge_value_leaves_no_trace_in_a_mean() {
    for earlier in 0..3 {
        let x = [&vec![1.0; earlier][..], &[3_002_399_751_580_331.0, 0.0, 0.0, 0.0, 0.0]].concat();
        over_time("ts_mean(x, 3) == 0", &[&x], &[0.0, 1.0, 1.0]);
    }
}

#[test]
fn polars_18217_a_correlation_uses_complete_pairs() {
    let x = &[1.0, 1.06, 1.07, 0.93, 0.78, 0.85];
    over_time("ts_corr(x, ts_delay(x, 1), 6)", &[x], &[0.622047]);
}

#[test]
fn polars_27013_a_straight_line_has_a_correlation_of_1() {
    let (x, y) = (&[1.0, 2.0, 3.0, 4.0, 5.0], &[10.0, 20.0, 30.0, 40.0, 50.0]);
    over_time("ts_corr(x, y, 5)", &[x, y], &[1.0]);
}

#[test]
fn polars_21793_a_correlation_recovers_from_a_run_of_gaps() {
    let x = &[1.0, 2.0, NAN, NAN, NAN, 3.0, 5.0, 6.0];
    over_time("ts_corr(x, -x, 3)", &[x], &[NAN, -1.0, -1.0, NAN, NAN, NAN, -1.0, -1.0]);
}

#[test]
fn ta_lib_242_a_tiny_spread_still_correlates() {
    let steps = [0.0, 1.0, 3.0, 2.0, 5.0, 4.0, 7.0];
    let near_one = steps.map(|step| 1.0 + step * f64::from(f32::EPSILON));
    over_time("ts_corr(x, y, 5)", &[&near_one, &steps.map(|step| step * 1e-30)], &[1.0; 6]);
}

#[test]
fn pyfolio_179_a_loss_on_the_first_day_is_a_drawdown() {
    let pnl = [-0.10, -0.15].map(|change| change * BOOK / 2.0);
    assert_near(&[Metrics::of(&pnl, &[BOOK, 0.0]).drawdown], &[0.25], "the drawdown");
}

#[test]
fn akquant_195_a_rank_takes_a_window_inside_it() {
    let panel = panel(&[("high", table(&[[1.0, 5.0, 9.0], [4.0, 4.0, 10.0]]))]);
    let ranks = signal(&panel, "rank(high - ts_mean(high, 2))", &Settings::default());
    assert_near(&ranks[1], &[1.0, 0.0, 0.5], "the ranks");
}
