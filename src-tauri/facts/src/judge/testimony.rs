//! What one document says of one value.

use super::owner::{self, Owner};
use super::{Bearing, Question, Sighting, Statement, Testimony};
use crate::fact::Fact;
use crate::name::{Class, FundName};
use crate::page::{Ending, Span};
use crate::values::index::IndexName;
use crate::{Country, Document, Doubt, Field, Labels, Meaning, Subject, Value};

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

struct Witness<'a> {
    document: &'a Document,
    labels: &'a Labels,
    field: Field,
    wanted: Option<&'a Value>,
    owner: Owner<'a>,
}

impl Witness<'_> {
    fn testify(&self) -> Testimony {
        let (mut statements, mut mentions) = (Vec::<Statement>::new(), Vec::new());
        let title_facts = self.title_facts();
        for fact in self.document.facts.iter().chain(&title_facts) {
            let bearing = self.bearing(&fact.value);
            let sighting = |doubt| {
                self.sighting(
                    fact.page,
                    Some(&fact.label).filter(|label| !label.is_empty()),
                    &fact.span,
                    doubt,
                )
            };
            match self.rank(fact) {
                Ok(rank) => {
                    let key = self.key(&fact.value);
                    if !statements.iter().any(|known| known.key == key && known.rank >= rank) {
                        statements.push(Statement {
                            value: fact.value.clone(),
                            sighting: sighting(None),
                            rank,
                            bearing,
                            key,
                        });
                    }
                }
                Err(doubt) if bearing == Bearing::Agrees || self.may_be(&fact.value) => {
                    mentions.push((doubt, fact))
                }
                Err(_) if self.is_part_of(&fact.value) => mentions.push((Doubt::PartOfName, fact)),
                Err(_) => {}
            }
        }
        if self.field == Field::Name {
            // A fund and its share class each have a name, and the first is offered.
            let kept = statements
                .iter()
                .position(|name| name.bearing == Bearing::Agrees)
                .unwrap_or_default();
            statements = Vec::from_iter(statements.get(kept).cloned());
        }
        // "The class was launched in 2007" says less than "The fund was launched on 7 December 2007".
        let days: Vec<_> = statements
            .iter()
            .filter_map(|one| if let Value::Date(day) = one.value { Some(day) } else { None })
            .collect();
        statements.retain(|one| {
            !matches!(one.value, Value::Period { .. })
                || !days.iter().any(|&day| one.value.allows(day))
        });

        let labelled = mentions.into_iter().min_by_key(|&(doubt, _)| doubt).map(|(doubt, fact)| {
            self.sighting(
                fact.page,
                Some(&fact.label).filter(|label| !label.is_empty()),
                &fact.span,
                Some(doubt),
            )
        });
        let within = statements.iter().find(|one| self.is_part_of(&one.value));
        let within =
            within.map(|one| Sighting { doubt: Some(Doubt::PartOfName), ..one.sighting.clone() });
        Testimony { mention: labelled.or(within).or_else(|| self.unlabelled()), statements }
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
                .map(|(heading, _)| {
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

    /// How much a fact counts, or why it does not.
    fn rank(&self, fact: &Fact) -> Result<u8, Doubt> {
        if fact.meaning.field() != Some(self.field) {
            return Err(Doubt::OtherLabel);
        }
        match fact.subject {
            Subject::Unknown => return Err(Doubt::UnknownSubject),
            // A sub-fund is where its umbrella is.
            Subject::Umbrella if self.field == Field::Domicile => {}
            subject if subject > Subject::Class => return Err(Doubt::SomeoneElses),
            _ => {}
        }
        fact.doubt.map_or(Ok(()), Err)?;
        self.check_scope(fact)?;
        let own_country = self.owner.isin.as_deref().and_then(Country::of_isin);
        Ok(match (fact.meaning, &fact.value) {
            (_, Value::EitherDate(..)) => return Err(Doubt::DayOrMonth),
            (Meaning::Name, _)
                if !self.owner.names.iter().any(|(heading, _)| {
                    heading.span == fact.span && fact.subject == Subject::Class
                }) =>
            {
                return Err(Doubt::UnknownSubject);
            }
            // A fund is also authorised where it is merely sold.
            (Meaning::Authorisation, &Value::Country(country))
                if own_country.is_some_and(|own| own != country) =>
            {
                return Err(Doubt::OtherLabel);
            }
            (Meaning::Launch, _) if fact.subject == Subject::Class || fact.row.is_some() => 3,
            (Meaning::FirstPrice, _) => 2,
            (Meaning::Launch, _) if fact.subject == Subject::Unsaid => 1,
            (Meaning::Launch, _) if self.has_other_classes() => return Err(Doubt::UnknownRow),
            (Meaning::TrackedIndex, _) => 2,
            (Meaning::Benchmark | Meaning::Domicile, _) => 1,
            _ => 0,
        })
    }

    /// Whether a fact is about this fund's share class and listing.
    fn check_scope(&self, fact: &Fact) -> Result<(), Doubt> {
        let owner = &self.owner;
        let isin = owner.isin.as_deref().unwrap_or_default();
        let siblings = || self.document.facts.iter().filter(|other| other.shares_label_with(fact));
        let has_isin = |fact: &Fact| owner::names(fact, isin) && !self.names_other_isin(fact);
        let has_ticker = |fact: &Fact| owner::names(fact, &owner.ticker);
        let has_class = |fact: &Fact| {
            owner::class_beside(fact, self.labels)
                .is_some_and(|class| !owner.class.is_empty() && owner.class.is_within(&class))
        };
        // A row that names the fund is about it in anyone's document.
        if has_ticker(fact) && has_isin(fact) && owner.doubt != Some(Doubt::AnotherFundsDocument) {
            return Ok(());
        }
        owner.doubt.map_or(Ok(()), Err)?;
        if self.field == Field::Isin && self.document.own_isin().is_some() {
            return if fact.code() == self.document.own_isin() {
                Ok(())
            } else {
                Err(Doubt::AnotherClass)
            };
        }
        let other =
            if self.field.is_of_listing() { Doubt::AnotherListing } else { Doubt::AnotherClass };
        let signs: [&dyn Fn(&Fact) -> bool; 3] = [&has_ticker, &has_isin, &has_class];
        match signs.into_iter().find(|sign| siblings().any(sign)) {
            Some(sign) => {
                if sign(fact) {
                    Ok(())
                } else {
                    Err(other)
                }
            }
            None if fact.class.is_some() && owner.class.codes.is_empty() => Err(Doubt::UnknownRow),
            None if fact.class.is_some() || !isin.is_empty() && self.names_other_isin(fact) => {
                Err(Doubt::AnotherClass)
            }
            None if fact.row.is_none()
                || siblings().all(|other| self.key(&other.value) == self.key(&fact.value)) =>
            {
                Ok(())
            }
            None if self.field.is_of_listing() && self.document.isins.len() == 1 => Ok(()),
            None => Err(Doubt::UnknownRow),
        }
    }

    fn names_other_isin(&self, fact: &Fact) -> bool {
        self.document
            .isins
            .iter()
            .any(|isin| Some(isin) != self.owner.isin.as_ref() && owner::names(fact, isin))
    }

    /// Whether the document gives the launch of some share class that is not known to be this one.
    fn has_other_classes(&self) -> bool {
        let is_of_a_class = |fact: &&Fact| {
            fact.meaning == Meaning::Launch && (fact.class.is_some() || fact.row.is_some())
        };
        let mut launches = self.document.facts.iter().filter(is_of_a_class).peekable();
        launches.peek().is_some() && launches.all(|fact| self.check_scope(fact).is_err())
    }

    fn bearing(&self, printed: &Value) -> Bearing {
        let labels = self.labels;
        match (self.wanted, printed) {
            (Some(Value::Name(wanted)), Value::Name(printed)) if self.field == Field::Index => {
                let (wanted, printed) =
                    (IndexName::parse(labels, wanted), IndexName::parse(labels, printed));
                match (wanted.is_same(&printed), wanted.may_be(&printed)) {
                    (true, _) => Bearing::Agrees,
                    (_, true) => Bearing::Allows,
                    _ => Bearing::Differs,
                }
            }
            (Some(Value::Name(wanted)), Value::Name(text)) => {
                let (wanted, mut printed) =
                    (FundName::parse(labels, wanted), FundName::parse(labels, text));
                let beneath = self.owner.names.iter().find(|(heading, _)| heading.text == *text);
                printed.class.add(
                    beneath
                        .map(|(heading, _)| Class::parse(labels, &heading.class))
                        .unwrap_or_default(),
                );
                match (
                    wanted.whole.concat() == printed.whole.concat(),
                    wanted.words == printed.words,
                ) {
                    (true, _) if wanted.class.is_within(&printed.class) => Bearing::Agrees,
                    (_, true) => Bearing::Allows,
                    _ => Bearing::Differs,
                }
            }
            (Some(wanted), printed) if wanted == printed => Bearing::Agrees,
            (Some(&Value::Date(day)), printed) if printed.allows(day) => Bearing::Allows,
            _ if self.field.is_of_listing() => Bearing::Allows,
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

    fn key(&self, value: &Value) -> String {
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
