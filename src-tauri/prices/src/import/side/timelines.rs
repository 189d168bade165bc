//! From the rows of those tables to the timelines that a version keeps.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Span;
use jiff::civil::Date;

use super::{Cell, SideTable};
use crate::content::{ColumnKind, Content, MEMBERSHIP};
use crate::import::cell::date::DateOrder;
use crate::import::cell::symbol::Matcher;
use crate::import::layout::{Layout, Role, TableKind};
use crate::import::notes::Notes;
use crate::timeline::{ALWAYS, Timeline};
use crate::warning::counted;
use crate::{Result, Warning, WarningKind};

/// How long after a period's end its accounts are taken to be known, if no filing date is given.
const DAYS_TO_FILE: i64 = 90;

/// A row, with its symbol as the set spells it.
struct Entry<'a> {
    symbol: &'a str,
    cells: &'a [Cell],
    layout: &'a Layout,
    order: DateOrder,
}

/// Each column takes the place of any that the set had under its name. Tables of one import that
/// share a column are read as one.
pub(in crate::import) fn add_side_tables(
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
        TableKind::Membership => "never be held",
        TableKind::Accounts => "have no accounts",
        _ => "be in none of its groups",
    };
    Ok(Warning::about(WarningKind::Unmatched, missing, Clone::clone, |count| {
        format!(
            "{} leaves out {}, which will {outcome}.",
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
