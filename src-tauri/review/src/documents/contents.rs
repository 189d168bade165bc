//! The pages of a stored document, for the window's viewer.

use alpha_documents::{DocumentError, Entry, Picture, View};
use alpha_facts::{Document, Genre, Match, Page};
use serde::Serialize;

use crate::{Documents, Result, ReviewError, RowRef};

const MOST_MATCHES: usize = 500;

#[derive(Debug, Serialize, specta::Type)]
pub struct Contents {
    pub genre: Genre,
    pub is_pdf: bool,
    pub pages: Vec<PageSize>,
}

/// In points.
// Specta would let an `f32` be null, for NaN, which no size is.
#[derive(Debug, Serialize, specta::Type)]
pub struct PageSize {
    #[specta(type = u32)]
    pub width: f32,
    #[specta(type = u32)]
    pub height: f32,
    /// Why its text is not known, in words that follow "because".
    pub unread: Option<String>,
}

impl Documents<'_> {
    pub fn picture(self, row: &RowRef, file: &str, view: View) -> Result<Picture> {
        Ok(self.review.library.picture(&self.path(row, file)?, view)?)
    }

    pub fn contents(self, row: &RowRef, file: &str) -> Result<Contents> {
        let entry = self.review.library.read(&self.path(row, file)?)?;
        let document = document_of(&entry)?;
        let size = |page: &Page| PageSize {
            width: page.width,
            height: page.height,
            unread: page.flaw.map(|flaw| flaw.to_string()),
        };
        Ok(Contents {
            genre: document.genre(file, &*self.review.library.labels()?),
            is_pdf: document.is_pdf,
            pages: document.pages.iter().map(size).collect(),
        })
    }

    /// `page` is from 1.
    pub fn page_text(self, row: &RowRef, file: &str, page: u32) -> Result<String> {
        let entry = self.review.library.read(&self.path(row, file)?)?;
        Ok(page_of(&entry, page)?.text.clone())
    }

    /// The first 500 places.
    pub fn find(self, row: &RowRef, file: &str, text: &str) -> Result<Vec<Match>> {
        let entry = self.review.library.read(&self.path(row, file)?)?;
        Ok(document_of(&entry)?.find(text).take(MOST_MATCHES).collect())
    }
}

pub fn document_of(entry: &Entry) -> Result<&Document> {
    let unreadable = |reason| DocumentError::Unreadable { file: entry.stored.file.clone(), reason };
    Ok(entry.require_document().map_err(unreadable)?)
}

pub fn page_of(entry: &Entry, number: u32) -> Result<&Page> {
    let pages = &document_of(entry)?.pages;
    (number as usize).checked_sub(1).and_then(|index| pages.get(index)).ok_or_else(|| {
        ReviewError::BadArgument(format!(
            "`page` is {number}, but the last page of {} is {}",
            entry.stored.file,
            pages.len()
        ))
    })
}
