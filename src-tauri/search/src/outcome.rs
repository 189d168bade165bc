//! All that a search is told of a trial. It is small enough to keep for every one.

use std::array;
use std::ops::Range;

use alpha_backtest::{DAYS_A_YEAR, Trial};

use crate::statistics::Block;

pub(crate) const BLOCKS: usize = 16;
pub(crate) const SKETCH: usize = 128;

#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    /// The yearly Sharpe, as the trial's metrics have it.
    pub(crate) sharpe: f32,
    /// What trading cost in a block, on average.
    costs: f32,
    sums: [f32; BLOCKS],
    squares: [f32; BLOCKS],
    pub(crate) sketch: Sketch,
}

/// A daily PnL less its mean, folded onto a few numbers. That keeps the correlation of two PnLs to
/// within about 0.09, and much closer where it is high.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sketch([i8; SKETCH]);

/// How strongly a PnL rose, in standard errors over all the searched days.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Strength {
    pub overall: f64,
    /// What it would be if every year were like the worst.
    pub worst_year: f64,
}

impl Outcome {
    /// Of a candidate that could not run.
    pub const NOTHING: Self = Self {
        sharpe: 0.0,
        costs: 0.0,
        sums: [0.0; BLOCKS],
        squares: [0.0; BLOCKS],
        sketch: Sketch([0; SKETCH]),
    };

    /// Days before its first position earn nothing, so that all outcomes cover the same days.
    pub fn of(trial: &Trial, searched: Range<usize>, cost_bps: f64) -> Self {
        let pnl: Vec<f64> = searched.map(|day| earned(trial, day)).collect();
        let days = pnl.len() / BLOCKS;
        // The few days that fill no block are the earliest, when most signals are still warming up.
        let blocked = &pnl[pnl.len() % BLOCKS..];
        let blocks: [_; BLOCKS] = array::from_fn(|at| Block::of(&blocked[at * days..][..days]));
        Self {
            sharpe: trial.metrics.sharpe as f32,
            costs: (trial.traded.iter().sum::<f64>() * cost_bps / 1e4 / BLOCKS as f64) as f32,
            sums: blocks.map(|block| block.sum as f32),
            squares: blocks.map(|block| block.squares as f32),
            sketch: Sketch::of(&pnl),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = [self.sharpe, self.costs].into_iter().chain(self.sums).chain(self.squares);
        numbers.flat_map(f32::to_le_bytes).chain(self.sketch.0.map(i8::cast_unsigned)).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (numbers, sketch) = bytes.split_last_chunk::<SKETCH>()?;
        let (numbers, []) = numbers.as_chunks() else { return None };
        let numbers: Vec<_> = numbers.iter().copied().map(f32::from_le_bytes).collect();
        let (&[sharpe, costs], blocks) = numbers.split_first_chunk()?;
        let (&[sums, squares], []) = blocks.as_chunks() else { return None };
        Some(Self { sharpe, costs, sums, squares, sketch: Sketch(sketch.map(u8::cast_signed)) })
    }

    pub(crate) fn blocks(&self) -> [Block; BLOCKS] {
        array::from_fn(|at| Block { sum: self.sums[at].into(), squares: self.squares[at].into() })
    }

    /// None if it never held a position.
    pub(crate) fn strength(&self, searched_days: usize) -> Option<Strength> {
        self.strength_of(self.sums.map(f64::from), searched_days)
    }

    /// An estimate for the opposite positions, which pay the same costs.
    pub(crate) fn opposite_strength(&self, searched_days: usize) -> Option<Strength> {
        self.strength_of(self.sums.map(|sum| f64::from(-sum - 2.0 * self.costs)), searched_days)
    }

    fn strength_of(&self, sums: [f64; BLOCKS], searched_days: usize) -> Option<Strength> {
        let total = self.blocks().into_iter().fold(Block::default(), |all, block| all + block);
        let days = (searched_days - searched_days % BLOCKS) as f64;
        let error = (total.squares - total.sum * total.sum / days).sqrt();
        let strength =
            |part: &[f64]| part.iter().sum::<f64>() / part.len() as f64 * BLOCKS as f64 / error;
        let years = ((days / DAYS_A_YEAR).round() as usize).clamp(2, BLOCKS / 2);
        let year = |at: usize| strength(&sums[at * BLOCKS / years..(at + 1) * BLOCKS / years]);
        (error > 0.0).then(|| Strength {
            overall: strength(&sums),
            worst_year: (0..years).map(year).fold(f64::INFINITY, f64::min),
        })
    }
}

impl Sketch {
    fn of(pnl: &[f64]) -> Self {
        let mean = pnl.iter().sum::<f64>() / pnl.len() as f64;
        let mut folded = [0.0; SKETCH];
        for (day, earned) in pnl.iter().enumerate() {
            folded[day % SKETCH] += earned - mean;
        }
        let largest = folded.iter().fold(f64::MIN_POSITIVE, |most, value| value.abs().max(most));
        Self(folded.map(|value| (value / largest * 127.0).round() as i8))
    }

    /// At length 1, so that the product of two is their correlation.
    pub(crate) fn direction(&self) -> [f32; SKETCH] {
        let length = self.0.iter().map(|&value| f32::from(value).powi(2)).sum::<f32>().sqrt();
        self.0.map(|value| f32::from(value) / length.max(1.0))
    }
}

/// On that day of the calendar.
fn earned(trial: &Trial, day: usize) -> f64 {
    day.checked_sub(trial.first_day).and_then(|at| trial.pnl.get(at)).copied().unwrap_or_default()
}

#[cfg(test)]
pub(crate) mod tests {
    use alpha_backtest::Metrics;

    use super::*;
    use crate::population::correlation;

    pub(crate) fn noise(seed: u64, days: usize) -> Vec<f64> {
        let mut random = fastrand::Rng::with_seed(seed);
        (0..days).map(|_| random.f64() - 0.5).collect()
    }

    pub(crate) fn outcome(pnl: Vec<f64>, cost_bps: f64) -> Outcome {
        let (days, traded) = (pnl.len(), vec![1.0; pnl.len()]);
        let trial = Trial { metrics: Metrics::of(&pnl, &traded), first_day: 0, pnl, traded };
        Outcome::of(&trial, 0..days, cost_bps)
    }

    #[test]
    fn it_comes_back_from_its_bytes_and_from_no_others() {
        let outcome = outcome(noise(1, 750), 5.0);
        let bytes = outcome.to_bytes();
        assert_eq!((bytes.len(), Outcome::from_bytes(&bytes)), (264, Some(outcome)));
        for wrong in [&bytes[..0], &bytes[1..], &bytes[4..], &[&bytes[..], &[0; 4]].concat()] {
            assert_eq!(Outcome::from_bytes(wrong), None);
        }
    }

    #[test]
    fn sketches_keep_the_correlation_of_two_pnls() {
        for (wanted, usual_error) in [(0.0, 0.11), (0.7, 0.06), (0.99, 0.003), (-1.0, 1e-5)] {
            let squared_error = |seed| {
                let (first, second) = (noise(seed, 750), noise(seed + 1000, 750));
                let other = (1.0_f64 - wanted * wanted).sqrt();
                let mixed = first.iter().zip(&second).map(|(a, b)| wanted * a + other * b + 9.0);
                let [one, two] =
                    [mixed.collect(), first].map(|pnl| outcome(pnl, 0.0).sketch.direction());
                (f64::from(correlation(&one, &two)) - wanted).powi(2)
            };
            let error = ((0..100).map(squared_error).sum::<f64>() / 100.0).sqrt();
            assert!(error < usual_error, "{error} for {wanted}");
        }
    }

    #[test]
    fn a_loss_that_costs_explain_is_no_gain_in_reverse() {
        let losing = || noise(3, 512).into_iter().map(|day| day - 0.1).collect();
        let opposite = |cost_bps| outcome(losing(), cost_bps).opposite_strength(512).unwrap();
        assert!(opposite(0.0).overall > 5.0 && opposite(1000.0).overall < -5.0);
        assert!(Outcome::NOTHING.strength(512).is_none());
    }
}
