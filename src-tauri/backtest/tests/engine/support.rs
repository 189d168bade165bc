//! Small panels, and ways to run and compare on them.

use alpha_backtest::{Cancel, Engine, Panel, Program, Settings, Trial, compile};
use jiff::ToSpan;
use jiff::civil::date;
use serde_json::Value;

pub(crate) const NAN: f64 = f64::NAN;

/// A row for each day.
pub(crate) type Table = Vec<Vec<f64>>;

/// Every day from 1 January 2020, and no fields yet.
pub(crate) fn calendar(days: usize, symbols: usize) -> Panel {
    let dates = date(2020, 1, 1).series(1.day()).take(days).collect();
    Panel::new(dates, (0..symbols).map(|symbol| format!("S{symbol:05}")).collect()).unwrap()
}

/// `close` is 1 unless it is given. A table called `sector` becomes a group of A, B and C.
pub(crate) fn panel(tables: &[(&str, Table)]) -> Panel {
    let (days, symbols) = (tables[0].1.len(), tables[0].1[0].len());
    let mut panel = calendar(days, symbols);
    for (name, table) in tables {
        let values = table.iter().flatten().map(|&value| value as f32).collect();
        match *name {
            "sector" => panel.add_group(name, ["A", "B", "C"].map(String::from).into(), values),
            "membership" => panel.set_membership(values),
            _ => panel.add_field(name, values),
        }
        .unwrap();
    }
    if panel.field("close").is_none() {
        panel.add_field("close", vec![1.0; symbols]).unwrap();
    }
    panel
}

pub(crate) fn table<const N: usize>(rows: &[[f64; N]]) -> Table {
    rows.iter().map(|row| row.to_vec()).collect()
}

pub(crate) fn settings(json: Value) -> Settings {
    Settings::from_json(&json).unwrap()
}

pub(crate) fn program(panel: &Panel, text: &str, settings: &Settings) -> Program {
    compile(text, &panel.schema(), settings)
        .unwrap_or_else(|findings| panic!("{text}: {findings:?}"))
}

pub(crate) fn signal(panel: &Panel, text: &str, settings: &Settings) -> Table {
    let program = program(panel, text, settings);
    let grid = Engine::new(panel.clone()).signal(&program, &Cancel::default()).unwrap();
    (0..panel.dates().len()).map(|day| grid.row(day).iter().map(|&x| x.into()).collect()).collect()
}

pub(crate) fn trial(panel: &Panel, text: &str, settings: &Settings) -> Trial {
    Engine::new(panel.clone()).trial(&program(panel, text, settings), &Cancel::default()).unwrap()
}

/// The inputs are `x`, `y` and `z` of one stock, oldest first. `wanted` is the last days.
#[track_caller]
pub(crate) fn over_time(text: &str, inputs: &[&[f64]], wanted: &[f64]) {
    let tables = inputs.iter().map(|series| series.iter().map(|&value| vec![value]).collect());
    let tables: Vec<_> = ["x", "y", "z"].into_iter().zip(tables).collect();
    let found = signal(&panel(&tables), text, &Settings::default()).concat();
    assert_near(&found[found.len() - wanted.len()..], wanted, text);
}

/// The inputs are `x` and `sector` on one day.
#[track_caller]
pub(crate) fn across(text: &str, inputs: &[&[f64]], wanted: &[f64]) {
    let tables = inputs.iter().map(|row| vec![row.to_vec()]);
    let tables: Vec<_> = ["x", "sector"].into_iter().zip(tables).collect();
    assert_near(&signal(&panel(&tables), text, &Settings::default())[0], wanted, text);
}

/// To six digits, with gaps in the same places.
#[track_caller]
pub(crate) fn assert_near(found: &[f64], wanted: &[f64], what: &str) {
    let is_same =
        found.len() == wanted.len() && found.iter().zip(wanted).all(|(&a, &b)| is_near(a, b, 1e-6));
    assert!(is_same, "{what} gave {found:?}, not {wanted:?}");
}

pub(crate) fn is_near(found: f64, wanted: f64, tolerance: f64) -> bool {
    (found.is_nan() && wanted.is_nan())
        || (found - wanted).abs() <= tolerance * wanted.abs().max(1.0)
}

/// For comparing exactly, with a gap equal to a gap.
pub(crate) fn exact(table: &[Vec<f64>]) -> Vec<Vec<Option<f64>>> {
    table.iter().map(|row| row.iter().map(|&x| (!x.is_nan()).then_some(x)).collect()).collect()
}
