//! What one document says of one value.

use super::owner::Owner;
use super::{Bearing, Question, Sighting, Statement, Testimony};
use crate::fact::Fact;
use crate::name::FundName;
use crate::page::{Ending, Span};
use crate::values::index::IndexName;
use crate::{Document, Doubt, Field, Labels, Meaning, Subject, Value};

/// Nothing longer is looked for.
const LONGEST_VALUE: usize = 300;

impl Document {
    pub fn testimony(&self, question: &Question, labels: &Labels) -> Testimony {
        let isin = Some(&*question.fund.isin)
            .filter(|isin| !isin.is_empty() && question.field != Field::Isin);
        let owner = Owner::of(self, &question.fund, isin, labels);
        let witness = Witness {
            document: self,
            labels,
            field: question.field,
            wanted: question.value.as_ref(),
            owner,
        };
        witness.testify()
    }
}

pub(super) struct Witness<'a> {
    pub document: &'a Document,
    pub labels: &'a Labels,
    pub field: Field,
    wanted: Option<&'a Value>,
    pub owner: Owner<'a>,
}

impl Witness<'_> {
    fn testify(&self) -> Testimony {
        let (mut statements, mut mentions) = (Vec::<Statement>::new(), Vec::new());
        let title_facts = self.title_facts();
        // A labelled name counts only as a part of the title block.
        let facts = self.document.facts.iter().filter(|fact| fact.meaning != Meaning::Name);
        for fact in facts.chain(&title_facts) {
            let bearing = self.bearing(&fact.value);
            match self.rank(fact) {
                Ok(rank) => {
                    let key = self.key(&fact.value);
                    if !statements.iter().any(|known| {
                        known.key == key && known.rank >= rank && known.bearing == bearing
                    }) {
                        let (value, sighting) = (fact.value.clone(), self.sighting_of(fact, None));
                        statements.push(Statement { value, sighting, rank, bearing, key });
                    }
                    mentions
                        .extend(self.is_part_of(&fact.value).then_some((Doubt::PartOfName, fact)));
                }
                Err(doubt) if bearing == Bearing::Agrees || self.may_be(&fact.value) => {
                    mentions.push((doubt, fact))
                }
                Err(_) => mentions
                    .extend(self.is_part_of(&fact.value).then_some((Doubt::PartOfName, fact))),
            }
        }
        let labelled = mentions.into_iter().min_by_key(|&(doubt, _)| doubt);
        let labelled = labelled.map(|(doubt, fact)| self.sighting_of(fact, Some(doubt)));
        Testimony {
            mention: labelled.or_else(|| self.unlabelled()),
            statements: self.without_echoes(statements),
        }
    }

    /// Leaves out the statements that only seem to disagree with another.
    fn without_echoes(&self, mut statements: Vec<Statement>) -> Vec<Statement> {
        if self.field == Field::Name {
            // A fund and its share class each have a name.
            let kept = statements.iter().position(|name| name.bearing == Bearing::Agrees);
            return statements.into_iter().skip(kept.unwrap_or_default()).take(1).collect();
        }
        // "Launched in 2007" says less than "launched on 7 December 2007".
        let days: Vec<_> = statements.iter().filter_map(|one| one.value.day()).collect();
        statements.retain(|one| {
            one.value.day().is_some() || !days.iter().any(|&day| one.value.allows(day))
        });
        statements
    }

    /// The title block gives an ISIN and a name with no label.
    fn title_facts(&self) -> Vec<Fact> {
        let title = &self.document.title;
        let fact = |meaning, value, label: Option<&Span>, span: &Span| Fact {
            meaning,
            subject: Subject::Class,
            value,
            page: title.page,
            label: label.cloned().unwrap_or_default(),
            span: span.clone(),
            class: None,
            row: None,
            doubt: None,
        };
        match self.field {
            Field::Isin => Vec::from_iter(
                title
                    .isin
                    .iter()
                    .map(|(isin, span)| fact(Meaning::Isin, Value::Code(isin.clone()), None, span)),
            ),
            Field::Name => (self.owner.names.iter())
                .map(|one| one.heading)
                .map(|heading| {
                    fact(
                        Meaning::Name,
                        Value::Name(heading.text.clone()),
                        heading.label.as_ref(),
                        &heading.span,
                    )
                })
                .collect(),
            _ => Vec::new(),
        }
    }

    fn bearing(&self, printed: &Value) -> Bearing {
        let labels = self.labels;
        let (agrees, allows) = match (self.wanted, printed) {
            (Some(Value::Name(wanted)), Value::Name(printed)) if self.field == Field::Index => {
                let [wanted, printed] =
                    [wanted, printed].map(|name| IndexName::parse(labels, name));
                (wanted.is_same(&printed), wanted.may_be(&printed))
            }
            (Some(Value::Name(wanted)), Value::Name(text)) => {
                let [wanted, printed] = [wanted, text].map(|name| FundName::parse(labels, name));
                let in_title = self.owner.names.iter().find(|one| one.heading.text == *text);
                let class = in_title.map_or(printed.class, |one| one.class(labels));
                let is_whole = wanted.whole.concat() == printed.whole.concat();
                (is_whole && wanted.class.is_within(&class), wanted.words == printed.words)
            }
            (Some(&Value::Date(day)), printed) => (printed.day() == Some(day), printed.allows(day)),
            (wanted, printed) => (wanted == Some(printed), self.field.is_of_listing()),
        };
        match (agrees, allows) {
            (true, _) => Bearing::Agrees,
            (_, true) => Bearing::Allows,
            _ => Bearing::Differs,
        }
    }

    fn may_be(&self, printed: &Value) -> bool {
        matches!((self.wanted, printed), (Some(&Value::Date(day)), Value::EitherDate(..)) if printed.allows(day))
    }

    fn is_part_of(&self, printed: &Value) -> bool {
        let (Some(Value::Name(wanted)), Value::Name(_)) = (self.wanted, printed) else {
            return false;
        };
        let (part, whole) = (self.key(&Value::Name(wanted.clone())), self.key(printed));
        !part.is_empty() && part != whole && format!(" {whole} ").contains(&format!(" {part} "))
    }

    pub(super) fn key(&self, value: &Value) -> String {
        match value {
            Value::Name(name) if self.field == Field::Index => {
                IndexName::parse(self.labels, name).text()
            }
            Value::Name(name) => FundName::parse(self.labels, name).whole.join(" "),
            value => format!("{value:?}"),
        }
    }

    /// The first place where the value is printed at all.
    fn unlabelled(&self) -> Option<Sighting> {
        let find = |text: &str| {
            let mut pages =
                self.document.pages.iter().enumerate().filter(|_| text.len() <= LONGEST_VALUE);
            pages.find_map(|(at, page)| Some((at, page.find(text, Ending::WholeWord).next()?)))
        };
        let (page, span) = match self.wanted? {
            &Value::Date(day) => self
                .document
                .dates
                .iter()
                .find(|(date, ..)| date.allows(day))
                .map(|(_, page, span)| (*page, span.clone())),
            Value::Code(text) => find(text),
            Value::Name(text) => find(text).or_else(|| find(&self.key(&Value::Name(text.clone())))),
            &Value::Country(country) => self.labels.names_of(country).find_map(find),
            Value::EitherDate(..) | Value::Period { .. } => None,
        }?;
        Some(self.sighting(page, None, &span, Some(self.owner.doubt.unwrap_or(Doubt::NoLabel))))
    }

    fn sighting_of(&self, fact: &Fact, doubt: Option<Doubt>) -> Sighting {
        self.sighting(
            fact.page,
            Some(&fact.label).filter(|label| !label.is_empty()),
            &fact.span,
            doubt,
        )
    }

    fn sighting(
        &self,
        at: usize,
        label: Option<&Span>,
        value: &Span,
        doubt: Option<Doubt>,
    ) -> Sighting {
        let page = &self.document.pages[at];
        Sighting {
            passage: page.passage(value),
            label: label.map(|label| page.text_of(label)),
            clipping: page.clipping(at as u32 + 1, label, value),
            doubt,
        }
    }
}
