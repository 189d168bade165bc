//! The sections that a search adds to its run's report.

use alpha_search::{Finalist, Judgement, Stability};

use super::{Page, code, text};
use crate::search::p_value;
use crate::{HoldOutResult, SearchReport, percent};

impl Page {
    pub(super) fn search(&mut self, search: &SearchReport, hold_out: &[HoldOutResult]) {
        let Some(judgement) = &search.judgement else {
            let rows = search.leaders.iter().map(|leader| {
                [leader.trial.to_string(), code(&leader.expression), ratio(leader.sharpe)]
            });
            return self.table("Best so far, untested", ["Trial", "Expression", "Sharpe"], rows);
        };
        self.finalists(judgement);
        if !hold_out.is_empty() {
            self.hold_out(judgement, hold_out);
        }
        self.facts(
            "How it was judged",
            search.reasons.iter().map(|(label, why)| (label, text(why))),
        );
        for (place, finalist) in (1..).zip(&judgement.finalists) {
            self.facts(&format!("Stability of finalist {place}"), stability(finalist));
        }
    }

    fn finalists(&mut self, judgement: &Judgement) {
        let row = |(place, one): (u32, &Finalist)| {
            [
                place.to_string(),
                code(&one.expression),
                ratio(one.metrics.sharpe),
                percent(one.metrics.turnover),
                format!("{:.3}", one.deflated_sharpe),
                format!("{:.3}", one.corrected_deflated_sharpe),
                ratio(one.held_back.metrics.sharpe),
                p_value(one.held_back.p),
                if one.passes { "yes" } else { "no" }.into(),
            ]
        };
        let header = [
            "No.",
            "Expression",
            "Sharpe",
            "Turnover",
            "Deflated Sharpe",
            "With the corrected count",
            "Held-back Sharpe",
            "p",
            "Passes",
        ];
        self.table("Finalists", header, (1..).zip(&judgement.finalists).map(row));
    }

    fn hold_out(&mut self, judgement: &Judgement, results: &[HoldOutResult]) {
        let row = |result: &HoldOutResult| {
            let earlier = judgement.finalists.get(result.finalist as usize - 1)?;
            Some([
                result.finalist.to_string(),
                ratio(earlier.metrics.sharpe),
                ratio(earlier.held_back.metrics.sharpe),
                ratio(result.test.metrics.sharpe),
                p_value(result.test.p),
                format!("{} to {}", result.from, result.to),
                format!("{}, by {}", result.opening, text(&result.by)),
            ])
        };
        let header = [
            "Finalist",
            "Searched Sharpe",
            "Held-back Sharpe",
            "Hold-out Sharpe",
            "p",
            "Days",
            "Opening",
        ];
        self.table("On the hold-out", header, results.iter().filter_map(row));
    }
}

fn stability(finalist: &Finalist) -> Vec<(&'static str, String)> {
    let Stability { years, windows, costs, sharpe_one_day_late } = &finalist.stability;
    let years = years.iter().map(|one| format!("{} in {}", ratio(one.sharpe), one.year));
    let windows = windows.iter().map(|one| format!("{} at ×{}", ratio(one.sharpe), one.scale));
    let costs = costs.iter().map(|one| format!("{} at {} bps", ratio(one.sharpe), one.cost_bps));
    let mut facts = vec![
        ("Sharpe by year", years.collect::<Vec<_>>().join(", ")),
        ("With shorter and longer windows", windows.collect::<Vec<_>>().join(", ")),
        ("After costs", costs.collect::<Vec<_>>().join(", ")),
        ("One day late", ratio(*sharpe_one_day_late)),
    ];
    facts.retain(|(_, figures)| !figures.is_empty());
    facts
}

fn ratio(value: f64) -> String {
    format!("{value:.2}")
}
