//! That the verdict is honest: noise is called luck, and planted effects are found.
//! `cargo xtask slow search` runs the long forms.

#![expect(clippy::print_stdout, reason = "the long forms report their figures")]

use alpha_backtest::{Cancel, Engine, Panel, Settings, compile};
use alpha_prices::{Effect, Synthetic};
use alpha_research::{Judgement, SearchVerdict};

use crate::searches::Scene;

const EFFECTS: [Effect; 3] = [Effect::Price, Effect::Volume, Effect::Sector];
const TRUE_SHARPE: f64 = 4.0;
/// Two PnLs that correlate this much are the same bet.
const SAME_BET: f64 = 0.7;

/// Neighbouring seeds would give related prices, so each set's own is drawn.
fn noise_sets(count: usize, symbols: usize, days: usize) -> impl Iterator<Item = Synthetic> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| Synthetic::noise(random.u64(..), symbols, days))
}

fn search(recipe: &Synthetic, trials: u32) -> Judgement {
    Scene::of(recipe).search(trials, recipe.seed).1
}

/// How many of 20 searches of noise, each with prices and a seed of its own, are called luck.
fn called_luck(symbols: usize, days: usize, trials: u32) -> usize {
    let all: Vec<_> = noise_sets(20, symbols, days).map(|noise| search(&noise, trials)).collect();
    let luck = all.iter().filter(|one| one.verdict == SearchVerdict::Luck).count();
    let mean = |of: fn(&Judgement) -> f64| all.iter().map(of).sum::<f64>() / all.len() as f64;
    let pbo = mean(|one| one.pbo.unwrap());
    println!(
        "Noise, {days} days: {luck} of 20 are luck. On average the best finalist has a Sharpe of {:.2}, \
         and {:.2} on the held-back days; the probability of overfitting is {pbo:.2}.",
        mean(|one| one.finalists[0].metrics.sharpe),
        mean(|one| one.finalists[0].held_back.metrics.sharpe),
    );
    assert!((0.35..0.65).contains(&pbo), "{pbo}");
    luck
}

/// Whether the best finalist is the planted bet, and whether the verdict is a signal as well.
fn find(effect: Effect, noise: Synthetic, trials: u32) -> (bool, bool) {
    let recipe = noise.with(effect, TRUE_SHARPE);
    let (judgement, panel) = (search(&recipe, trials), recipe.panel());
    let best = &judgement.finalists[0];
    let likeness = correlation(&panel, [&best.expression, effect.expression()]);
    println!(
        "  {effect:?}: {}, Sharpe {:.2} then {:.2}, correlation {likeness:.2}: {}",
        judgement.verdict, best.metrics.sharpe, best.held_back.metrics.sharpe, best.expression
    );
    (likeness > SAME_BET, likeness > SAME_BET && judgement.verdict == SearchVerdict::Signal)
}

fn correlation(panel: &Panel, expressions: [&str; 2]) -> f64 {
    let settings = Settings { from: Some(panel.dates()[1]), ..Settings::default() };
    let [a, b] = expressions.map(|expression| {
        let program = compile(expression, &panel.schema(), &settings).unwrap();
        let pnl = Engine::new(panel.clone()).trial(&program, &Cancel::default()).unwrap().pnl;
        let mean = pnl.iter().sum::<f64>() / pnl.len() as f64;
        pnl.into_iter().map(|day| day - mean).collect::<Vec<_>>()
    });
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    product(&a, &b) / (product(&a, &a) * product(&b, &b)).sqrt()
}

#[test]
fn short_searches_of_noise_are_luck() {
    assert!(called_luck(16, 400, 128) >= 19);
}

#[test]
fn a_short_search_finds_each_kind_of_effect() {
    for effect in EFFECTS {
        assert_eq!(find(effect, Synthetic::noise(1, 48, 2000), 600), (true, true), "{effect:?}");
    }
}

#[test]
#[ignore = "takes a minute"]
fn long_searches_of_noise_are_luck() {
    assert!(called_luck(100, 1260, 2000) >= 19);
}

/// In five years, the held-back days are one year. A true Sharpe of 4 then falls short of the test
/// there about one time in twenty, so only in ten years must every verdict be a signal.
#[test]
#[ignore = "takes minutes"]
fn long_searches_find_each_kind_of_effect() {
    for (days, fewest_signals) in [(1260, 8), (2520, 10)] {
        for effect in EFFECTS {
            let all: Vec<_> =
                noise_sets(10, 100, days).map(|noise| find(effect, noise, 2000)).collect();
            let found = all.iter().filter(|(is_found, _)| *is_found).count();
            let signals = all.iter().filter(|(_, is_signal)| *is_signal).count();
            println!(
                "{effect:?}, {days} days: {found} of 10 find it, and {signals} call it a signal."
            );
            assert!(found == 10 && signals >= fewest_signals);
        }
    }
}
