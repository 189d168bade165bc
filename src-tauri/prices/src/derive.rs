//! The fields that are worked out from others.

use rayon::prelude::*;

use crate::content::{ColumnKind, Content, Values};

/// The names under which a count of shares gives `cap`.
pub(crate) const SHARES: [&str; 4] =
    ["sharesout", "shares", "shares_outstanding", "estimated_shares_outstanding"];

const VOLUME_DAYS: usize = 20;
/// How many days one thread takes at a time.
const BLOCK: usize = 64;

type Rule = fn(&Content) -> Option<Vec<f32>>;

/// Adds each of them that was not given, and for which there is enough to go on.
pub(crate) fn add_derived(content: &mut Content) {
    content.columns.retain(|_, column| column.kind != ColumnKind::Derived);
    let rules: [(_, Rule); 4] =
        [("returns", returns), ("adv20", mean_volume), ("vwap", typical_price), ("cap", cap)];
    for (name, rule) in rules {
        if !content.columns.contains_key(name)
            && let Some(values) = rule(content)
        {
            content.set_grid(name, ColumnKind::Derived, values);
        }
    }
}

fn returns(content: &Content) -> Option<Vec<f32>> {
    let (close, symbols) = (content.grid("close")?, content.symbols.len());
    let mut values = Vec::with_capacity(close.len());
    values.resize(symbols, f32::NAN);
    let change = |(now, before): (&f32, &f32)| (now - before) / before;
    values.par_extend(close[symbols..].par_iter().zip(close).map(change));
    Some(values)
}

fn typical_price(content: &Content) -> Option<Vec<f32>> {
    let prices = (content.grid("high")?, content.grid("low")?, content.grid("close")?);
    Some(prices.into_par_iter().map(|(high, low, close)| (high + low + close) / 3.0).collect())
}

/// The mean of the volumes that are there, on the days when the symbol has a close.
fn mean_volume(content: &Content) -> Option<Vec<f32>> {
    let (volume, close) = (content.grid("volume")?, content.grid("close")?);
    let symbols = content.symbols.len();
    let mut values = vec![0.0; volume.len()];
    values.par_chunks_mut(BLOCK * symbols).enumerate().for_each(|(block, rows)| {
        let mut counts = vec![0f32; symbols];
        for (day, sums) in (block * BLOCK..).zip(rows.chunks_mut(symbols)) {
            // Each window is summed afresh, so that no day outside it leaves a trace.
            counts.fill(0.0);
            let window = (day + 1).saturating_sub(VOLUME_DAYS) * symbols..(day + 1) * symbols;
            for row in volume[window].chunks(symbols) {
                for ((sum, count), &value) in sums.iter_mut().zip(&mut counts).zip(row) {
                    *sum += if value.is_nan() { 0.0 } else { value };
                    *count += if value.is_nan() { 0.0 } else { 1.0 };
                }
            }
            for ((sum, &count), close) in sums.iter_mut().zip(&counts).zip(&close[day * symbols..])
            {
                *sum = if count == 0.0 || close.is_nan() { f32::NAN } else { *sum / count };
            }
        }
    });
    Some(values)
}

pub(crate) fn cap(content: &Content) -> Option<Vec<f32>> {
    let close = content.grid("close")?;
    let columns = SHARES.iter().filter_map(|&name| content.columns.get(name));
    let times =
        |shares: &[f32]| close.iter().zip(shares.iter().cycle()).map(|(a, b)| a * b).collect();
    Some(match &columns.into_iter().find(|column| column.kind.is_field())?.values {
        Values::Grid(shares) => times(shares),
        Values::Steps(shares) => times(&shares.on(&content.dates, &content.symbols)),
    })
}
