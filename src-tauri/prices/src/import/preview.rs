//! What an import would do, for a person to check and correct first.

use alpha_base::Problem;
use alpha_base::cancel::Cancel;
use alpha_base::files::MIB;
use jiff::civil::Date;
use rayon::prelude::*;
use serde::Serialize;

use super::layout::Layout;
use super::notes::Notes;
use super::reading::{self, Item, Meter, Reading};
use super::{Choices, DateOrder, Merge, Role, Shape, Source, TableKind, version};
use crate::{Prices, PricesError, Result, Warning};

/// Up to this size, a preview reads everything. Above it, only the top of the first files.
const WHOLE_UP_TO: u64 = 100 * MIB;
const FILES_OF_A_LARGE_SOURCE: usize = 20;
const SHOWN_COLUMNS: usize = 100;
const SHOWN_SYMBOLS: usize = 5;

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
#[serde(rename = "PricePreview")]
pub struct Preview {
    /// One for each header that the files have.
    pub tables: Vec<TablePreview>,
    /// Not known for a large import, or where there is an obstacle.
    pub outline: Option<Outline>,
    pub obstacle: Option<Obstacle>,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
#[serde(rename = "PriceTablePreview")]
pub struct TablePreview {
    /// The first file that has this header.
    pub name: String,
    /// The places of the sources whose files have it.
    pub sources: Vec<u32>,
    pub files: u32,
    pub kind: TableKind,
    pub shape: Shape,
    pub columns: Vec<ColumnPreview>,
    pub more_columns: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
#[serde(rename = "PriceColumnPreview")]
pub struct ColumnPreview {
    pub header: String,
    pub role: Role,
    /// What an expression will call it.
    pub name: Option<String>,
    pub samples: Vec<String>,
}

/// The version that would be made.
#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
#[serde(rename = "PriceOutline")]
pub struct Outline {
    pub symbols: u32,
    pub days: u32,
    pub first_day: Date,
    pub last_day: Date,
    pub merge: Option<Merge>,
    pub warnings: Vec<Warning>,
}

/// Why the files cannot be imported as they are.
#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
#[serde(rename = "PriceObstacle")]
pub struct Obstacle {
    pub problem: Problem,
    pub question: Option<Box<Question>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
#[serde(rename = "PriceQuestion", tag = "about", rename_all = "snake_case")]
pub enum Question {
    Dates { place: String, cell: String, readings: Vec<(DateOrder, Date)> },
    Decimals { place: String, cell: String },
}

impl From<PricesError> for Obstacle {
    fn from(error: PricesError) -> Self {
        let problem = Problem::of(&error);
        let question = match error {
            PricesError::AmbiguousDates { place, cell, readings } => {
                Some(Question::Dates { place, cell, readings })
            }
            PricesError::AmbiguousDecimals { place, cell } => {
                Some(Question::Decimals { place, cell })
            }
            _ => None,
        };
        Self { problem, question: question.map(Box::new) }
    }
}

impl From<Problem> for Obstacle {
    fn from(problem: Problem) -> Self {
        Self { problem, question: None }
    }
}

impl Prices {
    /// It stores nothing. `name` may be that of a set to add to. If the sources are not `whole`, only
    /// their columns are judged.
    pub fn preview(
        &self,
        name: &str,
        sources: &[Source],
        choices: &Choices,
        whole: bool,
    ) -> Result<Preview> {
        let mut notes = Notes::default();
        let items = reading::items(sources, &mut notes)?;
        let is_small = whole && items.iter().map(|item| item.bytes).sum::<u64>() <= WHOLE_UP_TO;
        let open = |item: &Item| {
            let tables = item.open(choices, &mut Notes::default())?;
            Ok(Vec::from_iter(tables.into_iter().map(|(_, layout)| (item.source as u32, layout))))
        };
        let of_each_source = items.chunk_by(|a, b| a.source == b.source);
        let most = if is_small { usize::MAX } else { FILES_OF_A_LARGE_SOURCE };
        let looked_at = Vec::from_iter(of_each_source.flat_map(|items| items.iter().take(most)));

        let (mut tables, mut fault) = (Vec::new(), None);
        for opened in looked_at.into_par_iter().map(open).collect::<Vec<Result<_>>>() {
            match opened {
                Ok(layouts) => {
                    layouts.iter().for_each(|(source, layout)| add(&mut tables, *source, layout))
                }
                Err(error) => _ = fault.get_or_insert(error),
            }
        }
        let outline = match fault {
            Some(fault) => Err(fault),
            None => is_small.then(|| self.outline(name, &items, notes, choices)).transpose(),
        };
        Ok(match outline {
            Ok(outline) => Preview { tables, outline, obstacle: None },
            Err(error) => Preview { tables, outline: None, obstacle: Some(error.into()) },
        })
    }

    fn outline(
        &self,
        name: &str,
        items: &[Item],
        notes: Notes,
        choices: &Choices,
    ) -> Result<Outline> {
        let never = Cancel::default();
        let reading = Reading::of(items, notes, choices, &Meter::new(items, &|_| {}, &never))?;
        let earlier = Some(self.newest(name))
            .filter(|set| !matches!(set, Err(PricesError::UnknownSet { .. })));
        let (content, warnings, merge) = version(reading, earlier, choices)?;
        Ok(Outline {
            symbols: content.symbols.len() as u32,
            days: content.dates.len() as u32,
            first_day: content.dates[0],
            last_day: content.dates[content.dates.len() - 1],
            merge,
            warnings,
        })
    }
}

fn add(tables: &mut Vec<TablePreview>, source: u32, layout: &Layout) {
    let mut columns = Vec::<ColumnPreview>::new();
    let most = if layout.shape == Shape::Wide { 1 + SHOWN_SYMBOLS } else { SHOWN_COLUMNS };
    let mut more_columns = 0;
    for column in &layout.columns {
        let is_blank = column.header.is_empty() && column.samples.concat().is_empty();
        if is_blank || columns.iter().any(|shown| shown.header == column.header) {
            continue;
        }
        match columns.len() < most || column.role == Role::Date {
            true => columns.push(ColumnPreview {
                header: column.header.clone(),
                role: column.role,
                name: column.name(),
                samples: column.samples.clone(),
            }),
            false => more_columns += 1,
        }
    }
    let (kind, shape, name) = (layout.kind, layout.shape, layout.origin.name.clone());
    let headers = |columns: &[ColumnPreview]| {
        Vec::from_iter(columns.iter().map(|it| (it.header.clone(), it.role)))
    };
    let is_alike = |it: &&mut TablePreview| {
        (it.kind, it.shape) == (kind, shape) && headers(&it.columns) == headers(&columns)
    };
    match tables.iter_mut().find(is_alike) {
        Some(table) => {
            table.files += 1;
            table.sources.extend((table.sources.last() != Some(&source)).then_some(source));
        }
        None => tables.push(TablePreview {
            name,
            sources: vec![source],
            files: 1,
            kind,
            shape,
            columns,
            more_columns,
        }),
    }
}
