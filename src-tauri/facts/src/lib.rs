//! From the words of a document to its labelled facts, and from those to a verdict on a value.
//!
//! A reader gives [`Sheet`]s. [`Document::of`] lays them out and gathers their facts, by the
//! phrases in [`Labels`]. Each of a fund's documents then gives its [`Testimony`] on a [`Question`],
//! and [`Verdict::of`] weighs them together. Nothing here opens a file, and no rule names an issuer.

mod document;
mod fact;
mod gather;
mod genre;
mod judge;
mod labels;
mod layout;
mod name;
mod page;
mod rect;
mod sheet;
mod title;
mod token;
mod values;

pub use document::{Document, ListedFact, Match};
pub use fact::{Field, Meaning, Subject};
pub use genre::Genre;
pub use judge::{Doubt, Fund, Question, Sighting, Statement, Testimony, Verdict};
pub use labels::{Labels, LabelsError};
pub use page::{Clipping, Page, Passage};
pub use rect::Rect;
pub use sheet::{Flaw, Sheet, Stance, Word};
pub use values::{Country, Value};
