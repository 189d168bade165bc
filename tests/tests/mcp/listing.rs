//! The tool list, held to what the strictest clients accept.

use alpha_tests::Home;
use serde_json::{Value, json};

use crate::{TOOLS, each};

fn tools() -> Vec<Value> {
    let mut listed = Home::new().sidecar().request("tools/list", json!({}));
    serde_json::from_value(listed["result"]["tools"].take()).expect("a list of tools")
}

fn assert_portable(schema: &Value) {
    let kind = schema["type"].as_str().unwrap_or_else(|| panic!("not one plain type: {schema}"));
    for keyword in ["$ref", "$defs", "anyOf", "oneOf", "allOf", "format"] {
        assert!(schema.get(keyword).is_none(), "{keyword} in {schema}");
    }
    match kind {
        "array" => assert_portable(&schema["items"]),
        _ => properties(schema).for_each(|(_, property)| assert_portable(property)),
    }
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

#[test]
fn schemas_are_portable_and_descriptions_are_not_cut() {
    let tools = tools();
    assert_eq!(each(&json!(tools), "name"), json!(TOOLS));
    for tool in tools {
        let schema = &tool["inputSchema"];
        assert!(schema["type"] == "object" && schema["properties"].is_object(), "{schema}");
        assert_portable(schema);
        assert!((40..=2000).contains(&tool["description"].as_str().unwrap().len()));
    }
}

#[test]
fn the_whole_list_takes_under_30000_characters() {
    let characters = json!(tools()).to_string().chars().count();
    assert!(characters < 30_000, "{characters}");
}

#[test]
fn all_27_columns_are_described() {
    let update_fund = &tools()[4]["inputSchema"]["properties"];
    let described = |(_, column): &(_, &Value)| column["description"].is_string();
    assert_eq!(properties(&update_fund["fields"]).filter(described).count(), 27);
}

#[test]
fn no_tool_is_marked_destructive_and_only_one_reaches_outside() {
    for tool in tools() {
        let hints = &tool["annotations"];
        assert_eq!(hints["destructiveHint"], false);
        assert_eq!(hints["openWorldHint"], tool["name"] == "save_material");
    }
}
