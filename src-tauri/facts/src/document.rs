//! All that is kept of a document once it has been read.

use serde::{Deserialize, Serialize};

use crate::fact::Fact;
use crate::gather::Gatherer;
use crate::layout::Layout;
use crate::page::{Ending, Span};
use crate::title::Title;
use crate::values::code;
use crate::values::date::Order;
use crate::{Doubt, Genre, Labels, Meaning, Page, Passage, Rect, Sheet, Subject, Value};

/// A page with fewer tokens than this is a cover, unless no page has more.
const FEWEST_IN_TITLE: usize = 4;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub pages: Vec<Page>,
    /// Anything else has no pages of its own, and was laid out on some.
    pub is_pdf: bool,
    pub(crate) facts: Vec<Fact>,
    pub(crate) title: Title,
    /// Each with its page, from 0.
    pub(crate) dates: Vec<(Value, usize, Span)>,
    /// Every valid one, each once.
    pub(crate) isins: Vec<String>,
    /// What its heading calls it.
    pub(crate) genre: Option<Genre>,
}

/// A fact as an assistant is told of it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ListedFact {
    pub label: String,
    pub value: String,
    pub meaning: Meaning,
    pub about: Subject,
    /// The other cells of its row, where a table has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Match {
    /// From 1.
    pub page: u32,
    pub passage: Passage,
    pub places: Vec<Rect>,
}

impl Document {
    pub fn of(sheets: impl IntoIterator<Item = Sheet>, is_pdf: bool, labels: &Labels) -> Self {
        let layouts: Vec<_> = sheets.into_iter().map(Layout::of).collect();
        let order = Order::of(&layouts, labels);
        let (mut facts, mut dates, mut isins) = (Vec::new(), Vec::new(), Vec::new());
        for (page, layout) in layouts.iter().enumerate() {
            let gatherer = Gatherer { labels, layout, order, page };
            facts.extend(gatherer.facts());
            dates.extend(gatherer.dates().map(|(date, span)| (date, page, span)));
            isins.extend(
                (0..layout.tokens.len()).filter_map(|at| Some(code::isin(&layout.tokens, at)?.0)),
            );
        }
        isins.sort_unstable();
        isins.dedup();
        let first = layouts
            .iter()
            .position(|layout| layout.tokens.len() >= FEWEST_IN_TITLE)
            .unwrap_or_default();
        let title = layouts
            .get(first)
            .map(|layout| Title::of(first, layout, &facts, labels))
            .unwrap_or_default();
        let genre = layouts.get(first).and_then(|layout| Genre::in_heading(layout, labels));
        let pages = layouts.into_iter().map(|layout| layout.page).collect();
        Self { pages, is_pdf, facts, title, dates, isins, genre }
    }

    /// The heading counts before the file's name, which a model may have chosen.
    pub fn genre(&self, file_name: &str, labels: &Labels) -> Genre {
        let named = self.genre.or_else(|| Genre::in_file_name(file_name, labels));
        let plain = if self.is_pdf { Genre::Other } else { Genre::WebPage };
        named.filter(|genre| genre.fits(self.pages.len())).unwrap_or(plain)
    }

    /// The ISIN of the share class that the document is about, if it is about one.
    pub fn own_isin(&self) -> Option<&str> {
        if let Some((isin, _)) = &self.title.isin {
            return Some(isin);
        }
        let is_own = |fact: &&Fact| {
            fact.meaning == Meaning::Isin && fact.is_about_fund() && fact.row.is_none()
        };
        let mut labelled = self.facts.iter().filter(is_own).filter_map(Fact::code);
        let first = labelled.next()?;
        labelled.all(|other| other == first).then_some(first)
    }

    /// Every valid ISIN in it.
    pub fn isins(&self) -> &[String] {
        &self.isins
    }

    /// `page` is from 1.
    pub fn facts_on(&self, page: usize) -> impl Iterator<Item = ListedFact> {
        self.facts.iter().filter(move |fact| fact.page + 1 == page).map(|fact| ListedFact {
            label: self.pages[fact.page].text_of(&fact.label),
            value: match &fact.value {
                Value::Date(date) => date.strftime("%Y.%m.%d").to_string(),
                Value::Code(code) => code.clone(),
                _ => self.pages[fact.page].text_of(&fact.span),
            },
            meaning: fact.meaning,
            about: fact.subject,
            row: fact.row.as_ref().map(|row| row.cells.join(" | ")),
            doubt: fact.doubt.map(Doubt::sentence),
        })
    }

    /// Whatever the letter case, accents, spacing and punctuation. The last word may be unfinished.
    pub fn find(&self, text: &str) -> impl Iterator<Item = Match> {
        (1..).zip(&self.pages).flat_map(move |(number, page)| {
            let found = page.find(text, Ending::Anywhere);
            found.map(move |span| Match {
                page: number,
                passage: page.passage(&span),
                places: page.places(&span),
            })
        })
    }
}
