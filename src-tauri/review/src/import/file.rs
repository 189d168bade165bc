//! The file in which edits are handed to a colleague.

use alpha_base::files;
use alpha_record::DocumentHash;
use alpha_replica::read::Value;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::MAX_BYTES;
use crate::edit::{Edit, Row};
use crate::words::{column_in_words, excerpt};
use crate::{EditUid, Result, ReviewError, RowKey};

const FORMAT: &str = "alpha-desk-edits";
/// It adds new rows, and keys other than integers. A file that has neither is written as version 1,
/// which every release reads.
const VERSION: u32 = 2;
const MAX_EDITS: usize = 20_000;

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

#[derive(Deserialize)]
pub(super) struct Body {
    pub exported_by: String,
    pub edits: Vec<HandedEdit>,
    #[serde(default)]
    pub documents: Vec<HandedDocument>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct HandedDocument {
    pub file: String,
    /// Those that rest on it. It belongs in the folder of each one's row.
    pub edits: Vec<EditUid>,
    pub sha256: DocumentHash,
    pub base64: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct HandedEdit {
    #[serde(default)]
    pub uid: Option<EditUid>,
    pub table: String,
    /// The cells of one new row have the same.
    pub key: RowKey,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub new_row: bool,
    /// The cells that tell this row from another that takes its key.
    pub row: IndexMap<String, String>,
    pub column: String,
    pub append: bool,
    pub before: String,
    pub after: Json,
    pub sources: Vec<String>,
    pub client: String,
    /// The person in whose home it was proposed. An older file leaves that to its sender.
    #[serde(default)]
    pub proposer: Option<String>,
}

pub(super) fn text(
    exported_by: &str,
    edits: &[HandedEdit],
    documents: &[HandedDocument],
) -> Result<String> {
    let is_plain = |entry: &HandedEdit| {
        matches!(entry.key, RowKey::One(Value::Integer(_))) && !entry.row.is_empty()
    };
    let version = if edits.iter().all(is_plain) { 1 } else { VERSION };
    let mut file =
        json!({"format": FORMAT, "version": version, "exported_by": exported_by, "edits": edits});
    if !documents.is_empty() {
        file["documents"] = json!(documents);
    }
    let text = format!("{file:#}\n");
    if edits.len() > MAX_EDITS || text.len() as u64 > MAX_BYTES {
        let limit = format!("{MAX_EDITS} edits and {} MiB", MAX_BYTES / files::MIB);
        return Err(ReviewError::TooMuchToExport(limit));
    }
    Ok(text)
}

pub(super) fn parse(text: &str) -> Result<Body, String> {
    match serde_json::from_str(text) {
        Ok(Heading { format, version: ..=VERSION }) if format == FORMAT => {}
        Ok(Heading { format, .. }) if format == FORMAT => {
            return Err("a newer Alpha Desk wrote it".into());
        }
        Err(error) if text.contains(FORMAT) => return Err(format!("it is damaged ({error})")),
        _ => return Err("it is not a file of edits that Alpha Desk exported".into()),
    }
    let body: Body =
        serde_json::from_str(text).map_err(|error| format!("it is damaged ({error})"))?;
    if body.edits.len() > MAX_EDITS {
        Err(format!("it holds over {MAX_EDITS} edits"))
    } else {
        Ok(body)
    }
}

impl HandedEdit {
    /// Of each chain, only what the cell is to end up with: its last value, and the appends after that.
    pub(super) fn all_in(row: &Row) -> impl Iterator<Item = &Edit> {
        let stands = |edit: &Edit| edit.state.is_waiting() && row.overruled_by(edit).is_none();
        let is_last_word = move |edit: &&Edit| {
            let replaces_it =
                |later: &Edit| later.id > edit.id && stands(later) && !later.is_append();
            stands(edit) && !edit.is_away() && !row.cell(&edit.column).any(replaces_it)
        };
        row.edits.iter().filter(is_last_word)
    }

    pub(crate) fn of(row: &Row, edit: &Edit, sender: &str) -> Self {
        let marks = row.identity.marks(&row.shape.no_marks).into_iter();
        Self {
            uid: Some(edit.uid),
            table: row.table.clone(),
            key: row.public_key(),
            new_row: row.is_new(),
            row: marks.map(|(column, value)| (column.into(), value.to_string())).collect(),
            column: edit.column.clone(),
            append: edit.is_append(),
            before: if edit.is_append() { String::new() } else { edit.at_origin.to_string() },
            after: json!(edit.after),
            sources: edit.provenance.sources.clone(),
            client: edit.provenance.client.clone(),
            proposer: Some(edit.provenance.proposer.as_deref().unwrap_or(sender).into()),
        }
    }

    pub(super) fn described(&self, why: &str) -> String {
        let row = excerpt(self.row.values().next().unwrap_or(&self.table));
        let key = match &self.key {
            _ if self.new_row => "a new row".into(),
            RowKey::One(Value::Integer(key)) => format!("ID {key}"),
            key => excerpt(&key.to_string()),
        };
        format!("{} of {row} ({key}): {why}", column_in_words(&self.column))
    }
}
