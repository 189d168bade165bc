//! Method cards: short, reviewed advice that may guide a proposal, and never changes a gate.

mod content;
mod corpus;
mod extract;
mod import;
mod outline;
mod retrieve;
mod writing;

use alpha_base::sqlite::AsJson;
pub use content::CardContent;
pub use corpus::{Corpus, Inventory, Source};
pub use import::CardsImported;
use jiff::Timestamp;
pub(crate) use retrieve::terms;
pub use retrieve::{CardHit, CardQuery};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use crate::input::{canonical_json, hash};
use crate::{CardId, CardStatus, Lab, ResearchError, Result, SourceId};

/// One version of a card.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Card {
    pub card_id: CardId,
    #[serde(flatten)]
    pub content: CardContent,
    /// Of the content, so that an approval can name what was read.
    pub digest: String,
    pub status: CardStatus,
    pub source_references: Vec<SourceReference>,
    pub reviewer: Option<String>,
    pub approval_timestamp: Option<Timestamp>,
    pub retired_by: Option<String>,
    pub retired_at: Option<Timestamp>,
}

#[derive(Debug, Clone, Serialize, Deserialize, specta::Type)]
pub struct SourceReference {
    pub source_id: SourceId,
    pub section_locator: String,
}

/// Which version a person means. With none named, it is the highest.
#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct CardChoice {
    pub card_id: CardId,
    pub version: Option<String>,
    /// The digest that the person saw, if they saw one.
    pub digest: Option<String>,
}

/// Lists, writes, approves, retires and finds method cards.
#[derive(Clone, Copy)]
pub struct Cards<'a> {
    pub(crate) lab: &'a Lab,
}

impl Cards<'_> {
    /// By ID, and then by version in natural order.
    pub fn list(self, status: Option<CardStatus>) -> Result<Vec<Card>> {
        let mut cards = self.lab.read(|db| select(db, None))?;
        cards.retain(|card| status.is_none_or(|status| card.status == status));
        Ok(cards)
    }

    /// Approving again changes nothing, and the first reviewer's name stays.
    pub fn approve(self, choice: &CardChoice, reviewer: &str) -> Result<Card> {
        let reviewer = named(reviewer)?;
        self.lab.write(|journal| {
            let mut card = chosen(&journal.db, choice)?.pop().expect("a version");
            match card.status {
                CardStatus::Approved => return Ok(card),
                CardStatus::Retired => return Err(card.immutable()),
                CardStatus::Draft => card.status = CardStatus::Approved,
            }
            (card.reviewer, card.approval_timestamp) = (Some(reviewer), Some(Timestamp::now()));
            card.store(&journal.db).map(|()| card)
        })
    }

    /// With no version named it retires every approved one, since retrieval would find any of them.
    pub fn retire(self, choice: &CardChoice, reviewer: &str) -> Result<Vec<Card>> {
        let reviewer = named(reviewer)?;
        self.lab.write(|journal| {
            let mut cards = chosen(&journal.db, choice)?;
            match cards.iter().any(|card| card.status == CardStatus::Approved) {
                true => cards.retain(|card| card.status == CardStatus::Approved),
                false => drop(cards.drain(..cards.len() - 1)),
            }
            for card in cards.iter_mut().filter(|card| card.status != CardStatus::Retired) {
                card.status = CardStatus::Retired;
                (card.retired_by, card.retired_at) =
                    (Some(reviewer.clone()), Some(Timestamp::now()));
                card.store(&journal.db)?;
            }
            Ok(cards)
        })
    }
}

impl Card {
    fn draft(
        card_id: CardId,
        content: CardContent,
        source_references: Vec<SourceReference>,
    ) -> Self {
        Self {
            card_id,
            digest: hash(canonical_json(&content)),
            content,
            status: CardStatus::Draft,
            source_references,
            reviewer: None,
            approval_timestamp: None,
            retired_by: None,
            retired_at: None,
        }
    }

    /// The stored card of the same ID and version.
    fn stored(&self, db: &Connection) -> Result<Option<Self>> {
        Ok(select(db, Some(&self.card_id))?
            .into_iter()
            .find(|other| other.content.version == self.content.version))
    }

    /// A draft is replaced. Any other version accepts only its own content, and stays as it is.
    fn store_as_draft(&self, db: &Connection) -> Result<()> {
        match self.stored(db)?.filter(|stored| stored.status != CardStatus::Draft) {
            Some(stored) if stored.content == self.content => Ok(()),
            Some(stored) => Err(stored.immutable()),
            None => self.store(db),
        }
    }

    fn store(&self, db: &Connection) -> Result<()> {
        db.execute(
            "INSERT OR REPLACE INTO method_cards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                self.card_id,
                self.content.version,
                self.status,
                AsJson(&self.content),
                AsJson(&self.source_references),
                self.reviewer,
                self.approval_timestamp,
                self.retired_by,
                self.retired_at
            ],
        )?;
        Ok(())
    }

    fn immutable(self) -> ResearchError {
        ResearchError::CardImmutable { card: self.card_id, version: self.content.version }
    }
}

fn select(db: &Connection, id: Option<&CardId>) -> Result<Vec<Card>> {
    let mut select = db.prepare_cached(
        "SELECT card_id, content, source_references, status, reviewer, approval_timestamp, retired_by, retired_at
         FROM method_cards WHERE ?1 IS NULL OR card_id = ?1",
    )?;
    let card = |row: &rusqlite::Row| {
        let (
            id,
            AsJson(content),
            AsJson(sources),
            status,
            reviewer,
            approval_timestamp,
            retired_by,
            retired_at,
        ) = row.try_into()?;
        Ok(Card {
            status,
            reviewer,
            approval_timestamp,
            retired_by,
            retired_at,
            ..Card::draft(id, content, sources)
        })
    };
    let mut cards: Vec<Card> = select.query_map([id], card)?.collect::<Result<_, _>>()?;
    cards.sort_by(|a, b| {
        a.card_id
            .cmp(&b.card_id)
            .then_with(|| alpha_base::names::compare(&a.content.version, &b.content.version))
    });
    Ok(cards)
}

/// Never empty, and the highest version last.
fn chosen(
    db: &Connection,
    CardChoice { card_id, version, digest }: &CardChoice,
) -> Result<Vec<Card>> {
    let mut cards = select(db, Some(card_id))?;
    cards.retain(|card| version.as_ref().is_none_or(|version| card.content.version == *version));
    match cards.last() {
        None => Err(ResearchError::UnknownCard(
            version.as_ref().map_or(card_id.to_string(), |v| format!("{card_id} of version {v}")),
        )),
        Some(card) if digest.as_ref().is_some_and(|seen| *seen != card.digest) => {
            Err(ResearchError::CardChanged)
        }
        Some(_) => Ok(cards),
    }
}

fn named(reviewer: &str) -> Result<String> {
    let name = reviewer.trim();
    match (1..=100).contains(&name.chars().count()) && !name.contains(char::is_control) {
        true => Ok(name.into()),
        false => Err(ResearchError::bad(
            "The reviewer's name",
            "it must be one line of 1 to 100 characters",
        )),
    }
}
