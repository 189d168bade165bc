//! From prices as they were given to prices that can be compared from day to day.

use rayon::prelude::*;

use super::layout::ADJUSTED_CLOSE;
use super::notes::Notes;
use crate::content::{ColumnKind, Content, Values};
use crate::derive;
use crate::warning::counted;
use crate::{Warning, WarningKind};

const PRICES: [&str; 5] = ["open", "high", "low", "close", "vwap"];

pub(super) fn adjust(content: &mut Content, notes: &mut Notes) {
    if content.grid("close").is_none() {
        // A file that has only adjusted prices.
        for name in ["open", "high", "low", "close", "volume"] {
            if !content.columns.contains_key(name)
                && let Some(column) = content.columns.remove(&format!("adj_{name}"))
            {
                content.columns.insert(name.into(), column);
            }
        }
    }
    notes.warn(remove_impossible(content));
    let Some((factors, rule)) = factors(content) else { return };
    notes.assume(rule);
    // A count of shares goes with the price as it was quoted.
    if !content.columns.contains_key("cap")
        && let Some(cap) = derive::cap(content)
    {
        content.set_grid("cap", ColumnKind::Daily, cap);
    }
    for name in PRICES {
        let prices = grid_mut(content, name).into_iter().flatten();
        prices
            .zip(&factors)
            .for_each(|(price, factor)| *price = (f64::from(*price) * factor) as f32);
    }
    if let Some(Values::Grid(adjusted)) = content.columns.remove(ADJUSTED_CLOSE).map(|it| it.values)
    {
        let closes = grid_mut(content, "close").into_iter().flatten().zip(adjusted);
        closes
            .filter(|(_, adjusted)| !adjusted.is_nan())
            .for_each(|(close, adjusted)| *close = adjusted);
    }
}

/// Some programs write 0 for a price that they do not have.
fn remove_impossible(content: &mut Content) -> Option<Warning> {
    let mut found = Vec::new();
    for name in PRICES.into_iter().chain([ADJUSTED_CLOSE, "volume"]) {
        let least = if name == "volume" { 0.0 } else { f32::MIN_POSITIVE };
        let Some(values) = grid_mut(content, name) else { continue };
        let impossible = values.par_iter_mut().enumerate().filter(|(_, value)| **value < least);
        let remove = |(cell, value)| (cell, name, std::mem::replace(value, f32::NAN));
        found.par_extend(impossible.map(remove));
    }
    let example = |(cell, name, value)| format!("{}: {name} of {value}", content.place(cell));
    Warning::about(WarningKind::BadPrices, found, example, |count| {
        format!(
            "Left {} empty, for a price of zero or less or a volume below zero.",
            counted(count, "value")
        )
    })
}

/// What each price is to be multiplied by, and the rule in words.
fn factors(content: &Content) -> Option<(Vec<f64>, &'static str)> {
    let (close, symbols) = (content.grid("close")?, content.symbols.len());
    let wide = |values: &[f32]| Vec::from_iter(values.iter().map(|&value| f64::from(value)));
    if let Some(adjusted) = content.grid(ADJUSTED_CLOSE) {
        let ratios = adjusted.iter().zip(close).map(|(&to, &from)| f64::from(to) / f64::from(from));
        let rule = "Scaled the open, high, low and close to the adjusted close.";
        Some((without_gaps(ratios.collect(), symbols), rule))
    } else if let Some(divisors) = content.grid("cfacpr") {
        let factors = wide(divisors).into_iter().map(f64::recip).collect();
        Some((
            without_gaps(factors, symbols),
            "Divided the prices by CRSP's CFACPR, which undoes splits.",
        ))
    } else {
        let mut factors = without_gaps(wide(content.grid("adj_factor")?), symbols);
        let last = factors[factors.len() - symbols..].to_vec();
        factors.iter_mut().zip(last.iter().cycle()).for_each(|(factor, last)| *factor /= last);
        Some((factors, "Scaled the prices by adj_factor, so that the last day's are as quoted."))
    }
}

/// A day without a factor has the one before it, or else the one after it, or else 1.
fn without_gaps(mut factors: Vec<f64>, symbols: usize) -> Vec<f64> {
    let mut known = vec![f64::NAN; symbols];
    let carry = |row: &mut [f64], known: &mut [f64]| {
        for (factor, known) in row.iter_mut().zip(known) {
            if factor.is_finite() && *factor > 0.0 {
                *known = *factor;
            }
            *factor = *known;
        }
    };
    factors.chunks_mut(symbols).for_each(|row| carry(row, &mut known));
    known.fill(1.0);
    factors.chunks_mut(symbols).rev().for_each(|row| carry(row, &mut known));
    factors
}

fn grid_mut<'a>(content: &'a mut Content, name: &str) -> Option<&'a mut Vec<f32>> {
    match &mut content.columns.get_mut(name)?.values {
        Values::Grid(values) => Some(values),
        Values::Steps(_) => None,
    }
}
