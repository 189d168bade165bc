//! What reading the files came across, gathered from every thread.

use std::collections::BTreeSet;

use super::cell::quoted;
use crate::warning::{EXAMPLES, counted};
use crate::{Warning, WarningKind};

#[derive(Debug, Default)]
pub(super) struct Notes {
    pub(super) other_files: Cases,
    pub(super) empty_files: Cases,
    pub(super) skipped_lines: Cases,
    pub(super) not_numbers: Cases,
    pub(super) zoned_times: Cases,
    percentages: Cases,
    /// Rules that were applied, each as a sentence.
    pub(super) assumed: BTreeSet<String>,
    pub(super) warnings: Vec<Warning>,
}

#[derive(Debug, Default)]
pub(super) struct Cases {
    count: usize,
    examples: Vec<String>,
}

impl Cases {
    pub(super) fn add(&mut self, example: impl FnOnce() -> String) {
        self.count += 1;
        if self.examples.len() < EXAMPLES {
            self.examples.push(example());
        }
    }

    /// Counts a case, but keeps only one example.
    pub(super) fn add_alike(&mut self, example: impl FnOnce() -> String) {
        match self.count {
            0 => self.add(example),
            _ => self.count += 1,
        }
    }

    pub(super) fn first(&self) -> Option<&str> {
        self.examples.first().map(String::as_str)
    }

    fn extend(&mut self, other: Self) {
        self.count += other.count;
        self.examples.extend(other.examples);
        self.examples.truncate(EXAMPLES);
    }

    fn warning(
        self,
        kind: WarningKind,
        noun: &str,
        message: impl Fn(String) -> String,
    ) -> Option<Warning> {
        let Self { count, examples } = self;
        (count > 0).then(|| Warning {
            kind,
            count: count as u32,
            message: message(counted(count, noun)),
            examples,
        })
    }
}

impl Notes {
    pub(super) fn assume(&mut self, sentence: impl Into<String>) {
        self.assumed.insert(sentence.into());
    }

    #[cold]
    pub(super) fn percentage(&mut self, cell: &[u8], header: &str, place: impl FnOnce() -> String) {
        self.percentages
            .add(|| format!("{}: {} in the column {header:.40}", place(), quoted(cell)));
    }

    pub(super) fn warn(&mut self, warning: Option<Warning>) {
        self.warnings.extend(warning);
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.other_files.extend(other.other_files);
        self.empty_files.extend(other.empty_files);
        self.skipped_lines.extend(other.skipped_lines);
        self.not_numbers.extend(other.not_numbers);
        self.zoned_times.extend(other.zoned_times);
        self.percentages.extend(other.percentages);
        self.assumed.extend(other.assumed);
        self.warnings.extend(other.warnings);
    }

    pub(super) fn into_warnings(self) -> Vec<Warning> {
        use WarningKind::{Assumed, Skipped};
        let counted = [
            self.other_files.warning(Skipped, "file", |files| {
                format!("Left out {files} that cannot be CSV, Excel or Parquet tables.")
            }),
            self.empty_files.warning(Skipped, "file", |files| format!("Left out {files} with no rows of data.")),
            self.skipped_lines.warning(Skipped, "line", |lines| {
                format!("Left out {lines} with no date, above or below a table's rows.")
            }),
            self.not_numbers.warning(Skipped, "cell", |cells| {
                format!("Left {cells} empty, where a column of numbers has something else.")
            }),
            self.zoned_times.warning(Assumed, "date", |dates| {
                format!(
                    "Took the day as it is written in {dates} with a time and a zone. Check that it \
                     is the day on which the exchange traded."
                )
            }),
            self.percentages.warning(Assumed, "percentage", |percentages| {
                format!("Divided {percentages} by 100, so that 5% is 0.05.")
            }),
        ];
        let assumed = self.assumed.into_iter().map(|sentence| Warning::one(Assumed, sentence));
        self.warnings.into_iter().chain(counted.into_iter().flatten()).chain(assumed).collect()
    }
}
