//! What a table holds, and where: worked out from its first rows and from a person's choices.

mod columns;
mod header;
mod role;
mod series;
mod shape;

use serde::{Deserialize, Serialize};

use self::header::Head;
pub use self::role::Role;
pub(super) use self::role::{ADJUSTED_CLOSE, key, own_name};
pub(super) use self::series::{Plan, Series, SymbolSource};
use super::Choices;
use super::cell::number::DecimalSign;
use super::cell::quoted;
use super::read::{Origin, Sheet};
use crate::{PricesError, Result};

const SHOWN_ROWS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "PriceTableKind", rename_all = "snake_case")]
pub enum TableKind {
    Prices,
    Groups,
    Membership,
    Accounts,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename = "PriceTableShape", rename_all = "snake_case")]
pub enum Shape {
    /// A column says whose each row is.
    Long,
    /// Every row is of the symbol in the file's name.
    OneSymbol,
    /// A column for each symbol.
    Wide,
    /// Several columns for each symbol, under a row of symbols.
    Blocks,
}

#[derive(Debug, Clone)]
pub(super) struct Layout {
    pub(super) origin: Origin,
    pub(super) kind: TableKind,
    pub(super) shape: Shape,
    pub(super) columns: Vec<Heading>,
    /// How many rows that are not empty come before the data.
    pub(super) rows_above: usize,
    /// Whether any of them, below the header, is neither a header nor data.
    has_units: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Heading {
    pub(super) header: String,
    pub(super) key: String,
    pub(super) role: Role,
    /// Whose it is, in a table that has columns for each symbol.
    pub(super) symbol: Option<String>,
    pub(super) samples: Vec<String>,
}

impl Layout {
    /// Nothing, if the table has no rows of data.
    pub(super) fn of(
        sheet: &Sheet,
        kind: Option<TableKind>,
        choices: &Choices,
    ) -> Result<Option<Self>> {
        let origin = sheet.origin.clone();
        if sheet.first.bytes.iter().take(64).filter(|&&byte| byte == 0).count() > 3 {
            return Err(
                origin.bad("it is not a table of text", "Save it as CSV UTF-8, .xlsx or Parquet")
            );
        }
        let Some(mut head) = Head::of(&sheet.first) else { return Ok(None) };
        if !head.has_header() {
            return Err(origin.bad("it has no header", "Add a first line that names the columns"));
        }
        let mut columns = columns::assign(&head, kind, choices);
        let kind = kind.unwrap_or_else(|| columns::kind_of(&columns));
        if kind == TableKind::Prices {
            head.pass_over_words();
            columns = columns::assign(&head, Some(kind), choices);
        }
        if !head.has_data() {
            return Ok(None);
        }
        let rows_above = head.first_data;
        let mut layout =
            Self { origin, kind, shape: Shape::Long, columns, rows_above, has_units: false };
        match kind {
            TableKind::Prices => layout.find_shape(&head, choices),
            _ => columns::fit_to_side_table(&mut layout.columns, kind, choices),
        }
        if layout.shape != Shape::Blocks {
            layout.has_units = head.first_data > head.header + 1;
            columns::keep_one_of_each(&mut layout.columns, choices);
        }
        Ok(Some(layout))
    }

    /// Whether it is more than a sheet of notes.
    pub(super) fn is_usable(&self) -> bool {
        match self.kind {
            TableKind::Prices => {
                self.find(Role::Date).is_some() && self.columns.iter().any(|it| it.role.is_number())
            }
            _ => self
                .columns
                .iter()
                .any(|it| matches!(Role::of(&it.key), Some((Role::Symbol, 0..3)))),
        }
    }

    pub(super) fn find(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    pub(super) fn require(&self, role: Role, what: &'static str) -> Result<usize> {
        self.find(role).ok_or_else(|| self.missing(what))
    }

    pub(super) fn missing(&self, what: &'static str) -> PricesError {
        let headers = self.columns.iter().take(12).map(|column| quoted(column.header.as_bytes()));
        PricesError::Unmapped {
            place: self.origin.name.clone(),
            what,
            headers: Vec::from_iter(headers).join(", "),
        }
    }

    /// The first number that can have only one sign settles it for the file. If there is none, a
    /// file that is separated by commas has points, and of any other the person is asked.
    pub(super) fn decimal_sign(&self, sheet: &Sheet, choices: &Choices) -> Result<DecimalSign> {
        if self.origin.is_typed {
            return Ok(DecimalSign::Point);
        }
        let (mut rows, mut doubt) = (sheet.first.rows(), None);
        (0..self.rows_above).for_each(|_| _ = rows.next());
        while let Some(row) = rows.next() {
            for (at, _) in
                self.columns.iter().enumerate().filter(|(_, column)| column.role.is_number())
            {
                let cell = row.cell(at);
                match DecimalSign::shown_by(cell) {
                    Ok(Some(sign)) => return Ok(sign),
                    Err(()) if sheet.first.separator != b',' || cell.contains(&b',') => {
                        doubt.get_or_insert_with(|| (self.origin.place(row.line()), quoted(cell)));
                    }
                    _ => {}
                }
            }
        }
        match (choices.decimal, doubt) {
            (None, Some((place, cell))) => Err(PricesError::AmbiguousDecimals { place, cell }),
            (given, _) => Ok(given.unwrap_or(DecimalSign::Point)),
        }
    }
}

impl Heading {
    /// What an expression calls it.
    pub(super) fn name(&self) -> Option<String> {
        match self.role {
            Role::Number | Role::Group if self.key == "dlycap" => Some("cap".into()),
            Role::Number | Role::Group => Some(own_name(&self.key)),
            role => role.field().map(String::from),
        }
    }
}
