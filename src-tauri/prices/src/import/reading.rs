//! Reading every source, on every thread.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use alpha_base::cancel::{Cancel, Stopped};
use rayon::prelude::*;

use super::assemble::{PriceTable, assemble};
use super::cell::date::DateOrder;
use super::layout::{Layout, TableKind};
use super::limits::MAX_VALUES;
use super::notes::Notes;
use super::order::Evidence;
use super::read::{Sheet, Table, find_files};
use super::records::Records;
use super::side::SideTable;
use super::{Choices, Input, Progress, Source, Stage};
use crate::content::Content;
use crate::warning::counted;
use crate::{PricesError, Result};

/// One file, or one table that is in memory.
pub(super) struct Item<'a> {
    /// The place of the source that it came from.
    pub(super) source: usize,
    pub(super) bytes: u64,
    kind: Option<TableKind>,
    what: What<'a>,
}

enum What<'a> {
    File(PathBuf),
    Table(&'a Table),
}

/// Everything that the sources hold.
#[derive(Default)]
pub(super) struct Reading {
    prices: Vec<PriceTable>,
    pub(super) sides: Vec<SideTable>,
    pub(super) notes: Notes,
}

/// Tells of progress, and stops the work when it is cancelled or has grown too large.
pub(super) struct Meter<'a> {
    report: &'a (dyn Fn(Progress) + Sync),
    cancel: &'a Cancel,
    total: u64,
    done: AtomicU64,
    values: AtomicUsize,
}

pub(super) fn items<'a>(sources: &'a [Source], notes: &mut Notes) -> Result<Vec<Item<'a>>> {
    let mut items = Vec::new();
    for (source, &Source { ref input, kind }) in sources.iter().enumerate() {
        match input {
            Input::Table(table) => {
                items.push(Item { source, bytes: table.bytes(), kind, what: What::Table(table) })
            }
            Input::Path(path) => items.extend(find_files(path, notes)?.into_iter().map(|path| {
                let bytes = path.metadata().map_or(0, |file| file.len());
                Item { source, bytes, kind, what: What::File(path) }
            })),
        }
    }
    Ok(items)
}

impl Item<'_> {
    /// Its tables that have data.
    pub(super) fn open(
        &self,
        choices: &Choices,
        notes: &mut Notes,
    ) -> Result<Vec<(Sheet, Layout)>> {
        let sheets = match &self.what {
            What::File(path) => Sheet::open(path)?,
            What::Table(table) => vec![table.sheet()?],
        };
        let mut tables = Vec::new();
        for sheet in sheets {
            match Layout::of(&sheet, self.kind, choices) {
                Ok(Some(layout)) if !sheet.origin.is_optional || layout.is_usable() => {
                    tables.push((sheet, layout))
                }
                Err(error) if !sheet.origin.is_optional => return Err(error),
                _ => notes.empty_files.add(|| sheet.origin.name.clone()),
            }
        }
        Ok(tables)
    }

    fn read(&self, choices: &Choices, meter: &Meter) -> Result<Reading> {
        let mut reading = Reading::default();
        meter.advance(0.0)?;
        for (sheet, layout) in self.open(choices, &mut reading.notes)? {
            let (sign, weight) = (layout.decimal_sign(&sheet, choices), layout.origin.weight);
            let advance = |bytes: usize| meter.advance(bytes as f64 * weight);
            if layout.kind != TableKind::Prices {
                reading.sides.push(SideTable::read(
                    sheet,
                    layout,
                    sign?,
                    &mut reading.notes,
                    advance,
                )?);
                continue;
            }
            let (plan, sign) = (layout.plan(&mut reading.notes)?, sign?);
            // No block is begun after a fault, and all those before it are finished, so the fault
            // that is reported is always the first.
            let faults = AtomicUsize::new(0);
            let blocks = sheet.blocks().take_while(|_| faults.load(Relaxed) == 0).enumerate();
            let read = |block: Result<_>| {
                let block = block?;
                let records = Records::read(&block, &layout, &plan, sign)?;
                meter.hold(records.dates.len() * plan.outputs.len())?;
                advance(block.bytes.len()).map(|()| records)
            };
            let numbered = |(number, block)| {
                (number, read(block).inspect_err(|_| _ = faults.fetch_add(1, Relaxed)))
            };
            let mut blocks: Vec<_> = blocks.par_bridge().map(numbered).collect();
            blocks.sort_by_key(|block| block.0);
            let mut blocks = blocks.into_iter().map(|block| block.1).collect::<Result<Vec<_>>>()?;
            let mut evidence = Evidence::default();
            for records in &mut blocks {
                evidence.add(&records.evidence);
                reading.notes.extend(std::mem::take(&mut records.notes));
            }
            blocks.retain(|records| !records.dates.is_empty());
            match blocks.is_empty() {
                true => reading.notes.empty_files.add(|| layout.origin.name.clone()),
                false => reading.prices.push(PriceTable { layout, plan, evidence, blocks }),
            }
        }
        Ok(reading)
    }
}

impl Reading {
    pub(super) fn of(
        items: &[Item],
        notes: Notes,
        choices: &Choices,
        meter: &Meter,
    ) -> Result<Self> {
        let first_fault = AtomicUsize::new(usize::MAX);
        let read = |(number, item): (usize, &Item)| {
            let read = (number < first_fault.load(Relaxed)).then(|| item.read(choices, meter))?;
            Some(read.inspect_err(|_| _ = first_fault.fetch_min(number, Relaxed)))
        };
        let mut all = Self { notes, ..Self::default() };
        for reading in items.par_iter().enumerate().filter_map(read).collect::<Vec<_>>() {
            let reading = reading?;
            all.prices.extend(reading.prices);
            all.sides.extend(reading.sides);
            all.notes.extend(reading.notes);
        }
        if all.prices.is_empty() && all.sides.is_empty() {
            let fault = match items.len() {
                0 => "There is no CSV, Excel or Parquet file to import".into(),
                1 => format!(
                    "{} has no rows of data",
                    all.notes.empty_files.first().unwrap_or("The file")
                ),
                count => format!("None of the {} has rows of data", counted(count, "file")),
            };
            return Err(PricesError::refused(
                fault,
                "Check that these are the right files, and that their export ended",
            ));
        }
        Ok(all)
    }

    /// The prices on one grid, which is empty if there are only other tables.
    pub(super) fn prices(&mut self, choices: &Choices) -> Result<Content> {
        // A short file goes with the others that have its header, if they all show one order.
        let keys = |layout: &Layout| Vec::from_iter(layout.columns.iter().map(|it| it.key.clone()));
        let mut shown = std::collections::BTreeMap::new();
        for PriceTable { layout, evidence, .. } in &self.prices {
            if let Some(order) = evidence.proven() {
                let agreed = shown.entry(keys(layout)).or_insert(Some(order));
                *agreed = agreed.filter(|&agreed| agreed == order);
            }
        }
        let settle = |PriceTable { layout, evidence, .. }: &PriceTable| {
            evidence.settle(&layout.origin, choices.dates.or_else(|| *shown.get(&keys(layout))?))
        };
        let orders = self.prices.iter().map(settle).collect::<Result<Vec<DateOrder>>>()?;
        match self.prices.is_empty() {
            true => Ok(Content::default()),
            false => assemble(&mut self.prices, &orders, &mut self.notes),
        }
    }

    /// The fault to report if no table turns out to have a close.
    pub(super) fn no_close(&self) -> PricesError {
        match self.prices.first().map(|table| &table.layout) {
            Some(layout) if layout.columns.iter().any(|column| column.role.is_close()) => {
                layout.origin.bad("it has no close above zero", "Check that this is the right file")
            }
            Some(layout) => layout.missing("close"),
            None => PricesError::refused(
                "These files hold groups, membership or accounts, but no prices",
                "Import them together with price files, or into a set that has prices",
            ),
        }
    }
}

impl<'a> Meter<'a> {
    pub(super) fn new(
        items: &[Item],
        report: &'a (dyn Fn(Progress) + Sync),
        cancel: &'a Cancel,
    ) -> Self {
        let total = items.iter().map(|item| item.bytes).sum();
        Self { report, cancel, total, done: AtomicU64::new(0), values: AtomicUsize::new(0) }
    }

    pub(super) fn begin(&self, stage: Stage) -> Result<()> {
        (self.report)(Progress { stage, percent: None });
        self.check()
    }

    fn advance(&self, bytes: f64) -> Result<()> {
        let before = self.done.fetch_add(bytes as u64, Relaxed);
        let percent = |done: u64| (100 * done / self.total.max(1)).min(100) as u8;
        if percent(before) != percent(before + bytes as u64) {
            (self.report)(Progress {
                stage: Stage::Reading,
                percent: Some(percent(before + bytes as u64)),
            });
        }
        self.check()
    }

    fn hold(&self, values: usize) -> Result<()> {
        match self.values.fetch_add(values, Relaxed) + values > MAX_VALUES {
            true => Err(PricesError::OverLimit(format!(
                "These files have more than {}",
                counted(MAX_VALUES, "value")
            ))),
            false => Ok(()),
        }
    }

    fn check(&self) -> Result<()> {
        if self.cancel.is_cancelled() { Err(Stopped::Cancelled.into()) } else { Ok(()) }
    }
}
