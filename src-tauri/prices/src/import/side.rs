//! Tables of groups, membership and accounts.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Span;
use jiff::civil::Date;

use super::cell::date::{DateOrder, Written};
use super::cell::number::DecimalSign;
use super::cell::symbol::{self, Matcher};
use super::cell::{is_gap, plain, quoted};
use super::layout::{Layout, Role, TableKind};
use super::notes::Notes;
use super::order::Evidence;
use super::read::{Row, Sheet};
use super::records::not_a_number;
use crate::content::{ColumnKind, Content, MEMBERSHIP};
use crate::timeline::{ALWAYS, Timeline};
use crate::warning::counted;
use crate::{PricesError, Result, Warning, WarningKind};

/// How long after a period's end its accounts are taken to be known, if no filing date is given.
const DAYS_TO_FILE: i64 = 90;
const MAX_CELLS: usize = 50_000_000;

pub(super) struct SideTable {
    pub(super) layout: Layout,
    pub(super) evidence: Evidence,
    rows: Vec<(String, Vec<Cell>)>,
}

enum Cell {
    Empty,
    Date(Written),
    Number(f32),
    Text(Box<str>),
}

/// A row, with its symbol as the set spells it.
struct Entry<'a> {
    symbol: &'a str,
    cells: &'a [Cell],
    layout: &'a Layout,
    order: DateOrder,
}

impl SideTable {
    pub(super) fn read(
        sheet: Sheet,
        layout: Layout,
        sign: DecimalSign,
        notes: &mut Notes,
        advance: impl Fn(usize) -> Result<()>,
    ) -> Result<Self> {
        let symbol = layout.require(Role::Symbol, "symbol")?;
        match layout.kind {
            TableKind::Groups => drop(layout.require(Role::Group, "group")?),
            TableKind::Accounts if layout.find(Role::Filed).is_none() => {
                layout.require(Role::PeriodEnd, "period-end")?;
            }
            _ => {}
        }
        let mut table = Self { layout, evidence: Evidence::default(), rows: Vec::new() };
        for block in sheet.blocks() {
            let block = block?;
            let mut rows = block.rows();
            if block.is_first() {
                (0..table.layout.rows_above).for_each(|_| _ = rows.next());
            }
            while let Some(row) = rows.next() {
                let read = table.row(row, symbol, sign, notes);
                read.map_err(|fault| table.layout.origin.bad_line(row.line(), fault))?;
            }
            if table.rows.len() * table.layout.columns.len() > MAX_CELLS {
                let (file, limit) = (&table.layout.origin.name, counted(MAX_CELLS, "cell"));
                return Err(PricesError::OverLimit(format!("{file} has more than {limit}")));
            }
            advance(block.bytes.len())?;
        }
        Ok(table)
    }

    fn row(
        &mut self,
        row: &Row,
        symbol: usize,
        sign: DecimalSign,
        notes: &mut Notes,
    ) -> Result<(), String> {
        let columns = &self.layout.columns;
        if (columns.len()..row.width()).any(|at| !row.cell(at).is_empty())
            && !self.layout.origin.is_typed
        {
            return Err(format!(
                "it has {} cells, and the header has {}",
                row.width(),
                columns.len()
            ));
        }
        let mut cells = Vec::with_capacity(columns.len());
        for (at, column) in columns.iter().enumerate() {
            let (cell, role) = (row.cell(at), column.role);
            if matches!(role, Role::Ignore | Role::Symbol) {
                cells.push(Cell::Empty);
                continue;
            }
            let text = plain(cell).ok_or("it is not saved as UTF-8")?;
            cells.push(match role {
                // `NA` may be North America.
                Role::Group if text == "NA" => Cell::Text(text.into()),
                _ if is_gap(&text) || role == Role::To && text.starts_with("9999") => Cell::Empty,
                Role::Group => Cell::Text(text.into()),
                Role::Member => match &*text.to_lowercase() {
                    "1" | "1.0" | "true" | "yes" | "y" => Cell::Number(1.0),
                    "0" | "0.0" | "false" | "no" | "n" => Cell::Number(f32::NAN),
                    _ => return Err(format!("{} is neither 1 nor 0", quoted(cell))),
                },
                role if role.is_number() => sign.read(cell).map_or_else(
                    || {
                        let place = || self.layout.origin.place(row.line());
                        notes.not_numbers.add(|| {
                            format!("{}: {}", place(), not_a_number(cell, &column.header, sign))
                        });
                        Cell::Empty
                    },
                    |number| Cell::Number(number as f32),
                ),
                _ => {
                    let (date, _) = Written::read(cell)
                        .ok_or_else(|| format!("{} is not a date", quoted(cell)))?;
                    self.evidence.note(date, row, at);
                    Cell::Date(date)
                }
            });
        }
        let needs_date =
            self.layout.kind == TableKind::Accounts || self.layout.find(Role::Date).is_some();
        if needs_date && !cells.iter().any(|cell| matches!(cell, Cell::Date(_))) {
            return Err("it has no date".into());
        }
        self.rows.push((symbol::read(row.cell(symbol))?, cells));
        Ok(())
    }
}

/// Each column takes the place of any that the set had under its name. Tables of one import that
/// share a column are read as one.
pub(super) fn add_side_tables(
    content: &mut Content,
    tables: &[(&SideTable, DateOrder)],
    notes: &mut Notes,
) -> Result<()> {
    let symbols = content.symbols.clone();
    let matcher = Matcher::new(&symbols);
    let (mut labels, mut numbers) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    let mut members = Vec::new();
    for &(SideTable { layout, rows, .. }, order) in tables {
        let mut entries = Vec::from_iter(rows.iter().map(|(symbol, cells)| Entry {
            symbol: matcher.find(symbol).unwrap_or(symbol),
            cells,
            layout,
            order,
        }));
        notes.warn(unmatched(layout, &entries, &symbols)?);
        entries.sort_by_cached_key(|entry| (entry.first_day(), entry.date(Role::PeriodEnd)));
        match layout.kind {
            TableKind::Membership => members.append(&mut entries),
            TableKind::Accounts => drop_late_filings(&mut entries, notes),
            _ => notes.warn(contradicted(layout, &entries)),
        }
        for (at, name) in
            layout.columns.iter().enumerate().filter_map(|(at, it)| Some((at, it.name()?)))
        {
            let is_daily =
                content.columns.get(&name).is_some_and(|it| it.kind == ColumnKind::Daily);
            let name = if is_daily { format!("file_{name}") } else { name };
            for entry in &entries {
                let (symbol, from) = (entry.symbol, entry.first_day());
                match &entry.cells[at] {
                    Cell::Number(number) => {
                        numbers.entry(name.clone()).or_default().push((symbol, from, *number))
                    }
                    Cell::Text(label) => {
                        let steps = labels.entry(name.clone()).or_default();
                        steps.push((symbol, from, Some(&**label)));
                        steps.extend(entry.day_after().map(|end| (symbol, end, None)));
                    }
                    Cell::Empty | Cell::Date(_) => {}
                }
            }
        }
    }
    for (name, steps) in numbers {
        content.set_steps(&name, ColumnKind::Accounts, Timeline::of_numbers(steps));
    }
    for (name, steps) in labels {
        content.set_steps(&name, ColumnKind::Group, Timeline::of_labels(steps));
    }
    if !members.is_empty() {
        content.set_steps(MEMBERSHIP, ColumnKind::Membership, membership(&members));
    }
    Ok(())
}

impl Entry<'_> {
    fn date(&self, role: Role) -> Option<Date> {
        match self.cells[self.layout.find(role)?] {
            Cell::Date(written) => written.on(self.order),
            _ => None,
        }
    }

    fn first_day(&self) -> Date {
        let due =
            || Some(self.date(Role::PeriodEnd)?.saturating_add(Span::new().days(DAYS_TO_FILE)));
        let given =
            [Role::Filed, Role::From, Role::Date].into_iter().find_map(|role| self.date(role));
        given.or_else(due).unwrap_or(ALWAYS)
    }

    fn day_after(&self) -> Option<Date> {
        self.date(Role::To)?.tomorrow().ok()
    }
}

/// A correction to an old period does not take the place of a newer period's accounts.
fn drop_late_filings(entries: &mut Vec<Entry>, notes: &mut Notes) {
    if entries.iter().any(|entry| entry.date(Role::Filed).is_none()) {
        notes.assume(format!(
            "Accounts with no filing date count from {DAYS_TO_FILE} days after their period's end."
        ));
    }
    let mut latest = BTreeMap::new();
    entries.retain(|entry| {
        let (period, latest) =
            (entry.date(Role::PeriodEnd), latest.entry(entry.symbol).or_default());
        *latest = period.max(*latest);
        period.is_none() || period == *latest
    });
}

/// Rows are spells from one day to another, changes marked 1 or 0, or whole lists of members on a day.
fn membership(entries: &[Entry]) -> Timeline {
    let (mut steps, mut lists) = (Vec::new(), BTreeMap::<_, BTreeSet<_>>::new());
    let mut changes = BTreeMap::<_, i32>::new();
    for entry in entries {
        let (symbol, from) = (entry.symbol, entry.first_day());
        match (entry.layout.find(Role::Member), entry.layout.find(Role::Date)) {
            (Some(at), _) => {
                steps.push((
                    symbol,
                    from,
                    if let Cell::Number(flag) = entry.cells[at] { flag } else { f32::NAN },
                ));
            }
            (None, Some(_)) if entry.layout.find(Role::To).is_none() => {
                _ = lists.entry(from).or_default().insert(symbol)
            }
            (None, _) => {
                *changes.entry((symbol, from)).or_default() += 1;
                entry
                    .day_after()
                    .into_iter()
                    .for_each(|end| *changes.entry((symbol, end)).or_default() -= 1);
            }
        }
    }
    let mut spells = BTreeMap::<_, i32>::new();
    for ((symbol, day), change) in changes {
        let open = spells.entry(symbol).or_default();
        *open += change;
        steps.push((symbol, day, if *open > 0 { 1.0 } else { f32::NAN }));
    }
    let mut before = BTreeSet::new();
    for (day, list) in lists {
        steps.extend(before.difference(&list).map(|&symbol| (symbol, day, f32::NAN)));
        steps.extend(list.difference(&before).map(|&symbol| (symbol, day, 1.0)));
        before = list;
    }
    Timeline::of_numbers(steps)
}

fn unmatched(layout: &Layout, entries: &[Entry], symbols: &[String]) -> Result<Option<Warning>> {
    let named = BTreeSet::from_iter(entries.iter().map(|entry| entry.symbol));
    let missing = Vec::from_iter(symbols.iter().filter(|symbol| !named.contains(symbol.as_str())));
    if missing.len() == symbols.len() {
        let (theirs, ours) = (named.first().unwrap_or(&"none"), &symbols[0]);
        return Err(layout.origin.bad(
            format!("none of its symbols has prices: it has {theirs}, and the prices have {ours}"),
            "Use the same symbols as the price files do",
        ));
    }
    let outcome = match layout.kind {
        TableKind::Membership => "are never held",
        TableKind::Accounts => "have no accounts",
        _ => "are in none of its groups",
    };
    Ok(Warning::about(WarningKind::Unmatched, missing, Clone::clone, |count| {
        format!(
            "{} leaves out {}, and those {outcome}.",
            layout.origin.name,
            counted(count, "symbol")
        )
    }))
}

fn contradicted(layout: &Layout, entries: &[Entry]) -> Option<Warning> {
    let mut seen = BTreeSet::new();
    let repeated = entries.iter().filter(|entry| !seen.insert((entry.symbol, entry.first_day())));
    Warning::about(
        WarningKind::Duplicates,
        repeated,
        |entry| entry.symbol.into(),
        |count| {
            format!(
                "Found {} in {}, and kept the last for each symbol.",
                counted(count, "duplicate row"),
                layout.origin.name
            )
        },
    )
}
