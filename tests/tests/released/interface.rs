//! What the programs offer and require, read from their help and their MCP listings.

use std::fs;
use std::path::Path;

use alpha_tests::{Home, Output, Sidecar, programs};
use serde_json::{Value, json};

/// One entry for each command, tool and prompt, and one for the settings.
pub(crate) fn describe(env_example: &Path) -> Vec<Value> {
    let home = Home::new();
    let mut entries = vec![settings(env_example)];
    for program in ["alpha-mcp", "alpha-lab", "alpha-lab-mcp"] {
        entries.extend(commands(&home, &[program]));
    }
    for server in ["alpha-mcp", "alpha-lab-mcp"] {
        entries.extend(listings(&home, server));
    }
    entries
}

/// Today's interface may offer more than the released one, and require less.
pub(crate) fn breaks(released: &[Value], today: &[Value]) -> Vec<String> {
    let mut breaks = Vec::new();
    for old in released {
        let name = text(&old["name"]);
        let Some(new) = today.iter().find(|new| new["name"] == name) else {
            breaks.push(format!("{name} is gone"));
            continue;
        };
        let gone = items(&old["offers"]).iter().filter(|one| !items(&new["offers"]).contains(one));
        breaks.extend(gone.map(|one| format!("{name} no longer offers {one}")));
        let added =
            items(&new["requires"]).iter().filter(|one| !items(&old["requires"]).contains(one));
        breaks.extend(added.map(|one| format!("{name} now requires {one}")));
    }
    breaks
}

fn entry(name: String, offers: Vec<String>, requires: Vec<String>) -> Value {
    json!({"name": name, "offers": offers, "requires": requires})
}

/// A test in `base` holds this file to the keys that are read.
fn settings(env_example: &Path) -> Value {
    let example = fs::read_to_string(env_example).unwrap();
    let keys = example.lines().filter_map(|line| line.strip_prefix("# ")?.split_once('='));
    let keys = keys.map(|(key, _)| key.to_owned()).filter(|key| key.starts_with("ALPHA_"));
    entry("settings".into(), keys.collect(), Vec::new())
}

/// The command that these words name, and all those under it.
fn commands(home: &Home, words: &[&str]) -> Vec<Value> {
    let mut command = home.isolated(programs::binary(words[0]));
    let help = Output::of(command.args(&words[1..]).arg("-h")).ok().stdout;
    let mut entries = vec![command_entry(words.join(" "), &help)];
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    for name in listed.map_while(|line| line.split_whitespace().next()) {
        if name != "help" {
            entries.extend(commands(home, &[words, &[name]].concat()));
        }
    }
    entries
}

fn command_entry(name: String, help: &str) -> Value {
    let (mut offers, mut positions) = (Vec::new(), 1..);
    // A long flag's description starts on the next line.
    let help = help.replace("\n          ", "  ");
    for line in help.lines().filter(|line| line.starts_with("  ")).map(str::trim) {
        let (spelling, description) = line.split_once("  ").unwrap_or((line, ""));
        let names: Vec<_> = match spelling.chars().next() {
            Some('<' | '[') => vec![format!("argument {}", positions.next().unwrap())],
            Some('-') => {
                let flags = spelling.split([',', ' ']).filter(|word| word.starts_with('-'));
                let value = if spelling.contains('<') { " VALUE" } else { "" };
                let flags = flags.chain(noted(description, "aliases"));
                flags.map(|flag| format!("{flag}{value}")).collect()
            }
            _ => continue,
        };
        let first = &names[0];
        offers.extend(names.clone());
        offers.extend(noted(description, "possible values").map(|one| format!("{first}: {one}")));
        // Of a default that goes on to name its exceptions, only the start is a value.
        let default = noted(description, "default").next().filter(|one| !one.contains(' '));
        offers.extend(default.map(|default| format!("{first} = {default}")));
    }
    let usage = help.lines().find(|line| line.starts_with("Usage: ")).unwrap();
    entry(name, offers, required_in(usage))
}

/// The values in a note such as `[possible values: a, b]`.
fn noted<'a>(description: &'a str, label: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let note =
        description.split_once(&format!("[{label}: ")).and_then(|(_, on)| on.split_once(']'));
    note.into_iter().flat_map(|(values, _)| values.split(", "))
}

fn required_in(usage: &str) -> Vec<String> {
    let (mut required, mut positions) = (Vec::new(), 1..);
    let mut words = usage.split(' ');
    while let Some(word) = words.next() {
        if word.starts_with("--") {
            required.push(word.into());
            words.next();
        } else if word.starts_with('<') {
            required.push(format!("argument {}", positions.next().unwrap()));
            // A choice, such as `<ID|--provider <NAME>|--all>`, spans several words.
            let depth = |word: &str| word.matches('<').count().cmp(&word.matches('>').count());
            if depth(word).is_gt() {
                words.find(|word| depth(word).is_lt());
            }
        }
    }
    required
}

fn listings(home: &Home, server: &str) -> Vec<Value> {
    let mut command = home.isolated(programs::binary(server));
    command.arg("--home").arg(home.path());
    let mut sidecar = Sidecar::spawn(command);
    let hello = sidecar.handshake("2025-11-25");
    let name = text(&hello["serverInfo"]["name"]);
    let mut entries = Vec::new();
    for tool in items(&sidecar.request("tools/list", json!({}))["result"]["tools"]) {
        let schema = &tool["inputSchema"];
        let mut offers = parameters("", schema);
        offers.extend(parameters("result.", &tool["outputSchema"]));
        let requires = items(&schema["required"]).iter().map(|one| text(one).into()).collect();
        entries.push(entry(format!("{name} tool {}", text(&tool["name"])), offers, requires));
    }
    if hello["capabilities"]["prompts"].is_object() {
        for prompt in items(&sidecar.request("prompts/list", json!({}))["result"]["prompts"]) {
            let all = items(&prompt["arguments"]).iter();
            let required = all.clone().filter(|one| one["required"] == true);
            let own_name = |one: &Value| text(&one["name"]).to_owned();
            entries.push(entry(
                format!("{name} prompt {}", own_name(prompt)),
                all.map(own_name).collect(),
                required.map(own_name).collect(),
            ));
        }
    }
    entries
}

fn parameters(prefix: &str, object: &Value) -> Vec<String> {
    let mut offers = Vec::new();
    for (name, schema) in object["properties"].as_object().into_iter().flatten() {
        let name = format!("{prefix}{name}");
        offers.push(format!("{name}: {}", schema["type"].as_str().unwrap_or("any")));
        offers.extend(items(&schema["enum"]).iter().map(|one| format!("{name}: {}", text(one))));
        offers.extend(schema.get("default").map(|default| format!("{name} = {default}")));
        offers.extend(parameters(&format!("{name}."), schema.get("items").unwrap_or(schema)));
    }
    offers
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn a_lost_command_flag_choice_or_default_and_a_new_requirement_are_breaks() {
    let released = "Usage: p [OPTIONS] <ID|--provider <NAME>|--all>\n\nOptions:\n  \
        -y, --yes  Agree\n      --to <FILE>\n          Where [default: a] [possible values: a, b]\n";
    let today = "Usage: p [OPTIONS] --to <PATH> <ID|--all> <MORE>\n\nOptions:\n      \
        --yes  Agree\n      --to <PATH>  Where [possible values: a, c]\n      --new  More\n";
    let released = ["p", "q"].map(|name| command_entry(name.into(), released));
    assert_eq!(breaks(&released, &released), [""; 0]);
    assert_eq!(
        breaks(&released, &[command_entry("p".into(), today)]),
        [
            r#"p no longer offers "-y""#,
            r#"p no longer offers "--to VALUE: b""#,
            r#"p no longer offers "--to VALUE = a""#,
            r#"p now requires "--to""#,
            r#"p now requires "argument 2""#,
            "q is gone",
        ]
    );
}
