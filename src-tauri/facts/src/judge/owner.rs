//! Whose document it is.

use super::Fund;
use crate::fact::Fact;
use crate::labels::Role;
use crate::name::{Class, FundName};
use crate::page::Ending;
use crate::title::Heading;
use crate::token::{self, fold};
use crate::{Document, Doubt, Labels, Meaning, Subject, Value};

/// Sizes of type that differ by less than this factor are equally prominent.
const SAME_SIZE: f32 = 1.1;

/// What a document and a fund's row together say of that fund.
pub(super) struct Owner<'a> {
    /// Set unless the document is this fund's own.
    pub doubt: Option<Doubt>,
    pub ticker: String,
    pub isin: Option<String>,
    pub class: Class,
    /// The headings that may be the document's name for its fund, the likeliest first.
    pub names: Vec<(&'a Heading, FundName)>,
}

impl<'a> Owner<'a> {
    /// `isin` is the row's, unless that is what is being checked.
    pub(super) fn of(
        document: &'a Document,
        fund: &Fund,
        isin: Option<&str>,
        labels: &Labels,
    ) -> Self {
        let ticker = fund.ticker.split([' ', '.', ':']).next().unwrap_or_default().to_uppercase();
        let wanted = FundName::parse(labels, &fund.name);
        let matcher = Matcher { document, wanted: &wanted, provider: &fund.provider };
        let headings = headings(document, labels);
        let matched =
            headings.iter().position(|(heading, name)| matcher.is_same(heading, name, &headings));
        let is_rival = |(heading, name): &&(&Heading, FundName)| {
            name.is_plain()
                && !matcher.is_same(heading, name, &headings)
                && !matcher.is_umbrella(name)
        };
        let rivals: Vec<_> =
            headings.iter().filter(is_rival).map(|&(heading, _)| heading).collect();
        let by_name = matched.map_or(Err(Doubt::AnotherFundsDocument), |at| {
            prominence(headings[at].0, &rivals, document)
        });

        let own = |fact: &&Fact| fact.subject <= Subject::Class && fact.doubt.is_none();
        let tickers: Vec<_> = document
            .facts
            .iter()
            .filter(own)
            .filter(|fact| fact.meaning == Meaning::Ticker)
            .collect();
        let has_ticker = |fact: &&Fact| fact.code() == Some(&ticker);
        let is_titled = document.title.symbols.contains(&ticker)
            && !tickers.iter().any(|fact| has_ticker(fact) && fact.row.is_some());
        let by_ticker = is_titled && matched.is_none_or(|_| by_name.is_ok())
            || tickers.iter().all(|fact| has_ticker(fact) && fact.row.is_none())
                && !tickers.is_empty();
        let is_unprinted = || {
            document.pages.iter().all(|page| page.find(&ticker, Ending::WholeWord).next().is_none())
        };
        let has_other_ticker = !ticker.is_empty() && !tickers.is_empty() && is_unprinted();

        let mut listed = document
            .facts
            .iter()
            .filter(own)
            .filter(|fact| fact.meaning == Meaning::Isin && names(fact, &ticker));
        let isin = isin.or_else(|| listed.next()?.code());
        let mut printed = Class::default();
        if let Some((heading, name)) = matched.map(|at| &headings[at]).or(headings.first()) {
            printed = name.class.clone();
            printed.add(Class::parse(labels, &heading.class));
        }
        let doubt = match isin.zip(document.own_isin()) {
            Some((own, printed)) if own == printed => None,
            _ if !by_ticker && by_name.is_err() => by_name.err(),
            Some(_) => Some(Doubt::AnotherClassesDocument),
            None if by_ticker => None,
            None => (has_other_ticker || wanted.class.differs_from(&printed))
                .then_some(Doubt::AnotherClassesDocument),
        };

        let isin = isin.or(document.own_isin().filter(|_| doubt.is_none())).map(str::to_owned);
        let in_row = tickers
            .iter()
            .filter(|fact| has_ticker(fact))
            .find_map(|fact| class_beside(fact, labels));
        let class = [Some(wanted.class.clone()), in_row]
            .into_iter()
            .flatten()
            .find(|class| !class.codes.is_empty());
        let class = class
            .or((printed.codes.len() <= 1 && wanted.class.is_empty()).then_some(printed))
            .unwrap_or(wanted.class.clone());
        let largest = headings.iter().map(|(heading, _)| heading.size).fold(0.0, f32::max);
        let is_name = |(at, (heading, name)): &(usize, (&Heading, FundName))| {
            let is_evident = heading.label.is_some()
                || name.is_plain()
                || heading.size >= largest && name.words.len() > 2;
            Some(*at) == matched
                || is_evident
                    && prominence(heading, &rivals, document).is_ok()
                    && !matcher.is_umbrella(name)
        };
        let names =
            headings.iter().cloned().enumerate().filter(is_name).map(|(_, named)| named).collect();
        Self { doubt, ticker, isin, class, names }
    }
}

/// Whether a fact's row has a cell with this code in it.
pub(super) fn names(fact: &Fact, code: &str) -> bool {
    let mut words = fact
        .row
        .iter()
        .flat_map(|row| &row.cells)
        .flat_map(|cell| cell.split(|c: char| !c.is_alphanumeric()));
    !code.is_empty() && words.any(|word| word == code)
}

/// The share class that a fact's label or row names.
pub(super) fn class_beside(fact: &Fact, labels: &Labels) -> Option<Class> {
    let mut class = Class::parse(
        labels,
        fact.class.as_deref().map(str::to_uppercase).as_deref().unwrap_or_default(),
    );
    let cells = fact.row.iter().flat_map(|row| &row.cells);
    let described = cells.filter_map(|cell| {
        let tokens = token::tokens(cell);
        let mention = Class::mentions(labels, &tokens).into_iter().next()?;
        Some(Class::of(labels, &tokens[mention]))
    });
    if let Some(described) = described.into_iter().next() {
        class = described;
    }
    Some(class).filter(|class| !class.is_empty())
}

/// The largest first, without those that the document calls its umbrella.
fn headings<'a>(document: &'a Document, labels: &Labels) -> Vec<(&'a Heading, FundName)> {
    let umbrellas: Vec<_> = (document.facts.iter())
        .filter(|fact| {
            fact.page == document.title.page
                && (fact.meaning == Meaning::OtherName || fact.subject == Subject::Umbrella)
        })
        .filter_map(|fact| {
            if let Value::Name(name) = &fact.value {
                Some(FundName::parse(labels, name).words)
            } else {
                None
            }
        })
        .collect();
    let named = document
        .title
        .headings
        .iter()
        .map(|heading| (heading, FundName::parse(labels, &heading.text)));
    let mut named: Vec<_> = named
        .filter(|(_, name)| !name.words.is_empty() && !umbrellas.contains(&name.words))
        .collect();
    named.sort_by(|(a, _), (b, _)| b.size.round().total_cmp(&a.size.round()));
    named
}

/// A name counts unless another fund's is larger, or is as large and stands with it.
fn prominence(heading: &Heading, rivals: &[&Heading], document: &Document) -> Result<(), Doubt> {
    let order =
        |one: &Heading| document.title.headings.iter().position(|other| other.span == one.span);
    let others =
        || rivals.iter().filter(|rival| rival.span != heading.span && rival.text != heading.text);
    let peers = || others().filter(|rival| rival.size * SAME_SIZE > heading.size);
    if others().any(|rival| rival.size > SAME_SIZE * heading.size) {
        Err(Doubt::AnotherFundsDocument)
    } else if heading.label.is_some() && peers().all(|rival| rival.label.is_none()) {
        Ok(())
    } else if peers().count() > 1
        || peers().any(|rival| order(rival) < order(heading) || rival.size == heading.size)
    {
        Err(Doubt::SeveralFunds)
    } else {
        Ok(())
    }
}

struct Matcher<'a> {
    document: &'a Document,
    wanted: &'a FundName,
    provider: &'a str,
}

impl Matcher<'_> {
    /// The same words, but for a brand or an umbrella that only one of the two begins with.
    fn is_same(&self, heading: &Heading, printed: &FundName, all: &[(&Heading, FundName)]) -> bool {
        let wanted = self.wanted;
        let is_traded =
            |name: &FundName| name.vehicle.map(|vehicle| vehicle == Role::TradedVehicle);
        if is_traded(wanted).zip(is_traded(printed)).is_some_and(|(one, other)| one != other) {
            return false;
        }
        let (own, theirs) = (self.unbranded(&wanted.words), self.unbranded(&printed.words));
        let is_same =
            |one: &[String], other: &[String]| !one.is_empty() && one.concat() == other.concat();
        if is_same(&wanted.words, &printed.words)
            && wanted.words.len() > 1
            && own.len() < wanted.words.len()
        {
            return true;
        }
        // Other issuers have a "Global Equity" too, and so has many a list of asset classes.
        let is_evident = printed.vehicle.is_some()
            || theirs.len() < printed.words.len()
            || heading.label.is_some()
            || all.iter().all(|(other, name)| {
                other.size < SAME_SIZE * heading.size
                    || self.is_umbrella(name)
                    || name.words.len() < 3
            });
        let tails = || printed.cuts.iter().map(|&cut| self.unbranded(&printed.words[cut..]));
        let under_umbrella =
            (wanted.cuts.iter().map(|&cut| wanted.words.split_at(cut))).any(|(umbrella, rest)| {
                is_same(rest, theirs) && self.is_printed(&self.unbranded(umbrella).concat())
            });
        let under_initials = own.split_first().is_some_and(|(initials, rest)| {
            std::iter::once(theirs).chain(tails()).any(|tail| is_same(rest, tail))
                && self.spells_out(initials)
        });
        let is_branded = || {
            theirs.len() < printed.words.len()
                || self.is_printed(self.brand())
                || is_same(&wanted.words, &printed.words) && wanted.words.len() > 3
        };
        (is_same(own, theirs)
            || tails().any(|tail| is_same(own, tail))
            || under_umbrella
            || under_initials)
            && is_evident
            && is_branded()
    }

    /// Whether a heading is the brand or the umbrella that the fund's name begins with.
    fn is_umbrella(&self, name: &FundName) -> bool {
        self.unbranded(&name.words).is_empty()
            || self.wanted.cuts.iter().any(|&cut| self.wanted.words[..cut] == name.words)
    }

    /// Without the provider's name, a beginning of it ("JPM") or its capitals ("AB").
    fn unbranded<'w>(&self, words: &'w [String]) -> &'w [String] {
        let provider: String =
            fold(self.provider).chars().filter(char::is_ascii_alphanumeric).collect();
        let capitals = fold(&self.provider.replace(|c: char| !c.is_uppercase(), ""));
        let is_brand = |&count: &usize| {
            let start = words[..count].concat();
            let is_whole_name = count == 1
                || start == provider
                || fold(self.provider).starts_with(&(words[..count].join(" ") + " "))
                    && count < words.len()
                    && words[count - 1].len() < 3;
            start.len() >= 2
                && (provider.starts_with(&start) && is_whole_name
                    || start == capitals
                    || start.len() > 4
                        && count <= 3
                        && words[0].len() < 3
                        && provider.starts_with(&start))
        };
        &words[(1..=words.len()).rfind(is_brand).unwrap_or_default()..]
    }

    /// The provider's name, up to its first word that is more than an initial.
    fn brand(&self) -> &str {
        let end = self.provider.match_indices(' ').map(|(at, _)| at).find(|&at| at > 4);
        &self.provider[..end.unwrap_or(self.provider.len())]
    }

    fn is_printed(&self, text: &str) -> bool {
        text.is_empty()
            || self
                .document
                .pages
                .iter()
                .take(8)
                .any(|page| page.find(text, Ending::Anywhere).next().is_some())
    }

    /// Whether the first page has an umbrella with these initials, as "ISF" or "BGF".
    fn spells_out(&self, initials: &str) -> bool {
        let words: Vec<_> =
            self.document.pages[self.document.title.page].text.split_whitespace().collect();
        let has_initials = |words: &[&str]| {
            let is_umbrella = words[words.len() - 1].starts_with("Fund");
            is_umbrella
                && words
                    .iter()
                    .zip(initials.chars())
                    .all(|(word, initial)| word.starts_with(initial.to_ascii_uppercase()))
        };
        (3..=4).contains(&initials.len()) && words.windows(initials.len()).any(has_initials)
    }
}
