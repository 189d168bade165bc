//! The approved edits as one transaction of guarded SQL, for SQLite 3.31 or later.

mod file;
mod literal;
mod step;

pub(crate) use file::ScriptFile;
use sha2::{Digest, Sha256};
use step::Step;

use crate::edit::{Edit, Row};

/// Starts the first line, which ends with a digest of all the others.
const MARKER: &str = "-- Alpha Desk approved edits, sha256 ";

const HEADER: &str = "\
-- Run this on the origin: sqlite3 -bail Global.db < this-file
-- A value is written only while its row and cell are as the reviewer saw them, so running this
-- twice or late overwrites nothing unseen. The last statement lists the edits that were skipped.
-- It cannot tell that someone has put an old value back on purpose: that edit is made again.";

/// Every guard is tested before the first write, since a trigger may change what a later one reads.
const FOUND: &str = "temp.alpha_desk_found";
const SKIPPED: &str = "temp.alpha_desk_skipped";

#[derive(Debug)]
pub(crate) struct Script<'a> {
    pub steps: Vec<Step<'a>>,
}

impl<'a> Script<'a> {
    pub(crate) fn of(rows: &'a [Row]) -> Self {
        let mut steps: Vec<_> = rows.iter().flat_map(Step::all_in).collect();
        // The order of proposal also holds across rows, as moving a unique value requires.
        steps.sort_by_key(|step| step.edits.last().map(|edit| edit.id));
        Self { steps }
    }

    pub(crate) fn edits(&self) -> impl Iterator<Item = &'a Edit> {
        self.steps.iter().flat_map(|step| step.edits.iter().copied())
    }

    /// All that comes before the first write.
    pub(crate) fn opening(&self) -> Vec<String> {
        let tables = [
            "BEGIN IMMEDIATE;".into(),
            format!("DROP TABLE IF EXISTS {FOUND};"),
            format!("CREATE TABLE {FOUND} (edit INTEGER PRIMARY KEY, is_due, is_done);"),
            format!("DROP TABLE IF EXISTS {SKIPPED};"),
            format!("CREATE TABLE {SKIPPED} (skipped_edit, table_name, id, column_name);"),
        ];
        tables.into_iter().chain(self.steps.iter().flat_map(Step::tests)).collect()
    }

    pub(crate) fn list_skipped() -> String {
        format!("SELECT * FROM {SKIPPED};")
    }

    /// Empty when no edit is approved.
    pub(crate) fn text(&self) -> String {
        if self.steps.is_empty() {
            return String::new();
        }
        let steps = self.steps.iter().flat_map(|step| [vec![step.comment()], step.statements()]);
        let lines = [HEADER.into()]
            .into_iter()
            .chain(self.opening())
            .chain(steps.flatten())
            .chain(["COMMIT;".into(), Self::list_skipped()]);
        let body: String = lines.map(|line| line + "\n").collect();
        format!("{}\n{body}", first_line(&body))
    }
}

fn first_line(body: &str) -> String {
    format!("{MARKER}{}", hex::encode(Sha256::digest(body)))
}
