//! How far a Sharpe ratio can be trusted. Every Sharpe here is for one period, not for a year.

use std::f64::consts::{E, EULER_GAMMA};

use distrs::{Normal, StudentsT};

/// What the formulas need to know of a series of returns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moments {
    pub periods: f64,
    pub sharpe: f64,
    pub skewness: f64,
    /// 3 for a normal distribution.
    pub kurtosis: f64,
}

impl Moments {
    /// None for a series that does not vary.
    pub fn of(returns: &[f64]) -> Option<Self> {
        returns.iter().find(|&value| *value != returns[0])?;
        let periods = returns.len() as f64;
        let mean = returns.iter().sum::<f64>() / periods;
        let central = |power| returns.iter().map(|x| (x - mean).powi(power)).sum::<f64>() / periods;
        let variance = central(2);
        Some(Self {
            periods,
            sharpe: mean / (variance * periods / (periods - 1.0)).sqrt(),
            skewness: central(3) / (variance * variance.sqrt()),
            kurtosis: central(4) / (variance * variance),
        })
    }

    /// The probabilistic Sharpe ratio: the confidence that the true Sharpe is above `benchmark`.
    pub fn probabilistic_sharpe(&self, benchmark: f64) -> f64 {
        let Self { periods, sharpe, skewness, kurtosis } = *self;
        let spread = 1.0 - skewness * sharpe + (kurtosis - 1.0) / 4.0 * sharpe * sharpe;
        // Only a series of two values can bring it to zero.
        let spread = spread.max(f64::EPSILON);
        Normal::cdf((sharpe - benchmark) * ((periods - 1.0) / spread).sqrt(), 0.0, 1.0)
    }

    /// The confidence that the true Sharpe is above what the best of so many trials gets by luck.
    pub fn deflated_sharpe(&self, trials: f64) -> f64 {
        self.probabilistic_sharpe(sharpe_of_luck(trials, self.periods))
    }

    /// The chance of doing this well with no edge, by a one-sided t-test.
    pub fn p_value(&self) -> f64 {
        StudentsT::cdf(-self.sharpe * self.periods.sqrt(), self.periods - 1.0)
    }
}

/// The expected largest of so many standard normal draws.
pub fn expected_maximum(trials: f64) -> f64 {
    if trials <= 1.0 {
        return 0.0;
    }
    let above = |share: f64| Normal::ppf(1.0 - share, 0.0, 1.0);
    let maximum =
        (1.0 - EULER_GAMMA) * above(1.0 / trials) + EULER_GAMMA * above(1.0 / (trials * E));
    maximum.max(0.0)
}

/// The best Sharpe to expect of so many trials with no edge.
///
/// Their variance is taken as that of noise, `1 / periods`. Measuring it from the trials would let
/// a true effect inflate it, and clones shrink it.
pub fn sharpe_of_luck(trials: f64, periods: f64) -> f64 {
    expected_maximum(trials) / periods.sqrt()
}

/// How many independent trials these correlated ones are worth.
pub fn independent_trials(trials: f64, mean_correlation: f64) -> f64 {
    let correlation = mean_correlation.clamp(0.0, 1.0);
    correlation + (1.0 - correlation) * trials
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 6e-7, "{found} is not {expected}");
    }

    fn daily(annual_sharpe: f64, days: f64, skewness: f64, kurtosis: f64) -> Moments {
        Moments { periods: days, sharpe: annual_sharpe / 250_f64.sqrt(), skewness, kurtosis }
    }

    #[test]
    fn the_expected_maximum_has_its_worked_values() {
        for (trials, expected) in [
            (1.0, 0.0),
            (10.0, 1.574_598),
            (100.0, 2.530_603),
            (1e3, 3.255_122),
            (1e4, 3.860_665),
            (1e5, 4.390_829),
        ] {
            assert_near(expected_maximum(trials), expected);
        }
    }

    /// The paper takes the variance from its trials, where it is 0.5 a year.
    #[test]
    fn the_papers_case_has_its_deflated_sharpe() {
        let luck = |trials| (0.5_f64 / 250.0).sqrt() * expected_maximum(trials);
        for (trials, threshold) in [(100.0, 0.113_172), (46.0, 0.100_362), (88.0, 0.111_146)] {
            assert_near(luck(trials), threshold);
        }
        for (trials, skewness, kurtosis, expected) in [
            (100.0, -3.0, 10.0, 0.900_397),
            (46.0, -3.0, 10.0, 0.950_502),
            (47.0, -3.0, 10.0, 0.949_404),
            (88.0, 0.0, 3.0, 0.950_491),
            (89.0, 0.0, 3.0, 0.949_839),
        ] {
            let moments = daily(2.5, 1250.0, skewness, kurtosis);
            assert_near(moments.probabilistic_sharpe(luck(trials)), expected);
        }
    }

    #[test]
    fn two_years_of_skewed_months_have_their_probabilistic_sharpe() {
        let sharpe = 1.585 / 12_f64.sqrt();
        let moments = Moments { periods: 24.0, sharpe, skewness: -2.448, kurtosis: 10.164 };
        assert_near(moments.probabilistic_sharpe(0.0), 0.913_234);
    }

    #[test]
    fn telling_a_sharpe_of_two_from_one_takes_under_three_years() {
        let moments = daily(2.0, 2.731_188 * 250.0, 0.0, 3.0);
        assert_near(moments.probabilistic_sharpe(1.0 / 250_f64.sqrt()), 0.95);
    }

    #[test]
    fn five_years_bear_45_trials_before_luck_gives_a_sharpe_of_one() {
        assert_near(expected_maximum(45.0).powi(2), 4.998_087);
        let annual = |trials| sharpe_of_luck(trials, 1250.0) * 250_f64.sqrt();
        assert!(annual(45.0) < 1.0 && annual(46.0) > 1.0);
        let lucky = daily(annual(45.0), 1250.0, 0.0, 3.0);
        assert_near(lucky.deflated_sharpe(45.0), 0.5);
    }

    #[test]
    fn a_small_series_has_its_moments_and_its_p_value() {
        let moments = Moments::of(&[-20.0, 50.0, -10.0, -30.0, 60.0]).unwrap();
        assert_near(moments.sharpe * 250_f64.sqrt(), 3.779_645);
        assert_near(moments.skewness, 18_000.0 / 1400_f64.powf(1.5));
        assert_near(moments.kurtosis, 2_468_000.0 / 1_960_000.0);
        // With four degrees of freedom, t = √(2/7) gives 1/2 − 11/(15√15).
        assert_near(moments.p_value(), 0.5 - 11.0 / (15.0 * 15_f64.sqrt()));
    }

    #[test]
    fn a_series_that_does_not_vary_has_no_moments() {
        for flat in [&[][..], &[1.0], &[0.1, 0.1, 0.1]] {
            assert_eq!(Moments::of(flat), None);
        }
    }

    #[test]
    fn correlated_trials_count_for_less() {
        let counts =
            [-0.1, 0.0, 0.5, 1.0].map(|correlation| independent_trials(101.0, correlation));
        assert_eq!(counts, [101.0, 101.0, 51.0, 1.0]);
    }
}
