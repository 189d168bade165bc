//! A search's result in plain sentences. The window, the command and the exports all use these.

use alpha_base::words::{count, grouped};
use alpha_search::{Finalist, Judgement, Verdict};

use super::stored::Stored;

/// Few teams trade for less than this.
const LOW_COST_BPS: f64 = 5.0;

/// The one sentence that a report leads with.
pub(super) fn headline(judgement: &Judgement) -> String {
    let (finalists, luck) = (&judgement.finalists, judgement.sharpe_of_luck);
    let trials = counted(judgement.counted_trials, "trial");
    let stand_out = || finalists.iter().filter(|one| one.deflated_sharpe >= Verdict::CONFIDENCE);
    let surest = stand_out().min_by(|a, b| a.held_back.p.total_cmp(&b.held_back.p));
    let sharpe = |finalist: &Finalist| finalist.metrics.sharpe;
    match (finalists.first(), surest) {
        (None, _) => "Likely luck: no trial ever held a position, so nothing was found.".into(),
        (Some(first), _) if first.passes => format!(
            "Worth a look: the first finalist's Sharpe of {:.2} is well above the {luck:.2} that luck \
             gives in {trials}, and it kept a Sharpe of {:.2} on days that the search never saw.",
            sharpe(first),
            first.held_back.metrics.sharpe,
        ),
        (Some(_), Some(surest)) => format!(
            "Likely luck: a finalist's Sharpe of {:.2} stood out from {trials}, but did not hold up on \
             days that the search never saw, where it was {:.2}.",
            sharpe(surest),
            surest.held_back.metrics.sharpe,
        ),
        (Some(_), None) => {
            let best = finalists.iter().map(sharpe).fold(f64::MIN, f64::max);
            let comparison = if best > luck { "too close to" } else { "no better than" };
            format!(
                "Likely luck: the best finalist's Sharpe of {best:.2} is {comparison} the {luck:.2} \
                 that luck alone gives in {trials}."
            )
        }
    }
}

/// What the verdict does not test, where that would undo the best finalist.
pub(super) fn caution(judgement: &Judgement) -> Option<String> {
    let best = judgement.finalists.first().filter(|best| best.passes)?;
    let (margin_bps, late) = (best.metrics.margin * 1e4, best.stability.sharpe_one_day_late);
    let mut faults = Vec::new();
    if margin_bps < LOW_COST_BPS {
        faults.push(format!(
            "{margin_bps:.1} bps more in trading costs would take all of its profit"
        ));
    }
    if late < best.metrics.sharpe / 2.0 {
        faults.push(format!("its Sharpe falls to {late:.2} if each trade is a day late"));
    }
    (!faults.is_empty()).then(|| format!("It may be hard to trade: {}.", faults.join(", and ")))
}

pub(super) fn no_verdict_yet(stored: &Stored) -> String {
    let (made, budget) = (stored.progress.trials, stored.terms.plan.trials);
    format!("No verdict yet: it has made {} of {}.", grouped(made), counted(budget, "trial"))
}

/// How the verdict was reached, as labels and sentences.
pub(super) fn reasons(stored: &Stored, judgement: &Judgement) -> Vec<(&'static str, String)> {
    let (days, plan) = (&stored.terms.days, &stored.terms.plan);
    let mut reasons = vec![
        (
            "Trials counted",
            format!(
                "{}: this search's {}, and {} made on the price set before it. A finalist needs a \
                 deflated Sharpe of {}, which is the confidence that it beats the luckiest of them.",
                grouped(judgement.counted_trials),
                grouped(judgement.trials),
                grouped(stored.terms.earlier_trials),
                Verdict::CONFIDENCE,
            ),
        ),
        (
            "Corrected count",
            format!(
                "{}. Similar trials count for less, and this search's have a mean correlation of \
                 {:.3}. The verdict uses the full count above, which is stricter.",
                grouped(judgement.independent_trials.round() as u32),
                judgement.mean_correlation,
            ),
        ),
        (
            "Held-back days",
            format!(
                "{} to {}. There a finalist needs a p below {}, which is {} divided by the {} ever \
                 tested on this price set.",
                days.first_held_back,
                days.last_held_back,
                p_value(judgement.p_needed),
                Verdict::SIGNIFICANCE,
                counted(judgement.finalists_tested, "finalist"),
            ),
        ),
    ];
    reasons.extend(judgement.pbo.map(|pbo| {
        let meaning = "That is how often the best of the search's standard expressions on half of the \
                       days did worse than most on the other half. Pure noise gives about 50%, and \
                       lower is better. It does not affect the verdict.";
        ("Probability of overfitting", format!("{:.0}%. {meaning}", pbo * 100.0))
    }));
    if !plan.starts.is_empty() {
        let caution = "If you chose them from backtests that included the held-back days, those \
                       days are no fresh test of them or their variants.";
        reasons.push(("Starting expressions", caution.into()));
    }
    reasons
}

/// What it froze, as labels and values.
pub(super) fn terms(stored: &Stored) -> Vec<(&'static str, String)> {
    let (terms, plan) = (&stored.terms, &stored.terms.plan);
    vec![
        ("Budget", counted(plan.trials, "trial")),
        ("Seed", plan.seed.to_string()),
        ("Fields", [&plan.fields[..], &plan.groups].concat().join(", ")),
        ("Starting expressions", plan.starts.len().to_string()),
        ("The model's ideas", stored.ideas.len().to_string()),
        ("Earlier trials on the price set", grouped(terms.earlier_trials)),
        ("Search rules", terms.rules.clone()),
    ]
}

/// To two significant digits.
pub(crate) fn p_value(p: f64) -> String {
    match p {
        ..1e-6 => "under 0.000001".into(),
        _ => format!("{p:.*}", (1.0 - p.log10().floor()) as usize),
    }
}

fn counted(number: u32, noun: &str) -> String {
    count(grouped(number), noun)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_p_value_has_two_significant_digits() {
        let written = [1.0, 0.456, 0.01, 0.003_333, 0.0].map(p_value);
        assert_eq!(written, ["1.0", "0.46", "0.010", "0.0033", "under 0.000001"]);
    }
}
