//! Reading one block of a price table into records. This is where an import spends its time.

use rustc_hash::FxHashMap;

use super::cell::date::Written;
use super::cell::number::{DecimalSign, is_percentage};
use super::cell::{is_gap, plain, quoted, symbol};
use super::layout::{Layout, Plan, Role, Series, SymbolSource, key};
use super::notes::Notes;
use super::order::Evidence;
use super::read::{Block, Row};
use crate::{PricesError, Result};

/// Each record is one symbol on one day.
#[derive(Default)]
pub(super) struct Records {
    pub(super) dates: Vec<Written>,
    /// Indexes into `names`.
    pub(super) symbols: Vec<u32>,
    /// For each output of the plan. A group's values are indexes into `labels`.
    pub(super) values: Vec<Vec<f32>>,
    pub(super) names: Interned,
    pub(super) labels: Interned,
    pub(super) evidence: Evidence,
    pub(super) notes: Notes,
}

/// Each cell's text is worked out once, however often the cell comes back.
#[derive(Default)]
pub(super) struct Interned {
    pub(super) texts: Vec<String>,
    places: FxHashMap<Box<[u8]>, u32>,
}

struct Reader<'a> {
    layout: &'a Layout,
    plan: &'a Plan,
    sign: DecimalSign,
    records: Records,
    /// The last cell that was read as a date, and what it gave.
    last_date: (Vec<u8>, Option<(Written, bool)>),
    /// Lines with no date. Below the data they are a footer, and amid it they are a fault.
    undated: Vec<(u64, String)>,
}

impl Records {
    pub(super) fn read(
        block: &Block,
        layout: &Layout,
        plan: &Plan,
        sign: DecimalSign,
    ) -> Result<Self> {
        let expected =
            (block.line_count() + 1).saturating_mul(plan.series.len()).min(block.bytes.len());
        let mut records = Self {
            dates: Vec::with_capacity(expected),
            symbols: Vec::with_capacity(expected),
            values: plan.outputs.iter().map(|_| Vec::with_capacity(expected)).collect(),
            ..Self::default()
        };
        for series in &plan.series {
            if let SymbolSource::Fixed(symbol) = &series.symbol {
                records.names.texts.push(symbol.clone());
            }
        }
        let mut reader = Reader {
            layout,
            plan,
            sign,
            records,
            last_date: Default::default(),
            undated: Vec::new(),
        };
        let mut rows = block.rows();
        if block.is_first() {
            (0..layout.rows_above).for_each(|_| _ = rows.next());
        }
        while let Some(row) = rows.next() {
            reader.row(row)?;
        }
        let Reader { mut records, undated, .. } = reader;
        for (line, _) in undated {
            records.notes.skipped_lines.add(|| layout.origin.place(line));
        }
        records.names.places = FxHashMap::default();
        Ok(records)
    }
}

impl Reader<'_> {
    fn row(&mut self, row: &Row) -> Result<()> {
        let before = self.records.dates.len();
        for (number, series) in self.plan.series.iter().enumerate() {
            let Some(date) = self.date(row, series.date) else {
                if self.is_without_date(row, series)? {
                    return Ok(());
                }
                continue;
            };
            if self.records.dates.len() == before {
                self.check(row)?;
            }
            let symbol = match series.symbol {
                SymbolSource::Fixed(_) => number as u32,
                SymbolSource::Column(at) => {
                    let symbol = self.records.names.place(row.cell(at), symbol::read);
                    symbol.map_err(|fault| self.bad(row, fault))?
                }
            };
            self.records.dates.push(date);
            self.records.symbols.push(symbol);
            for (output, column) in series.columns.iter().enumerate() {
                let value = match *column {
                    Some(at) => self.value(row, at, output)?,
                    None => f32::NAN,
                };
                self.records.values[output].push(value);
            }
        }
        Ok(())
    }

    #[inline]
    fn date(&mut self, row: &Row, column: usize) -> Option<Written> {
        let (cell, (last, read)) = (row.cell(column), &mut self.last_date);
        if cell != last {
            cell.clone_into(last);
            // The sum of a column of dates may be read as a date.
            let is_total = row.cell(0).eq_ignore_ascii_case(b"total")
                && cell.len() != 8
                && cell.iter().all(u8::is_ascii_digit);
            *read = Written::read(cell).filter(|_| !is_total);
            let (written, is_zoned) = (*read)?;
            self.records.evidence.note(written, row, column);
            if is_zoned {
                let example =
                    || format!("{}: {}", self.layout.origin.place(row.line()), quoted(cell));
                self.records.notes.zoned_times.add_alike(example);
            }
        }
        read.map(|(written, _)| written)
    }

    /// Whether the whole row is to be passed over, rather than one series that has ended.
    #[cold]
    fn is_without_date(&mut self, row: &Row, series: &Series) -> Result<bool> {
        let cell = row.cell(series.date);
        let text = plain(cell).unwrap_or_default();
        let is_number = |&at: &usize| self.sign.read(row.cell(at)).is_some_and(|it| !it.is_nan());
        let has_numbers = series.columns.iter().flatten().any(is_number);
        let is_total =
            (0..row.width()).any(|at| row.cell(at).to_ascii_lowercase().starts_with(b"total"));
        let has_ended = self.plan.series.iter().any(|other| other.date != series.date);
        let is_blank = || row.texts().iter().all(|cell| is_gap(cell));
        if is_gap(&text) && !has_numbers && (has_ended || is_blank()) {
            return Ok(false);
        }
        // Files that were joined end to end repeat their header.
        if !text.is_empty() && key(&text) == self.layout.columns[series.date].key {
            return Ok(true);
        }
        let fault = match text.is_empty() {
            true => "it has no date".into(),
            false => format!("{} is not a date", quoted(cell)),
        };
        let is_cut_off = text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(' ');
        if (has_numbers || is_cut_off) && !is_total || self.undated.len() > 100 {
            let (line, fault) = self.undated.first().cloned().unwrap_or((row.line(), fault));
            return Err(self.layout.origin.bad_line(line, fault));
        }
        self.undated.push((row.line(), fault));
        Ok(true)
    }

    /// Refuses a row whose cells may have slipped into other columns, or that was cut off.
    #[inline]
    fn check(&self, row: &Row) -> Result<()> {
        if let Some((line, fault)) = self.undated.first() {
            return Err(self.layout.origin.bad_line(*line, fault));
        }
        let (cells, columns) = (row.width(), &self.layout.columns);
        if cells == columns.len() || self.layout.origin.is_typed {
            return Ok(());
        }
        let is_long = (columns.len()..cells).any(|at| !row.cell(at).is_empty());
        let is_short = columns.iter().skip(cells).any(|column| !column.header.is_empty());
        match is_long
            || is_short && self.plan.series.iter().all(|it| it.date == self.plan.series[0].date)
        {
            true => Err(self
                .bad(row, format!("it has {cells} cells, and the header has {}", columns.len()))),
            false => Ok(()),
        }
    }

    #[inline]
    fn value(&mut self, row: &Row, at: usize, output: usize) -> Result<f32> {
        let (cell, output) = (row.cell(at), &self.plan.outputs[output]);
        if output.role == Role::Group {
            let label = |cell: &[u8]| plain(cell).ok_or_else(|| "it is not saved as UTF-8".into());
            let code =
                self.records.labels.place(cell, label).map_err(|fault| self.bad(row, fault))?;
            return Ok(code as f32);
        }
        let (is_extra, is_percentage) = (output.role == Role::Number, is_percentage(cell));
        match self.sign.read(cell).filter(|_| is_extra || !is_percentage) {
            Some(value) => {
                if is_percentage && !value.is_nan() {
                    let Layout { columns, origin, .. } = self.layout;
                    let place = || origin.place(row.line());
                    self.records.notes.percentage(cell, &columns[at].header, place);
                }
                let value =
                    (output.unit * if output.is_unsigned { value.abs() } else { value }) as f32;
                Ok(if value.is_finite() { value } else { f32::NAN })
            }
            None => self.not_a_number(row, at, is_extra),
        }
    }

    /// A price must be right. Another column may hold codes, as CRSP's `RET` does.
    #[cold]
    fn not_a_number(&mut self, row: &Row, at: usize, is_extra: bool) -> Result<f32> {
        let fault = || not_a_number(row.cell(at), &self.layout.columns[at].header, self.sign);
        if !is_extra {
            return Err(self.bad(row, fault()));
        }
        self.records
            .notes
            .not_numbers
            .add(|| format!("{}: {}", self.layout.origin.place(row.line()), fault()));
        Ok(f32::NAN)
    }

    fn bad(&self, row: &Row, fault: String) -> PricesError {
        self.layout.origin.bad_line(row.line(), fault)
    }
}

pub(super) fn not_a_number(cell: &[u8], header: &str, sign: DecimalSign) -> String {
    let fault = match (DecimalSign::shown_by(cell), sign) {
        (Ok(Some(DecimalSign::Comma)), DecimalSign::Point) => {
            "has a decimal comma, where points are expected"
        }
        (Ok(Some(DecimalSign::Point)), DecimalSign::Comma) => {
            "has a decimal point, where commas are expected"
        }
        _ if is_percentage(cell) => "is a percentage",
        _ => "is not a number",
    };
    format!("{} in the column {header:.40} {fault}", quoted(cell))
}

impl Interned {
    #[inline]
    fn place(
        &mut self,
        cell: &[u8],
        read: impl Fn(&[u8]) -> Result<String, String>,
    ) -> Result<u32, String> {
        if let Some(&place) = self.places.get(cell) {
            return Ok(place);
        }
        let place = self.texts.len() as u32;
        self.texts.push(read(cell)?);
        self.places.insert(cell.into(), place);
        Ok(place)
    }
}
