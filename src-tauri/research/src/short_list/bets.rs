//! Telling which alphas are the same bet, by the correlation of their daily PnL.

use std::cmp::Ordering;

use jiff::civil::Date;

use crate::adapter::Pnl;

/// BRAIN's own limit for `SELF_CORRELATION`.
pub(super) const SAME_BET: f64 = 0.7;
/// With fewer days in common, a correlation says too little.
const FEWEST_DAYS: f64 = 60.0;

pub(super) struct DailyPnl(Vec<(Date, f64)>);

/// The best alpha of each bet so far. It is given the alphas best first.
pub(super) struct Bets<Id>(Vec<(Id, DailyPnl)>);

impl<Id> Default for Bets<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id: Clone> Bets<Id> {
    /// Returns the better alpha that this one is most like, with their correlation. If it is like
    /// none, it leads a bet of its own. Only leaders count, so a bet cannot grow by a chain.
    pub(super) fn place(&mut self, id: Id, pnl: DailyPnl) -> Option<(Id, f64)> {
        let alike = self.0.iter().filter_map(|(leader, its)| {
            Some((leader, pnl.correlation(its).filter(|found| *found >= SAME_BET)?))
        });
        let closest = alike.max_by(|a, b| a.1.total_cmp(&b.1));
        let closest = closest.map(|(leader, correlation)| (leader.clone(), correlation));
        if closest.is_none() {
            self.0.push((id, pnl));
        }
        closest
    }
}

impl DailyPnl {
    pub(super) fn of(cumulative: &Pnl) -> Self {
        Self(cumulative.windows(2).map(|days| (days[1].0, days[1].1 - days[0].1)).collect())
    }

    /// Over the days that both have. None if those are too few, or either never moves.
    fn correlation(&self, other: &Self) -> Option<f64> {
        let (mut ours, mut theirs) = (0, 0);
        let [mut days, mut x, mut y, mut xx, mut yy, mut xy] = [0.0; 6];
        while let (Some(&(day, a)), Some(&(their_day, b))) = (self.0.get(ours), other.0.get(theirs))
        {
            let order = day.cmp(&their_day);
            if order == Ordering::Equal {
                (days, x, y) = (days + 1.0, x + a, y + b);
                (xx, yy, xy) = (xx + a * a, yy + b * b, xy + a * b);
            }
            ours += usize::from(order.is_le());
            theirs += usize::from(order.is_ge());
        }
        let spread = ((days * xx - x * x) * (days * yy - y * y)).sqrt();
        (days >= FEWEST_DAYS && spread > 0.0).then(|| ((days * xy - x * y) / spread).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use jiff::ToSpan;

    use super::*;

    /// Two waves with a period of 20 days are correlated by the cosine of their difference in phase.
    fn wave(degrees: f64, days: std::ops::Range<i32>) -> DailyPnl {
        let mut total = 0.0;
        let cumulative = days.map(|day| {
            total += 5.0 + (TAU * (f64::from(day) / 20.0 + degrees / 360.0)).sin();
            (jiff::civil::date(2020, 1, 1) + day.days(), total)
        });
        DailyPnl::of(&cumulative.collect())
    }

    #[test]
    fn it_is_of_the_daily_changes_on_the_days_that_both_have() {
        let found = wave(0.0, 0..201).correlation(&wave(60.0, 100..400)).unwrap();
        assert!((found - 0.5).abs() < 1e-9, "{found}");
        assert_eq!(wave(0.0, 0..160).correlation(&wave(0.0, 100..400)), None);
        let flat = DailyPnl(wave(0.0, 0..99).0.iter().map(|&(day, _)| (day, 0.0)).collect());
        assert_eq!(flat.correlation(&wave(0.0, 0..99)), None);
    }

    #[test]
    fn an_alpha_joins_the_closest_leader_and_never_a_follower_or_its_opposite() {
        let mut bets = Bets::default();
        let leaders = [0, 40, 80, 44, 180]
            .map(|degrees| bets.place(degrees, wave(degrees.into(), 0..201)).map(|found| found.0));
        assert_eq!(leaders, [None, Some(0), None, Some(80), None]);
    }
}
