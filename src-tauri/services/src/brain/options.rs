//! The settings that the service allows, where one's choices may depend on others.

use std::collections::BTreeMap;

use alpha_research::{Allowed, Cell};
use reqwest::Method;
use serde_json::{Map, Value, json};

use super::{Brain, BrainError, Result};

pub(super) struct Options(Map<String, Value>);

impl Brain {
    /// Every region, universe and delay that go together.
    pub fn cells(&mut self) -> Result<Vec<Cell>> {
        Ok(self.options()?.cells())
    }

    pub(super) fn options(&mut self) -> Result<Options> {
        let paths = &self.settings.paths;
        let (method, path) = match &paths.settings {
            Some(path) => (Method::GET, path),
            None => (Method::OPTIONS, &paths.simulations),
        };
        let answer = self.read_patiently(&method, &self.wire.url(path))?;
        match answer.body.pointer("/actions/POST/settings/children") {
            Some(Value::Object(settings)) => Ok(Options(settings.clone())),
            _ => Err(BrainError::unexpected(&answer)),
        }
    }
}

impl Options {
    fn cells(&self) -> Vec<Cell> {
        let choices =
            |key, region| self.choices(key, &json!({"instrumentType": "EQUITY", "region": region}));
        let mut cells = Vec::new();
        for region in choices("region", "").iter().filter_map(Value::as_str) {
            for universe in choices("universe", region).iter().filter_map(Value::as_str) {
                let delays =
                    choices("delay", region).into_iter().filter_map(|delay| delay.as_u64());
                cells.extend(delays.map(|delay| Cell {
                    region: region.into(),
                    universe: universe.into(),
                    delay: delay as u32,
                }));
            }
        }
        cells
    }

    /// In the service's own spelling. If its list cannot be read, it will judge for itself.
    pub(super) fn find(&self, wanted: &Cell) -> Result<Cell> {
        let cells = self.cells();
        let found =
            cells.iter().find(|cell| cell.to_string().eq_ignore_ascii_case(&wanted.to_string()));
        found.or(cells.is_empty().then_some(wanted)).cloned().ok_or_else(|| {
            let near = cells.iter().filter(|cell| cell.region.eq_ignore_ascii_case(&wanted.region));
            let listed: Vec<_> = near.chain(&cells).take(6).map(ToString::to_string).collect();
            BrainError::NotOffered {
                what: wanted.to_string(),
                instead: format!("It offers, among others: {}", listed.join(", ")),
            }
        })
    }

    /// A setting whose choices cannot be worked out is left out, and so is not checked.
    pub(super) fn allowed(&self, cell: &Cell) -> BTreeMap<String, Allowed> {
        let known = json!({"instrumentType": "EQUITY", "region": cell.region, "universe": cell.universe, "delay": cell.delay});
        let allowed = self.0.iter().filter_map(|(key, option)| {
            let (choices, bound) =
                (self.choices(key, &known), |name| option[name].as_number().cloned());
            let allowed = match choices.is_empty() {
                true => Allowed::Range { min: bound("minValue")?, max: bound("maxValue")? },
                false => Allowed::Choices(choices),
            };
            Some((key.clone(), allowed))
        });
        allowed.collect()
    }

    fn choices(&self, key: &str, known: &Value) -> Vec<Value> {
        let mut node = self.0.get(key).map_or(&Value::Null, |option| &option["choices"]);
        while let Some((setting, branches)) = node.as_object().and_then(|tree| tree.iter().next()) {
            node = &branches[known[setting].to_string().trim_matches('"')];
        }
        let choices = node.as_array().into_iter().flatten();
        choices.map(|choice| choice.get("value").unwrap_or(choice).clone()).collect()
    }
}
