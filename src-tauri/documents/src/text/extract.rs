//! What the child process does with a file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use html2text::render::TrivialDecorator;
use pdf_extract::{Document, PlainTextOutput};

use super::{Reading, Text};
use crate::name;

const MAX_FILE_BYTES: u64 = 100 << 20;
const MAX_TEXT_BYTES: usize = 20 << 20;

pub(super) fn read(file: &Path) -> Reading {
    text_of(file).map_or_else(|reason| Reading::Unreadable(reason.into()), Reading::Text)
}

fn text_of(file: &Path) -> Result<Text, &'static str> {
    if file.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
        return Err("it is over 100 MiB");
    }
    let content = std::fs::read(file).map_err(|_| "it could not be opened")?;
    let is_pdf = name::is_pdf(&content);
    let decoded = || encoding_rs::UTF_8.decode(&content).0;
    let pages = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        _ if is_pdf => pdf_pages(&content)?,
        Some("txt") => vec![decoded().into_owned()],
        Some("html" | "htm" | "xhtml") => vec![html_text(&decoded())?],
        _ if decoded().trim_start().starts_with('<') => vec![html_text(&decoded())?],
        _ => return Err("it is not a PDF or a web page"),
    };
    let pages: Vec<_> = pages.iter().map(|page| on_one_line(page)).collect();
    match pages.iter().map(String::len).sum() {
        0 => Err("it holds no text, and may be a scan"),
        1..=MAX_TEXT_BYTES => Ok(Text { pages, is_pdf }),
        _ => Err("it holds over 20 MiB of text"),
    }
}

/// A page that cannot be read is left blank, so that the others keep their numbers.
fn pdf_pages(content: &[u8]) -> Result<Vec<String>, &'static str> {
    let mut document = Document::load_mem(content).map_err(|_| "it is damaged")?;
    // Most providers' encryption only forbids copying, and has an empty password.
    if document.is_encrypted() {
        document.decrypt("").map_err(|_| "it needs a password")?;
    }
    let page = |number| {
        let mut text = String::new();
        let _ = catch_unwind(AssertUnwindSafe(|| {
            pdf_extract::output_doc_page(&document, &mut PlainTextOutput::new(&mut text), number)
        }));
        text
    };
    Ok(document.get_pages().into_keys().map(page).collect())
}

fn html_text(html: &str) -> Result<String, &'static str> {
    let plain = html2text::config::with_decorator(TrivialDecorator::new()).raw_mode(true);
    plain
        .allow_width_overflow()
        .string_from_read(html.as_bytes(), 10_000)
        .map_err(|_| "it is damaged")
}

/// Also undoes typesetting: ligatures, and characters that take up no room.
fn on_one_line(text: &str) -> String {
    let ligatures = [("ﬀ", "ff"), ("ﬁ", "fi"), ("ﬂ", "fl"), ("ﬃ", "ffi"), ("ﬄ", "ffl")];
    let text = text.replace(['\0', '\u{ad}', '\u{200b}', '\u{feff}'], "");
    let text = ligatures.iter().fold(text, |text, (joined, apart)| text.replace(joined, apart));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
