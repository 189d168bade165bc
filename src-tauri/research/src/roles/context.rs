//! What both roles tell a model about the run.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use alpha_base::secrets;
use serde_json::{Value, json};

use crate::cards::terms;
use crate::ledger::{RunReader, Usage};
use crate::run::Gates;
use crate::{Card, Contract, Field, ResearchError, Result, Settings, StopReason};

const MOST_OWN_FIELDS: usize = 100;
const MOST_SHARED_FIELDS: usize = 30;
const MOST_OPERATORS: usize = 200;
const MOST_CHARS: usize = 200;

pub(super) fn require_room(reader: RunReader, contract: &Contract) -> Result<Usage> {
    let usage = reader.usage()?;
    match usage.first_reached(&contract.policies.limits, StopReason::OF_A_PROPOSAL) {
        Some(reason) => Err(ResearchError::LimitReached(reason)),
        None => Ok(usage),
    }
}

pub(super) fn run(gates: &Gates) -> Value {
    let Contract { dataset, cell, data_type, policies, .. } = &gates.contract;
    json!({
        "dataset_id": dataset,
        "region": cell.region,
        "universe": cell.universe,
        "delay": cell.delay,
        "data_type": data_type,
        "default_settings": gates.complete(&Settings::new()),
        "strong_thresholds": policies.routing.strong,
    })
}

/// A bounded part of the metadata, and how many fields that is. Fields that share more words with
/// `topic` come first, then those with more coverage, then by name.
pub(super) fn metadata(gates: &Gates, topic: &str) -> (Value, usize) {
    let (metadata, wanted) = (&gates.metadata, words(topic));
    let mut ranked: Vec<Field> = metadata.fields().collect();
    ranked.sort_by_cached_key(|field| {
        let shared =
            words(&format!("{} {}", field.id, field.description)).intersection(&wanted).count();
        let coverage = (field.coverage.unwrap_or_default() * 1e6) as i64;
        Reverse((wanted.contains(&field.id.to_lowercase()), shared, coverage))
    });
    let data_type: &str = gates.contract.data_type.into();
    let own =
        ranked.iter().filter(|field| field.is_own && field.kind.eq_ignore_ascii_case(data_type));
    let shared = ranked.iter().filter(|field| !field.is_own || field.kind == "GROUP");
    let described = |field: &Field| json!({"id": field.id, "type": field.kind, "description": brief(&field.description)});
    let fields: Vec<_> =
        own.take(MOST_OWN_FIELDS).chain(shared.take(MOST_SHARED_FIELDS)).map(described).collect();
    let operators = metadata.operators.iter().take(MOST_OPERATORS).map(|name| {
        let definition = metadata.operator_definitions.get(name).filter(|text| text.contains(name));
        brief(definition.unwrap_or(name))
    });
    let count = fields.len();
    (
        json!({"fields": fields, "operators": operators.collect::<Value>(), "settings": metadata.settings}),
        count,
    )
}

/// Without who approved them, or where they came from.
pub(super) fn cards(cards: &[Card]) -> Value {
    let card = |card: &Card| {
        let mut json = json!(card.content);
        json["card_id"] = json!(card.card_id);
        json
    };
    cards.iter().map(card).collect()
}

/// Each name, and each part of one.
fn words(text: &str) -> BTreeSet<String> {
    &terms(text) | &terms(&text.replace('_', " "))
}

/// A description such as "session: open" reads like a secret, which would bar its whole dataset.
fn brief(text: &str) -> String {
    let text: String = text.chars().take(MOST_CHARS).collect();
    if secrets::holds_secret(&json!(text)) { text.replace([':', '='], " ") } else { text }
}
