//! `finish_provider_review`: the stamp and the notes are edits like any other.

use alpha_replica::read::Value;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Map;

use super::{NewEdit, Proposal};
use crate::ledger::Action;
use crate::rules::{excerpt, likeness};
use crate::schema::{NOTES, REVIEW_STAMP, Record, Subject};
use crate::{Funds, FundsError, Result};

const SUGGESTIONS: usize = 10;

#[derive(Debug, Clone, Serialize)]
pub struct ProviderStamped {
    pub provider: String,
    pub id: i64,
    /// What lookups now show.
    pub updated: IndexMap<String, Value>,
    pub pending_edits: u32,
    pub note: &'static str,
    pub edits: Vec<NewEdit>,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Funds {
    pub fn finish_provider_review(
        &self,
        client: &str,
        provider: &str,
        notes: Option<&str>,
    ) -> Result<ProviderStamped> {
        let now = jiff::Zoned::now().strftime("%F %T").to_string();
        let mut fields = Map::from_iter([(REVIEW_STAMP.to_owned(), now.into())]);
        fields.extend(notes.map(|notes| (NOTES.to_owned(), notes.into())));
        let proposed = self.write_proposal(Action::proposal_from(client), |change| {
            let key = self.provider_named(provider.trim())?;
            let (subject, fields) = (Subject::Provider, &fields);
            self.propose(
                change,
                &Proposal { subject, key, fields, sources: &[], append_notes: true },
            )
        })?;
        let proposed = proposed.fit_into_a_page();
        Ok(ProviderStamped {
            provider: proposed.fund,
            id: proposed.id,
            updated: proposed
                .updated
                .into_iter()
                .map(|(column, cell)| (column, cell.after))
                .collect(),
            pending_edits: proposed.pending_edits,
            note: proposed.note,
            edits: proposed.edits,
            warnings: proposed.warnings,
        })
    }

    fn provider_named(&self, name: &str) -> Result<i64> {
        let snapshot = self.replica.read()?;
        let providers = Record::all(&snapshot, &*Subject::Provider.table(&snapshot)?, &["Name"])?;
        let mut names: Vec<_> =
            providers.iter().map(|(key, row)| (*key, row.get("Name").to_string())).collect();
        let keys: Vec<_> =
            names.iter().filter(|(_, known)| known.trim() == name).map(|(key, _)| *key).collect();
        match keys[..] {
            [key] => Ok(key),
            [] => {
                names.sort_by_cached_key(|(_, known)| std::cmp::Reverse(likeness(name, known)));
                let alike = names.into_iter().take(SUGGESTIONS).map(|(_, name)| name).collect();
                Err(FundsError::NoSuchProvider { name: excerpt(name), alike })
            }
            _ => Err(FundsError::RepeatedProvider { name: excerpt(name), keys }),
        }
    }
}
