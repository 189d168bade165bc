//! The charts of a search.

use alpha_backtest::DAYS_A_YEAR;
use alpha_search::statistics::sharpe_of_luck;

use super::{Axis, Chart, Dot, LabelAnchor, LineRole, Plot, Point, RIGHT};
use crate::SearchReport;

/// The curve of luck is drawn through so many points.
const CORNERS: u32 = 60;

/// The best Sharpe as the trials go by, beside what luck would give. None before the first result.
pub(in crate::report) fn against_luck(search: &SearchReport) -> Option<Chart> {
    let (trials, best) = (f64::from(search.trials), search.records.last()?.sharpe);
    let luck = |trial: f64| {
        let counted = f64::from(search.earlier_trials) + trial;
        (trial, sharpe_of_luck(counted, search.searched_days.into()) * DAYS_A_YEAR.sqrt())
    };
    // The curve is steepest at its start, so most of its corners are there.
    let corner = |at| 1.0 + (trials - 1.0) * (f64::from(at) / f64::from(CORNERS)).powi(3);
    let curve: Vec<Point> = (0..=CORNERS).map(corner).map(luck).collect();
    let (x, y) = ([trials.max(5.0)], [best * 1.05, luck(trials).1 * 1.05]);
    let (x, y) = (Axis::around(x.into_iter()), Axis::around(y.into_iter()));
    let mut plot = Plot::with_axes("Sharpe against luck", ("Trial", x), ("Sharpe", y));
    // A budget often has four digits, which the edge would clip if they were centred.
    let at_the_edge = plot.chart.labels.iter_mut().filter(|label| label.at.0 == RIGHT);
    at_the_edge.for_each(|label| label.anchor = LabelAnchor::End);
    plot.chart.legend = "The solid line is the best so far".into();
    plot.line(LineRole::Luck, &curve);
    let (end, level) = plot.place(luck(trials));
    plot.label(
        format!("Luck {:.2}", luck(trials).1),
        (end.min(RIGHT - 2.0), level + 13.0),
        LabelAnchor::End,
    );

    let ends = search.records.iter().skip(1).map(|next| f64::from(next.trial)).chain([trials]);
    let steps = search.records.iter().zip(ends);
    let steps = steps.flat_map(|(one, end)| [(one.trial.into(), one.sharpe), (end, one.sharpe)]);
    plot.line(LineRole::Best, &steps.collect::<Vec<_>>());

    let finalists = search.judgement.iter().flat_map(|judgement| &judgement.finalists);
    for ((place, finalist), candidate) in (1..).zip(finalists).zip(&search.candidates) {
        let at = plot.place((finalist.trial.into(), finalist.metrics.sharpe));
        plot.chart.legend = "Finalists are numbered, and filled if they pass".into();
        plot.label(format!("{place}"), (at.0, at.1 - 6.0), LabelAnchor::Middle);
        plot.chart.dots.extend(candidate.clone().map(|candidate_id| Dot {
            candidate_id,
            at,
            survives: finalist.passes,
            title: format!("{}: Sharpe {:.2}", finalist.expression, finalist.metrics.sharpe),
        }));
    }
    Some(plot.chart)
}

/// Each finalist's PnL, with a line where the held-back days begin. The window draws its own.
pub(in crate::report) fn of_finalists(search: &SearchReport) -> Vec<Chart> {
    let Some(judgement) = &search.judgement else { return Vec::new() };
    let chart = |(place, pnl): (u32, &Vec<f64>)| {
        let days = judgement.dates.iter().copied().zip(pnl.iter().copied()).collect();
        let legend = format!("Finalist {place}; the days after the line were held back");
        let mut plot = super::plot_of_pnl(&days, &legend)?;
        let x = super::year(search.days.first_held_back);
        plot.line(LineRole::Rule, &[(x, plot.y.low), (x, plot.y.high)]);
        Some(plot.chart)
    };
    (1..).zip(judgement.finalists.iter().map(|finalist| &finalist.pnl)).filter_map(chart).collect()
}
