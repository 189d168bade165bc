//! A person's list of proposals, as Notepad, Excel or a script saved it.

use std::collections::HashMap;
use std::path::Path;

use alpha_base::files::{self, MIB};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::table;
use crate::metadata::settings_in_words;
use crate::{Proposal, ResearchError, Result};

pub(super) const MAX_ENTRIES: usize = 100_000;
pub(super) const MAX_BYTES: u64 = 64 * MIB;

#[derive(Debug, Clone, Default)]
pub struct CandidateList {
    pub name: String,
    /// The headings of a table's columns that are neither settings nor parts of a proposal.
    pub ignored_columns: Vec<String>,
    /// A candidate that has been simulated before takes that result as it is added.
    pub reuse: bool,
    /// Each with its place in the file, such as "row 3".
    pub(crate) entries: Vec<(String, Proposal)>,
}

impl CandidateList {
    /// The extension decides: `.json`, `.csv` or `.tsv`, and anything else is one expression a line.
    pub fn read(file: &Path) -> Result<Self> {
        let text = || files::read_input(file, MAX_BYTES);
        let mut ignored_columns = Vec::new();
        let entries = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => from_json(&text()?),
            Some("csv" | "tsv") => table::read(&text()?).map(|table| {
                ignored_columns = table.ignored_columns;
                table.entries
            }),
            Some("xlsx" | "xls" | "ods") => Err("it is a workbook; save it as CSV".into()),
            _ => Ok(from_lines(&text()?)),
        };
        let name = file.display().to_string();
        match entries {
            Ok(entries) if entries.is_empty() => {
                Err(ResearchError::bad(name, "it holds no expression"))
            }
            Ok(entries) => Ok(Self { ignored_columns, ..Self::checked(name, entries)? }),
            Err(fault) => Err(ResearchError::bad(name, fault)),
        }
    }

    pub fn of_lines(text: &str) -> Result<Self> {
        Self::checked("The list".into(), from_lines(text))
    }

    pub fn of(proposals: impl IntoIterator<Item = Proposal>) -> Result<Self> {
        Self::checked(
            "The list".into(),
            (1..).map(|number| format!("entry {number}")).zip(proposals).collect(),
        )
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn append(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.ignored_columns.extend(other.ignored_columns);
    }

    pub fn expressions(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(_, proposal)| &*proposal.expression)
    }

    /// Each expression, with its settings as a comment where only they tell it from another.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let mut uses = HashMap::<_, u32>::new();
        self.expressions().for_each(|expression| *uses.entry(expression).or_default() += 1);
        self.entries.iter().map(move |(_, Proposal { expression, settings, .. })| {
            match uses[&**expression] > 1 && !settings.is_empty() {
                true => format!("{expression}  # {}", settings_in_words(settings)),
                false => expression.clone(),
            }
        })
    }

    fn checked(name: String, entries: Vec<(String, Proposal)>) -> Result<Self> {
        if entries.len() > MAX_ENTRIES {
            return Err(ResearchError::bad(name, too_many()));
        }
        let entries: Vec<_> =
            entries.into_iter().map(|(place, proposal)| (place, proposal.completed())).collect();
        for (place, proposal) in &entries {
            proposal
                .check()
                .map_err(|fault| ResearchError::bad(&name, format!("{place} {fault}")))?;
        }
        Ok(Self { name, entries, ..Self::default() })
    }
}

fn too_many() -> String {
    format!("it is over the limit of {MAX_ENTRIES} expressions")
}

fn from_json(text: &str) -> Result<Vec<(String, Proposal)>, String> {
    // Counting takes no memory.
    if serde_json::from_str::<Vec<IgnoredAny>>(text).is_ok_and(|all| all.len() > MAX_ENTRIES) {
        return Err(too_many());
    }
    let entries: Vec<Value> =
        serde_json::from_str(text).map_err(|error| format!("it is not a JSON array ({error})"))?;
    let entry = |(number, mut entry): (usize, Value)| {
        entry
            .as_object_mut()
            .into_iter()
            .for_each(|object| object.retain(|_, value| !value.is_null()));
        let proposal = match entry {
            Value::String(expression) => Ok(Proposal::of(expression)),
            object => serde_json::from_value(object),
        };
        Ok((
            format!("entry {number}"),
            proposal.map_err(|error| format!("entry {number}: {error}"))?,
        ))
    };
    (1..).zip(entries).map(entry).collect()
}

/// Blank lines, comments and a heading are skipped.
fn from_lines(text: &str) -> Vec<(String, Proposal)> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
    let is_skipped = |line: &str| {
        line.is_empty()
            || line.starts_with('#')
            || line.starts_with("//")
            || table::is_heading(line)
    };
    let entry = |(number, line): (usize, &str)| {
        // Excel quotes a line that holds a comma, and a string alone is never an expression.
        let quoted = line.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
        (
            format!("line {number}"),
            Proposal::of(quoted.map_or(line.into(), |line| line.replace("\"\"", "\""))),
        )
    };
    lines.filter(|(_, line)| !is_skipped(line)).take(MAX_ENTRIES + 1).map(entry).collect()
}
