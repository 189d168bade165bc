//! Whatever a client's file holds, registering and then removing leaves it as it was.

use std::fs;

use alpha_clients::CLIENTS;
use proptest::collection::btree_map;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::Config;

/// Only what both JSON and TOML can say.
fn any_value() -> impl Strategy<Value = Value> {
    let plain = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        "(?s).{0,8}".prop_map(Value::from),
    ];
    plain.prop_recursive(2, 12, 3, |inner| {
        prop_oneof![
            proptest::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            btree_map("[a-z .\"é]{1,6}", inner, 0..3).prop_map(Value::from_iter),
        ]
    })
}

/// A client's ID, and settings that may list other servers.
fn any_settings() -> impl Strategy<Value = (&'static str, Value)> {
    let ids = select(Vec::from_iter(CLIENTS.iter().map(|client| client.id)));
    let others = proptest::option::of(btree_map("[b-z]{1,6}", any_value(), 0..3));
    (ids, btree_map("[A-Z]{1,6}", any_value(), 0..4), others).prop_map(|(id, own, others)| {
        let mut settings = json!({"theme": "light"});
        settings.as_object_mut().unwrap().extend(own);
        let key = match id {
            "codex" => "mcp_servers",
            "vscode" => "servers",
            "zed" => "context_servers",
            _ => "mcpServers",
        };
        others.into_iter().for_each(|others| settings[key] = json!(others));
        (id, settings)
    })
}

fn parse(id: &str, text: &str) -> Value {
    match id {
        "codex" => toml::from_str(text).unwrap(),
        _ => serde_json::from_str(text).unwrap(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn removing_undoes_registering_and_nothing_else(
        (id, mut settings) in any_settings(),
        is_pretty: bool,
        line_end in select(&["\n", "\r\n"][..]),
    ) {
        let original = match (id, is_pretty) {
            ("codex", true) => toml::to_string_pretty(&settings).unwrap(),
            ("codex", false) => toml::to_string(&settings).unwrap(),
            (_, true) => format!("{settings:#}\n"),
            (_, false) => settings.to_string(),
        };
        let original = original.replace('\n', line_end);
        settings = parse(id, &original);
        let config = Config::of(id, "settings", &original);

        config.register(false).unwrap();
        prop_assert!(config.listed().registered);
        config.unregister().unwrap();
        prop_assert_eq!(config.text(), original);

        config.register(false).unwrap();
        fs::write(&config.file, config.text().replacen("\"light\"", "\"dark\"", 1)).unwrap();
        config.unregister().unwrap();
        settings["theme"] = "dark".into();
        prop_assert_eq!(parse(id, &config.text()), settings);
    }
}
