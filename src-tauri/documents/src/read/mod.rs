//! Reading a file, and drawing a part of it. Only the child process runs this.

mod draw;
mod pdf;
#[cfg(test)]
mod tests;
mod web;
mod words;

use std::path::Path;

use alpha_base::files;
use alpha_facts::{Document, Labels, Sheet};
use serde::{Deserialize, Serialize};

pub use self::draw::{Picture, View};
use crate::name;

const MAX_FILE_BYTES: u64 = 100 << 20;
const MAX_TEXT_BYTES: usize = 20 << 20;

/// What is wrong with a file, however often it is read. It is displayed in words that follow "because".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum Failure {
    #[error("it is over 100 MiB")]
    TooLarge,
    #[error("it holds over 20 MiB of text")]
    TooMuchText,
    #[error("it is not a PDF or a web page")]
    OtherFormat,
    #[error("it needs a password")]
    Password,
    #[error("it is damaged")]
    Damaged,
    #[error("it has no such page")]
    NoSuchPage,
}

enum Source {
    Pdf(hayro::hayro_syntax::Pdf),
    Set(Vec<Sheet>),
}

/// The outer error is the system's, and says nothing about the file.
type Outcome<T> = Result<Result<T, Failure>, files::FileError>;

pub(crate) fn document(file: &Path, labels: &Labels) -> Outcome<Document> {
    Ok(open(file)?.and_then(|source| {
        let mut bytes = 0;
        let fits = |sheet: &Sheet| {
            bytes += sheet.words.iter().map(|word| word.text.len() + 1).sum::<usize>();
            bytes <= MAX_TEXT_BYTES
        };
        let document = match source {
            Source::Pdf(pdf) => Document::of(pdf::sheets(&pdf).take_while(fits), true, labels),
            Source::Set(sheets) => Document::of(sheets.into_iter().take_while(fits), false, labels),
        };
        if bytes > MAX_TEXT_BYTES { Err(Failure::TooMuchText) } else { Ok(document) }
    }))
}

pub(crate) fn picture(file: &Path, view: View) -> Outcome<Picture> {
    Ok(open(file)?.and_then(|source| draw::picture(&source, view)))
}

fn open(file: &Path) -> Outcome<Source> {
    if file.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
        return Ok(Err(Failure::TooLarge));
    }
    let content = files::read_within(file, MAX_FILE_BYTES)?;
    if name::is_pdf(&content) {
        return Ok(pdf::open(content).map(Source::Pdf));
    }
    let text = encoding_rs::UTF_8.decode(&content).0;
    Ok(match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("txt") => Ok(Source::Set(web::text_sheets(&text))),
        Some("html" | "htm" | "xhtml") => Ok(Source::Set(web::html_sheets(&text))),
        _ if text.trim_start().starts_with('<') => Ok(Source::Set(web::html_sheets(&text))),
        _ => Err(Failure::OtherFormat),
    })
}
