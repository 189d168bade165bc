//! Operators that compare a stock with others.

use alpha_backtest::{Family, Settings};

use super::{deviation, highest, lowest, mean, present, quantile, rank, winsorized};
use crate::generate::Call;
use crate::support::{NAN, Table};

pub(super) fn value(
    call: &Call,
    inputs: &[Table],
    seen: &[bool],
    (day, symbol): (usize, usize),
    settings: &Settings,
) -> f64 {
    let (name, row) = (call.operator.name, &inputs[0][day]);
    let groups = (call.operator.family == Family::Group).then(|| &inputs[inputs.len() - 1][day]);
    let is_peer =
        |other: &usize| seen[*other] && groups.is_none_or(|codes| codes[*other] == codes[symbol]);
    let peers = || (0..row.len()).filter(is_peer);
    let (x, values) = (row[symbol], &present(peers().map(|peer| row[peer]))[..]);
    match name {
        "group_backfill" if !x.is_nan() => x,
        _ if !is_peer(&symbol) => NAN,
        "group_backfill" => {
            let recent = inputs[0][..=day].iter().rev().take(call.days);
            let values = present(recent.flat_map(|row| peers().map(|peer| row[peer])));
            let (middle, spread) = (mean(&values), deviation(&values, 1.0));
            let reach = call.number("std", 4.0) * spread;
            mean(
                &values
                    .iter()
                    .map(|x| x.max(middle - reach).min(middle + reach))
                    .collect::<Vec<_>>(),
            )
        }
        _ if x.is_nan() && !(name == "group_mean" && settings.nan_handling) => NAN,
        "group_mean" => {
            let weights = &inputs[1][day];
            let whole = || peers().filter(|&peer| !(row[peer] * weights[peer]).is_nan());
            whole().map(|peer| row[peer] * weights[peer]).sum::<f64>()
                / whole().map(|peer| weights[peer]).sum::<f64>()
        }
        "rank" | "group_rank" => rank(x, values),
        "zscore" | "group_zscore" => (x - mean(values)) / deviation(values, 0.0),
        "group_neutralize" => x - mean(values),
        "group_scale" => (x - lowest(values)) / (highest(values) - lowest(values)),
        "winsorize" => winsorized(x, values, call.number("std", 4.0), 0.0),
        "quantile" => quantile(call, x, values) * call.number("sigma", 1.0),
        "normalize" => {
            let divisor = if call.flag("useStd") { deviation(values, 1.0) } else { 1.0 };
            let limit = call.number("limit", f64::INFINITY);
            ((x - mean(values)) / divisor).clamp(-limit, limit)
        }
        "scale" => {
            let side = if x > 0.0 { "longscale" } else { "shortscale" };
            let by_side = x != 0.0 && call.flag(side);
            let sizes =
                values.iter().filter(|&&other| !by_side || other * x > 0.0).map(|x| x.abs());
            x * call.number(if by_side { side } else { "scale" }, 1.0) / sizes.sum::<f64>()
        }
        "densify" => {
            let is_first = |at: &usize| !values[..*at].contains(&values[*at]);
            (0..values.len()).filter(is_first).filter(|&at| values[at] < x).count() as f64
        }
        other => panic!("the reference lacks {other}"),
    }
}
