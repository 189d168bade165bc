//! The probability of backtest overfitting, by combinatorially symmetric cross-validation.
//!
//! The days are cut into blocks. For each choice of half of them, the trial that did best there is
//! ranked on the other half. The probability is the share of choices where it is no better than the
//! median, so noise gives about one half.

use std::ops::Add;

/// One trial's PnL over a stretch of days. All the blocks have the same number of days.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Block {
    pub sum: f64,
    pub squares: f64,
}

impl Block {
    pub fn of(pnl: &[f64]) -> Self {
        Self { sum: pnl.iter().sum(), squares: pnl.iter().map(|day| day * day).sum() }
    }

    /// Over equally many days, it orders trials as their Sharpe does, and needs no root.
    fn merit(self) -> f64 {
        self.sum * self.sum.abs() / self.squares.max(f64::MIN_POSITIVE)
    }
}

impl Add for Block {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { sum: self.sum + other.sum, squares: self.squares + other.squares }
    }
}

/// None for fewer than two trials. `BLOCKS` is even.
pub fn probability_of_overfitting<const BLOCKS: usize>(trials: &[[Block; BLOCKS]]) -> Option<f64> {
    let median = (trials.len() + 1) as f64 / 2.0;
    (trials.len() > 1).then(|| {
        let ranks = ranks_of_winners(trials, &choices(BLOCKS));
        ranks.iter().filter(|&&rank| rank <= median).count() as f64 / ranks.len() as f64
    })
}

/// As bit masks, rising. So the list read backwards gives each choice's other half.
fn choices(blocks: usize) -> Vec<usize> {
    (0..1_usize << blocks).filter(|mask| mask.count_ones() as usize == blocks / 2).collect()
}

/// For each choice, the rank of its winner on the other blocks. The worst is 1, and ties share.
fn ranks_of_winners<const BLOCKS: usize>(
    trials: &[[Block; BLOCKS]],
    choices: &[usize],
) -> Vec<f64> {
    // The winner's merit on the chosen blocks, and on the others.
    let mut winners = vec![(f64::NEG_INFINITY, 0.0); choices.len()];
    for trial in trials {
        let merits = merits(trial, choices);
        for ((winner, &chosen), &others) in winners.iter_mut().zip(&merits).zip(merits.iter().rev())
        {
            if chosen > winner.0 {
                *winner = (chosen, others);
            }
        }
    }
    let mut ranks = vec![0.5; choices.len()];
    for trial in trials {
        let others = merits(trial, choices).into_iter().rev();
        for ((rank, (_, winner)), merit) in ranks.iter_mut().zip(&winners).zip(others) {
            *rank += (f64::from(merit < *winner) + f64::from(merit <= *winner)) / 2.0;
        }
    }
    ranks
}

/// Each choice is some early blocks and some late ones, so two small tables give them all.
fn merits(blocks: &[Block], choices: &[usize]) -> Vec<f64> {
    let half = blocks.len() / 2;
    let (early, late) = (subset_totals(&blocks[..half]), subset_totals(&blocks[half..]));
    let total = |mask: usize| early[mask & (early.len() - 1)] + late[mask >> half];
    choices.iter().map(|&mask| total(mask).merit()).collect()
}

/// Indexed by bit mask.
fn subset_totals(blocks: &[Block]) -> Vec<Block> {
    let mut totals = vec![Block::default()];
    for &block in blocks {
        let with_it: Vec<_> = totals.iter().map(|&total| total + block).collect();
        totals.extend(with_it);
    }
    totals
}

#[cfg(test)]
mod tests {
    use distrs::Normal;

    use super::*;
    use crate::statistics::Moments;

    const WORKED: [[f64; 8]; 4] = [
        [4.0, 2.0, 3.0, 1.0, -2.0, 0.0, -1.0, -3.0],
        [1.0, 2.0, 0.0, 2.0, 1.0, 3.0, -1.0, 2.0],
        [0.0, 1.0, 2.0, -1.0, 3.0, 1.0, 2.0, 4.0],
        [3.0, -1.0, 1.0, 0.0, 0.0, -2.0, 1.0, 3.0],
    ];

    fn blocks<const BLOCKS: usize>(pnl: &[f64]) -> [Block; BLOCKS] {
        let days = pnl.len() / BLOCKS;
        std::array::from_fn(|block| Block::of(&pnl[block * days..][..days]))
    }

    #[test]
    fn the_worked_case_has_its_winners_ranks_and_probability() {
        let trials = WORKED.map(|pnl| blocks::<4>(&pnl));
        for (mask, winner, there, elsewhere, rank) in [
            (0b0011, 0, 1.9365, -1.1619, 1.0),
            (0b0101, 1, 1.8278, 0.5, 2.0),
            (0b1001, 2, 1.0247, 0.7319, 3.0),
            (0b0110, 1, 1.1619, 0.5_f64.sqrt(), 2.0),
            (0b1010, 3, 0.9934, 0.0, 1.0),
            (0b1100, 2, 1.9365, 0.3873, 1.0),
        ] {
            let merit = |trial: &usize| merits(&trials[*trial], &[mask])[0];
            assert_eq!((0..4).max_by(|a, b| merit(a).total_cmp(&merit(b))), Some(winner));
            for (mask, expected) in [(mask, there), (!mask, elsewhere)] {
                let days = (0..8).filter(|day| mask >> (day / 2) & 1 == 1);
                let pnl: Vec<_> = days.map(|day| WORKED[winner][day]).collect();
                assert!((Moments::of(&pnl).unwrap().sharpe - expected).abs() < 1e-4);
            }
            assert_eq!(ranks_of_winners(&trials, &[mask, mask ^ 0b1111])[0], rank);
        }
        assert_eq!(probability_of_overfitting(&trials), Some(5.0 / 6.0));
    }

    #[test]
    fn sixteen_blocks_give_12870_choices_with_their_other_halves_in_reverse() {
        let all = choices(16);
        assert_eq!(all.len(), 12_870);
        assert!(all.iter().zip(all.iter().rev()).all(|(one, other)| one ^ other == 0xffff));
    }

    #[test]
    fn one_trial_has_no_probability_and_clones_cannot_beat_each_other() {
        let trial = blocks::<4>(&WORKED[0]);
        assert_eq!(probability_of_overfitting(&[trial]), None);
        assert_eq!(probability_of_overfitting(&[trial; 3]), Some(1.0));
    }

    /// A public simulation of this size gives 0.476 ± 0.137 for noise, and 0.001 with the edge.
    #[test]
    fn noise_gives_about_a_half_and_a_real_edge_gives_little() {
        let mean_probability = |with_edge: usize| {
            let of_seed = |seed| {
                let mut random = fastrand::Rng::with_seed(seed);
                let trial = |number: usize| {
                    let edge = if number < with_edge { 2.38 / 250_f64.sqrt() } else { 0.0 };
                    let day = |_| Normal::ppf(random.f64(), edge, 1.0);
                    blocks::<16>(&(0..1000).map(day).collect::<Vec<_>>())
                };
                probability_of_overfitting(&(0..200).map(trial).collect::<Vec<_>>()).unwrap()
            };
            (0..12).map(of_seed).sum::<f64>() / 12.0
        };
        let (noise, edge) = (mean_probability(0), mean_probability(20));
        assert!((0.38..0.6).contains(&noise) && edge < 0.02, "{noise} and {edge}");
    }
}
