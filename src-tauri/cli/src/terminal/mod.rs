//! All that a command prints: data on stdout, everything else on stderr.

pub(crate) mod ask;
pub(crate) mod checkups;
pub(crate) mod edits;
pub(crate) mod imports;
pub(crate) mod words;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use alpha_app::Problem;
use serde::Serialize;
use serde_json::Value;

use self::words::{is_hidden, visible};
use crate::error::{self, CliError};

/// What a command has to say, in both forms.
#[derive(Default)]
pub(crate) struct Report {
    json: Value,
    lines: Vec<String>,
    remarks: Vec<String>,
    /// The JSON is the output, on one line, with or without `--json`.
    is_one_line: bool,
    has_failed: bool,
}

impl Report {
    pub(crate) fn new(json: impl Serialize) -> Result<Self, Problem> {
        Ok(Self { json: error::to_json(json)?, ..Self::default() })
    }

    pub(crate) fn saying(json: impl Serialize, line: impl AsRef<str>) -> Result<Self, Problem> {
        Ok(Self { lines: vec![visible(line.as_ref())], ..Self::new(json)? })
    }

    /// With sorted keys, as `alpha-lab` has always printed.
    pub(crate) fn in_one_line(json: impl Serialize) -> Result<Self, Problem> {
        let mut report = Self { is_one_line: true, ..Self::new(json)? };
        report.json.sort_all_objects();
        Ok(report)
    }

    pub(crate) fn of_keys(json: impl Serialize, keys: &[&str]) -> Result<Self, Problem> {
        let mut report = Self::in_one_line(json)?;
        error::keep_keys(&mut report.json, keys);
        Ok(report)
    }

    /// For a report whose JSON is an object.
    pub(crate) fn add(&mut self, key: &str, value: Value) {
        self.json[key] = value;
    }

    /// The output is printed all the same, and the exit status is 1.
    pub(crate) fn fail(&mut self, why: String) {
        self.has_failed = true;
        self.remark(why);
    }

    /// Adds exactly one line of plain output, whatever the text holds.
    pub(crate) fn line(&mut self, text: impl AsRef<str>) {
        self.lines.push(visible(text.as_ref()));
    }

    /// Adds a line for stderr, to follow the output.
    pub(crate) fn remark(&mut self, text: impl Into<String>) {
        self.remarks.push(text.into());
    }

    /// For a listing, which would otherwise print nothing at all when it has nothing to list.
    pub(crate) fn or_if_empty(mut self, remark: &str) -> Self {
        if self.is_silent() {
            self.remark(remark);
        }
        self
    }

    /// Whether a person who did not ask for JSON would see nothing.
    pub(crate) fn is_silent(&self) -> bool {
        !self.is_one_line && self.lines.is_empty() && self.remarks.is_empty()
    }

    fn print(self, as_json: bool) -> Result<ExitCode, Problem> {
        write_out(&match (self.is_one_line, as_json) {
            (true, _) => json_text(format!("{}\n", self.json)),
            (false, true) => json_text(format!("{:#}\n", self.json)),
            (false, false) => self.lines.iter().map(|line| format!("{line}\n")).collect(),
        })?;
        self.remarks.iter().for_each(|remark| say(remark));
        Ok(if self.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

/// Prints a command's report, or its failure.
pub(crate) fn conclude(outcome: Result<Report, Problem>, as_json: bool) -> ExitCode {
    outcome.and_then(|report| report.print(as_json)).unwrap_or_else(|problem| {
        if as_json {
            // Stderr and the exit status still tell of the failure.
            let _ = write_out(&json_text(format!("{:#}\n", error::as_json(&problem))));
        }
        say(&format!("error: {problem}"));
        ExitCode::FAILURE
    })
}

pub(crate) fn warn<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    warnings.into_iter().for_each(|warning| say(&format!("warning: {warning}")));
}

fn write_out(text: &str) -> Result<(), CliError> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen all it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(CliError::Output),
    }
}

/// On stderr, at once.
pub(crate) fn say(text: &str) {
    for line in text.lines() {
        // There is nowhere left to report a failure to.
        let _ = writeln!(io::stderr(), "{}", visible(line));
    }
}

/// JSON is read in terminals too, so hidden characters take their `\u` form, which means the same.
fn json_text(json: String) -> String {
    let mut text = String::new();
    for c in json.chars() {
        if c != '\n' && is_hidden(c) {
            text.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            text.push(c);
        }
    }
    text
}
