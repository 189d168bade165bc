//! The universe, the positions and their PnL.

use std::iter::zip;

use alpha_backtest::{Fill, Neutralization, Settings, Universe};

use super::time::decay;
use super::{mean, present, stored};
use crate::support::{NAN, Table};

type Tables<'a> = &'a [(&'a str, Table)];

pub(crate) fn members(tables: Tables, universe: Universe) -> Vec<Vec<bool>> {
    let [close, volume, membership] =
        ["close", "volume", "membership"].map(|name| named(tables, name));
    let symbols = 0..close[0].len();
    let of_day = |day: usize| {
        let mut members: Vec<_> = symbols
            .clone()
            .filter(|&at| !(close[day][at] * membership[day][at]).is_nan())
            .collect();
        if let Universe::Top(count) = universe {
            let dollars = |at: usize| {
                let days = (0..=day).rev().take(63);
                stored(mean(&present(days.map(|day| stored(close[day][at] * volume[day][at])))))
            };
            members.retain(|&at| !dollars(at).is_nan());
            members.sort_by(|&a, &b| dollars(b).total_cmp(&dollars(a)));
            members.truncate(count as usize);
        }
        symbols.clone().map(|at| members.contains(&at)).collect()
    };
    (0..close.len()).map(of_day).collect()
}

/// The dollars earned and traded for each day on which a PnL can end.
pub(crate) fn pnl(tables: Tables, signal: &Table, settings: &Settings) -> Vec<(f64, f64)> {
    let members = members(tables, settings.universe);
    let masked = |day: usize, at: usize| if members[day][at] { signal[day][at] } else { NAN };
    let (price, entry) = match settings.fill {
        Fill::SameClose => (named(tables, "close"), 0),
        Fill::NextOpen => (named(tables, "open"), 1),
        Fill::NextClose => (named(tables, "close"), 1),
    };
    let mut before = vec![0.0; signal[0].len()];
    let days = (0..signal.len() - entry - 1).map(|day| {
        let decayed = (0..before.len()).map(|at| {
            let days = settings.decay.max(1) as usize;
            let window: Vec<_> = (0..=day).rev().take(days).map(|day| masked(day, at)).collect();
            if window[0].is_nan() { NAN } else { stored(decay(&window, days, false)) }
        });
        let weights = weights(decayed.collect(), &named(tables, "sector")[day], settings);
        let returns =
            zip(&price[day + entry], &price[day + entry + 1]).map(|(from, to)| to / from - 1.0);
        let earned: f64 =
            present(zip(&weights, returns).map(|(weight, change)| weight * change)).iter().sum();
        let traded: f64 = zip(&weights, &before).map(|(now, before)| (now - before).abs()).sum();
        before = weights;
        (20e6 * (earned - traded * settings.cost_bps / 1e4), 20e6 * traded)
    });
    days.collect()
}

fn weights(alpha: Vec<f64>, sectors: &[f64], settings: &Settings) -> Vec<f64> {
    let neutral_and_scaled = |weights: Vec<f64>| {
        let neutral = (0..weights.len()).map(|at| {
            let peers = zip(&weights, sectors).filter(|(_, sector)| **sector == sectors[at]);
            match settings.neutralization {
                Neutralization::None => weights[at],
                Neutralization::Market => weights[at] - mean(&present(weights.clone())),
                Neutralization::Group(_) => weights[at] - mean(&present(peers.map(|(x, _)| *x))),
            }
        });
        let neutral: Vec<_> = neutral.collect();
        let size: f64 = present(neutral.clone()).iter().map(|weight| weight.abs()).sum();
        neutral.iter().map(|weight| weight / size).collect::<Vec<_>>()
    };
    let mut weights = neutral_and_scaled(alpha);
    let held = weights.iter().filter(|weight| weight.abs() > 0.0).count();
    let ceiling = settings.truncation.max(1.0 / held as f64);
    for _ in 0..16 {
        if settings.truncation > 0.0 && weights.iter().any(|weight| weight.abs() > ceiling * 1.0001)
        {
            weights =
                neutral_and_scaled(weights.iter().map(|x| x.clamp(-ceiling, ceiling)).collect());
        }
    }
    weights.iter().map(|&weight| if weight.is_nan() { 0.0 } else { weight }).collect()
}

fn named<'a>(tables: Tables<'a>, name: &str) -> &'a Table {
    &tables.iter().find(|(other, _)| *other == name).unwrap().1
}
