//! The approved edits as one transaction of guarded SQL, for SQLite 3.31 or later.

mod file;
mod insert;
mod kept;
mod literal;
mod step;
mod update;

pub(crate) use file::ScriptFile;
pub(crate) use kept::KeptScript;
use sha2::{Digest, Sha256};
use step::{Step, StepText};

use crate::edit::{Edit, Row};
use crate::{EditId, Skipped};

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
        steps.sort_by_key(Step::place);
        Self { steps }
    }

    pub(crate) fn edits(&self) -> impl Iterator<Item = &'a Edit> {
        self.steps.iter().flat_map(|step| step.edits.iter().copied())
    }

    /// All that comes before the first write.
    pub(crate) fn opening(&self) -> Vec<String> {
        beginning().into_iter().chain(self.steps.iter().flat_map(Step::tests)).collect()
    }

    /// It gives no text of a user's, which could pass for something else in the shell's output.
    pub(crate) fn list_skipped_ids() -> String {
        format!("SELECT skipped_edit FROM {SKIPPED};")
    }

    pub(crate) fn skipped(&self, ids: &[EditId]) -> Vec<Skipped> {
        let edits =
            self.steps.iter().flat_map(|step| step.edits.iter().map(|edit| (step.row, edit)));
        let skipped = |(row, edit): (&Row, &&Edit)| Skipped {
            edit: edit.id,
            table: row.table.clone(),
            key: row.public_key(),
            column: edit.column.clone(),
        };
        edits.filter(|(_, edit)| ids.contains(&edit.id)).map(skipped).collect()
    }

    /// Empty when no edit is approved.
    pub(crate) fn text(&self) -> String {
        text_of(Vec::from_iter(self.steps.iter().map(Step::text)).iter())
    }
}

fn beginning() -> [String; 5] {
    [
        "BEGIN IMMEDIATE;".into(),
        format!("DROP TABLE IF EXISTS {FOUND};"),
        format!("CREATE TABLE {FOUND} (edit INTEGER PRIMARY KEY, is_due, is_done);"),
        format!("DROP TABLE IF EXISTS {SKIPPED};"),
        format!("CREATE TABLE {SKIPPED} (skipped_edit, table_name, id, column_name);"),
    ]
}

fn text_of<'a>(steps: impl ExactSizeIterator<Item = &'a StepText> + Clone) -> String {
    if steps.len() == 0 {
        return String::new();
    }
    let opening = format!("{HEADER}\n{}\n", beginning().join("\n"));
    let closing = format!("COMMIT;\nSELECT * FROM {SKIPPED};\n");
    let (tests, statements) =
        (steps.clone().map(|step| &*step.tests), steps.map(|step| &*step.statements));
    let mut parts =
        Vec::from_iter([&*opening].into_iter().chain(tests).chain(statements).chain([&*closing]));
    let first = first_line(&parts) + "\n";
    parts.insert(0, &first);
    parts.concat()
}

fn first_line(body: &[&str]) -> String {
    let digest = body.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    format!("{MARKER}{}", hex::encode(digest))
}
