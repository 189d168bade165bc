use alpha_base::secrets;
use serde::{Deserialize, Serialize};

use crate::{CandidateId, CardId, LocalOrigin, Settings};

const MAX_WORDS_CHARS: usize = 1000;

/// An idea, as its author gave it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proposal {
    pub expression: String,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default = "no_claim")]
    pub mechanism_claim: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uncertainty: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub source_method_card_ids: Vec<CardId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_candidate_id: Option<CandidateId>,
    #[serde(default)]
    pub generation_number: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed_dimension: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change_reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local_origin: Option<Box<LocalOrigin>>,
}

impl Proposal {
    pub fn of(expression: impl Into<String>) -> Self {
        Self {
            expression: expression.into(),
            settings: Settings::new(),
            mechanism_claim: no_claim(),
            uncertainty: None,
            source_method_card_ids: Vec::new(),
            parent_candidate_id: None,
            generation_number: 0,
            changed_dimension: None,
            change_reason: None,
            local_origin: None,
        }
    }

    /// Fills in what a person need not spell out.
    pub(super) fn completed(mut self) -> Self {
        if self.mechanism_claim.trim().is_empty() {
            self.mechanism_claim = no_claim();
        }
        self.generation_number =
            self.generation_number.max(self.parent_candidate_id.is_some().into());
        self
    }

    /// A fixture cannot know its candidates' IDs, so it names a parent by its place, as in `#3`.
    pub(crate) fn parent_place(&self) -> Option<usize> {
        self.parent_candidate_id.as_ref()?.as_ref().strip_prefix('#')?.parse().ok()
    }

    pub(crate) fn without_lineage(self) -> Self {
        Self {
            parent_candidate_id: None,
            generation_number: 0,
            changed_dimension: None,
            change_reason: None,
            ..self
        }
    }

    /// The fault, in words that follow the proposal's name. A bad expression is none: that makes
    /// an invalid candidate.
    pub(crate) fn check(&self) -> Result<(), String> {
        let words = [
            ("mechanism_claim", Some(&self.mechanism_claim), MAX_WORDS_CHARS),
            ("uncertainty", self.uncertainty.as_ref(), MAX_WORDS_CHARS),
            ("changed_dimension", self.changed_dimension.as_ref(), 128),
            ("change_reason", self.change_reason.as_ref(), MAX_WORDS_CHARS),
        ];
        for (key, text, most) in words {
            if text.is_some_and(|text| !(1..=most).contains(&text.trim().chars().count())) {
                return Err(format!("must have 1 to {most} characters in its {key}"));
            }
        }
        let of_a_child = [
            self.generation_number > 0,
            self.changed_dimension.is_some(),
            self.change_reason.is_some(),
        ];
        match self.parent_candidate_id {
            Some(_) if of_a_child != [true; 3] => {
                Err("has a parent, and so needs a generation, changed_dimension and change_reason"
                    .into())
            }
            None if of_a_child != [false; 3] => Err(
                "has no parent, and so can have no generation, changed_dimension or change_reason"
                    .into(),
            ),
            _ if secrets::holds_secret(&serde_json::json!(self)) => {
                Err("holds what looks like a password, key or token".into())
            }
            _ => Ok(()),
        }
    }
}

fn no_claim() -> String {
    "No mechanism was stated.".into()
}
