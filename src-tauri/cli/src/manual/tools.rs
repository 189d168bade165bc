//! The page of MCP tools, from the listings that clients are sent.

use serde_json::{Value, json};

use super::{assert_current, code_list, sentence, table};
use crate::mcp::Role;

#[test]
fn the_page_of_tools_is_current() {
    let (all, of_lab) = (listings(Role::Sidecar), listings(Role::Lab));
    assert!(of_lab.iter().all(|tool| all.contains(tool)), "the servers' shared tools differ");
    let contents = all.iter().map(|tool| {
        let servers = if of_lab.contains(tool) { "both" } else { "`alpha-mcp`" };
        [
            format!("[`{0}`](#{0})", text(&tool["name"])),
            sentence(text(&tool["title"])),
            if writes(tool) { "yes" } else { "no" }.into(),
            servers.into(),
        ]
    });
    let page = format!(
        "# MCP tools\n\n\
         These are the tools of the servers `alpha-mcp` and `alpha-lab-mcp`. This page is generated \
         from the descriptions that an assistant reads, so \"you\" means the assistant. \
         [MCP](mcp.md) explains the results and the limits.\n\n\
         A tool that writes changes only files on this computer. None can approve or publish an \
         edit.\n\n{}{}",
        table(["Tool", "What it does", "Writes", "Server"], contents),
        all.iter().map(section).collect::<String>(),
    );
    assert_current("tools.md", &page);
}

fn listings(role: Role) -> Vec<Value> {
    let mut tools = role.listings();
    tools.sort_by(|one, other| one.name.cmp(&other.name));
    tools.iter().map(|tool| json!(tool)).collect()
}

fn writes(tool: &Value) -> bool {
    tool["annotations"]["readOnlyHint"] != true
}

fn section(tool: &Value) -> String {
    let rows = parameters("", &tool["inputSchema"]).into_iter();
    format!(
        "## `{}`\n\n{}\n\n{}",
        text(&tool["name"]),
        sentence(text(&tool["description"])),
        table(["Parameter", "Type", "Default", "Meaning"], rows),
    )
}

/// A row for each property of an object, followed by those of any object within it.
fn parameters(prefix: &str, object: &Value) -> Vec<[String; 4]> {
    let mut rows = Vec::new();
    for (name, schema) in object["properties"].as_object().into_iter().flatten() {
        let required = object["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
        let default = match &schema["default"] {
            _ if required => "required".into(),
            Value::Null => String::new(),
            value => format!("`{value}`"),
        };
        // A column's rule is worded to follow "expected".
        let (first, rest) = text(&schema["description"]).split_at(1);
        let meaning = sentence(&(first.to_uppercase() + rest));
        rows.push([format!("`{prefix}{name}`"), kind(schema), default, meaning]);
        rows.extend(parameters(&format!("{prefix}{name}."), schema));
        rows.extend(parameters(&format!("{prefix}{name}[]."), &schema["items"]));
    }
    rows
}

fn kind(schema: &Value) -> String {
    match (schema["enum"].as_array(), text(&schema["type"])) {
        (Some(choices), _) => format!("one of {}", code_list(choices.iter().map(text))),
        (None, "array") => format!("list of {}s", kind(&schema["items"])),
        (None, kind) if schema["nullable"] == true => format!("{kind} or null"),
        (None, kind) => kind.into(),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().expect("text in the listing")
}
