//! Whose document it is: by the row's ISIN, its ticker or its name, in that order.

use super::Fund;
use super::naming::{Named, Naming};
use crate::fact::Fact;
use crate::name::Class;
use crate::{Document, Doubt, Genre, Labels, Meaning};

/// What a document and a fund's row together say of that fund.
pub(super) struct Owner<'a> {
    /// Set unless the document is this fund's own.
    pub doubt: Option<Doubt>,
    pub ticker: String,
    pub isin: Option<String>,
    pub class: Class,
    /// The headings that may be the document's name for its fund, the likeliest first.
    pub names: Vec<Named<'a>>,
}

impl<'a> Owner<'a> {
    /// `isin` is the row's, unless that is what is being checked.
    pub(super) fn of(
        document: &'a Document,
        fund: &'a Fund,
        isin: Option<&str>,
        labels: &Labels,
    ) -> Self {
        let ticker = fund.ticker.split([' ', '.', ':']).next().unwrap_or_default().to_uppercase();
        let naming = Naming::of(document, fund, labels);
        let (by_name, names) = (naming.doubt(), naming.names());
        let facts = |meaning| {
            document
                .facts
                .iter()
                .filter(move |fact| fact.meaning == meaning && fact.is_about_fund())
        };
        let (own_tickers, other_tickers): (Vec<_>, Vec<_>) =
            facts(Meaning::Ticker).partition(|fact| fact.code() == Some(&ticker));

        // A ticker in a table may be a holding's or a rival's.
        let is_tabled = own_tickers.iter().any(|fact| fact.row.is_some());
        let is_only_ticker = !own_tickers.is_empty() && other_tickers.is_empty();
        let by_ticker = !is_tabled
            && by_name != Some(Doubt::SeveralFunds)
            && (is_only_ticker || document.title.symbols.contains(&ticker));
        let is_printed = || {
            document
                .pages
                .iter()
                .flat_map(|page| page.text.split(|c: char| !c.is_alphanumeric()))
                .any(|word| word == ticker)
        };
        let has_other_ticker = !ticker.is_empty() && !other_tickers.is_empty() && !is_printed();

        let isin =
            isin.or_else(|| facts(Meaning::Isin).find(|fact| fact.is_beside(&ticker))?.code());
        let printed = names.first().map(|first| first.class(labels)).unwrap_or_default();
        let wanted = naming.wanted.class;
        let is_prospectus = document.genre == Some(Genre::Prospectus);
        let doubt = match isin.zip(document.own_isin()) {
            Some((own, printed)) if own == printed => None,
            _ if !by_ticker && by_name.is_some() && is_prospectus => Some(Doubt::Prospectus),
            _ if !by_ticker && by_name.is_some() => by_name,
            Some(_) => Some(Doubt::AnotherClassesDocument),
            None if by_ticker => None,
            None => (has_other_ticker || wanted.differs_from(&printed))
                .then_some(Doubt::AnotherClassesDocument),
        };

        let beside_ticker = own_tickers.iter().find_map(|fact: &&Fact| fact.class_beside(labels));
        let class = match beside_ticker {
            Some(class) if wanted.codes.is_empty() => class,
            _ if wanted.codes.is_empty()
                && printed.is_single()
                && !printed.is_empty()
                && !wanted.differs_from(&printed) =>
            {
                printed
            }
            _ => wanted,
        };
        let isin = isin.or(document.own_isin().filter(|_| doubt.is_none())).map(str::to_owned);
        Self { doubt, ticker, isin, class, names }
    }
}

impl Named<'_> {
    /// What its own words and the lines after it say of the share class.
    pub(super) fn class(&self, labels: &Labels) -> Class {
        let mut class = self.name.class.clone();
        class.add(Class::parse(labels, &self.heading.class));
        class
    }
}
