//! Slots in a template's settings, as in `decay: "<0,4,8>"`.

use std::sync::LazyLock;

use regex::Regex;

use super::table::{has_slot, setting};
use crate::metadata::setting_named;
use crate::{CandidateList, Proposal, ResearchError, Result, Settings};

const SEPARATOR: char = '\x1f';

static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^"?([A-Za-z_ ]+?)"?\s*[:=]\s*"?(<[^<>]*>|[\w.]+)"?[\s;,]*"#).expect("a pattern")
});

/// A proposal's expression and its settings with slots, joined as one template. So a named slot
/// takes one value in all of them.
pub(super) struct Sweep {
    pub text: String,
    /// What each expansion gets a copy of.
    pub rest: Proposal,
    swept: Vec<String>,
}

impl Sweep {
    pub(super) fn of(proposal: &Proposal) -> Self {
        let mut rest = proposal.clone();
        let (mut text, mut swept) = (std::mem::take(&mut rest.expression), Vec::new());
        for (name, value) in &rest.settings {
            if let Some(slots) = value.as_str().filter(|value| has_slot(value)) {
                text.extend([SEPARATOR].into_iter().chain(slots.chars()));
                swept.push(name.clone());
            }
        }
        Self { text, rest, swept }
    }

    /// From one expansion of its text.
    pub(super) fn proposal(&self, filled: &str) -> Proposal {
        let mut proposal = self.rest.clone();
        let mut parts = filled.rsplitn(self.swept.len() + 1, SEPARATOR);
        for (name, value) in self.swept.iter().rev().zip(parts.by_ref()) {
            proposal.settings[name] = setting(value.trim());
        }
        Proposal { expression: parts.collect(), ..proposal }
    }
}

impl CandidateList {
    /// Gives every template the settings in a line such as `decay: <0,4,8>; truncation: 0.08`,
    /// apart from those that it has itself.
    pub fn sweep(&mut self, line: &str) -> Result<()> {
        for (name, value) in assignments(line)? {
            for (_, proposal) in &mut self.entries {
                proposal.settings.entry(&name).or_insert_with(|| value.clone());
            }
        }
        Ok(())
    }
}

fn assignments(line: &str) -> Result<Settings> {
    let bad = |fault: String| ResearchError::bad("The settings to sweep", fault);
    let (mut settings, mut rest) = (Settings::new(), line.trim());
    while !rest.is_empty() {
        let found = ASSIGNMENT.captures(rest).ok_or_else(|| {
            bad(format!("`{rest:.60}` is not a name and its values, as in `decay: <0,4,8>`"))
        })?;
        let name = setting_named(&found[1])
            .ok_or_else(|| bad(format!("there is no setting `{:.60}`", &found[1])))?;
        settings.insert(name.into(), setting(&found[2]));
        rest = &rest[found[0].len()..];
    }
    Ok(settings)
}
