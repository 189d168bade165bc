//! `finish_provider_review`: the stamp and the notes are edits like any other.

use alpha_review::words::{excerpt, likeness};
use alpha_review::{Proposed, Proposer, Record, RowKey, RowUpdate};
use serde_json::Map;

use crate::{FUNDS, Funds, FundsError, NOTES, PROVIDERS, REVIEW_STAMP, Result};

const SUGGESTIONS: usize = 10;
const UNTOUCHED_NAMED: usize = 5;

impl Funds<'_> {
    pub fn finish_provider_review(
        self,
        client: &str,
        provider: &str,
        notes: Option<&str>,
    ) -> Result<Proposed> {
        let now = jiff::Zoned::now().strftime("%F %T").to_string();
        let mut fields = Map::from_iter([(REVIEW_STAMP.to_owned(), now.into())]);
        fields.extend(notes.map(|notes| (NOTES.to_owned(), notes.into())));
        let key = self.provider_named(provider.trim())?;
        let update = RowUpdate {
            table: PROVIDERS.into(),
            key,
            fields,
            sources: Vec::new(),
            append_notes: true,
        };
        let mut stamped = self.review.proposals(Proposer::Assistant(client)).update_row(&update)?;
        stamped.warnings.extend(self.untouched_warning(provider));
        Ok(stamped)
    }

    /// The stamp is stored by now, so a provider whose funds cannot be read earns no warning.
    fn untouched_warning(self, provider: &str) -> Option<String> {
        let (untouched, funds) = self.review.work().untouched(FUNDS, provider).ok()?;
        let (count, named) = (untouched.len(), &untouched[..untouched.len().min(UNTOUCHED_NAMED)]);
        let more = if count > named.len() { ", …" } else { "" };
        (count > 0).then(|| {
            format!(
                "No edit has been proposed for {count} of this provider's {funds} funds since its last review: {}{more}. \
                 If you have not reviewed them, go on with list_work, and tell the person.",
                named.join(", ")
            )
        })
    }

    fn provider_named(self, name: &str) -> Result<RowKey> {
        let snapshot = self.review.replica().read()?;
        let providers = Record::all(&snapshot, &snapshot.table(PROVIDERS)?, &["ID", "Name"])?;
        let named = providers.iter().filter(|row| row.get("Name").to_string().trim() == name);
        match Vec::from_iter(named.map(|row| row.get("ID")))[..] {
            [key] => Ok(RowKey::One(key.clone())),
            [] => {
                let mut alike =
                    Vec::from_iter(providers.iter().map(|row| row.get("Name").to_string()));
                alike.sort_by_cached_key(|known| std::cmp::Reverse(likeness(name, known)));
                alike.truncate(SUGGESTIONS);
                Err(FundsError::NoSuchProvider { name: excerpt(name), alike })
            }
            ref keys => {
                let keys = keys.iter().map(ToString::to_string).collect();
                Err(FundsError::RepeatedProvider { name: excerpt(name), keys })
            }
        }
    }
}
