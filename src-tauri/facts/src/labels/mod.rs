//! The phrases that documents use, and what each means. All languages apply at once, since
//! documents mix them.

mod file;

use std::collections::HashMap;

pub use self::file::LabelsError;
pub(crate) use self::file::{Currency, Role};
use crate::token::{self, Token};
use crate::{Country, Genre, Meaning, Subject};

/// The signs that make no difference inside a phrase.
const SOFT: &str = "-'.\"*";
/// In tokens.
const LONGEST_PHRASE: usize = 8;

pub struct Labels {
    /// A tree of phrases, word by word. The first is its root.
    nodes: Vec<Node>,
    /// In the order of the files, so the first is in English.
    country_names: HashMap<Country, Vec<String>>,
    short_forms: Vec<String>,
}

#[derive(Default)]
struct Node {
    next: HashMap<String, usize>,
    terms: Vec<Term>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Term {
    Label(Meaning, Reach),
    Subject(Subject),
    Word(Role),
    Genre(Genre),
    Month(i8),
    Country(Country),
    Currency(Currency),
    /// Its number among the short forms.
    LongForm(usize),
}

/// Where a label has its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// After it, or in the next cell.
    Beside,
    /// Anywhere later in its sentence.
    Later,
    Earlier,
}

impl Labels {
    pub const BUILT_IN: [&str; 7] = [
        include_str!("../../labels/en.toml"),
        include_str!("../../labels/de.toml"),
        include_str!("../../labels/fr.toml"),
        include_str!("../../labels/it.toml"),
        include_str!("../../labels/es.toml"),
        include_str!("../../labels/nl.toml"),
        include_str!("../../labels/sv.toml"),
    ];

    pub fn built_in() -> Self {
        let mut labels = Self {
            nodes: vec![Node::default()],
            country_names: HashMap::new(),
            short_forms: Vec::new(),
        };
        for file in Self::BUILT_IN {
            labels.add(file).expect("the built-in labels are valid");
        }
        labels
    }

    /// Adds the phrases of one file, or none of them. Its meaning of a phrase outranks earlier ones.
    pub fn add(&mut self, toml: &str) -> Result<(), LabelsError> {
        for (phrase, term) in file::phrases(toml, &mut self.short_forms)? {
            let mut node = 0;
            for word in token::tokens(&phrase).into_iter().filter(|word| !word.is_any(SOFT)) {
                let new = self.nodes.len();
                node = *self.nodes[node].next.entry(word.key).or_insert(new);
                if node == new {
                    self.nodes.push(Node::default());
                }
            }
            self.nodes[node].terms.push(term);
            if let Term::Country(country) = term {
                self.country_names.entry(country).or_default().push(phrase);
            }
        }
        Ok(())
    }

    /// The country that a whole text names, in any language or by its ISO code.
    pub fn country(&self, text: &str) -> Option<Country> {
        let tokens = token::tokens(text);
        let (country, end) = Country::read(self, &tokens, 0)?;
        tokens[end..].iter().all(|token| !token.is_word()).then_some(country)
    }

    /// Its name in English comes first.
    pub fn names_of(&self, country: Country) -> impl Iterator<Item = &str> {
        let known = self.country_names.get(&country).into_iter().flatten();
        known.map(String::as_str).chain([country.iso_name()])
    }

    /// How a phrase of an index's name is commonly shortened, and where that phrase ends.
    pub(crate) fn short_form(&self, tokens: &[Token], at: usize) -> Option<(&str, usize)> {
        self.longest(tokens, at, |term| {
            if let Term::LongForm(number) = term { Some(&*self.short_forms[number]) } else { None }
        })
    }

    /// The longest phrase that starts at `at` and that `pick` takes, with where it ends.
    pub(crate) fn longest<T>(
        &self,
        tokens: &[Token],
        at: usize,
        pick: impl Fn(Term) -> Option<T>,
    ) -> Option<(T, usize)> {
        let (mut node, mut found) = (&self.nodes[0], None);
        for (place, token) in tokens.iter().enumerate().skip(at) {
            if place > at && !token.runs_on() {
                break;
            }
            if place > at && token.is_any(SOFT) {
                continue;
            }
            let Some(&next) = node.next.get(&token.key) else { break };
            node = &self.nodes[next];
            let taken = node.terms.iter().rev().find_map(|&term| pick(term));
            found = taken.map(|taken| (taken, place + 1)).or(found);
        }
        found
    }

    /// The longest such phrase that ends at `end`, with where it starts.
    pub(crate) fn longest_before<T>(
        &self,
        tokens: &[Token],
        end: usize,
        pick: impl Fn(Term) -> Option<T>,
    ) -> Option<(T, usize)> {
        (end.saturating_sub(LONGEST_PHRASE)..end).find_map(|start| {
            let (taken, ends) = self.longest(&tokens[..end], start, &pick)?;
            (ends == end).then_some((taken, start))
        })
    }

    /// Each such phrase in turn, with its tokens. None overlaps another.
    pub(crate) fn all<T>(
        &self,
        tokens: &[Token],
        pick: impl Fn(Term) -> Option<T>,
    ) -> impl Iterator<Item = (T, std::ops::Range<usize>)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let (start, (taken, end)) =
                (next..tokens.len()).find_map(|at| Some((at, self.longest(tokens, at, &pick)?)))?;
            next = end;
            Some((taken, start..end))
        })
    }

    /// Where the phrase at `at` ends, if it has one of these roles.
    pub(crate) fn word(&self, tokens: &[Token], at: usize, roles: &[Role]) -> Option<usize> {
        self.longest(tokens, at, |term| term.role().filter(|role| roles.contains(role)))
            .map(|(_, end)| end)
    }

    pub(crate) fn has_word(&self, tokens: &[Token], roles: &[Role]) -> bool {
        (0..tokens.len()).any(|at| self.word(tokens, at, roles).is_some())
    }
}

impl Term {
    pub(crate) fn label(self) -> Option<(Meaning, Reach)> {
        if let Self::Label(meaning, reach) = self { Some((meaning, reach)) } else { None }
    }

    pub(crate) fn subject(self) -> Option<Subject> {
        if let Self::Subject(subject) = self { Some(subject) } else { None }
    }

    pub(crate) fn role(self) -> Option<Role> {
        if let Self::Word(role) = self { Some(role) } else { None }
    }

    pub(crate) fn genre(self) -> Option<Genre> {
        if let Self::Genre(genre) = self { Some(genre) } else { None }
    }

    pub(crate) fn month(self) -> Option<i8> {
        if let Self::Month(month) = self { Some(month) } else { None }
    }

    pub(crate) fn country(self) -> Option<Country> {
        if let Self::Country(country) = self { Some(country) } else { None }
    }

    pub(crate) fn currency(self) -> Option<Currency> {
        if let Self::Currency(currency) = self { Some(currency) } else { None }
    }
}
