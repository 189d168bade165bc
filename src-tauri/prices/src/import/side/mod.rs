//! Tables of groups, membership and accounts.

mod timelines;

pub(super) use self::timelines::add_side_tables;
use super::cell::date::Written;
use super::cell::number::{DecimalSign, is_percentage};
use super::cell::{is_gap, plain, quoted, symbol};
use super::layout::{Layout, Role, TableKind};
use super::notes::Notes;
use super::order::Evidence;
use super::read::{Row, Sheet};
use super::records::not_a_number;
use crate::warning::counted;
use crate::{PricesError, Result};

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
                role if role.is_number() => {
                    let place = || self.layout.origin.place(row.line());
                    if let Some(number) = sign.read(cell) {
                        if is_percentage(cell) {
                            notes.percentage(cell, &column.header, place);
                        }
                        Cell::Number(number as f32)
                    } else {
                        let fault = || not_a_number(cell, &column.header, sign);
                        notes.not_numbers.add(|| format!("{}: {}", place(), fault()));
                        Cell::Empty
                    }
                }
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
