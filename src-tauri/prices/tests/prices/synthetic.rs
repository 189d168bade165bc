use alpha_backtest::{Cancel, Engine, Settings, compile};
use alpha_prices::{Effect, Synthetic};

const EFFECTS: [Effect; 3] = [Effect::Price, Effect::Volume, Effect::Sector];

/// Over a hundred years, which leaves a standard error of 0.1.
fn sharpe(planted: Option<Effect>, tried: Effect) -> f64 {
    let effects = Vec::from_iter(planted.map(|effect| effect.at(4.0)));
    let panel = Synthetic { seed: 7, symbols: 48, days: 25_000, effects }.panel();
    let program = compile(tried.expression(), &panel.schema(), &Settings::default()).unwrap();
    Engine::new(panel).trial(&program, &Cancel::default()).unwrap().metrics.sharpe
}

#[test]
fn a_planted_effect_has_its_sharpe_and_noise_has_none() {
    for effect in EFFECTS {
        let (planted, noise) = (sharpe(Some(effect), effect), sharpe(None, effect));
        assert!((planted - 4.0).abs() < 0.3, "{effect:?} earns {planted}");
        assert!(noise.abs() < 0.3, "{effect:?} earns {noise} in noise");
    }
}
