//! The best candidates so far, kept varied.

use crate::outcome::{Outcome, SKETCH, Strength};

const MOST_MEMBERS: usize = 96;
/// Two PnLs that correlate more than this are the same bet, as in BRAIN's check of self-correlation.
const SAME_BET: f32 = 0.7;
const MOST_OF_ONE_BET: usize = 6;
/// Two that correlate more than this differ only in their spelling.
const CLONE: f32 = 0.99;
/// The share of a score that comes from the worst year.
const WORST_YEAR: f64 = 0.25;
/// The standard errors that each field and operator must earn.
const PRICE_OF_A_PART: f64 = 0.2;

#[derive(Debug, Clone)]
pub(crate) struct Member {
    /// The number of its trial.
    pub trial: u32,
    pub expression: String,
    pub sharpe: f64,
    score: f64,
    direction: [f32; SKETCH],
    /// No better member leads the same bet.
    leads: bool,
}

/// The best comes first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Population(Vec<Member>);

/// Prefers what is simple, and what holds across years.
pub(crate) fn score(strength: Strength, parts: usize) -> f64 {
    (1.0 - WORST_YEAR) * strength.overall + WORST_YEAR * strength.worst_year
        - PRICE_OF_A_PART * parts as f64
}

impl Member {
    pub(crate) fn new(trial: u32, expression: String, outcome: &Outcome, score: f64) -> Self {
        let (sharpe, direction) = (outcome.sharpe.into(), outcome.sketch.direction());
        Self { trial, expression, sharpe, score, direction, leads: false }
    }
}

impl Population {
    /// Of equal scores, the earlier trial stays ahead.
    pub(crate) fn admit(&mut self, mut newcomers: Vec<Member>) {
        newcomers.retain(|newcomer| self.has_room_for(newcomer.score));
        if newcomers.is_empty() {
            return;
        }
        let mut all: Vec<_> = self.0.drain(..).chain(newcomers).collect();
        all.sort_by(|a, b| b.score.total_cmp(&a.score));
        for mut member in all {
            let likeness =
                |better: &Member| correlation(&member.direction, &better.direction).abs();
            let alike = self.0.iter().map(|better| (likeness(better), better.leads));
            let alike: Vec<_> = alike.filter(|(likeness, _)| *likeness > SAME_BET).collect();
            let is_clone = alike.iter().any(|(likeness, _)| *likeness > CLONE);
            if !is_clone && alike.len() < MOST_OF_ONE_BET && self.0.len() < MOST_MEMBERS {
                member.leads = !alike.iter().any(|(_, leads)| *leads);
                self.0.push(member);
            }
        }
    }

    pub(crate) fn has_room_for(&self, score: f64) -> bool {
        self.0.get(MOST_MEMBERS - 1).is_none_or(|last| score > last.score)
    }

    /// The best of each bet.
    pub(crate) fn leaders(&self) -> impl Iterator<Item = &Member> {
        self.0.iter().filter(|member| member.leads)
    }

    /// Half the time a leader, so that each bet gets its turn. Better ones are likelier.
    pub(crate) fn parent(&self, random: &mut fastrand::Rng) -> Option<&Member> {
        let among: Vec<_> =
            if random.bool() { self.leaders().collect() } else { self.0.iter().collect() };
        let place = (0..4).map(|_| random.f64()).fold(1.0, f64::min);
        among.get((place * among.len() as f64) as usize).copied()
    }
}

/// It sums in lanes of a fixed width, which is quick and gives the same bits on every processor.
pub(crate) fn correlation(a: &[f32; SKETCH], b: &[f32; SKETCH]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + a[lane] * b[lane]);
    }
    lanes.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::tests::{noise, outcome};

    const DAYS: usize = 768;

    /// The noise of one seed with a little of another, and a daily gain.
    fn member(
        name: &str,
        (seed, other): (u64, u64),
        gain: fn(usize) -> f64,
        parts: usize,
    ) -> Member {
        let days = noise(seed, DAYS).into_iter().zip(noise(other, DAYS)).enumerate();
        let outcome = outcome(days.map(|(day, (a, b))| a + 0.3 * b + gain(day)).collect(), 0.0);
        Member::new(0, name.into(), &outcome, score(outcome.strength(DAYS).unwrap(), parts))
    }

    fn leaders(members: Vec<Member>) -> Vec<String> {
        let mut population = Population::default();
        population.admit(members);
        population.leaders().map(|leader| leader.expression.clone()).collect()
    }

    #[test]
    fn of_two_with_the_same_pnl_the_simpler_leads() {
        let both = [("long", 9), ("short", 3)].map(|(name, n)| member(name, (1, 2), |_| 0.1, n));
        assert_eq!(leaders(both.into()), ["short"]);
    }

    #[test]
    fn a_steady_gain_beats_a_larger_one_from_a_single_year() {
        let once = member("once", (1, 2), |day| if day < 256 { 0.17 } else { 0.0 }, 3);
        let steady = member("steady", (1, 2), |_| 0.05, 3);
        assert!(once.sharpe > steady.sharpe);
        assert_eq!(leaders(vec![once, steady]), ["steady"]);
    }

    #[test]
    fn a_weaker_bet_of_its_own_is_not_crowded_out_by_variants_of_a_strong_one() {
        let mut members: Vec<_> = (10..300).map(|n| member("strong", (1, n), |_| 0.2, 3)).collect();
        members.push(member("other", (2, 3), |_| 0.05, 3));
        assert_eq!(leaders(members), ["strong", "other"]);
    }
}
