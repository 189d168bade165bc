//! What would keep a person from reading or using the page as it now is.

use std::fs;

use serde_json::{Value, json};

use super::{Window, key};
use crate::{programs, wait};

const RUN_AXE: &str = "const { violations } = await window.axe.run(document, arguments[0]);
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))";

impl Window<'_> {
    /// The least room that the page can be given: the smallest window, with large text.
    pub fn cramp(&self) -> &Self {
        self.resize(860, 540).holding(key::CONTROL, "=");
        wait::until("large text", || {
            (self.script("return innerWidth", json!([])) == 688).then_some(())
        });
        self.script("window.isZoomed = true", json!([]));
        self
    }

    /// What scrolls sideways, and the controls that are cut off or squeezed.
    pub fn layout_faults(&self) -> Vec<String> {
        serde_json::from_value(self.script(include_str!("layout.js"), json!([]))).expect("faults")
    }

    /// What axe finds, by all of its rules.
    pub fn accessibility_faults(&self) -> Vec<String> {
        self.axe(json!({ "preload": false }))
    }

    /// The same for the one rule that a change of theme can break.
    pub fn contrast_faults(&self) -> Vec<String> {
        self.axe(json!({ "preload": false, "runOnly": ["color-contrast"] }))
    }

    /// The theme's switch may be behind a dialog, so this sets what the switch would.
    pub fn show_theme(&self, theme: &str) -> &Self {
        self.script("document.documentElement.dataset.theme = arguments[0]", json!([theme]));
        self
    }

    fn axe(&self, options: Value) -> Vec<String> {
        if self.script("return 'axe' in window", json!([])) == false {
            let file = programs::in_checkout("ui/node_modules/axe-core/axe.min.js");
            self.script(&fs::read_to_string(file).expect("axe"), json!([]));
        }
        serde_json::from_value(self.script(RUN_AXE, json!([options]))).expect("faults")
    }
}
