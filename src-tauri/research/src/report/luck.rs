//! The best Sharpe against luck. It informs, and no gate reads it.
//!
//! Over `T` years, the annualised Sharpe of a signal with no edge is close to normal, with mean 0
//! and variance `1 / T`. So the best of `N` is expected at `E[max of N standard normals] / √T`.

use std::f64::consts::TAU;

use alpha_base::words::count;
use serde::Serialize;

use super::scores::Score;

#[derive(Debug, Serialize, specta::Type)]
pub struct Luck {
    pub trials: u32,
    pub best_sharpe: f64,
    pub expected_best: f64,
    pub verdict: String,
    pub method: String,
}

impl Luck {
    /// A local run has the count of all trials `on_its_prices`, its own among them.
    pub(super) fn of(scores: &[Score], years: f64, on_its_prices: Option<u32>) -> Option<Self> {
        let best_sharpe = scores.iter().map(|one| one.sharpe).reduce(f64::max)?;
        let trials = on_its_prices.unwrap_or_default().max(scores.len() as u32);
        let others = match on_its_prices {
            Some(_) => "Every trial ever made on these prices is counted, in this run or not.",
            None => "Trials in other runs are not counted, and would raise it.",
        };
        let expected_best = expected_maximum(trials) / years.sqrt();
        let comparison = if best_sharpe > expected_best { "above" } else { "no better than" };
        let tries = count(trials, "trial");
        Some(Self {
            trials,
            best_sharpe,
            expected_best,
            verdict: format!(
                "The best Sharpe, {best_sharpe:.2}, is {comparison} the {expected_best:.2} expected from {tries} of pure noise."
            ),
            method: format!(
                "This is what the luckiest of that many worthless signals would reach, on average, over {years} years. \
                 Luck does better than that nearly half the time, so look for a Sharpe well above it. The true figure is \
                 lower if many trials are variants of one idea. {others} This comparison decides nothing in the run."
            ),
        })
    }
}

/// `∫ (1 − Φ(x)ⁿ) dx − 10` over ±10, since the usual closed form is 8% off for a few trials.
fn expected_maximum(trials: u32) -> f64 {
    const STEP: f64 = 0.005;
    let (mut below, mut area) = (0.0_f64, 0.0);
    for step in 0..4000 {
        let middle = -10.0 + (f64::from(step) + 0.5) * STEP;
        let mass = (-middle * middle / 2.0).exp() / TAU.sqrt() * STEP;
        area += (1.0 - (below + mass / 2.0).min(1.0).powf(trials.into())) * STEP;
        below += mass;
    }
    (area - 10.0).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_tabulated_order_statistics() {
        for (trials, expected) in
            [(1, 0.0), (2, 0.564_19), (10, 1.538_75), (100, 2.507_59), (1000, 3.241_44)]
        {
            assert!((expected_maximum(trials) - expected).abs() < 1e-4, "{trials}");
        }
    }

    /// The returns are daily and not normal, so this checks the scaling by years too.
    #[test]
    fn it_agrees_with_simulated_noise() {
        let mut random = fastrand::Rng::with_seed(4);
        for (trials, years) in [(3, 4), (40, 2)] {
            let days = 252 * years;
            let mut sharpe = || {
                let returns: Vec<f64> = (0..days).map(|_| random.f64() - 0.5).collect();
                let mean = returns.iter().sum::<f64>() / f64::from(days);
                let variance =
                    returns.iter().map(|r| (r - mean).powi(2)).sum::<f64>() / f64::from(days - 1);
                mean / variance.sqrt() * 252_f64.sqrt()
            };
            let simulated = (0..600)
                .map(|_| (0..trials).map(|_| sharpe()).fold(f64::MIN, f64::max))
                .sum::<f64>()
                / 600.0;
            let expected = expected_maximum(trials) / f64::from(years).sqrt();
            assert!((simulated - expected).abs() < 0.045, "{simulated} against {expected}");
        }
    }
}
