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
fn the_old_arguments_keep_their_names_and_defaults() {
    let signature = |tool: &Value| {
        let schema = &tool["inputSchema"];
        let required = schema["required"].as_array().unwrap();
        let params =
            properties(schema).map(|(name, param)| match required.contains(&json!(name)) {
                true => name.clone(),
                false => format!("{name}={}", param["default"]),
            });
        params.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        tools().iter().map(signature).collect::<Vec<_>>(),
        [
            "discard_local_changes=false",
            "",
            "table key key_column=null column=null char_offset=0",
            "table column value columns=null limit=200 offset=0 char_offset=0",
            "fund_id fields sources=[] append_notes=true",
            "",
            "provider notes=null",
            "fund_id=null table=null key=null",
            "fund_id=null table=null key=null url filename=null",
            "name arguments=null",
            "table text in_columns=null columns=null limit=50 offset=0",
            "fund_id=null table=null key=null state=null provider=null limit=200 offset=0",
            "fund_id=null table=null key=null file page=1 offset=0 image=false",
            "fund_id=null table=null key=null text provider=null limit=20 offset=0",
            "table",
            "table key fields sources=[] append_notes=true",
            "table fields sources=[]",
            "sql limit=1000 offset=0",
            "table group=null limit=20 offset=0 columns=null",
            "table rows sources=[] append_notes=true",
            "offset=0",
            "",
            "prices=null run_id=null expressions settings=null",
            "prices=null run_id=null expressions settings=null claim=null",
            "prices=null run_id=null order=\"sharpe\" limit=50 offset=0",
            "prices=null run_id=null expressions settings=null claim=null",
            "run_id",
            "run_id",
            "status=null",
            "run_id",
            "run_id",
        ]
    );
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
fn annotations_say_which_tools_write() {
    for tool in tools() {
        let hints = &tool["annotations"];
        let writes = [
            "sync_db",
            "update_fund",
            "update_row",
            "add_row",
            "update_rows",
            "finish_provider_review",
            "save_material",
            "alpha_backtest",
            "alpha_candidates_suggest",
            "alpha_replay_execute",
            "alpha_run_stop",
        ]
        .iter()
        .any(|name| tool["name"] == *name);
        assert_eq!(hints["readOnlyHint"], !writes, "{}", tool["name"]);
        assert_eq!(hints["destructiveHint"], false);
        assert_eq!(hints["openWorldHint"], tool["name"] == "save_material");
    }
}
