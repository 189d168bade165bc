//! From a signal to a PnL, under each setting.

use alpha_backtest::{BOOK, Cancel, Engine, Error, Metrics, Panel, Settings};
use jiff::civil::date;
use serde_json::json;

use crate::support::{NAN, assert_near, calendar, panel, program, settings, signal, table, trial};

/// The first day's weights, as the PnL of doubling each stock in turn tells them.
fn weights<const N: usize>(x: [f64; N], sectors: [f64; N], settings: &Settings) -> [f64; N] {
    std::array::from_fn(|doubled| {
        let later = std::array::from_fn(|at| if at == doubled { 2.0 } else { 1.0 });
        let tables = [
            ("x", table(&[x; 2])),
            ("sector", table(&[sectors; 2])),
            ("close", table(&[[1.0; N], later])),
        ];
        trial(&panel(&tables), "x", settings).pnl[0] / BOOK
    })
}

/// One stock, held long from the third day's signal on.
fn one_stock() -> Panel {
    panel(&[
        ("x", table(&[[NAN], [NAN], [1.0], [1.0], [1.0], [1.0]])),
        ("open", table(&[[1.0], [1.0], [1.0], [16.0], [8.0], [10.0]])),
        ("close", table(&[[1.0], [1.0], [4.0], [5.0], [NAN], [8.0]])),
    ])
}

#[test]
fn the_eight_stocks_of_the_tutorial_earn_27500() {
    let first = [3.0, 2.5, 1.8, 0.6, 0.2, -0.9, -1.7, -2.8];
    let closes = [2.0, 2.0, -2.1, -2.1, 1.0, 0.0, 1.0, 2.0].map(|percent| 1000.0 + 10.0 * percent);
    let panel = panel(&[("returns", table(&[first; 2])), ("close", table(&[[1000.0; 8], closes]))]);
    let trial = trial(&panel, "rank(-returns)", &Settings::default());
    assert_eq!((trial.first_day, trial.pnl.len(), trial.pnl[0].round()), (1, 1, 27_500.0));
    let ranks = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
    let in_32 = weights(ranks, [0.0; 8], &Settings::default()).map(|weight| 32.0 * weight);
    assert_near(&in_32, &[-7.0, -5.0, -3.0, -1.0, 1.0, 3.0, 5.0, 7.0], "the weights");
}

#[test]
fn metrics_of_a_small_case() {
    let pnl = [-20e3, 50e3, -10e3, -30e3, 60e3];
    let Metrics { sharpe, fitness, turnover, returns, drawdown, margin } =
        Metrics::of(&pnl, &[4e6, 6e6, 5e6, 3e6, 2e6]);
    let found = [returns, turnover, margin, drawdown, sharpe, fitness.unwrap()];
    assert_near(&found, &[0.25, 0.2, 0.0025, 0.004, 3.779645, 4.225771], "the metrics");
}

#[test]
fn metrics_match_two_years_recorded_on_brain() {
    for (pnl, turnover, sharpe, wanted) in [
        (1_474_620.0, 0.0839, 4.28, [0.1418, 0.003381, 4.56]),
        (1_054_399.0, 0.0916, 2.37, [0.1014, 0.002214, 2.13]),
    ] {
        // Days above and below the mean by turns, just far enough to give that Sharpe.
        let mean = pnl / 260.0;
        let swing = mean * (250f64 * 259.0 / 260.0).sqrt() / sharpe;
        let found = Metrics::of(&[mean + swing, mean - swing].repeat(130), &[turnover * BOOK; 260]);
        for (found, wanted) in
            [found.returns, found.margin, found.fitness.unwrap()].into_iter().zip(wanted)
        {
            assert!((found / wanted - 1.0).abs() < 0.003, "{found} is not {wanted}");
        }
    }
}

#[test]
fn a_signal_that_never_trades_has_no_fitness() {
    let panel = panel(&[("x", table(&[[0.1; 3]; 4]))]);
    let zero = Metrics {
        sharpe: 0.0,
        fitness: None,
        turnover: 0.0,
        returns: 0.0,
        drawdown: 0.0,
        margin: 0.0,
    };
    assert_eq!(trial(&panel, "x", &Settings::default()).metrics, zero);
}

#[test]
fn each_fill_earns_its_own_return_and_a_gap_earns_nothing() {
    for (fill, first_day, returns) in [
        ("SAME_CLOSE", 3, &[0.25, 0.0, 0.0][..]),
        ("NEXT_OPEN", 4, &[-0.5, 0.25]),
        ("NEXT_CLOSE", 4, &[0.0, 0.0]),
    ] {
        let trial =
            trial(&one_stock(), "x", &settings(json!({ "fill": fill, "neutralization": "NONE" })));
        assert_eq!(trial.first_day, first_day);
        assert_eq!(trial.pnl.iter().map(|pnl| pnl / BOOK).collect::<Vec<_>>(), returns, "{fill}");
    }
}

#[test]
fn costs_are_charged_on_what_is_bought_and_sold() {
    let trial =
        trial(&one_stock(), "x", &settings(json!({ "cost_bps": 10, "neutralization": "NONE" })));
    assert_eq!(trial.traded, [BOOK, 0.0, BOOK]);
    assert_near(&trial.pnl, &[5e6 - 20e3, 0.0, -20e3], "the PnL");
}

#[test]
fn days_before_from_only_warm_up() {
    let period = |from, to| settings(json!({ "from": from, "to": to, "neutralization": "NONE" }));
    let late = trial(&one_stock(), "x", &period("2020-01-05", "2020-01-05"));
    assert_eq!((late.first_day, late.traded), (4, vec![0.0]));
    let early = trial(&one_stock(), "x", &period("2019-01-01", "2020-01-04"));
    assert_eq!((early.first_day, early.traded), (1, vec![0.0, 0.0, BOOK]));

    let outside = program(&one_stock(), "x", &period("2021-01-01", "2022-01-01"));
    let refusal = Engine::new(one_stock()).trial(&outside, &Cancel::default());
    assert_eq!(refusal, Err(Error::NoDays { first: date(2020, 1, 1), last: date(2020, 1, 6) }));
}

#[test]
fn groups_are_neutral_and_share_one_scale() {
    let by_sector = settings(json!({ "neutralization": "SECTOR" }));
    let found = weights([1.0, 3.0, 10.0, 16.0, 99.0], [0.0, 0.0, 1.0, 1.0, NAN], &by_sector);
    assert_near(&found, &[-0.125, 0.125, -0.375, 0.375, 0.0], "the weights");
}

#[test]
fn truncation_caps_weights_and_keeps_the_book_full_and_neutral() {
    let x = [1000.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0];
    let found = weights(x, [0.0; 12], &settings(json!({ "truncation": 0.2 })));
    assert!(weights(x, [0.0; 12], &Settings::default())[0] > 0.49);
    assert!(found[0] < 0.2001, "{found:?}");
    assert_near(
        &[found.iter().sum(), found.iter().map(|weight| weight.abs()).sum()],
        &[0.0, 1.0],
        "the sums",
    );
}

#[test]
fn a_ceiling_that_cannot_be_met_leaves_a_stock_at_the_mean_alone() {
    let found = weights(
        [1.0, 7.0, 10.0, 4.0, 13.0, 0.0, 14.0],
        [0.0; 7],
        &settings(json!({ "truncation": 0.001 })),
    );
    assert!(found.iter().all(|weight| weight.abs() < 0.17), "{found:?}");
    assert!(found[1].abs() < 1e-9, "{found:?}");
}

#[test]
fn decay_counts_an_earlier_gap_as_0_and_holds_nothing_on_a_gap() {
    let x = table(&[[NAN, 3.0, 3.0], [3.0, 3.0, NAN], [0.0; 3]]);
    let close = table(&[[1.0; 3], [1.0; 3], [2.0, 1.0, 9.0]]);
    let settings = settings(json!({ "decay": 2, "neutralization": "NONE" }));
    assert_near(
        &trial(&panel(&[("x", x), ("close", close)]), "x", &settings).pnl,
        &[0.0, 0.4 * BOOK],
        "the PnL",
    );
}

#[test]
fn comparisons_see_the_universe_and_windows_see_all_history() {
    let volume = table(&[[5.0, 4.0, 1.0], [5.0, 4.0, 99.0]]);
    let panel = panel(&[("x", table(&[[1.0, 2.0, 9.0], [3.0, 4.0, 0.0]])), ("volume", volume)]);
    let ranks = |pasteurization| {
        let settings = settings(json!({ "universe": "TOP2", "pasteurization": pasteurization }));
        signal(&panel, "rank(ts_mean(x, 2))", &settings).concat()
    };
    assert_near(&ranks("ON"), &[0.0, 1.0, NAN, 0.0, NAN, 1.0], "ON");
    assert_near(&ranks("OFF"), &[0.0, 0.5, 1.0, 0.0, 0.5, 1.0], "OFF");
}

#[test]
fn a_tie_for_the_universe_goes_by_name_and_not_by_place() {
    for (names, wanted) in [(["A", "B"], [0.5, NAN]), (["B", "A"], [NAN, 0.5])] {
        let mut panel =
            Panel::new(calendar(1, 2).dates().into(), names.map(String::from).into()).unwrap();
        ["close", "volume"].iter().for_each(|name| panel.add_field(name, vec![1.0; 2]).unwrap());
        assert_near(
            &signal(&panel, "rank(close)", &settings(json!({ "universe": "TOP1" })))[0],
            &wanted,
            "TOP1",
        );
    }
}
