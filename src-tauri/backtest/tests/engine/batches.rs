//! Batches, and the cache that lasts between them.

use alpha_backtest::{Cancel, Engine, Error, Panel, Program, Settings};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::json;

use crate::generate::{Market, any_settings, tree};
use crate::support::{program, settings};

const MARKET: Market = Market { days: 80, symbols: 30, gaps_in_ten: 1, seed: 2 };
const GRID_BYTES: usize = MARKET.days * MARKET.symbols * 4;

fn programs(panel: &Panel, texts: &[&str]) -> Vec<Program> {
    texts.iter().map(|text| program(panel, text, &Settings::default())).collect()
}

#[test]
fn neither_a_batch_nor_the_cache_changes_a_result_or_passes_the_budget() {
    let (panel, cancel, mut runner) =
        (MARKET.panel(), Cancel::default(), TestRunner::deterministic());
    let parts: Vec<_> = (0..12).map(|_| tree().new_tree(&mut runner).unwrap().current()).collect();
    let settings: Vec<_> =
        (0..5).map(|_| any_settings().new_tree(&mut runner).unwrap().current()).collect();
    let texts = parts
        .iter()
        .flat_map(|x| parts.iter().map(move |y| format!("rank({x}) - ts_mean({y}, 3)")));
    let batch: Vec<_> = texts
        .zip(settings.iter().cycle())
        .map(|(text, settings)| program(&panel, &text, settings))
        .collect();
    for grids in [4, 8, 16, 1000] {
        let fresh = || Engine::with_budget(panel.clone(), grids * GRID_BYTES);
        let alone: Vec<_> = batch.iter().map(|program| fresh().trial(program, &cancel)).collect();
        assert!(alone.iter().any(Result::is_ok));
        let mut engine = fresh();
        for _ in 0..2 {
            assert!(
                engine.trials(&batch, &cancel).unwrap() == alone,
                "with room for {grids} grids"
            );
            assert!(engine.memory() <= grids * GRID_BYTES);
        }
    }
}

#[test]
fn what_is_shared_is_computed_once_in_a_batch_and_kept_for_the_next() {
    let (panel, cancel) = (MARKET.panel(), Cancel::default());
    let mut engine = Engine::new(panel.clone());
    let batch = [
        "rank(ts_mean(x, 5))",
        "ts_sum(y, 5)",
        "a = TS_MEAN(x, d=5.0); y - rank(a)",
        "zscore(ts_mean(x, 5))",
    ];
    engine.trials(&programs(&panel, &batch), &cancel).unwrap();
    assert_eq!(engine.operations(), 4);
    engine.trials(&programs(&panel, &["x * rank(ts_mean(x, 5))"]), &cancel).unwrap();
    assert_eq!(engine.operations(), 4);
}

#[test]
fn expressions_that_share_are_run_together_when_the_cache_is_small() {
    let panel = MARKET.panel();
    let texts = ["rank", "zscore", "scale"]
        .map(|outer| (2..22).map(move |days| format!("{outer}(ts_mean(x, {days}))")));
    let texts: Vec<_> = texts.into_iter().flatten().collect();
    let mut engine = Engine::with_budget(panel.clone(), 8 * GRID_BYTES);
    engine
        .trials(
            &programs(&panel, &texts.iter().map(String::as_str).collect::<Vec<_>>()),
            &Cancel::default(),
        )
        .unwrap();
    assert_eq!(engine.operations(), 20 + 60);
}

#[test]
fn one_that_fails_leaves_the_rest() {
    let panel = MARKET.panel();
    let outside = program(&panel, "x", &settings(json!({ "from": "2030-01-01" })));
    let batch = [outside, program(&panel, "x", &Settings::default())];
    let trials = Engine::new(panel).trials(&batch, &Cancel::default()).unwrap();
    assert!(matches!(trials[..], [Err(Error::NoDays { .. }), Ok(_)]));
}
