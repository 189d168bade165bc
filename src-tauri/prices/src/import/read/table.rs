//! Rows that come with their types, written out as text.

use std::fmt::Display;
use std::io::Write;

use serde_json::Value;

use super::{Origin, Sheet, text};
use crate::Result;

/// Rows from somewhere other than a file, such as a query.
#[derive(Debug, Clone)]
pub struct Table {
    name: String,
    text: Writer,
}

impl Table {
    pub fn new(name: impl Into<String>, columns: &[String]) -> Self {
        let mut text = Writer::default();
        columns.iter().for_each(|column| text.text(column));
        text.end_row();
        Self { name: name.into(), text }
    }

    pub fn push(&mut self, row: &[Value]) {
        for cell in row {
            match cell {
                Value::Number(number) => self.text.plain(number),
                Value::String(text) => self.text.text(text),
                Value::Bool(truth) => self.text.plain(u8::from(*truth)),
                Value::Null | Value::Array(_) | Value::Object(_) => self.text.plain(""),
            }
        }
        self.text.end_row();
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn bytes(&self) -> u64 {
        self.text.0.len() as u64
    }

    pub(in crate::import) fn sheet(&self) -> Result<Sheet> {
        let origin = Origin { is_typed: true, ..Origin::new(self.name.clone(), self.name.clone()) };
        Sheet::new(text::in_memory(self.text.0.clone()), origin)
    }
}

/// Each row takes one line, so that a message's line is the row's number.
#[derive(Debug, Clone, Default)]
pub(super) struct Writer(pub(super) Vec<u8>);

impl Writer {
    /// For what holds no comma, quote or line break.
    pub(super) fn plain(&mut self, value: impl Display) {
        write!(self.0, "{value},").expect("memory can be written to");
    }

    pub(super) fn text(&mut self, text: &str) {
        match text.contains([',', '"', '\r', '\n']) {
            true => self.plain(format_args!(
                "\"{}\"",
                text.replace('"', "\"\"").replace(['\r', '\n'], " ")
            )),
            false => self.plain(text),
        }
    }

    pub(super) fn end_row(&mut self) {
        self.0.pop_if(|last| *last == b',');
        self.0.push(b'\n');
    }
}
