//! The window for a person who has no pointer.

use serde_json::{Value, json};

use super::{Window, key};

impl Window<'_> {
    /// From now on `press`, `click` and `fill` go to their control with Tab, and use Enter or
    /// Space. They fail the test if the step before has left the focus nowhere.
    #[must_use]
    pub fn without_pointer(mut self) -> Self {
        self.has_pointer = false;
        if self.has_lost_focus() {
            self.keys(key::TAB);
        }
        self
    }

    /// Goes once round the page or its dialog with Tab, and puts the focus back.
    pub fn keyboard_faults(&self) -> Vec<String> {
        let lost = self.has_lost_focus().then(|| "the focus is lost".to_owned());
        let stops = self.keyboard("beginWalk()").as_u64().expect("a count");
        self.keys(&key::TAB.repeat(stops as usize + 1));
        // The engine has stops of its own, such as the parts of a date and the edge of the page.
        for _ in 0..5 {
            if self.keyboard("unreached().length") != 0 {
                self.keys(&key::TAB.repeat(4));
            }
        }
        let found: Vec<String> =
            serde_json::from_value(self.keyboard("endWalk()")).expect("faults");
        lost.into_iter().chain(found).collect()
    }

    /// Presses Escape. If that closes a dialog, what opened it must get the focus back.
    pub fn escape_faults(&self) -> Vec<String> {
        let opener = self.keyboard("opener()");
        self.keys(key::ESCAPE).sees_no("dialog");
        let is_back = opener.is_null()
            || self.script("return document.activeElement === arguments[0]", json!([opener]))
                == true;
        Vec::from_iter((!is_back).then(|| "the dialog before it kept the focus".to_owned()))
    }

    #[track_caller]
    pub(super) fn assert_has_focus(&self) {
        assert!(!self.has_lost_focus(), "the step before this one lost the focus");
    }

    /// Tabs towards `element`, and operates it if the focus has arrived.
    pub(super) fn operate_by_key(&self, element: &Value) -> Option<()> {
        let ask = |about: &str| {
            let script =
                format!("const control = arguments[0].control ?? arguments[0]; return {about}");
            self.try_script(&script, json!([element])).ok()
        };
        let distance = || ask("keyboard.distanceTo(control)")?.as_i64();
        let presses = distance()?;
        let modifier = if presses < 0 { key::SHIFT } else { "" };
        if presses != 0 {
            self.holding(modifier, &key::TAB.repeat(presses.unsigned_abs() as usize));
        }
        distance().filter(|left| *left == 0)?;
        let key = match ask("control.type")?.as_str() {
            Some("checkbox" | "radio") => " ",
            Some("button" | "submit") | None => key::ENTER,
            Some(_) => return Some(()),
        };
        ask("keyboard.aimAt(control)")?;
        (self.keys(key).keyboard("hasHit()") == true).then_some(())
    }

    fn has_lost_focus(&self) -> bool {
        self.keyboard("isLost()") == true
    }

    fn keyboard(&self, call: &str) -> Value {
        let install = include_str!("keyboard.js");
        self.script(
            &format!("if (!window.keyboard) {{ {install} }} return keyboard.{call}"),
            json!([]),
        )
    }
}
