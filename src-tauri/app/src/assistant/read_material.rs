//! `read_material`: one page of a stored document, for an assistant.

use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::Limits;
use alpha_documents::{Library, Picture, View};
use alpha_facts::{Genre, ListedFact, Page};
use alpha_review::{Result, Review, ReviewError, RowDocuments, document_of, page_of};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::materials::{DATA_NOTE, documents_of};
use super::page::{PAGE_CHARS, json_chars};
use super::rows::{RowHeading, WhichRow};
use super::{Answer, Assistant, Call};

/// Models scale a larger picture down to about this many pixels a side.
const IMAGE_SIDE: f32 = 1568.0;
/// Some clients refuse a result of over a megabyte, and Base64 adds a third.
const IMAGE_BYTES: usize = 700_000;
/// The rest of a result is kept for the text.
const FACTS_CHARS: usize = PAGE_CHARS / 2;
const ENVELOPE_CHARS: usize = 800;
/// The strictest clients give up on a call after a minute.
const PATIENCE: Duration = Duration::from_secs(40);

#[derive(Debug, Clone, Deserialize)]
pub struct ReadMaterial {
    #[serde(flatten)]
    pub row: WhichRow,
    pub file: String,
    /// From 1.
    pub page: u32,
    /// How many characters of the page's text to skip.
    pub offset: usize,
    pub image: bool,
}

#[derive(Debug, Serialize)]
pub struct MaterialPage {
    #[serde(flatten)]
    row: RowHeading,
    pub file: String,
    pub genre: Genre,
    pub page: u32,
    pub pages: usize,
    pub note: &'static str,
    /// Why the text may lack what the page shows.
    pub unread: Option<String>,
    #[serde(flatten)]
    pub content: PageContent,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum PageContent {
    Text {
        /// Given with the first part of a page.
        facts: Vec<ListedFact>,
        /// How many more facts the page has than fit here.
        facts_left_out: usize,
        text: String,
        truncated: bool,
        next_offset: Option<usize>,
    },
    /// A PNG, in Base64.
    Image { image: String },
}

impl Assistant {
    pub fn read_material(
        &self,
        call: &Call,
        request: &ReadMaterial,
    ) -> Result<Answer<MaterialPage>, Problem> {
        self.answer_from(call, |review| read(review, request, call.limits))
    }
}

fn read(review: &Review, request: &ReadMaterial, limits: &Limits) -> Result<MaterialPage> {
    let &ReadMaterial { ref row, ref file, page: number, offset, image } = request;
    let ((row, RowDocuments { folder, .. }), library) =
        (documents_of(review, row)?, review.library());
    let path = folder.file(file)?;
    folder.require_inside(&path)?;
    let mut entries = library.entries(&folder)?;
    entries.retain(|entry| entry.stored.file == *file);
    library.read_first(&entries, PATIENCE.saturating_sub(limits.elapsed()));
    let entry =
        entries.first().ok_or_else(|| alpha_documents::DocumentError::Unknown(file.clone()))?;
    let (document, page) = (document_of(entry)?, page_of(entry, number)?);
    let content = match (image, offset) {
        (true, _) => image_of(library, &path, number, page)?,
        (false, 0) => text(page, 0, document.facts_on(number as usize).collect()),
        (false, _) => text(page, offset, Vec::new()),
    };
    Ok(MaterialPage {
            row,
            file: file.clone(),
            genre: document.genre(file, &*library.labels()?),
            page: number,
            pages: document.pages.len(),
            note: DATA_NOTE,
            unread: page.flaw.filter(|_| !image).map(|flaw| format!("This page was not read in full, because {flaw}. Ask for it with `image` set to true.")),
            content,
        })
}

fn image_of(
    library: &Library,
    path: &std::path::Path,
    number: u32,
    page: &Page,
) -> Result<PageContent> {
    let mut scale = IMAGE_SIDE / page.width.max(page.height);
    loop {
        let Picture::Png(png) = library.picture(path, View { page: number, area: None, scale })?
        else {
            return Err(ReviewError::BadArgument(
                "`image` is only for a PDF; this file's text is all that it holds".into(),
            ));
        };
        if png.len() <= IMAGE_BYTES {
            return Ok(PageContent::Image { image: BASE64_STANDARD.encode(png) });
        }
        scale *= 0.95 * (IMAGE_BYTES as f32 / png.len() as f32).sqrt();
    }
}

fn text(page: &Page, offset: usize, mut facts: Vec<ListedFact>) -> PageContent {
    let (count, mut spent) = (facts.len(), 0);
    facts.retain(|fact| {
        spent += json_chars(fact) + 1;
        spent <= FACTS_CHARS
    });
    let mut room = PAGE_CHARS - ENVELOPE_CHARS - json_chars(&facts);
    let fits = |letter: &char| {
        // JSON writes these with a backslash.
        room = room.saturating_sub(if "\"\\\n\t".contains(*letter) { 2 } else { 1 });
        room > 0
    };
    let text: String = page.text.chars().skip(offset).take_while(fits).collect();
    let next_offset = Some(offset.saturating_add(text.chars().count()))
        .filter(|&next| next < page.text.chars().count());
    PageContent::Text {
        facts_left_out: count - facts.len(),
        facts,
        text,
        truncated: next_offset.is_some(),
        next_offset,
    }
}
