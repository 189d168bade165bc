//! What the record's entries say. These are a stored format: a field may be added, with a default,
//! and any other change needs a new kind. Their text is as untrusted as a model's.

use std::collections::HashSet;

use alpha_record::{DocumentHash, Entry, EntryId};
use alpha_replica::read::Value;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use twox_hash::XxHash3_128;

use crate::edit::{Edit, Row};
use crate::import::HandedEdit;
use crate::words::excerpt;
use crate::{BatchId, Decision, EditUid, Kind, Names, RowKey, State, Via};

/// Longer than any name, reason or note that this program writes.
const MAX_TEXT_BYTES: usize = 5000;

#[derive(Debug, Serialize, Deserialize, strum::VariantNames)]
#[serde(tag = "kind", content = "body", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Message {
    /// Who works in the entry's home.
    Member {
        name: String,
    },
    Rules(Rules),
    /// The text of `tables.toml`. It is used only once a person has accepted it.
    Profile {
        text: String,
    },
    Reviewing {
        group: String,
        is_done: bool,
    },
    Edits(Report),
    /// Its holder's copy of an edit is in another state than the record shows.
    Outcome {
        edit: EditUid,
        state: State,
    },
    Offer(Offer),
    Claim(Claim),
    /// These edits are about to leave for the origin.
    Sending {
        edits: Vec<(EditUid, Option<DocumentPlace>)>,
    },
    /// The rejections of these edits no longer stand.
    Override {
        rejected: Vec<EditUid>,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Rules {
    /// An edit cannot be approved in the home where it was proposed.
    pub second_approver: bool,
}

/// What one action did to one row's edits.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub act: Decision,
    pub row: TeamRow,
    pub edits: Vec<Reported>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reported {
    pub cell: TeamCell,
    pub state: State,
    /// As the history words it.
    pub what: String,
    /// The publish in which it left, as its own home numbers them.
    pub batch: Option<BatchId>,
}

/// Edits of one row, which are taken as one. The act's reason is the sender's note.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub act: Decision,
    pub to: Option<String>,
    pub row: TeamRow,
    pub edits: Vec<HandedEdit>,
    pub documents: Vec<SharedDocument>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub act: Decision,
    /// Only the first claim to name it succeeds.
    pub replaces: EntryId,
    /// The person knows that the edits may be on their way to the origin.
    pub even_if_sent: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TeamRow {
    pub table: String,
    pub key: RowKey,
    pub is_new: bool,
    pub names: Names,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TeamCell {
    pub uid: EditUid,
    pub column: String,
    pub kind: Kind,
    pub adds_row: bool,
    pub before: Value,
    pub after: Value,
    pub sources: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct SharedDocument {
    /// It is made safe before anything is stored under it.
    pub file: String,
    pub bytes: u64,
    pub sha256: DocumentHash,
}

/// Where a published value was printed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct DocumentPlace {
    #[serde(flatten)]
    pub document: SharedDocument,
    pub page: Option<u32>,
}

/// A cell and a value, as every home spells them.
pub(crate) struct CellValue<'a> {
    pub table: &'a str,
    pub row_name: String,
    pub column: &'a str,
    pub digest: String,
}

impl Message {
    /// The error says why the entry is skipped.
    pub(crate) fn of(entry: &Entry) -> Result<Self, String> {
        if !<Self as strum::VariantNames>::VARIANTS.contains(&&*entry.kind) {
            return Err(format!(
                "its kind, {:?}, is unknown to this Alpha Desk",
                excerpt(&entry.kind)
            ));
        }
        let damaged = |error: serde_json::Error| {
            format!(
                "it is damaged ({})",
                excerpt(&error.to_string()).replace(char::is_control, " ")
            )
        };
        let body: Json = serde_json::from_str(&entry.body).map_err(damaged)?;
        let message = serde_json::from_value::<Self>(json!({"kind": entry.kind, "body": body}));
        let message = message.map_err(damaged)?;
        message.is_sound().then_some(message).ok_or_else(|| {
            "it is damaged (its fields are too long, or contradict each other)".into()
        })
    }

    pub(crate) fn kind_and_body(&self) -> (String, String) {
        let parts = json!(self);
        (parts["kind"].as_str().unwrap_or_default().into(), parts["body"].to_string())
    }

    fn is_sound(&self) -> bool {
        let fits = |text: &String| text.len() <= MAX_TEXT_BYTES;
        // A name goes into warnings, where a line break would let it pass for one of its own.
        let is_name = |text: &String| fits(text) && !text.contains(char::is_control);
        let is_sound = |Decision { by, via, reason, .. }: &Decision| {
            let is_person = matches!(via, Via::App | Via::Cli);
            reason.iter().all(fits) && if is_person { is_name(by) } else { fits(by) }
        };
        match self {
            Self::Member { name } => is_name(name),
            Self::Reviewing { group, .. } => fits(group),
            Self::Edits(Report { act, edits, .. }) => {
                is_sound(act) && edits.iter().all(|one| fits(&one.what))
            }
            Self::Claim(claim) => is_sound(&claim.act),
            Self::Offer(Offer { act, to, row, edits, .. }) => {
                // What a person is shown must be what they would take.
                let is_of_the_row = |edit: &HandedEdit| {
                    (&edit.table, &edit.key, edit.new_row) == (&row.table, &row.key, row.is_new)
                };
                let shown = edits.iter().filter_map(TeamCell::offered).map(|cell| cell.uid);
                is_sound(act)
                    && to.iter().all(is_name)
                    && !edits.is_empty()
                    && edits.iter().all(is_of_the_row)
                    && HashSet::<_>::from_iter(shown).len() == edits.len()
            }
            _ => true,
        }
    }
}

impl TeamRow {
    pub(crate) fn of(row: &Row) -> Self {
        Self {
            table: row.table.clone(),
            key: row.public_key(),
            is_new: row.is_new(),
            names: row.names.clone(),
        }
    }

    /// A new row has no key that two homes would agree on.
    pub(crate) fn name(&self) -> String {
        match self.is_new {
            true => format!("new {}", self.names.label.trim().to_lowercase()),
            false => self.key.to_string(),
        }
    }
}

impl TeamCell {
    pub(crate) fn of(edit: &Edit) -> Self {
        Self {
            uid: edit.uid,
            column: edit.column.clone(),
            kind: edit.kind,
            adds_row: edit.new_row.is_some(),
            before: if edit.is_append() { Value::Null } else { edit.before.clone() },
            after: edit.after.clone(),
            sources: edit.provenance.sources.clone(),
        }
    }

    pub(crate) fn offered(edit: &HandedEdit) -> Option<Self> {
        Some(Self {
            uid: edit.uid?,
            column: edit.column.clone(),
            kind: if edit.append { Kind::Append } else { Kind::Set },
            adds_row: edit.new_row,
            before: if edit.before.is_empty() { Value::Null } else { edit.before.as_str().into() },
            after: serde_json::from_value(edit.after.clone()).ok()?,
            sources: edit.sources.clone(),
        })
    }
}

impl<'a> CellValue<'a> {
    pub(crate) fn of(row: &'a TeamRow, cell: &'a TeamCell) -> Self {
        Self::new(&row.table, row.name(), &cell.column, &cell.after)
    }

    pub(crate) fn of_edit(row: &'a Row, edit: &'a Edit) -> Self {
        Self::new(&row.table, TeamRow::of(row).name(), &edit.column, &edit.after)
    }

    /// Letter case and the space around a value do not make it another.
    fn new(table: &'a str, row_name: String, column: &'a str, value: &Value) -> Self {
        let digest = XxHash3_128::oneshot(value.to_string().trim().to_lowercase().as_bytes());
        Self { table, row_name, column, digest: format!("{digest:032x}") }
    }
}
