//! What kind of document a text is, which decides how much a value in it proves.

use serde::Serialize;

use super::Text;

/// How much of the beginning counts as its heading.
const HEADING_CHARS: usize = 600;
/// Nothing longer is about just one fund, whatever it is called.
const MOST_PAGES_FOR_ONE_FUND: usize = 20;

const SIGNS: [(Genre, &[&str]); 4] = [
    (Genre::FactSheet, &["fact sheet", "factsheet", "fund facts"]),
    (
        Genre::Kid,
        &[
            "key information document",
            "key investor information",
            "basisinformationsblatt",
            "kid",
            "kiid",
            "priipskid",
        ],
    ),
    (Genre::FinalTerms, &["final terms"]),
    (Genre::Prospectus, &["prospectus", "verkaufsprospekt"]),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Genre {
    FactSheet,
    Kid,
    FinalTerms,
    Prospectus,
    WebPage,
    Other,
}

impl Genre {
    /// The heading counts before the file's name, which a model may have chosen.
    pub fn of(text: &Text, file: &str) -> Self {
        let heading: String =
            text.pages.iter().flat_map(|page| page.chars()).take(HEADING_CHARS).collect();
        match first_sign(&heading).or_else(|| first_sign(file)) {
            Some(Self::Prospectus) => Self::Prospectus,
            Some(genre) if text.pages.len() <= MOST_PAGES_FOR_ONE_FUND => genre,
            _ if text.is_pdf => Self::Other,
            _ => Self::WebPage,
        }
    }

    /// The others also list sibling funds.
    pub fn is_about_one_fund(self) -> bool {
        matches!(self, Self::FactSheet | Self::Kid | Self::FinalTerms)
    }
}

/// The earliest sign wins, because each kind of document goes on to mention the others.
fn first_sign(text: &str) -> Option<Genre> {
    let words = format!(" {} ", text.to_lowercase().replace(|c: char| !c.is_alphabetic(), " "));
    let signs = SIGNS.iter().flat_map(|(genre, signs)| signs.iter().map(move |sign| (genre, sign)));
    let found = signs.filter_map(|(genre, sign)| Some((words.find(&format!(" {sign} "))?, *genre)));
    found.min_by_key(|&(place, _)| place).map(|(_, genre)| genre)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_heading_decides_and_then_the_name() {
        for (heading, pages, file, expected) in [
            ("Key Information Document. Read the prospectus", 3, "a.pdf", Genre::Kid),
            (
                "BASE PROSPECTUS, with the form of final terms",
                3,
                "factsheet.pdf",
                Genre::Prospectus,
            ),
            ("Acme ETF", 2, "ie00bk5bqt80_priipskid_de.pdf", Genre::Kid),
            ("Acme ETF", 2, "acme-fact-sheet.pdf", Genre::FactSheet),
            ("Fact sheets of all our funds, skid", 2, "a.pdf", Genre::Other),
            ("Fact sheet", 300, "a.pdf", Genre::Other),
        ] {
            let text = Text { pages: vec![heading.into(); pages], is_pdf: true };
            assert_eq!(Genre::of(&text, file), expected, "{heading}");
        }
    }
}
