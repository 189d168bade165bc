//! What a person, or the Python tool, has done to the entry.

use alpha_clients::RegistrationState::{Changed, Disabled, Registered, Removed};
use serde_json::{Value, json};

use crate::{CURSOR, Config, assert_has};

impl Config {
    fn registered() -> Self {
        let config = Self::of("cursor", CURSOR, "{}");
        config.register(false).unwrap();
        config
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    fn edit(&self, change: impl FnOnce(&mut Value)) {
        let mut json = self.json();
        change(&mut json);
        std::fs::write(&self.file, format!("{json:#}")).unwrap();
    }
}

#[test]
fn an_entry_that_was_changed_or_removed_is_shown_and_not_put_back() {
    let config = Config::registered();
    let mine = json!({"alpha": {"command": "/opt/mine"}});
    for (servers, state, said) in
        [(mine, Changed, "has been changed"), (json!({}), Removed, "has been removed")]
    {
        config.edit(|json| json["mcpServers"] = servers);
        let theirs = config.text();
        assert_has(&config.register(false).unwrap_err(), said);
        assert_eq!((config.text(), config.listed().state), (theirs, state));
        config.register(true).unwrap();
        assert_eq!(config.listed().state, Registered);
    }
}

#[test]
fn what_a_person_added_to_our_entry_stays() {
    let mut config = Config::registered();
    config.edit(|json| json["mcpServers"]["alpha"]["disabled"] = true.into());
    assert_eq!(config.listed().state, Disabled);

    config.computer.registry.folders.config.set_file_name("elsewhere");
    config.register(false).unwrap();
    assert_has(&config.text(), "elsewhere");
    assert_eq!(config.listed().state, Disabled);
}

#[test]
fn the_python_tools_entry_is_replaced_only_when_asked_and_comes_back() {
    let args = ["--from", "git+ssh://x", "alpha-mcp"];
    let entry = json!({"command": "C:\\bin\\uvx.exe", "args": args, "env": {"A": "1"}});
    let old = json!({"mcpServers": {"alpha": entry}});
    let config = Config::of("cursor", CURSOR, old.to_string());
    for refused in [config.register(false), config.unregister()] {
        assert_has(&refused.unwrap_err(), "starts the Python tool");
    }
    assert_eq!(config.text(), old.to_string());

    config.register(true).unwrap();
    assert_eq!(config.json()["mcpServers"]["alpha"]["env"]["A"], "1");
    assert!(!config.text().contains("uvx"));
    config.edit(|_| {});
    config.unregister().unwrap();
    assert_eq!(config.json(), old);
}
