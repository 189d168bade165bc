//! What the forms for a new run offer, and the run that their answers describe.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::presets::{Budget, BudgetChoice, Thresholds, ThresholdsChoice};
use super::{Cell, Contract, NewRun, ResultSource};
use crate::metadata::setting_text;
use crate::{Allowed, DataType, Field, Fixture, Metadata, Result, Settings};

const OFFERED_SETTINGS: [&str; 5] =
    ["neutralization", "decay", "truncation", "pasteurization", "nanHandling"];

#[derive(Deserialize, specta::Type)]
pub struct ReplayForm {
    pub cell: Cell,
    /// Candidates.
    pub most: NonZeroU32,
}

#[derive(Deserialize, specta::Type)]
pub struct LiveForm {
    pub dataset: String,
    pub cell: Cell,
    pub data_type: DataType,
    /// As they were typed.
    pub settings: BTreeMap<String, String>,
    pub thresholds: Thresholds,
    pub budget: Budget,
    pub check: bool,
    pub repair: bool,
}

/// What a [`LiveForm`] may choose from, once it has a dataset.
#[derive(Serialize, specta::Type)]
pub struct DatasetChoices {
    fields: Vec<Field>,
    /// The service would not list every field.
    partial: bool,
    settings: Vec<SettingChoice>,
    thresholds: Vec<ThresholdsChoice>,
    budgets: Vec<BudgetChoice>,
}

#[derive(Serialize, specta::Type)]
struct SettingChoice {
    key: &'static str,
    usual: String,
    /// None for a number.
    choices: Option<Vec<String>>,
}

impl ReplayForm {
    pub fn into_run(self, fixture: Arc<Fixture>) -> NewRun {
        NewRun::new(fixture.contract(self.cell, self.most), ResultSource::Replay(Some(fixture)))
    }
}

impl LiveForm {
    /// A bad setting is refused here, so that the form can say so while it is filled in.
    pub fn into_run(self, metadata: Arc<Metadata>) -> Result<NewRun> {
        let typed = |(key, text): (String, String)| {
            (key, text.trim().replace(',', ".").parse().map_or(Value::String(text), Value::Number))
        };
        let contract = Contract {
            data_type: self.data_type,
            defaults: self.settings.into_iter().map(typed).collect(),
            repair: self.repair,
            ..Contract::new(&self.dataset, self.cell)
        };
        contract.check_defaults(&metadata)?;
        let contract = contract.with_presets(self.thresholds, self.budget);
        Ok(NewRun::new(contract, ResultSource::Live { metadata, check_strong: self.check }))
    }
}

impl DatasetChoices {
    pub fn of(metadata: &Metadata, cell: &Cell) -> Self {
        let usual = metadata.complete(&Settings::new(), cell, &Settings::new());
        let settings = OFFERED_SETTINGS.map(|key| {
            let choices = match metadata.settings.get(key) {
                Some(Allowed::Choices(choices)) => Some(choices.iter().map(setting_text).collect()),
                _ => None,
            };
            SettingChoice { key, usual: setting_text(&usual[key]), choices }
        });
        Self {
            fields: metadata.fields().collect(),
            partial: metadata.partial,
            settings: settings.into(),
            thresholds: Thresholds::choices(),
            budgets: Budget::choices(),
        }
    }
}
