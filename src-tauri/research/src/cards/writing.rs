//! Drafts that come from no folder of notes: a person's own, and the starters.

use super::extract::card_of;
use super::outline::Outline;
use super::{Card, CardContent, Cards};
use crate::{CardId, ResearchError, Result, SourceType};

const STARTERS: &str = include_str!("../../starter-cards.md");

impl Cards<'_> {
    /// A new card or version, unless `replaces` gives the digest of the draft that was edited.
    pub fn write(
        self,
        card_id: &CardId,
        content: CardContent,
        replaces: Option<&str>,
    ) -> Result<Card> {
        let mut card = Card::draft(card_id.as_ref().trim().into(), content, Vec::new());
        card.content.check(&card.card_id).map_err(|fault| ResearchError::bad("The card", fault))?;
        self.lab.write(|journal| {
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
    pub fn add_starters(self) -> Result<Vec<CardId>> {
        self.lab.write(|journal| {
            let mut added = Vec::new();
            for (number, fence) in (1..).zip(Outline::of(STARTERS).cards()) {
                let card = card_of(fence, number, &"starter-cards".into(), SourceType::Unverified)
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
