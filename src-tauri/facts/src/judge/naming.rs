//! Whether a document's title block names a fund.

use super::Fund;
use crate::labels::Role;
use crate::name::FundName;
use crate::page::Ending;
use crate::title::Heading;
use crate::token::fold;
use crate::{Document, Doubt, Labels, Meaning, Subject};

/// Sizes of type that differ by less than this factor are equally prominent.
const SAME_SIZE: f32 = 1.1;
/// How many pages are looked through for a brand or an umbrella.
const OPENING_PAGES: usize = 8;

#[derive(Clone)]
pub(super) struct Named<'a> {
    pub heading: &'a Heading,
    pub name: FundName,
}

pub(super) struct Naming<'a> {
    document: &'a Document,
    provider: &'a str,
    pub wanted: FundName,
    /// The largest first, without those that the document calls its umbrella.
    headings: Vec<Named<'a>>,
    /// Among them: the first that is the fund's name, and those that are plainly another fund's.
    matched: Option<usize>,
    rivals: Vec<&'a Heading>,
}

impl<'a> Naming<'a> {
    pub(super) fn of(document: &'a Document, fund: &'a Fund, labels: &Labels) -> Self {
        let on_title = document.facts.iter().filter(|fact| fact.page == document.title.page);
        let umbrellas: Vec<_> = on_title
            .filter(|fact| fact.meaning == Meaning::OtherName || fact.subject == Subject::Umbrella)
            .filter_map(|fact| Some(FundName::parse(labels, fact.value.name()?).whole))
            .collect();
        let parse =
            |headings: &'a [Heading]| {
                let named = headings
                    .iter()
                    .map(|heading| Named { heading, name: FundName::parse(labels, &heading.text) });
                Vec::from_iter(named.filter(|one| {
                    !one.name.words.is_empty() && !umbrellas.contains(&one.name.whole)
                }))
            };
        let mut headings = parse(&document.title.headings);
        headings.sort_by(|a, b| b.heading.size.round().total_cmp(&a.heading.size.round()));

        let wanted = FundName::parse(labels, &fund.name);
        let mut naming = Self {
            document,
            provider: &fund.provider,
            wanted,
            headings,
            matched: None,
            rivals: Vec::new(),
        };
        if naming.has_no_title() {
            naming.headings.extend(naming.sole_name_among(parse(&document.title.cells)));
        }
        let is_rival =
            |one: &&Named| one.name.is_plain() && !one.heading.is_joined && naming.is_anothers(one);
        Self {
            matched: naming.headings.iter().position(|one| naming.is_same(one)),
            rivals: naming.headings.iter().filter(is_rival).map(|one| one.heading).collect(),
            ..naming
        }
    }

    /// Why the title is not this fund's alone, if it is not.
    pub(super) fn doubt(&self) -> Option<Doubt> {
        match self.matched {
            Some(at) => self.overshadowed(self.headings[at].heading),
            None => Some(Doubt::AnotherFundsDocument),
        }
    }

    /// The headings that may be the document's name for its fund, the likeliest first.
    pub(super) fn names(&self) -> Vec<Named<'a>> {
        let is_name = |one: &&Named| {
            let is_evident = one.heading.label.is_some()
                || one.name.is_plain()
                || self.is_largest(one) && one.name.words.len() > 2;
            self.is_same(one)
                || is_evident
                    && !one.heading.is_joined
                    && self.is_anothers(one)
                    && self.overshadowed(one.heading).is_none()
        };
        let mut names: Vec<_> = self.headings.iter().filter(is_name).cloned().collect();
        names.sort_by_cached_key(|one| {
            (!self.is_same(one), one.heading.label.is_none(), !one.name.is_plain())
        });
        names
    }

    /// No heading could be any fund's name, as happens where the title is a picture.
    fn has_no_title(&self) -> bool {
        let may_be_name = |one: &Named| {
            one.heading.label.is_some()
                || one.name.is_plain()
                || self.is_largest(one)
                || self.is_same(one)
        };
        self.document.isins.len() == 1 && !self.headings.iter().any(may_be_name)
    }

    /// The fund's name with its brand, if no other cell names a fund.
    fn sole_name_among(&self, cells: Vec<Named<'a>>) -> Option<Named<'a>> {
        let is_other = |one: &Named| {
            (one.name.is_plain() || self.has_brand(&one.name)) && self.is_anothers(one)
        };
        let is_sole = !cells.iter().any(is_other);
        cells.into_iter().find(|one| is_sole && self.has_brand(&one.name) && self.is_same(one))
    }

    fn is_largest(&self, one: &Named) -> bool {
        let mut others =
            self.headings.iter().filter(|other| other.heading.span.start != one.heading.span.start);
        !one.name.has_small_word
            && others.all(|other| other.heading.size * SAME_SIZE < one.heading.size)
    }

    fn is_anothers(&self, one: &Named) -> bool {
        !self.is_umbrella(&one.name) && !self.is_same(one)
    }

    fn has_brand(&self, name: &FundName) -> bool {
        self.unbranded(&name.words).len() < name.words.len()
    }

    /// A name counts unless another fund's is larger, or is as large and stands with it.
    fn overshadowed(&self, heading: &Heading) -> Option<Doubt> {
        let order = |one: &Heading| {
            self.document.title.headings.iter().position(|other| other.span == one.span)
        };
        let others = self.rivals.iter().filter(|rival| rival.text != heading.text);
        let peers: Vec<_> = others.filter(|rival| rival.size * SAME_SIZE > heading.size).collect();
        if peers.iter().any(|rival| rival.size > SAME_SIZE * heading.size) {
            return Some(Doubt::AnotherFundsDocument);
        }
        let is_only_labelled =
            heading.label.is_some() && peers.iter().all(|rival| rival.label.is_none());
        let is_one_of_several = peers.len() > 1
            || peers
                .iter()
                .any(|rival| order(rival) < order(heading) || rival.size == heading.size);
        (is_one_of_several && !is_only_labelled).then_some(Doubt::SeveralFunds)
    }

    /// The same words, but for a brand or an umbrella that only one of the two begins with.
    fn is_same(&self, one: &Named) -> bool {
        let (wanted, printed) = (&self.wanted, &one.name);
        let is_traded =
            |name: &FundName| name.vehicle.map(|vehicle| vehicle == Role::TradedVehicle);
        if is_traded(wanted).zip(is_traded(printed)).is_some_and(|(a, b)| a != b) {
            return false;
        }
        let are_same = |own: &[String], theirs: &[String]| {
            wanted.spells(own, theirs) || printed.spells(theirs, own)
        };
        let (own, theirs) = (self.unbranded(&wanted.words), self.unbranded(&printed.words));
        let tails = || {
            std::iter::once(theirs)
                .chain(printed.cuts.iter().map(|&cut| self.unbranded(&printed.words[cut..])))
        };
        let is_under_umbrella = |&cut: &usize| {
            let (umbrella, rest) = wanted.words.split_at(cut);
            are_same(self.unbranded(rest), theirs)
                && self.is_printed(&self.unbranded(umbrella).concat())
        };
        let is_under_initials = |(initials, rest): (&String, &[String])| {
            tails().any(|tail| are_same(rest, tail)) && self.spells_out(initials)
        };
        let has_words = tails().any(|tail| are_same(own, tail))
            || wanted.cuts.iter().any(is_under_umbrella)
            || own.split_first().is_some_and(is_under_initials);

        // Other issuers have a "Global Equity" too, and so has many a list of asset classes.
        let is_long = are_same(&wanted.words, &printed.words) && wanted.words.len() > 3;
        has_words
            && (self.has_brand(printed)
                || is_long
                || self.stands_out(one) && self.is_printed(self.brand()))
    }

    fn stands_out(&self, one: &Named) -> bool {
        let is_lesser = |other: &Named| {
            other.heading.size < SAME_SIZE * one.heading.size
                || other.name.words.len() < 3
                || other.name.has_small_word
                || other.heading.is_joined
                || self.is_umbrella(&other.name)
        };
        one.name.vehicle.is_some()
            || one.heading.label.is_some()
            || self.headings.iter().all(is_lesser)
    }

    /// Whether a heading is the brand or the umbrella that the fund's name begins with.
    fn is_umbrella(&self, name: &FundName) -> bool {
        let initials: String =
            name.whole.iter().skip(1).filter_map(|word| word.chars().next()).collect();
        self.unbranded(&name.words).is_empty()
            || self.wanted.cuts.iter().any(|&cut| self.wanted.words[..cut] == name.words)
            || initials.len() > 2 && self.unbranded(&self.wanted.words).first() == Some(&initials)
    }

    /// Without the provider's name, a beginning of it ("JPM") or its capitals ("AB").
    fn unbranded<'w>(&self, words: &'w [String]) -> &'w [String] {
        let letters = |text: &str| fold(text).replace(|c: char| !c.is_ascii_alphanumeric(), "");
        let (provider, brand) = (letters(self.provider), letters(self.brand()));
        let capitals = letters(&self.provider.replace(|c: char| !c.is_uppercase(), ""));
        let is_brand = |&count: &usize| {
            let start = words[..count].concat();
            start.len() >= 2
                && (brand.starts_with(&start) || start == provider || start == capitals)
        };
        &words[(1..=words.len()).rfind(is_brand).unwrap_or_default()..]
    }

    /// The provider's name, up to its first word that is more than initials.
    fn brand(&self) -> &str {
        let is_after_word =
            |&at: &usize| self.provider[..at].matches(char::is_alphabetic).count() > 2;
        let end = self.provider.match_indices(' ').map(|(at, _)| at).find(is_after_word);
        &self.provider[..end.unwrap_or(self.provider.len())]
    }

    fn is_printed(&self, text: &str) -> bool {
        // A house called "Millers" may name its funds "Miller".
        let text = text.strip_suffix('s').unwrap_or(text);
        let mut pages = self.document.pages.iter().take(OPENING_PAGES);
        text.is_empty() || pages.any(|page| page.find(text, Ending::Anywhere).next().is_some())
    }

    /// Whether the first page has an umbrella with these initials, such as "Global Bond Funds".
    fn spells_out(&self, initials: &str) -> bool {
        let words: Vec<_> =
            self.document.pages[self.document.title.page].text.split_whitespace().collect();
        let has_initials = |words: &[&str]| {
            let mut pairs = words.iter().zip(initials.chars());
            words[words.len() - 1].starts_with("Fund")
                && pairs.all(|(word, initial)| word.starts_with(initial.to_ascii_uppercase()))
        };
        (3..=4).contains(&initials.len()) && words.windows(initials.len()).any(has_initials)
    }
}
