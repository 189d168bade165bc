//! Drafts that come from no folder of notes: a person's own, and the starters.

use super::extract::card_of;
use super::outline::Outline;
use super::{Card, CardContent};
use crate::{Lab, ResearchError, Result, SourceType};

const STARTERS: &str = include_str!("../../starter-cards.md");

impl Lab {
    /// A new card or version, unless `replaces` gives the digest of the draft that was edited.
    pub fn write_card(
        &self,
        card_id: &str,
        content: CardContent,
        replaces: Option<&str>,
    ) -> Result<Card> {
        let mut card = Card::draft(card_id.trim().into(), content, Vec::new());
        card.content.check(&card.card_id).map_err(|fault| ResearchError::bad("The card", fault))?;
        self.write(|journal| {
            match (card.stored(&journal.db)?, replaces) {
                (None, _) => {}
                (Some(Card { card_id: card, content, .. }), None) => {
                    return Err(ResearchError::CardExists { card, version: content.version });
                }
                (Some(stored), Some(seen)) if stored.digest != seen => {
                    return Err(ResearchError::CardChanged);
                }
                (Some(stored), _) => card.source_references = stored.source_references,
            }
            card.store_as_draft(&journal.db).map(|()| card)
        })
    }

    /// Returns the IDs of those that the ledger did not have yet.
    pub fn add_starter_cards(&self) -> Result<Vec<String>> {
        self.write(|journal| {
            let mut added = Vec::new();
            for (number, fence) in (1..).zip(Outline::of(STARTERS).cards()) {
                let card = card_of(fence, number, "starter-cards", SourceType::Unverified)
                    .map_err(|fault| ResearchError::bad("A starter card", fault))?;
                if card.stored(&journal.db)?.is_none() {
                    card.store(&journal.db)?;
                    added.push(card.card_id);
                }
            }
            Ok(added)
        })
    }
}
