use alpha_base::secrets;
use serde::{Deserialize, Serialize};

use crate::{CardId, DataType, SourceType};

/// What a card's author wrote, and what an approval makes immutable.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct CardContent {
    pub title: String,
    pub version: String,
    pub evidence_level: SourceType,
    pub applicable_data_types: Vec<DataType>,
    /// None at all matches every failure.
    #[serde(default)]
    pub applicable_failure_codes: Vec<String>,
    pub prerequisites: Vec<String>,
    pub diagnostic_signals: Vec<String>,
    pub allowed_repair_actions: Vec<String>,
    pub prohibited_actions: Vec<String>,
    pub stop_condition: String,
}

impl CardContent {
    pub(super) const KEYS: [&str; 10] = [
        "title",
        "version",
        "evidence_level",
        "applicable_data_types",
        "applicable_failure_codes",
        "prerequisites",
        "diagnostic_signals",
        "allowed_repair_actions",
        "prohibited_actions",
        "stop_condition",
    ];

    /// What a stored card has beside its content.
    pub(super) const OTHER_KEYS: [&str; 5] =
        ["card_id", "status", "reviewer", "approval_timestamp", "source_references"];

    pub(super) fn check(&self, card_id: &CardId) -> Result<(), String> {
        let card_id: &str = card_id.as_ref();
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
        if !(3..=128).contains(&card_id.len())
            || !card_id.chars().all(is_plain)
            || card_id.starts_with(['.', '_', '-'])
        {
            return Err("card_id must be 3 to 128 letters, digits, dots, dashes or underscores, starting with a letter or digit".into());
        }
        for (key, text, most) in [
            ("title", &self.title, 240),
            ("version", &self.version, 64),
            ("stop_condition", &self.stop_condition, 4000),
        ] {
            if !(1..=most).contains(&text.trim().chars().count()) {
                return Err(format!("{key} must have 1 to {most} characters"));
            }
        }
        if let Some((key, _)) = self
            .lists()
            .into_iter()
            .find(|(_, items)| items.iter().all(|item| item.trim().is_empty()))
        {
            return Err(format!("{key} needs at least one item"));
        }
        if self.applicable_data_types.is_empty() {
            Err("applicable_data_types needs at least one item".into())
        } else if self.texts().any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            Err("some of its characters cannot be read; save the file as UTF-8".into())
        } else if secrets::holds_secret(&serde_json::json!(self)) {
            Err("it holds what looks like a password, key or token".into())
        } else {
            Ok(())
        }
    }

    /// Every string that a search looks in.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        let items = self.lists().into_iter().flat_map(|(_, items)| items);
        let own = [&self.title, &self.stop_condition]
            .into_iter()
            .chain(&self.applicable_failure_codes)
            .chain(items);
        own.map(String::as_str)
            .chain(self.applicable_data_types.iter().map(|&kind| <&str>::from(kind)))
    }

    fn lists(&self) -> [(&'static str, &Vec<String>); 4] {
        [
            ("prerequisites", &self.prerequisites),
            ("diagnostic_signals", &self.diagnostic_signals),
            ("allowed_repair_actions", &self.allowed_repair_actions),
            ("prohibited_actions", &self.prohibited_actions),
        ]
    }
}
