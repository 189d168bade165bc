//! How to take a table of prices apart, with each vendor's units.

use super::{Heading, Layout, Role, Shape, key, own_name};
use crate::Result;
use crate::import::cell::symbol;
use crate::import::notes::Notes;

/// Every row gives one record for each series.
#[derive(Debug)]
pub(in crate::import) struct Plan {
    pub(in crate::import) outputs: Vec<Output>,
    pub(in crate::import) series: Vec<Series>,
}

/// A field or a group that the table gives.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::import) struct Output {
    pub(in crate::import) name: String,
    pub(in crate::import) role: Role,
    /// Multiplies each value.
    pub(in crate::import) unit: f64,
    /// A minus sign is a remark, and no part of the value.
    pub(in crate::import) is_unsigned: bool,
}

#[derive(Debug)]
pub(in crate::import) struct Series {
    pub(in crate::import) date: usize,
    pub(in crate::import) symbol: SymbolSource,
    /// The column of each output, if this series has it.
    pub(in crate::import) columns: Vec<Option<usize>>,
}

#[derive(Debug, PartialEq)]
pub(in crate::import) enum SymbolSource {
    Column(usize),
    Fixed(String),
}

impl Layout {
    pub(in crate::import) fn plan(&self, notes: &mut Notes) -> Result<Plan> {
        let mut date = self.require(Role::Date, "date")?;
        let (mut outputs, mut series) = (Vec::<Output>::new(), Vec::<Series>::new());
        for (at, column) in self.columns.iter().enumerate() {
            if column.role == Role::Date {
                date = at;
            }
            let Some(output) = self.output(column, notes) else { continue };
            let symbol = self.symbol_of(column)?;
            let place =
                outputs.iter().position(|known| known.name == output.name).unwrap_or_else(|| {
                    outputs.push(output);
                    outputs.len() - 1
                });
            if series.last().is_none_or(|last| last.date != date || last.symbol != symbol) {
                series.push(Series { date, symbol, columns: Vec::new() });
            }
            let last = series.len() - 1;
            let columns = &mut series[last].columns;
            columns.resize(outputs.len(), None);
            if columns[place].replace(at).is_some() {
                let fault = format!("it has two columns for {}", outputs[place].name);
                return Err(self.origin.bad(fault, "Rename or remove one of them"));
            }
        }
        if series.is_empty() {
            return Err(self.missing("close"));
        }
        series.iter_mut().for_each(|series| series.columns.resize(outputs.len(), None));
        if self.shape == Shape::Wide {
            let (file, field) = (&self.origin.name, &outputs[0].name);
            notes.assume(format!("Read each column of {file} as one symbol's {field}."));
        }
        if self.has_units {
            notes.skipped_lines.add(|| format!("{}, below the header", self.origin.name));
        }
        Ok(Plan { outputs, series })
    }

    fn symbol_of(&self, column: &Heading) -> Result<SymbolSource> {
        let symbol = match (&column.symbol, self.find(Role::Symbol)) {
            (Some(symbol), _) => symbol::read(symbol.as_bytes()),
            (None, Some(at)) => return Ok(SymbolSource::Column(at)),
            (None, None) => symbol::of_file(&self.origin.stem),
        };
        symbol.map(SymbolSource::Fixed).map_err(|fault| {
            self.origin.bad(
                format!("above its column {}, {fault}", column.header),
                "Name that column's symbol",
            )
        })
    }

    fn output(&self, column: &Heading, notes: &mut Notes) -> Option<Output> {
        let mut output =
            Output { name: column.name()?, role: column.role, unit: 1.0, is_unsigned: false };
        if self.shape == Shape::Wide {
            output.name =
                column.role.field().map_or_else(|| own_name(&key(&self.origin.stem)), Into::into);
            return Some(output);
        }
        let is_tushare =
            self.shape == Shape::Long && self.columns.iter().any(|it| it.key == "ts_code");
        match &*column.key {
            "prc" | "dlyprc" | "openprc" | "askhi" | "bidlo" => {
                output.is_unsigned = true;
                notes.assume(
                    "Read CRSP's negative prices, which are midpoints of quotes, as positive.",
                );
            }
            "shrout" | "dlycap" => {
                output.unit = 1e3;
                notes.assume(format!(
                    "Multiplied CRSP's {}, which is in thousands, by 1,000.",
                    column.header
                ));
            }
            "vol" if is_tushare => {
                output.unit = 100.0;
                notes.assume("Multiplied Tushare's vol, which is in lots, by 100.");
            }
            "amount" if is_tushare => {
                output.unit = 1e3;
                notes.assume("Multiplied Tushare's amount, which is in thousands, by 1,000.");
            }
            key if matches!(column.role, Role::Number | Role::Group) && output.name != key => {
                notes.assume(format!(
                    "The column {} is called {} in expressions.",
                    column.header, output.name
                ));
            }
            _ => {}
        }
        Some(output)
    }
}
