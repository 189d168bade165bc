//! A whole version in memory, on its way into the store.

use std::collections::BTreeMap;

use alpha_backtest::{Panel, PanelError};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::timeline::Timeline;

/// The name of the column that says who may be held.
pub(crate) const MEMBERSHIP: &str = "membership";

#[derive(Debug, Clone, Default)]
pub(crate) struct Content {
    pub(crate) dates: Vec<Date>,
    /// In order.
    pub(crate) symbols: Vec<String>,
    pub(crate) columns: BTreeMap<String, Column>,
}

#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub(crate) kind: ColumnKind,
    pub(crate) values: Values,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
#[serde(rename = "PriceColumnKind")]
pub enum ColumnKind {
    /// A number for each day, from the price files.
    Daily,
    /// A number for each day, worked out from others.
    Derived,
    /// A number that is carried forward from the day on which it was known.
    Accounts,
    Group,
    Membership,
}

#[derive(Debug, Clone)]
pub(crate) enum Values {
    /// Day after day, each with a value for every symbol.
    Grid(Vec<f32>),
    Steps(Timeline),
}

impl Content {
    pub(crate) fn grid(&self, name: &str) -> Option<&[f32]> {
        match &self.columns.get(name)?.values {
            Values::Grid(values) => Some(values),
            Values::Steps(_) => None,
        }
    }

    pub(crate) fn set_grid(&mut self, name: &str, kind: ColumnKind, values: Vec<f32>) {
        self.columns.insert(name.into(), Column { kind, values: Values::Grid(values) });
    }

    pub(crate) fn set_steps(&mut self, name: &str, kind: ColumnKind, timeline: Timeline) {
        self.columns.insert(name.into(), Column { kind, values: Values::Steps(timeline) });
    }

    /// A cell of a grid, in words.
    pub(crate) fn place(&self, cell: usize) -> String {
        let symbols = self.symbols.len();
        format!("{} on {}", self.symbols[cell % symbols], self.dates[cell / symbols])
    }

    /// The first `days` days.
    pub(crate) fn into_panel(mut self, days: usize) -> Result<Panel, PanelError> {
        self.dates.truncate(days);
        let mut panel = Panel::new(self.dates, self.symbols)?;
        for (name, Column { kind, values }) in self.columns {
            let (labels, values) = match values {
                Values::Grid(mut values) => {
                    values.truncate(days * panel.symbols().len());
                    (Vec::new(), values)
                }
                Values::Steps(timeline) => {
                    let values = timeline.on(panel.dates(), panel.symbols());
                    (timeline.labels, values)
                }
            };
            match kind {
                ColumnKind::Group => panel.add_group(&name, labels, values),
                ColumnKind::Membership => panel.set_membership(values),
                _ => panel.add_field(&name, values),
            }?;
        }
        Ok(panel)
    }
}

impl ColumnKind {
    pub fn is_field(self) -> bool {
        matches!(self, Self::Daily | Self::Derived | Self::Accounts)
    }
}
