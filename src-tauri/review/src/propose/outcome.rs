//! What a proposal did, as its sender is told.

use std::time::Duration;

use alpha_replica::read::Value;
use indexmap::IndexMap;
use serde::Serialize;

use super::{Proposals, Proposer, Stored};
use crate::ledger::Scope;
use crate::{EditId, EditUid, EditView, Evidence, Result, RowKey, State};

/// How long an assistant's proposal waits for documents that have only just been stored.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Clone)]
pub struct Proposed {
    pub table: String,
    pub key: RowKey,
    pub label: String,
    /// What lookups showed before the call, and show now.
    pub updated: IndexMap<String, BeforeAfter>,
    pub unchanged: Vec<String>,
    pub warnings: Vec<String>,
    pub pending_edits: u32,
    pub note: &'static str,
    pub edits: Vec<NewEdit>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct BeforeAfter {
    pub before: Value,
    pub after: Value,
}

#[derive(Debug, Clone)]
pub struct NewEdit {
    pub id: EditId,
    pub uid: EditUid,
    pub column: String,
    pub state: State,
    /// What the row's stored documents say, if it has any.
    pub evidence: Option<Evidence>,
}

impl Proposals<'_> {
    pub(super) fn outcome_of(&self, stored: Stored) -> Result<Proposed> {
        let Stored { earlier, row, record, columns } = &stored;
        let is_machine = matches!(self.by, Proposer::Assistant(_));
        let ids = Vec::from_iter(stored.new_edits().iter().map(|edit| edit.id));
        let patience = if is_machine { PATIENCE } else { Duration::ZERO };
        let views = self
            .review
            .edits()
            .views_within(patience, Scope::WithEdits(&ids), |edit| ids.contains(&edit.id));
        // The edits are stored by now, so a failure here must not read as a refusal.
        let (views, mut warnings) = match views {
            Ok(views) => (Vec::clone(&views), findings_once(&views)),
            Err(error) => {
                (Vec::new(), vec![format!("The edits were stored, but not checked: {error}")])
            }
        };
        let (mut updated, mut unchanged) = (IndexMap::new(), Vec::new());
        for column in columns {
            let [before, after] =
                [earlier, row].map(|row| row.overlaid(column, record.get(column)));
            if !before.same_as(&after) {
                updated.insert(column.clone(), BeforeAfter { before, after });
                continue;
            }
            warnings.extend(row.persons_value(column).filter(|_| is_machine).map(|theirs| {
                format!(
                    "{column}: lookups keep the value that {} entered.",
                    theirs.provenance.client
                )
            }));
            unchanged.push(column.clone());
        }
        let evidence_of = |id| {
            let evidence = views.iter().find(|view| view.id == id)?.evidence.clone();
            evidence.filter(Evidence::has_documents)
        };
        let edits = stored.new_edits().iter().map(|edit| NewEdit {
            id: edit.id,
            uid: edit.uid,
            column: edit.column.clone(),
            state: edit.state,
            evidence: evidence_of(edit.id),
        });
        warnings.extend(self.review.edits().file_warning()?);
        Ok(Proposed {
            table: row.table.clone(),
            key: row.public_key(),
            label: row.names.label.clone(),
            note: note(&stored, !updated.is_empty()),
            updated,
            unchanged,
            warnings,
            pending_edits: self.review.edits().counts()?.pending(),
            edits: edits.collect(),
        })
    }
}

/// A finding that several edits share is given once.
fn findings_once(edits: &[EditView]) -> Vec<String> {
    let mut columns = IndexMap::<_, Vec<_>>::new();
    for edit in edits {
        for finding in &edit.findings {
            columns.entry(&finding.message).or_default().push(&*edit.column);
        }
    }
    columns.iter().map(|(message, columns)| format!("{}: {message}", columns.join(", "))).collect()
}

fn note(stored: &Stored, has_changed: bool) -> &'static str {
    if stored.awaits_person() && stored.row.is_new() {
        "The new row awaits a person's approval in Alpha Desk. Until it reaches the origin, give \
         this result's `key` wherever a tool asks for the row."
    } else if stored.awaits_person() {
        "Awaiting a person's approval in Alpha Desk. Lookups show these values already; the origin \
         does not have them."
    } else if !stored.new_edits().is_empty() {
        "Approved automatically. The origin does not have these values until a person sends them."
    } else if has_changed {
        "The earlier proposal was withdrawn."
    } else {
        "Nothing changed."
    }
}
