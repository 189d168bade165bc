//! Imports daily prices, and keeps them as named sets with immutable versions.
//!
//! [`Prices`] is the store in the data folder. It hands out a [`Snapshot`] of one version, which
//! loads the fields that are asked for and leaves out the sealed days. `docs/reference/prices.md` has the
//! rules.

mod content;
mod derive;
mod error;
mod import;
mod name;
mod store;
mod synthetic;
mod timeline;
mod warning;

pub use content::ColumnKind;
pub use error::{PricesError, Result};
pub use import::{
    Choices, ColumnPreview, DateOrder, DecimalSign, EXTENSIONS, Import, Input, Merge, Obstacle,
    Outline, Preview, Progress, Question, Role, Shape, Source, Stage, Table, TableKind,
    TablePreview,
};
pub use name::{SetName, VersionId};
pub use store::{
    ColumnSummary, HoldOut, Opened, Opening, OpeningKind, PriceSet, Prices, Revision, Saved,
    Snapshot, Version,
};
pub use synthetic::{Effect, Planted, SAMPLE_NAME, Synthetic};
pub use warning::{Warning, WarningKind};
