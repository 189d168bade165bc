//! How the cost of a piece of work grows with the size and the age of a home.
//!
//! It knows only the real programs' commands and tools, so that it can compare any two builds.

mod homes;
mod import;
mod measure;
mod reading;
mod reconcile;
mod writing;

use self::homes::{Homes, Sizes};

type Row = fn(&Homes);

/// They share their homes. `reconcile` takes the origin's index away, so it comes last.
const ROWS: [(&str, Row); 7] = [
    ("list-edits", reading::list_edits),
    ("identifier", writing::identifier),
    ("stamps", writing::stamps),
    ("import", import::run),
    ("auto-approval", writing::auto_approval),
    ("search", reading::search),
    ("reconcile", reconcile::run),
];

pub(crate) fn row_names() -> [&'static str; ROWS.len()] {
    ROWS.map(|(name, _)| name)
}

/// The arguments choose among the rows. With `tiny` it only shows that they run.
pub(crate) fn run(given: &[String]) {
    let is_named = |name: &str| given.iter().any(|word| word == name);
    let wants_all = !row_names().into_iter().any(is_named);
    let homes = Homes::new(if is_named("tiny") { Sizes::TINY } else { Sizes::FULL });
    println!(
        "\n| Work, in processor time | First | Second | Second over first |\n|---|---|---|---|"
    );
    for (name, row) in ROWS {
        if wants_all || is_named(name) {
            row(&homes);
        }
    }
}
