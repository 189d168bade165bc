//! The memory budget, cancellation, and data that does not fit.

use alpha_backtest::{Cancel, Engine, Error, Panel, PanelError, Settings};
use alpha_fastexpr::MAX_DEPTH;
use jiff::civil::date;

use crate::generate::Market;
use crate::support::{calendar, exact, over_time, panel, program, signal, table, trial};

const MARKET: Market = Market { days: 512, symbols: 512, gaps_in_ten: 1, seed: 4 };
const MEGABYTE: usize = 1 << 20;

#[test]
fn an_expression_that_would_outgrow_the_budget_is_refused_before_any_work() {
    let panel = MARKET.panel();
    let names: Vec<_> = (2..22).map(|days| format!("m{days}")).collect();
    let means: String =
        names.iter().map(|name| format!("{name} = ts_mean(x, {});", &name[1..])).collect();
    let program = program(&panel, &(means + &names.join(" + ")), &Settings::default());
    let mut engine = Engine::with_budget(panel, 10 * MEGABYTE);
    let refusal = engine.trial(&program, &Cancel::default()).unwrap_err();
    assert_eq!(
        refusal.finding().message,
        "on these prices the expression would need 21 MB of memory at once, and the limit is 10 MB"
    );
    assert_eq!(engine.memory(), 0);
}

#[test]
fn a_long_sum_holds_only_a_few_grids_at_once() {
    let panel = MARKET.panel();
    let means: Vec<_> = (2..60).map(|days| format!("ts_mean(x, {days})")).collect();
    let program = program(&panel, &means.join(" + "), &Settings::default());
    assert!(Engine::with_budget(panel, 8 * MEGABYTE).trial(&program, &Cancel::default()).is_ok());
}

#[test]
fn the_longest_and_deepest_expressions_run() {
    over_time(&vec!["x"; 30_000].join("+"), &[&[1.0, 2.0]], &[30_000.0, 60_000.0]);
    let depth = MAX_DEPTH - 1;
    over_time(&format!("{}x{}", "reverse(".repeat(depth), ")".repeat(depth)), &[&[1.0]], &[-1.0]);
    over_time(&format!("a = x; {} a", "a = (a + a) / 2;".repeat(3000)), &[&[7.0]], &[7.0]);
    over_time("ts_mean(x, 10000) + ts_rank(x, 10000)", &[&[1.0, 3.0]], &[1.5, 3.0]);
}

#[test]
fn a_signal_that_the_caller_keeps_is_not_written_over() {
    let (panel, cancel) = (panel(&[("x", table(&[[1.0], [2.0]]))]), Cancel::default());
    let mut engine = Engine::with_budget(panel.clone(), 8);
    let signals = ["x + 1", "x + 2", "x + 3"]
        .map(|text| engine.signal(&program(&panel, text, &Settings::default()), &cancel).unwrap());
    assert_eq!(signals.map(|signal| signal.row(1)[0]), [3.0, 4.0, 5.0]);
}

#[test]
fn a_cancelled_run_stops_and_spoils_no_later_one() {
    let (panel, settings) = (MARKET.panel(), Settings::default());
    let texts = ["rank(ts_mean(x, 5))", "zscore(ts_mean(x, 5))"];
    let batch = texts.map(|text| program(&panel, text, &settings));
    let (mut engine, cancel) = (Engine::new(panel.clone()), Cancel::default());
    // From here on its parts are worth keeping, so a half-computed one could reach the cache.
    engine.trial(&batch[0], &cancel).unwrap();
    // Its grids must not hold the right values by chance.
    engine.signal(&program(&panel, "ts_sum(ts_sum(y, 2), 2)", &settings), &cancel).unwrap();
    cancel.clone().cancel();
    assert_eq!(engine.signal(&batch[0], &cancel).unwrap_err(), Error::Cancelled);
    assert_eq!(engine.trial(&batch[0], &cancel), Err(Error::Cancelled));
    assert_eq!(engine.trials(&batch, &cancel), Err(Error::Cancelled));
    assert_eq!(engine.backtest(&batch[1], &cancel), Err(Error::Cancelled));
    for (text, program) in texts.iter().zip(&batch) {
        assert_eq!(engine.trial(program, &Cancel::default()), Ok(trial(&panel, text, &settings)));
    }
}

/// Wherever the other thread's cancellation falls, the same must come of it.
#[test]
fn a_run_that_is_cancelled_midway_leaves_nothing_half_done_in_the_cache() {
    let (panel, settings, cancel) = (MARKET.panel(), Settings::default(), Cancel::default());
    let text = |days| format!("rank(ts_rank(x, {})) + ts_corr(x, y, {0})", 2 + days % 1000);
    let (mut engine, mut days) = (Engine::new(panel.clone()), 0);
    std::thread::scope(|scope| {
        let (started, has_started) = std::sync::mpsc::channel();
        let flag = cancel.clone();
        scope.spawn(move || has_started.recv().map(|()| flag.cancel()));
        // Each is asked for twice, so its parts are kept.
        while engine.trials(&vec![program(&panel, &text(days), &settings); 2], &cancel).is_ok() {
            days += 1;
            _ = started.send(());
        }
    });
    let again = engine.trial(&program(&panel, &text(days), &settings), &Cancel::default());
    assert_eq!(again, Ok(trial(&panel, &text(days), &settings)));
}

/// Grids of this size are held in another kind of memory.
#[test]
fn a_large_panel_gives_the_same_values() {
    let mut panel = calendar(1100, 1000);
    let values = (0..1_100_000).map(|at| if at == 1_099_999 { f32::INFINITY } else { at as f32 });
    panel.add_field("close", values.collect()).unwrap();
    let changes = signal(&panel, "ts_delta(ts_mean(close, 1), 1)", &Settings::default()).concat();
    assert!(changes[1000..1_099_999].iter().all(|&change| change == 1000.0));
    assert!(changes[999].is_nan() && changes[1_099_999].is_nan());
}

#[test]
fn a_field_that_was_not_loaded_is_named() {
    let program = program(&MARKET.panel(), "y", &Settings::default());
    let mut engine = Engine::new(panel(&[("x", table(&[[1.0], [2.0]]))]));
    assert_eq!(engine.trial(&program, &Cancel::default()), Err(Error::MissingField("y".into())));
}

#[test]
fn a_panel_refuses_what_does_not_fit_and_takes_infinity_as_a_gap() {
    let (day, one) = (date(2020, 1, 1), || vec!["A".to_owned()]);
    assert_eq!(Panel::new(vec![], one()).unwrap_err(), PanelError::Empty);
    assert_eq!(Panel::new(vec![day; 2], one()).unwrap_err(), PanelError::DatesOutOfOrder(day, day));
    let twice = Panel::new(vec![day], [one(), one()].concat());
    assert_eq!(twice.unwrap_err(), PanelError::RepeatedSymbol("A".into()));

    let mut panel = calendar(3, 1);
    panel.add_field("Close", vec![1.0, f32::INFINITY, 3.0]).unwrap();
    assert_eq!(panel.add_field("CLOSE", vec![1.0]), Err(PanelError::RepeatedName("close".into())));
    assert!(matches!(
        panel.add_field("x", vec![1.0; 2]),
        Err(PanelError::WrongSize { given: 2, .. })
    ));
    for code in [1.0, -1.0, 0.5] {
        assert_eq!(
            panel.add_group("g", one(), vec![code]),
            Err(PanelError::UnknownCode("g".into()))
        );
    }
    assert_eq!(
        exact(&signal(&panel, "close", &Settings::default())),
        [[Some(1.0)], [None], [Some(3.0)]]
    );
}
