//! Generated documents, one for each kind of layout and trap, from their bytes to a verdict.

mod classes;
mod dates;
mod indices;
mod languages;
mod layouts;
mod owners;
mod pages;

use std::sync::LazyLock;

use alpha_facts::{Document, Doubt, Field, Fund, Labels, Question, Value, Verdict};
use alpha_typeset::{Order, pdf_in};

const NAME: &str = "Acme World Equity UCITS ETF";
const ISIN: &str = "IE00B4L5Y983";
const OTHER_ISIN: &str = "IE00B3RBWM25";

static LABELS: LazyLock<Labels> = LazyLock::new(Labels::built_in);

/// The same pages, in each order of drawing, under one fund.
struct Case {
    documents: Vec<Document>,
    fund: Fund,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Seen {
    Confirmed,
    Doubted(Doubt),
    Nowhere,
}

fn read(name: &str, content: &[u8]) -> Document {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    super::document(&folder.path().join(name), &LABELS).unwrap().unwrap()
}

/// A sketch of whole pages.
fn pages(sketch: &str) -> Case {
    let orders = [Order::ByRows, Order::ByColumns];
    Case::of(orders.map(|order| read("a.pdf", &pdf_in(order, sketch))).into())
}

/// A sketch of what follows the fund's title.
fn titled(sketch: &str) -> Case {
    let first = sketch.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start().len()];
    pages(&format!("{indent}# {NAME}\n\n{sketch}"))
}

impl Case {
    fn of(documents: Vec<Document>) -> Self {
        let fund = Fund { provider: "Acme".into(), name: NAME.into(), ..Fund::default() };
        Self { documents, fund }
    }

    fn named(mut self, name: &str) -> Self {
        self.fund.name = name.into();
        self
    }

    fn with_ticker(mut self, ticker: &str) -> Self {
        self.fund.ticker = ticker.into();
        self
    }

    fn with_isin(mut self, isin: &str) -> Self {
        self.fund.isin = isin.into();
        self
    }

    #[track_caller]
    fn confirms(self, field: Field, value: &str) -> Self {
        self.sees(field, value, Seen::Confirmed)
    }

    #[track_caller]
    fn doubts(self, field: Field, value: &str, doubt: Doubt) -> Self {
        self.sees(field, value, Seen::Doubted(doubt))
    }

    #[track_caller]
    fn sees(self, field: Field, value: &str, expected: Seen) -> Self {
        for document in &self.documents {
            let testimony = document.testimony(&self.question(field, Some(value)), &LABELS);
            let seen = Verdict::of(&[&testimony]).seen;
            let seen = seen.map_or(Seen::Nowhere, |(_, seen)| {
                seen.doubt.map_or(Seen::Confirmed, Seen::Doubted)
            });
            assert_eq!(
                seen,
                expected,
                "{value} in\n{}\n{:#?}",
                document.pages[0].text,
                Vec::from_iter(document.facts_on(1))
            );
        }
        self
    }

    /// The one value that it would fill in.
    #[track_caller]
    fn gives(self, field: Field, expected: Option<&str>) -> Self {
        for document in &self.documents {
            let testimony = document.testimony(&self.question(field, None), &LABELS);
            let given = Verdict::of(&[&testimony]).otherwise.map(|(_, given)| given.value.clone());
            assert_eq!(given, self.question(field, expected).value, "{}", document.pages[0].text);
        }
        self
    }

    fn question(&self, field: Field, value: Option<&str>) -> Question {
        let value = value.map(|text| match field {
            Field::Launch | Field::Closure => Value::Date(text.parse().unwrap()),
            Field::Index | Field::Name => Value::Name(text.into()),
            Field::Domicile => Value::Country(LABELS.country(text).unwrap()),
            _ => Value::Code(text.into()),
        });
        Question { fund: self.fund.clone(), field, value }
    }
}
