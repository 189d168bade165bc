//! Filling a gap with the winsorized mean of a group's recent values.
//!
//! The group's figures come from those of its members' windows. So a window is read only if it
//! holds a value that has to be drawn in, and only for a group that has a gap to fill.

use std::iter::zip;

use super::cross::within;
use super::{Output, or_zero};
use crate::Grid;
use crate::grid::finite;

/// The inputs are the series, its groups, and its count, mean, deviation, lowest and highest in
/// the window.
pub(crate) fn group_backfill(inputs: &[&Grid], days: usize, deviations: f64, output: Output) {
    output.in_parts(1, &|part| {
        let mut groups = Vec::<Vec<usize>>::new();
        for (day, out) in part.blocks(1) {
            let (x, codes) = (inputs[0].row(day), inputs[1].row(day));
            out.copy_from_slice(x);
            if !zip(x, codes).any(|(x, code)| x.is_nan() && !code.is_nan()) {
                continue;
            }
            groups.iter_mut().for_each(Vec::clear);
            for (at, &code) in codes.iter().enumerate().filter(|(_, code)| !code.is_nan()) {
                if groups.len() <= code as usize {
                    groups.resize(code as usize + 1, Vec::new());
                }
                groups[code as usize].push(at);
            }
            for members in &groups {
                let mut gaps = members.iter().filter(|&&at| x[at].is_nan()).peekable();
                if gaps.peek().is_some() {
                    let mean = winsorized_mean(inputs, members, day, days, deviations);
                    gaps.for_each(|&at| out[at] = finite(mean as f32));
                }
            }
        }
    });
}

fn winsorized_mean(
    inputs: &[&Grid],
    members: &[usize],
    day: usize,
    days: usize,
    deviations: f64,
) -> f64 {
    let [counts, means, spreads, lows, highs] = [2, 3, 4, 5, 6].map(|input| {
        let row = inputs[input].row(day);
        move |at: usize| f64::from(row[at])
    });
    let present = || members.iter().copied().filter(|&at| counts(at) > 0.0);
    let count: f64 = present().map(counts).sum();
    let mean = present().map(|at| counts(at) * means(at)).sum::<f64>() / count;
    let squares = |at| counts(at) * (or_zero(spreads(at)).powi(2) + (means(at) - mean).powi(2));
    let reach = deviations * (present().map(squares).sum::<f64>() / (count - 1.0)).sqrt();
    let (least, most) = (mean - reach, mean + reach);

    let outlying = present().filter(|&at| lows(at) < least || highs(at) > most);
    let window = (day + 1).saturating_sub(days)..=day;
    let values = outlying.flat_map(|at| window.clone().map(move |day| inputs[0].row(day)[at]));
    let drawn_in: f64 = values.map(f64::from).map(|x| or_zero(within(x, least, most) - x)).sum();
    mean + drawn_in / count
}
