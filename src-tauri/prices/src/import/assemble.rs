//! Putting every file's records on one calendar and one list of symbols.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::date::{DateOrder, YEARS};
use super::cell::is_gap;
use super::layout::{Layout, Plan, Role};
use super::limits;
use super::notes::Notes;
use super::order::Evidence;
use super::records::Records;
use crate::content::{ColumnKind, Content};
use crate::timeline::Timeline;
use crate::warning::counted;
use crate::{PricesError, Result, Warning, WarningKind};

/// One table of prices, as it was read.
pub(super) struct PriceTable {
    pub(super) layout: Layout,
    pub(super) plan: Plan,
    pub(super) evidence: Evidence,
    pub(super) blocks: Vec<Records>,
}

/// A block of records, with the place of each in a grid.
struct Placed<'a> {
    plan: &'a Plan,
    records: Records,
    cells: Vec<u32>,
}

struct Filled {
    values: Vec<f32>,
    given: usize,
    /// The cells that were given again, and whether with another value.
    repeats: Vec<(u32, bool)>,
}

/// `orders` has each table's order of day and month.
pub(super) fn assemble(
    tables: &mut [PriceTable],
    orders: &[DateOrder],
    notes: &mut Notes,
) -> Result<Content> {
    let mut blocks = Vec::new();
    for (table, &order) in tables.iter_mut().zip(orders) {
        blocks.extend(table.blocks.drain(..).map(|records| (&table.plan, order, records)));
    }
    let slots = |(plan, order, mut records): (_, DateOrder, Records)| {
        let dates = std::mem::take(&mut records.dates);
        let cells = dates
            .iter()
            .map(|date| slot(date.on(order).expect("the order fits every date")))
            .collect();
        Placed { plan, records, cells }
    };
    let mut blocks: Vec<_> = blocks.into_par_iter().map(slots).collect();

    let (dates, days) = calendar(&blocks);
    let names = blocks.iter().flat_map(|block| &block.records.names.texts);
    let symbols =
        Vec::from_iter(BTreeSet::from_iter(FxHashSet::from_iter(names)).into_iter().cloned());
    let outputs = blocks.iter().flat_map(|block| &block.plan.outputs);
    let outputs =
        BTreeSet::from_iter(outputs.map(|output| (&*output.name, output.role == Role::Group)));
    limits::check(dates.len(), symbols.len(), outputs.len())?;
    let place_of = FxHashMap::from_iter(symbols.iter().zip(0u32..));
    blocks.par_iter_mut().for_each(|Placed { records, cells, .. }| {
        let places = Vec::from_iter(records.names.texts.iter().map(|name| place_of[name]));
        for (cell, symbol) in cells.iter_mut().zip(std::mem::take(&mut records.symbols)) {
            *cell = days[*cell as usize] * symbols.len() as u32 + places[symbol as usize];
        }
    });

    let mut content = Content { dates, symbols, ..Content::default() };
    let labels = BTreeSet::from_iter(blocks.iter().flat_map(|block| &block.records.labels.texts));
    let labels =
        Vec::from_iter(labels.into_iter().map(String::as_str).filter(|label| !is_gap(label)));
    let size = content.dates.len() * content.symbols.len();
    let fill =
        |&(name, is_group): &(&str, bool)| fill(&blocks, name, is_group.then_some(&labels), size);
    let filled: Vec<_> = outputs.par_iter().map(fill).collect();

    let (mut repeats, mut most_given) = (BTreeMap::new(), 0);
    for ((name, is_group), filled) in outputs.into_iter().zip(filled).filter(|(_, it)| it.given > 0)
    {
        most_given = most_given.max(filled.given);
        for (cell, differs) in filled.repeats {
            let (count, any_differs) =
                repeats.entry(cell).or_insert((BTreeMap::<_, usize>::new(), false));
            *count.entry(name).or_default() += 1;
            *any_differs |= differs;
        }
        match is_group {
            true => {
                content.set_steps(name, ColumnKind::Group, group(&content, &filled.values, &labels))
            }
            false => content.set_grid(name, ColumnKind::Daily, filled.values),
        }
    }
    let repeats = repeats.into_iter().map(|(cell, (counts, differs))| {
        (cell as usize, counts.into_values().max().unwrap_or(1), differs)
    });
    notes.warn(duplicates(&content, &Vec::from_iter(repeats), most_given)?);
    Ok(content)
}

/// A place for every day that can be written, in their order.
fn slot(date: Date) -> u32 {
    (date.year() - YEARS.start) as u32 * 372 + (date.month() as u32 - 1) * 31 + date.day() as u32
        - 1
}

/// Every date in any file, and the number of each slot's day.
fn calendar(blocks: &[Placed]) -> (Vec<Date>, Vec<u32>) {
    let mut days = vec![0; YEARS.len() * 372];
    blocks.iter().flat_map(|block| &block.cells).for_each(|&slot| days[slot as usize] = 1);
    let mut dates = Vec::new();
    for (slot, day) in days.iter_mut().enumerate().filter(|(_, day)| **day == 1) {
        *day = dates.len() as u32;
        let (year, month, day) = (slot / 372, slot % 372 / 31, slot % 31);
        dates.push(jiff::civil::date(YEARS.start + year as i16, month as i8 + 1, day as i8 + 1));
    }
    (dates, days)
}

/// Of two values for one cell, the later is kept.
fn fill(blocks: &[Placed], name: &str, labels: Option<&Vec<&str>>, size: usize) -> Filled {
    let mut filled = Filled { values: vec![f32::NAN; size], given: 0, repeats: Vec::new() };
    for Placed { plan, records, cells } in blocks {
        let mut outputs = plan.outputs.iter();
        let found =
            outputs.position(|it| it.name == name && (it.role == Role::Group) == labels.is_some());
        let Some(values) = found.map(|at| &records.values[at]) else { continue };
        let codes = labels.map(|labels| {
            let code =
                |text: &String| labels.binary_search(&&**text).map_or(f32::NAN, |at| at as f32);
            Vec::from_iter(records.labels.texts.iter().map(code))
        });
        for (&cell, &value) in cells.iter().zip(values) {
            let value = match &codes {
                Some(codes) if !value.is_nan() => codes[value as usize],
                _ => value,
            };
            if !value.is_nan() {
                let earlier = std::mem::replace(&mut filled.values[cell as usize], value);
                filled.given += 1;
                if !earlier.is_nan() {
                    filled.repeats.push((cell, earlier != value));
                }
            }
        }
    }
    filled
}

/// A symbol stays in its group through the days that name none.
fn group(content: &Content, codes: &[f32], labels: &[&str]) -> Timeline {
    let (mut last, mut steps) = (vec![f32::NAN; content.symbols.len()], Vec::new());
    for (&date, codes) in content.dates.iter().zip(codes.chunks(last.len())) {
        for ((symbol, last), &code) in content.symbols.iter().zip(&mut last).zip(codes) {
            if !code.is_nan() && std::mem::replace(last, code) != code {
                steps.push((&**symbol, date, Some(labels[code as usize])));
            }
        }
    }
    Timeline::of_labels(steps)
}

/// Each repeat is a cell, how often it was given again, and whether with other values.
fn duplicates(
    content: &Content,
    repeats: &[(usize, usize, bool)],
    rows: usize,
) -> Result<Option<Warning>> {
    let place = |cell| content.place(cell);
    let differing = Vec::from_iter(repeats.iter().filter(|repeat| repeat.2));
    let lost: usize = differing.iter().map(|repeat| repeat.1).sum();
    if lost > 2 && 5 * lost > 2 * rows {
        return Err(PricesError::refused(
            format!(
                "Many days have several rows with different prices, such as {}",
                place(differing[0].0)
            ),
            "Give one row for each symbol and day. If a column says whose each row is, mark it as the symbol",
        ));
    }
    let example = |&(cell, _, differs): &(usize, usize, bool)| {
        format!("{}{}", place(cell), if differs { ", with different values" } else { "" })
    };
    let in_order = differing.iter().copied().chain(repeats.iter().filter(|repeat| !repeat.2));
    Ok(Warning::about(WarningKind::Duplicates, in_order, example, |count| {
        let (days, differing) = (counted(count, "day"), differing.len());
        format!(
            "Found duplicate rows for {days} of a symbol, {differing} with different values, and kept the last."
        )
    }))
}
