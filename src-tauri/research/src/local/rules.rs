//! What is valid in a local run: whatever the engine can run on its prices.

use alpha_backtest::{OPERATORS, Schema};
use alpha_fastexpr::Finding;
use serde_json::{Value, json};

use crate::metadata::setting_text;
use crate::{Allowed, Contract, Metadata, Settings};

/// All of a run's results are on one universe and period, so that they can be compared.
const OF_THE_RUN: [&str; 3] = ["universe", "from", "to"];
const GROUP: &str = "GROUP";

/// What a run on a price set freezes, and what a model is told of it.
pub(super) fn metadata(name: &str, schema: &Schema) -> Metadata {
    let fields = schema.fields().map(|field| (field, "MATRIX"));
    let fields = fields.chain(schema.groups().map(|group| (group, GROUP)));
    let neutralizations = ["none"].into_iter().chain(schema.groups()).map(str::to_uppercase);
    let neutralizations = Allowed::Choices(neutralizations.map(Into::into).collect());
    Metadata {
        dataset_id: name.into(),
        fields: fields.map(|(name, kind)| (name.into(), kind.into())).collect(),
        operators: OPERATORS.iter().map(|operator| operator.name.into()).collect(),
        operator_definitions: OPERATORS.iter().map(|it| (it.name.into(), it.signature())).collect(),
        settings: [("neutralization".into(), neutralizations)].into(),
        ..Metadata::default()
    }
}

pub(crate) fn schema(metadata: &Metadata) -> Schema {
    let named = |groups: bool| {
        let wanted = metadata.fields.iter().filter(move |(_, kind)| (*kind == GROUP) == groups);
        wanted.map(|(name, _)| name)
    };
    Schema::new(named(false), named(true))
}

/// `given` over the run's defaults, in the engine's one spelling if it can read them.
pub(crate) fn complete(given: &Settings, contract: &Contract) -> Settings {
    let mut settings = contract.defaults.clone();
    settings.extend(given.clone().into_iter().filter(|(_, value)| !value.is_null()));
    parse(&settings).map_or(settings, |parsed| spelt(&parsed))
}

pub(crate) fn findings(
    expression: &str,
    settings: &Settings,
    schema: &Schema,
    contract: &Contract,
) -> Vec<Finding> {
    let parsed = match parse(settings) {
        Ok(parsed) => parsed,
        Err(findings) => return findings,
    };
    let others = OF_THE_RUN.into_iter().filter_map(|name| {
        let (theirs, ours) = (settings.get(name)?, contract.defaults.get(name));
        let message = || {
            let ours = ours.map_or("not set".into(), setting_text);
            format!("{name} is {}, but this run's is {ours}", setting_text(theirs))
        };
        (Some(theirs) != ours).then(|| Finding::of_setting(message()))
    });
    alpha_backtest::check(expression, schema, &parsed).into_iter().chain(others).collect()
}

pub(crate) fn parse(settings: &Settings) -> Result<alpha_backtest::Settings, Vec<Finding>> {
    alpha_backtest::Settings::from_json(&json!(settings))
}

pub(crate) fn spelt(settings: &alpha_backtest::Settings) -> Settings {
    match settings.to_json() {
        Value::Object(settings) => settings,
        _ => unreachable!("settings are an object"),
    }
}
