//! The tools, as a model reads them. To add one, write its function and list it in [`all`].
//!
//! Their names, arguments and result keys are a contract with existing prompts.

mod edits;
mod lookups;
mod materials;
mod params;
pub(super) mod research;
mod signals;
#[cfg(test)]
mod tests;

use rmcp::model::JsonObject;

use super::arguments::{Kind, Param};
use super::tool::{Effect, Tool};
use crate::error::to_json;

pub(super) fn all() -> Vec<Tool> {
    let review = [
        lookups::sync_db(),
        lookups::list_tables(),
        lookups::get_row(),
        lookups::find_rows(),
        edits::update_fund(),
        edits::response_schema(),
        edits::finish_provider_review(),
        materials::list_materials(),
        materials::save_material(),
        get_prompt(),
        lookups::search_rows(),
        edits::list_edits(),
        materials::read_material(),
        materials::search_materials(),
        lookups::describe_table(),
        edits::update_row(),
        edits::add_row(),
        lookups::query(),
        lookups::list_work(),
        edits::update_rows(),
    ];
    review.into_iter().chain(signals::all()).chain(research::all()).collect()
}

fn get_prompt() -> Tool {
    Tool {
        name: "get_prompt",
        title: "Get a prompt",
        description: "Get the steps of one of the team's workflows, to follow. fund_provider_review \
            reviews one provider's funds, and takes the argument `provider`. signal_research tests a \
            trading signal, and takes `idea`. An unknown name lists the others.",
        effect: Effect::Reads,
        params: vec![
            Param::required("name", Kind::Text, "The prompt's name"),
            Param::optional("arguments", Kind::Object(JsonObject::new), "Its arguments, by name"),
        ],
        output: None,
        run: |assistant, _, given| to_json(assistant.get_prompt(&given.parse()?)?),
    }
}
