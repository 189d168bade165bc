//! Finding a value in a text, in the ways that documents spell it.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::{Match, Regex, escape};
use serde::Serialize;

use crate::Text;

const CONTEXT_CHARS: usize = 90;
const LONGEST_NAME: usize = 300;
/// A code this long cannot be part of something else by chance, so it may touch its label.
const UNMISTAKABLE: usize = 12;

/// English, German and French, each in full and cut short.
const MONTHS: [&str; 12] = [
    "jan|january|januar|janv|janvier",
    "feb|february|februar|févr|février",
    "mar|march|mär|märz|mars",
    "apr|april|avr|avril",
    "may|mai",
    "jun|june|juni|juin",
    "jul|july|juli|juil|juillet",
    "aug|august|août",
    "sep|sept|september|septembre",
    "oct|october|okt|oktober|octobre",
    "nov|november|novembre",
    "dec|december|dez|dezember|déc|décembre",
];

static SLASHED_DATE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\b(\d\d?)/(\d\d?)/\d\d").expect("a pattern"));

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Needle {
    /// It may be written in groups.
    Identifier(String),
    /// A short code, such as a ticker, which counts only exactly as it is.
    Code(String),
    Date(Date),
    /// Letter case, punctuation and marks such as ® do not count.
    Name(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hit {
    /// From 1. A web page has none.
    pub page: Option<u32>,
    pub passage: Passage,
    /// It is a date such as 03/04/2020, in a text that does not show which comes first.
    pub ambiguous: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct Passage {
    pub before: String,
    pub found: String,
    pub after: String,
}

impl Needle {
    pub fn find(&self, text: &Text) -> Option<Hit> {
        let alone = |pattern: String| format!(r"(?:^|[^0-9A-Za-z])({pattern})(?:$|[^0-9A-Za-z])");
        let pattern = match self {
            Self::Identifier(code) => {
                let letters: Vec<_> = code.chars().map(|c| escape(&c.to_string())).collect();
                let pattern = format!("(?i-u:{})", letters.join("[ -]?"));
                if code.len() >= UNMISTAKABLE { format!("({pattern})") } else { alone(pattern) }
            }
            Self::Code(code) if code.is_empty() || code.len() > LONGEST_NAME => return None,
            Self::Code(code) => alone(escape(code)),
            Self::Name(name) => {
                let words =
                    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
                let words: Vec<_> = words.collect();
                if words.is_empty() || name.len() > LONGEST_NAME {
                    return None;
                }
                alone(format!("(?i:{})", words.join("[^0-9A-Za-z]{0,4}")))
            }
            Self::Date(date) => return find_date(*date, text),
        };
        first(&pattern, text)
    }
}

fn find_date(date: Date, text: &Text) -> Option<Hit> {
    let (day, month) = (format!("0?{}", date.day()), format!("0?{}", date.month()));
    let named = format!(r"(?:{})\.?", MONTHS[usize::from(date.month().unsigned_abs()) - 1]);
    let (year, short_year) =
        (date.year(), format!("(?:{})?{:02}", date.year() / 100, date.year() % 100));
    let nth = format!(r"{day}(?:st|nd|rd|th|er|\.)?");
    let plain = [
        format!("{year}[-./]{month}[-./]{day}"),
        format!(r"{day}\. ?{month}\. ?{year}|{day}\.{month}\.{short_year}|{day}-{month}-{year}"),
        format!("{nth} ?(?:of )?{named},? ?{year}|{day}[-/]{named}[-/]{short_year}"),
        format!("{named} ?{nth},? ?{year}"),
    ];
    let find = |spellings: &str| first(&format!("(?i)(?:^|[^0-9])({spellings})(?:$|[^0-9])"), text);
    let slashed = [format!("{day}/{month}/{short_year}"), format!("{month}/{day}/{short_year}")];
    find(&plain.join("|")).or_else(|| match day_comes_first(text) {
        Some(day_first) => find(&slashed[usize::from(!day_first)]),
        None => Some(Hit {
            ambiguous: date.day() <= 12 && date.day() != date.month(),
            ..find(&slashed.join("|"))?
        }),
    })
}

/// What the text's other dates show, if they show one thing.
fn day_comes_first(text: &Text) -> Option<bool> {
    let over_12 = |part: usize| {
        let mut dates = text.pages.iter().flat_map(|page| SLASHED_DATE.captures_iter(page));
        dates.any(|date| date[part].parse().is_ok_and(|number: u8| number > 12))
    };
    let (first, second) = (over_12(1), over_12(2));
    (first != second).then_some(first)
}

/// The pattern's first group is the value.
fn first(pattern: &str, text: &Text) -> Option<Hit> {
    let pattern = Regex::new(pattern).ok()?;
    (1..).zip(&text.pages).find_map(|(number, page)| {
        let passage = Passage::around(pattern.captures(page)?.get(1)?, page);
        Some(Hit { page: text.is_pdf.then_some(number), passage, ambiguous: false })
    })
}

impl Passage {
    fn around(found: Match, page: &str) -> Self {
        let (before, after) = (&page[..found.start()], &page[found.end()..]);
        let before = match before.char_indices().nth_back(CONTEXT_CHARS) {
            Some((cut, _)) => format!("…{}", before[cut..].split_once(' ').unwrap_or_default().1),
            None => before.into(),
        };
        let after = match after.char_indices().nth(CONTEXT_CHARS) {
            Some((cut, _)) => format!("{}…", after[..cut].rsplit_once(' ').unwrap_or_default().0),
            None => after.into(),
        };
        Self { before, found: found.as_str().into(), after }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(needle: &Needle, page: &str) -> Option<Hit> {
        needle.find(&Text { pages: vec!["Cover".into(), page.into()], is_pdf: true })
    }

    #[track_caller]
    fn check(needle: &Needle, spellings: &[&str], others: &[&str]) {
        for spelling in spellings {
            let hit = find(needle, &format!("Fund: {spelling}, and so on"));
            assert_eq!(
                hit.map(|hit| (hit.page, hit.passage.found)),
                Some((Some(2), spelling.to_string()))
            );
        }
        for other in others {
            assert_eq!(find(needle, other), None, "{other}");
        }
    }

    #[test]
    fn identifiers_may_be_spaced_but_not_part_of_another() {
        let isin = Needle::Identifier("IE00BK5BQT80".into());
        check(&isin, &["IE00BK5BQT80", "IE00 BK5B QT80", "ie00bk5bqt80"], &["IE00BK5BQT81"]);
        let sedol = Needle::Identifier("B4L5Y98".into());
        check(&sedol, &["B4L 5Y98"], &["IE00B4L5Y983"]);
        check(&Needle::Code("BRKb".into()), &["BRKb"], &["BRKB", "BRKbx"]);
    }

    #[test]
    fn names_ignore_case_and_marks() {
        let name = Needle::Name("SPDR® S&P 500® ETF Trust".into());
        check(
            &name,
            &["SPDR S&P 500 ETF Trust", "Spdr ® S & P 500 etf trust"],
            &["SPDR S&P 400 ETF Trust"],
        );
        check(&Needle::Name("®".into()), &[], &["®"]);
    }

    #[test]
    fn dates_in_their_usual_spellings() {
        let spellings = [
            "2010-05-19",
            "2010.05.19",
            "19.05.2010",
            "19.5.10",
            "19/05/2010",
            "5/19/10",
            "19 May 2010",
            "19th of May, 2010",
            "May 19, 2010",
            "19-May-10",
            "19/May/2010",
            "19. Mai 2010",
        ];
        let others = ["9 May 2010", "119 May 2010", "19 May 2011", "19/05/1910"];
        check(&Needle::Date(jiff::civil::date(2010, 5, 19)), &spellings, &others);
    }

    #[test]
    fn a_slashed_date_is_read_as_the_texts_other_dates_are() {
        let june_8 = Needle::Date(jiff::civil::date(2020, 6, 8));
        let ambiguous = |page| find(&june_8, page).map(|hit| hit.ambiguous);
        assert_eq!(ambiguous("Launched 08/06/2020"), Some(true));
        assert_eq!(ambiguous("Launched 08/06/2020. As of 31/01/2026"), Some(false));
        assert_eq!(ambiguous("Launched 08/06/2020. As of 01/31/2026"), None);
    }
}
