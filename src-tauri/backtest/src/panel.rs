//! The data that expressions run on, and its names alone.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;

use crate::Grid;

/// The group that holds every symbol. Every panel has it without being given it.
pub const MARKET: &str = "market";

/// A calendar, symbols, and grids over both. Clones share the grids.
///
/// Values are given day after day, as `values[day * symbols + symbol]`, or as a single row that
/// never changes. NaN is a gap. Names are kept in lower case, as expressions ignore case.
#[derive(Debug, Clone)]
pub struct Panel {
    dates: Arc<[Date]>,
    symbols: Arc<[String]>,
    fields: BTreeMap<String, Grid>,
    groups: BTreeMap<String, Group>,
    membership: Option<Grid>,
}

/// A division of the symbols, such as their sectors.
#[derive(Debug, Clone)]
pub struct Group {
    pub labels: Arc<[String]>,
    /// Each an index into `labels`, or a gap.
    pub codes: Grid,
}

/// The names in a panel: enough to check an expression without loading any data.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Schema {
    fields: BTreeSet<String>,
    groups: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PanelError {
    #[error("prices need at least one day and one symbol")]
    Empty,
    #[error("the days must rise, but {0} is followed by {1}")]
    DatesOutOfOrder(Date, Date),
    #[error("the symbol {0} is there twice")]
    RepeatedSymbol(String),
    #[error("there is already a field or group called {0}")]
    RepeatedName(String),
    #[error("{name} has {given} values, which does not fit {days} days of {symbols} symbols")]
    WrongSize { name: String, given: usize, days: usize, symbols: usize },
    #[error("the group {0} has a code that is none of its labels")]
    UnknownCode(String),
}

impl Panel {
    pub fn new(dates: Vec<Date>, symbols: Vec<String>) -> Result<Self, PanelError> {
        if dates.is_empty() || symbols.is_empty() {
            return Err(PanelError::Empty);
        }
        if let Some(pair) = dates.windows(2).find(|pair| pair[0] >= pair[1]) {
            return Err(PanelError::DatesOutOfOrder(pair[0], pair[1]));
        }
        let mut seen = BTreeSet::new();
        if let Some(symbol) = symbols.iter().find(|symbol| !seen.insert(*symbol)) {
            return Err(PanelError::RepeatedSymbol(symbol.clone()));
        }
        Ok(Self {
            dates: dates.into(),
            symbols: symbols.into(),
            fields: BTreeMap::new(),
            groups: BTreeMap::new(),
            membership: None,
        })
    }

    pub fn add_field(&mut self, name: &str, values: Vec<f32>) -> Result<(), PanelError> {
        let name = self.unused(name)?;
        let grid = self.grid(&name, values)?;
        self.fields.insert(name, grid);
        Ok(())
    }

    /// Each code is an index into `labels`, or NaN for a symbol that has no group that day.
    pub fn add_group(
        &mut self,
        name: &str,
        labels: Vec<String>,
        codes: Vec<f32>,
    ) -> Result<(), PanelError> {
        let name = self.unused(name)?;
        let is_label = |code: f32| code == (code as u32) as f32 && (code as usize) < labels.len();
        if !codes.iter().all(|&code| code.is_nan() || is_label(code)) {
            return Err(PanelError::UnknownCode(name));
        }
        let codes = self.grid(&name, codes)?;
        self.groups.insert(name, Group { labels: labels.into(), codes });
        Ok(())
    }

    /// A symbol is in no universe on the days where its value is NaN.
    pub fn set_membership(&mut self, values: Vec<f32>) -> Result<(), PanelError> {
        self.membership = Some(self.grid("the membership", values)?);
        Ok(())
    }

    /// The panel without its later days. It keeps at least one, and copies no grid.
    #[must_use]
    pub fn first_days(&self, days: usize) -> Self {
        Self { dates: self.dates[..days.clamp(1, self.dates.len())].into(), ..self.clone() }
    }

    pub fn dates(&self) -> &[Date] {
        &self.dates
    }

    pub fn symbols(&self) -> &[String] {
        &self.symbols
    }

    pub fn field(&self, name: &str) -> Option<&Grid> {
        self.fields.get(name)
    }

    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.get(name)
    }

    pub fn membership(&self) -> Option<&Grid> {
        self.membership.as_ref()
    }

    pub fn schema(&self) -> Schema {
        Schema::new(self.fields.keys(), self.groups.keys())
    }

    fn unused(&self, name: &str) -> Result<String, PanelError> {
        let name = name.to_ascii_lowercase();
        if name == MARKET || self.fields.contains_key(&name) || self.groups.contains_key(&name) {
            return Err(PanelError::RepeatedName(name));
        }
        Ok(name)
    }

    fn grid(&self, name: &str, values: Vec<f32>) -> Result<Grid, PanelError> {
        let (given, days, symbols) = (values.len(), self.dates.len(), self.symbols.len());
        if given != symbols && given != days * symbols {
            return Err(PanelError::WrongSize { name: name.into(), given, days, symbols });
        }
        Ok(Grid::new(values, symbols))
    }
}

impl Schema {
    pub fn new(
        fields: impl IntoIterator<Item = impl AsRef<str>>,
        groups: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let fields = fields.into_iter().map(|name| name.as_ref().to_ascii_lowercase());
        let groups = groups.into_iter().map(|name| name.as_ref().to_ascii_lowercase());
        Self {
            fields: fields.filter(|name| name != MARKET).collect(),
            groups: groups.chain([MARKET.into()]).collect(),
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(String::as_str)
    }

    /// `market` is among them.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().map(String::as_str)
    }

    pub fn has_field(&self, name: &str) -> bool {
        self.fields.contains(name)
    }

    pub fn has_group(&self, name: &str) -> bool {
        self.groups.contains(name)
    }
}
