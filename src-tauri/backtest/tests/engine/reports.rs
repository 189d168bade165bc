//! What a full backtest adds to a trial.

use alpha_backtest::{Backtest, Cancel, CheckName, Engine, Panel, Settings};
use serde_json::json;

use crate::generate::Market;
use crate::support::{NAN, assert_near, panel, program, settings, table, trial};

const MARKET: Market = Market { days: 500, symbols: 40, gaps_in_ten: 1, seed: 3 };

fn backtest(panel: &Panel, text: &str, settings: &Settings) -> Backtest {
    Engine::new(panel.clone())
        .backtest(&program(panel, text, settings), &Cancel::default())
        .unwrap()
}

#[test]
fn its_parts_add_up_to_the_trial() {
    let (panel, settings) = (MARKET.panel(), Settings::default());
    let (report, trial) = (backtest(&panel, "y", &settings), trial(&panel, "y", &settings));
    assert_eq!((report.metrics, &report.pnl), (trial.metrics, &trial.pnl));
    assert_eq!(report.dates, panel.dates()[trial.first_day..]);
    assert_eq!(report.drawdown.iter().copied().fold(0.0, f64::max), trial.metrics.drawdown);

    let years: Vec<_> = report.years.iter().map(|year| (year.year, year.days)).collect();
    assert_eq!(years, [(2020, 365), (2021, 134)]);
    let sectors: Vec<_> = report.sectors.iter().map(|sector| &sector.sector).collect();
    assert_eq!(sectors, ["A", "B", "C", "No sector"]);
    let by_year = report.years.iter().map(|year| year.pnl).sum();
    let by_sector = report.sectors.iter().map(|sector| sector.pnl).sum();
    assert_near(&[by_year, by_sector], &[report.cumulative_pnl[498]; 2], "the totals");
}

#[test]
fn lateness_and_costs_give_what_those_settings_would() {
    let panel = MARKET.panel();
    let sharpe = |json| trial(&panel, "-close", &settings(json)).metrics.sharpe;
    let report = backtest(&panel, "-close", &settings(json!({ "cost_bps": 3 })));
    assert_eq!(report.sharpe_one_day_late, sharpe(json!({ "cost_bps": 3, "fill": "NEXT_CLOSE" })));
    let costs: Vec<_> = report.sharpe_after_costs.iter().map(|after| after.cost_bps).collect();
    assert_eq!(costs, [0.0, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0]);
    for after in report.sharpe_after_costs {
        assert_near(
            &[after.sharpe],
            &[sharpe(json!({ "cost_bps": after.cost_bps }))],
            "the Sharpe",
        );
    }
}

#[test]
fn counts_quintiles_and_checks_of_one_day() {
    let x = [1.0, 2.0, 3.0, 4.0, 15.0, NAN];
    let close = table(&[[100.0; 6], [98.0, 99.0, 100.0, 101.0, 104.0, 200.0]]);
    let report =
        backtest(&panel(&[("x", table(&[x; 2])), ("close", close)]), "x", &Settings::default());
    assert_eq!((report.long_count, report.short_count), (vec![1], vec![4]));
    assert_near(&report.quintiles, &[-5.0, -2.5, 0.0, 2.5, 10.0], "the quintiles");
    assert_near(&[report.largest_weight], &[0.5], "the largest weight");
    assert!(report.sectors.is_empty());
    let passed = report.checks.iter().map(|check| format!("{} {}", check.name, check.passed));
    assert_eq!(
        passed.collect::<Vec<_>>().join(", "),
        "LOW_SHARPE false, LOW_FITNESS false, LOW_TURNOVER true, HIGH_TURNOVER false, CONCENTRATED_WEIGHT false"
    );
}

/// Cutting neutral weights down to the third and making them neutral again is, for a plain field,
/// the same as trading that third.
#[test]
fn the_sub_universe_is_the_most_liquid_third() {
    let mut tables = Market { symbols: 30, gaps_in_ten: 0, ..MARKET }.tables();
    // Past the late starts, so that there are thirty stocks on every day.
    tables.iter_mut().for_each(|(_, table)| drop(table.drain(..10)));
    let panel = panel(&tables);
    let report = backtest(&panel, "-close", &Settings::default());
    let check =
        report.checks.iter().find(|check| check.name == CheckName::LowSubUniverseSharpe).unwrap();
    let third = trial(&panel, "-close", &settings(json!({ "universe": "TOP10" }))).metrics.sharpe;
    assert_near(&[check.value], &[third], "the Sharpe of the third");
    // BRAIN's own example: a Sharpe of 2.73 needs 1.18.
    assert_eq!(format!("{:.2}", 2.73 * check.limit / report.metrics.sharpe), "1.18");
}
