//! Operators over one stock's history, which ends today.

use std::iter::zip;

use alpha_backtest::Settings;

use super::{deviation, highest, lowest, mean, present, quantile, rank, stored};
use crate::generate::Call;
use crate::support::NAN;

pub(super) fn value(call: &Call, inputs: &[Vec<f64>], day: usize, settings: &Settings) -> f64 {
    let ago =
        |input: usize, days: usize| day.checked_sub(days).map_or(NAN, |day| inputs[input][day]);
    // Today first.
    let window =
        |input, lag| (0..call.days.min(day + 1)).map(|days| ago(input, days + lag)).collect();
    match call.operator.name {
        "ts_step" => (day + 1) as f64 * call.number("n", NAN),
        "ts_delay" => ago(0, call.days),
        "ts_delta" => ago(0, 0) - ago(0, call.days),
        "trade_when" => match (0..=day).find(|&days| ago(0, days) > 0.0 || ago(2, days) > 0.0) {
            Some(days) if ago(2, days) > 0.0 => NAN,
            found => found.map_or(NAN, |days| ago(1, days)),
        },
        "days_from_last_change" => {
            let run =
                (0..=day).take_while(|&days| ago(0, days) == ago(0, 0) || ago(0, days).is_nan());
            run.filter(|&days| ago(0, days) == ago(0, 0)).last().map_or(NAN, |days| days as f64)
        }
        name => {
            let x: Vec<_> = window(0, 0);
            let y: Vec<_> = window(inputs.len() - 1, call.number("lag", 0.0) as usize);
            let is_empty = [&x, &y].iter().any(|window| window.iter().all(|value| value.is_nan()));
            match name {
                "ts_count_nans" => x.iter().filter(|value| value.is_nan()).count() as f64,
                _ if is_empty && settings.nan_handling => 0.0,
                _ if is_empty => NAN,
                _ if inputs.len() == 2 => of_pairs(call, &x, &y),
                _ => of_window(call, &x),
            }
        }
    }
}

fn of_window(call: &Call, window: &[f64]) -> f64 {
    let (today, values) = (window[0], &present(window.iter().copied())[..]);
    let days_since = |value| window.iter().position(|&other| other == value).unwrap() as f64;
    let is_kept = |value: &f64| !(value.is_nan() || call.flag("ignore") && *value == 0.0);
    let kth = || values.iter().copied().filter(is_kept).nth(call.number("k", 1.0) as usize - 1);
    let constant = call.number("constant", 0.0);
    match call.operator.name {
        "ts_sum" => values.iter().sum(),
        "ts_product" if values.contains(&0.0) => 0.0,
        "ts_product" => values.iter().product(),
        "ts_mean" => mean(values),
        "ts_av_diff" => today - mean(values),
        "ts_std_dev" if values.len() < 2 => NAN,
        "ts_std_dev" => deviation(values, 0.0),
        "ts_zscore" => (today - mean(values)) / deviation(values, 0.0),
        "ts_rank" => rank(today, values) + constant,
        "ts_quantile" => quantile(call, today, values),
        "ts_scale" => (today - lowest(values)) / (highest(values) - lowest(values)) + constant,
        "ts_arg_max" => days_since(highest(values)),
        "ts_arg_min" => days_since(lowest(values)),
        "ts_decay_linear" => decay(window, call.days, call.flag("dense")),
        "ts_backfill" if is_kept(&today) => today,
        "ts_backfill" | "kth_element" => kth().unwrap_or(NAN),
        "last_diff_value" if today.is_nan() => NAN,
        "last_diff_value" => *values.iter().find(|&&value| value != today).unwrap_or(&NAN),
        other => panic!("the reference lacks {other}"),
    }
}

/// The window starts today, and is short at the start of the calendar.
pub(super) fn decay(window: &[f64], days: usize, is_dense: bool) -> f64 {
    let weighted = || zip((1..=days).rev().map(|weight| weight as f64), window);
    let weights = weighted().filter(|(_, x)| !(is_dense && x.is_nan())).map(|(weight, _)| weight);
    present(weighted().map(|(weight, x)| weight * x)).iter().sum::<f64>() / weights.sum::<f64>()
}

fn of_pairs(call: &Call, first: &[f64], second: &[f64]) -> f64 {
    let pairs = zip(first, second).filter(|(y, x)| !y.is_nan() && !x.is_nan());
    let (y, x): (Vec<f64>, Vec<f64>) = pairs.map(|(y, x)| (*y, *x)).unzip();
    let (count, mean_x, mean_y) = (x.len() as f64, mean(&x), mean(&y));
    let (spread_x, spread_y) = (deviation(&x, 0.0), deviation(&y, 0.0));
    let covariance = zip(&x, &y).map(|(x, y)| (x - mean_x) * (y - mean_y)).sum::<f64>() / count;
    match call.operator.name {
        _ if count < 2.0 => return NAN,
        "ts_covariance" => return covariance,
        "ts_corr" => return covariance / spread_x / spread_y,
        _ if spread_x == 0.0 => return NAN,
        _ => {}
    }
    let slope = covariance / spread_x.powi(2);
    let fitted = |x: f64| mean_y + slope * (x - mean_x);
    let errors: f64 = zip(&x, &y).map(|(&x, y)| (y - fitted(x)).powi(2)).sum();
    let total = count * spread_y.powi(2);
    let variance = errors / (count - 2.0);
    let of_slope = (variance / count).sqrt() / spread_x;
    let of_intercept = of_slope * spread_x.hypot(mean_x);
    let (residual, today) = (first[0] - fitted(second[0]), fitted(second[0]));
    [
        residual,
        fitted(0.0),
        slope,
        today,
        errors,
        total,
        1.0 - errors / total,
        variance,
        of_slope,
        of_intercept,
    ][call.number("rettype", 0.0) as usize]
}

/// It jumps when a change passes its limit, so it rounds as the engine does.
pub(super) fn hump(call: &Call, x: &[Vec<f64>], seen: &[Vec<bool>], symbol: usize) -> f64 {
    zip(x, seen).fold(NAN, |held, (row, seen)| {
        let sizes = zip(row, seen).filter(|(_, is_seen)| **is_seen).map(|(x, _)| x.abs());
        let limit = stored(stored(present(sizes).iter().sum()) * stored(call.number("hump", 0.01)));
        match stored(row[symbol] - held) {
            change if change.is_nan() => row[symbol],
            change if change.abs() > limit => stored(held + limit * change.signum()),
            _ => held,
        }
    })
}
