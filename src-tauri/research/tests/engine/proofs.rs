//! That the verdict is honest: noise is called luck, and planted effects are found.
//! `cargo xtask slow search` runs the long forms.

#![expect(clippy::print_stdout, reason = "the long forms report their figures")]

use alpha_backtest::{Cancel, Engine, Settings, compile};
use alpha_prices::{Effect, Synthetic};
use alpha_research::{Judgement, SearchVerdict};

use crate::searches::Scene;

const EFFECTS: [Effect; 3] = [Effect::Price, Effect::Volume, Effect::Sector];
const TRUE_SHARPE: f64 = 4.0;
const FRESH_SETS: usize = 4;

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

/// Whether the first finalist earns at least half of the planted Sharpe on fresh prices that have
/// only that effect, and whether the verdict is a signal as well.
fn find(effect: Effect, noise: Synthetic, trials: u32) -> (bool, bool) {
    let recipe = noise.with(effect, TRUE_SHARPE);
    let judgement = search(&recipe, trials);
    let first = &judgement.finalists[0];
    let mut random = fastrand::Rng::with_seed(recipe.seed).fork();
    let on_fresh_prices = |_| {
        let panel = Synthetic { seed: random.u64(..), ..recipe.clone() }.panel();
        let program = compile(&first.expression, &panel.schema(), &Settings::default()).unwrap();
        Engine::new(panel).trial(&program, &Cancel::default()).unwrap().metrics.sharpe
    };
    let fresh = (0..FRESH_SETS).map(on_fresh_prices).sum::<f64>() / FRESH_SETS as f64;
    println!(
        "  {effect:?}: {}; Sharpe {:.2} searched, {:.2} held back, {fresh:.2} on fresh prices: {}",
        judgement.verdict, first.metrics.sharpe, first.held_back.metrics.sharpe, first.expression
    );
    let is_found = fresh >= TRUE_SHARPE / 2.0;
    (is_found, is_found && judgement.verdict == SearchVerdict::Signal)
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

/// In five years, the held-back days are one year. A true Sharpe of 4 falls short of the test there
/// about one time in twenty, so not every verdict can be a signal.
#[test]
#[ignore = "takes minutes"]
fn long_searches_find_each_kind_of_effect() {
    for effect in EFFECTS {
        let all: Vec<_> =
            noise_sets(10, 100, 1260).map(|noise| find(effect, noise, 2000)).collect();
        let found = all.iter().filter(|(is_found, _)| *is_found).count();
        let signals = all.iter().filter(|(_, is_signal)| *is_signal).count();
        println!("{effect:?}: {found} of 10 find it, and {signals} call it a signal.");
        assert!(found == 10 && signals >= 8);
    }
}
