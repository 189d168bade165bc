//! From a person's files to a new version of a set.
//!
//! `read` gives any source as text, `layout` works out what its columns are, `records` and `side`
//! read its rows, `assemble` puts them on one grid, `adjust` and `merge` finish it, and `findings`
//! says what is odd about it.

mod adjust;
mod assemble;
mod cell;
mod findings;
mod layout;
mod limits;
mod merge;
mod notes;
mod order;
mod preview;
mod read;
mod reading;
mod records;
mod side;

use std::collections::BTreeMap;
use std::path::PathBuf;

use alpha_base::cancel::Cancel;
use serde::{Deserialize, Serialize};

pub use self::cell::date::DateOrder;
pub use self::cell::number::DecimalSign;
pub use self::layout::{Role, Shape, TableKind};
pub use self::merge::Merge;
use self::notes::Notes;
pub use self::preview::{ColumnPreview, Obstacle, Outline, Preview, Question, TablePreview};
pub use self::read::{EXTENSIONS, Table};
use self::reading::{Meter, Reading};
use crate::content::Content;
use crate::derive::add_derived;
use crate::store::Draft;
use crate::warning::counted;
use crate::{HoldOut, Prices, Result, Saved, SetName, Snapshot, Warning, WarningKind};

#[derive(Debug, Clone)]
pub struct Import {
    pub name: SetName,
    pub sources: Vec<Source>,
    pub choices: Choices,
    /// Without one, a new set seals its last fifth and an old set keeps its seal.
    pub hold_out: Option<HoldOut>,
    /// Who is recorded if the seal moves.
    pub by: String,
}

#[derive(Debug, Clone)]
pub struct Source {
    pub input: Input,
    /// Without one, each table's header says what it is.
    pub kind: Option<TableKind>,
}

#[derive(Debug, Clone)]
pub enum Input {
    /// A file or a folder.
    Path(PathBuf),
    Table(Table),
}

/// A person's answers to what the files leave open.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "PriceChoices")]
pub struct Choices {
    /// For files whose own dates do not show it.
    pub dates: Option<DateOrder>,
    /// For files whose own numbers do not show it.
    pub decimal: Option<DecimalSign>,
    /// By header, in any letter case.
    pub columns: BTreeMap<String, Role>,
    /// Whether each column of a price table is a symbol.
    pub wide: Option<bool>,
    /// What the cells of such a table are. Without it, the file's name says, or else they are closes.
    pub wide_field: Option<Role>,
    pub merge: Option<Merge>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "PriceProgress")]
pub struct Progress {
    pub stage: Stage,
    pub percent: Option<u8>,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type, strum::Display,
)]
#[serde(rename = "PriceStage", rename_all = "snake_case")]
pub enum Stage {
    Reading,
    Checking,
    Saving,
}

impl Source {
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self { input: Input::Path(path.into()), kind: None }
    }

    pub fn name(&self) -> String {
        match &self.input {
            Input::Path(path) => {
                path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
            }
            Input::Table(table) => table.name().into(),
        }
    }
}

impl Choices {
    fn role(&self, key: &str) -> Option<Role> {
        self.columns.iter().find(|(header, _)| layout::key(header) == key).map(|(_, &role)| role)
    }
}

impl Prices {
    /// A failure, a cancellation or a kill leaves the set as it was.
    pub fn import(
        &self,
        import: &Import,
        report: &(dyn Fn(Progress) + Sync),
        cancel: &Cancel,
    ) -> Result<Saved> {
        let Import { name, sources, choices, hold_out, by } = import;
        let mut notes = Notes::default();
        let items = reading::items(sources, &mut notes)?;
        let meter = Meter::new(&items, report, cancel);
        meter.begin(Stage::Reading)?;
        let reading = Reading::of(&items, notes, choices, &meter)?;
        meter.begin(Stage::Checking)?;
        self.save(name, *hold_out, by, cancel, |earlier| {
            let (content, warnings, _) = version(reading, earlier, choices)?;
            meter.begin(Stage::Saving)?;
            Ok(Draft { content, source: describe(sources), warnings, synthetic: false })
        })
    }
}

/// With what became of the set's earlier prices, if it had any and the files bring others.
fn version(
    mut reading: Reading,
    earlier: Option<Result<Snapshot>>,
    choices: &Choices,
) -> Result<(Content, Vec<Warning>, Option<Merge>)> {
    let mut content = reading.prices(choices)?;
    let (has_prices, mut merge) = (!content.dates.is_empty(), None);
    adjust::adjust(&mut content, &mut reading.notes);
    // Closes under a header that is not known must not pass for one more field of the set.
    if has_prices && content.grid("close").is_none() && choices.merge != Some(Merge::Add) {
        return Err(reading.no_close());
    }
    match earlier {
        // All of the history again is how a damaged version is mended.
        Some(Err(fault)) if has_prices && choices.merge != Some(Merge::Add) => {
            let message = format!("Nothing was kept from the earlier version. {fault}.");
            reading.notes.warn(Some(Warning::one(WarningKind::Replaced, message)));
        }
        Some(earlier) => {
            let earlier = earlier?;
            let chosen = choices
                .merge
                .filter(|_| has_prices)
                .unwrap_or_else(|| Merge::usual(&earlier, &content));
            content = chosen.apply(&earlier, content, &mut reading.notes)?;
            merge = has_prices.then_some(chosen);
            if !has_prices {
                let of_the_files = |it: &&Warning| it.kind.is_about_the_files();
                reading
                    .notes
                    .warnings
                    .extend(earlier.version().warnings.iter().filter(of_the_files).cloned());
            }
        }
        None => {}
    }
    let mut content =
        without_empty_symbols(content, &mut reading.notes).ok_or_else(|| reading.no_close())?;

    let settle =
        |table: &'_ side::SideTable| table.evidence.settle(&table.layout.origin, choices.dates);
    let orders = reading.sides.iter().map(settle).collect::<Result<Vec<_>>>()?;
    side::add_side_tables(
        &mut content,
        &Vec::from_iter(reading.sides.iter().zip(orders)),
        &mut reading.notes,
    )?;
    add_derived(&mut content);

    let mut warnings = findings::findings(&content);
    for warning in reading.notes.into_warnings() {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings.sort_by_key(|warning| warning.kind);
    Ok((content, warnings, merge))
}

/// Nothing, if no symbol has a close.
fn without_empty_symbols(content: Content, notes: &mut Notes) -> Option<Content> {
    let (close, width) = (content.grid("close")?, content.symbols.len());
    let has_close = |&(at, _): &(usize, &String)| {
        close[at..].iter().step_by(width).any(|close| !close.is_nan())
    };
    let (kept, empty): (Vec<_>, Vec<_>) = content.symbols.iter().enumerate().partition(has_close);
    if empty.is_empty() || kept.is_empty() {
        return empty.is_empty().then_some(content);
    }
    notes.warn(Warning::about(
        WarningKind::Skipped,
        empty,
        |(_, symbol)| symbol.clone(),
        |count| format!("Left out {} with no close on any day.", counted(count, "symbol")),
    ));
    let symbols = kept.into_iter().map(|(_, symbol)| symbol.clone()).collect();
    let mut narrowed = Content { dates: content.dates.clone(), symbols, ..Content::default() };
    merge::lay_over(&mut narrowed, content);
    Some(narrowed)
}

fn describe(sources: &[Source]) -> String {
    match sources {
        [first, rest @ ..] if rest.len() > 2 => {
            format!("{} and {}", first.name(), counted(rest.len(), "other file"))
        }
        _ => Vec::from_iter(sources.iter().map(Source::name)).join(", "),
    }
}
