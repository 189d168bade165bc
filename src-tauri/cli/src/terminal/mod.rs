//! All that a command prints: data on stdout, everything else on stderr.

pub(crate) mod edits;
pub(crate) mod imports;
pub(crate) mod words;

use std::io::{self, ErrorKind, Write};

use alpha_app::Problem;
use serde::Serialize;
use serde_json::Value;

use self::words::{is_hidden, visible};
use crate::error::{self, CliError};

/// What a command has to say, in both forms.
pub(crate) struct Report {
    json: Value,
    lines: Vec<String>,
    remarks: Vec<String>,
}

impl Report {
    pub(crate) fn new(json: impl Serialize) -> Result<Self, Problem> {
        Ok(Self { json: error::to_json(json)?, lines: Vec::new(), remarks: Vec::new() })
    }

    /// Adds exactly one line of plain output, whatever the text holds.
    pub(crate) fn line(&mut self, text: impl AsRef<str>) {
        self.lines.push(visible(text.as_ref()));
    }

    /// Adds a line for stderr, to follow the output.
    pub(crate) fn remark(&mut self, text: impl Into<String>) {
        self.remarks.push(text.into());
    }

    pub(crate) fn print(self, as_json: bool) -> Result<(), Problem> {
        let plain = || self.lines.iter().map(|line| format!("{line}\n")).collect();
        write_out(&if as_json { json_text(&self.json) } else { plain() })?;
        self.remarks.iter().for_each(|remark| write_err(remark));
        Ok(())
    }
}

pub(crate) fn warn<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    warnings.into_iter().for_each(|warning| write_err(&format!("warning: {warning}")));
}

pub(crate) fn fail(problem: &Problem, as_json: bool) {
    if as_json {
        // Stderr and the exit status still tell of the failure.
        let _ = write_out(&json_text(&error::as_json(problem)));
    }
    write_err(&format!("error: {problem}"));
}

fn write_out(text: &str) -> Result<(), CliError> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen all it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(CliError::Output),
    }
}

fn write_err(text: &str) {
    for line in text.lines() {
        // There is nowhere left to report a failure to.
        let _ = writeln!(io::stderr(), "{}", visible(line));
    }
}

/// JSON is read in terminals too, so hidden characters take their `\u` form, which means the same.
fn json_text(value: &Value) -> String {
    let mut text = String::new();
    for c in format!("{value:#}\n").chars() {
        if c != '\n' && is_hidden(c) {
            text.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            text.push(c);
        }
    }
    text
}
