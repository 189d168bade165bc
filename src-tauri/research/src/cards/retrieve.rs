//! Finding approved cards, by BM25. The same cards and query always give the same answer.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::{Card, Cards};
use crate::{CardStatus, DataType, Result};

const K1: f64 = 1.5;
const B: f64 = 0.75;
const PER_SHARED_CODE: f64 = 5.0;
const MOST_HITS: usize = 5;
/// Sharing one of these says nothing.
const FILLERS: &str = "a an and are as at be by can do does for from has how i if in is it its my no not of on or \
                       should so that the this to too was what when why with";

#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct CardQuery {
    pub text: String,
    pub data_type: DataType,
    pub failure_codes: Vec<String>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct CardHit {
    #[serde(flatten)]
    pub card: Card,
    pub score: f64,
}

impl Cards<'_> {
    /// Of each card, only its highest approved version. With no failure code to fit, a card must
    /// share a word with the question, if there is one.
    pub fn search(self, query: &CardQuery) -> Result<Vec<CardHit>> {
        let codes: BTreeSet<_> =
            query.failure_codes.iter().map(|code| code.to_uppercase()).collect();
        let shared = |card: &Card| {
            codes
                .iter()
                .filter(|code| {
                    card.content
                        .applicable_failure_codes
                        .iter()
                        .any(|own| own.to_uppercase() == **code)
                })
                .count()
        };
        let approved = self.list(Some(CardStatus::Approved))?;
        let versions = approved.chunk_by(|a, b| a.card_id == b.card_id);
        let mut cards: Vec<_> = versions.filter_map(<[_]>::last).cloned().collect();
        cards.retain(|card| {
            card.content.applicable_data_types.contains(&query.data_type)
                && (codes.is_empty()
                    || card.content.applicable_failure_codes.is_empty()
                    || shared(card) > 0)
        });
        let wanted =
            terms(&format!("{} {} {}", query.text, query.failure_codes.join(" "), query.data_type));
        let scores = bm25(&cards, &wanted);
        let hit = |(card, score): (Card, f64)| {
            let score = score + PER_SHARED_CODE * shared(&card) as f64 + 1.0;
            CardHit { card, score: (score * 1e8).round() / 1e8 }
        };
        let mut hits: Vec<_> = cards.into_iter().zip(scores).map(hit).collect();
        if codes.is_empty() && !query.text.trim().is_empty() {
            hits.retain(|hit| shares_a_word(&hit.card, &query.text));
        }
        // The sort is stable, so ties stay in the order of their IDs.
        hits.sort_by(|a, b| b.score.total_cmp(&a.score));
        hits.truncate(MOST_HITS);
        Ok(hits)
    }
}

fn shares_a_word(card: &Card, question: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase).collect()
    };
    let own: BTreeSet<_> = card.content.texts().flat_map(words).collect();
    let is_telling = |word: &&String| !word.is_empty() && !FILLERS.split(' ').any(|it| it == *word);
    // Some scripts put no spaces between words.
    words(question).iter().filter(is_telling).any(|word| match word.is_ascii() {
        true => own.contains(word),
        false => own.iter().any(|run| run.contains(word)),
    })
}

fn bm25(cards: &[Card], wanted: &BTreeSet<String>) -> Vec<f64> {
    let counted = |card: &Card| {
        let mut counts = HashMap::<String, f64>::new();
        card.content
            .texts()
            .flat_map(terms)
            .for_each(|term| *counts.entry(term).or_default() += 1.0);
        counts
    };
    let documents: Vec<_> = cards.iter().map(counted).collect();
    let total = documents.len() as f64;
    let mean_length = documents.iter().flat_map(HashMap::values).sum::<f64>() / total;
    let rarity = |term: &String| {
        let holders = documents.iter().filter(|counts| counts.contains_key(term)).count() as f64;
        (1.0 + (total - holders + 0.5) / (holders + 0.5)).ln()
    };
    let rarities: Vec<_> = wanted.iter().map(|term| (term, rarity(term))).collect();
    let score = |counts: &HashMap<String, f64>| {
        let damping = K1 * (1.0 - B + B * counts.values().sum::<f64>() / mean_length);
        rarities
            .iter()
            .filter_map(|(term, rarity)| {
                counts.get(*term).map(|count| rarity * count * (K1 + 1.0) / (count + damping))
            })
            .sum()
    };
    documents.iter().map(score).collect()
}

/// A term counts once in a string, however often it occurs there.
pub(crate) fn terms(text: &str) -> BTreeSet<String> {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    runs.filter(|run| !run.is_empty()).map(str::to_ascii_lowercase).collect()
}
