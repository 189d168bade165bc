//! Everything that can go wrong with prices.

use std::path::PathBuf;

use alpha_base::cancel::Stopped;
use alpha_base::files::FileError;
use jiff::civil::Date;

use crate::{DateOrder, SetName, VersionId};

pub type Result<T, E = PricesError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum PricesError {
    #[error("There is no price set called {name:.80}")]
    #[diagnostic(code(unknown_prices), severity(Warning), help("{advice}"))]
    UnknownSet { name: String, advice: String },

    #[error("The price set {0} has no version {1}")]
    #[diagnostic(
        code(unknown_prices),
        severity(Warning),
        help("Import the same files again, which gives the same version")
    )]
    UnknownVersion(SetName, VersionId),

    #[error("{fault}")]
    #[diagnostic(code(bad_prices), severity(Warning), help("{advice}"))]
    Refused { fault: String, advice: String },

    #[error("Could not import {place}: {fault}")]
    #[diagnostic(code(bad_prices), severity(Warning), help("{advice}"))]
    BadFile { place: String, fault: String, advice: String },

    #[error("Could not import {place}: no column is known to be the {what}. It has {headers}")]
    #[diagnostic(
        code(unmapped_column),
        severity(Warning),
        help(
            "Name that column with --column HEADER={what}. For a table with a column for each \
             symbol, add --wide close"
        )
    )]
    Unmapped { place: String, what: &'static str, headers: String },

    #[error(
        "The order of day and month is ambiguous in {place}: {cell} may be {}",
        in_words(readings)
    )]
    #[diagnostic(
        code(ambiguous_dates),
        severity(Warning),
        help("Say which with --dates day-first, --dates month-first or --dates year-first")
    )]
    AmbiguousDates { place: String, cell: String, readings: Vec<(DateOrder, Date)> },

    #[error("The decimal sign is ambiguous in {place}: {cell} may have decimals or thousands")]
    #[diagnostic(
        code(ambiguous_decimals),
        severity(Warning),
        help("Say which with --decimal point or --decimal comma")
    )]
    AmbiguousDecimals { place: String, cell: String },

    #[error("{0}")]
    #[diagnostic(code(too_large), severity(Warning), help("Import fewer symbols, days or columns"))]
    OverLimit(String),

    #[error("The days of {name} after {seal} are sealed")]
    #[diagnostic(
        code(sealed),
        severity(Warning),
        help("Choose earlier days, or open the hold-out for the candidates that you have chosen")
    )]
    Sealed { name: SetName, seal: Date },

    #[error("The price file {} is damaged: {fault}", path.display())]
    #[diagnostic(code(damaged), help("Restore it from a backup, or import the set's files again"))]
    Damaged { path: PathBuf, fault: String },

    #[error("The prices in {} were saved by a newer Alpha Desk", .0.display())]
    #[diagnostic(code(ledger_newer), severity(Warning), help("Update Alpha Desk"))]
    Newer(PathBuf),

    #[error("Other prices are being saved")]
    #[diagnostic(code(busy), severity(Warning), help("Try again when that import has ended"))]
    Busy,

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),
}

impl PricesError {
    pub(crate) fn refused(fault: impl Into<String>, advice: impl Into<String>) -> Self {
        Self::Refused { fault: fault.into(), advice: advice.into() }
    }

    pub(crate) fn damaged(path: impl Into<PathBuf>, fault: impl ToString) -> Self {
        Self::Damaged { path: path.into(), fault: fault.to_string() }
    }
}

fn in_words(readings: &[(DateOrder, Date)]) -> String {
    Vec::from_iter(readings.iter().map(|(_, day)| day.strftime("%-d %B %Y").to_string()))
        .join(" or ")
}
