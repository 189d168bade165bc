//! One fund and its documents, to which values are put.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use alpha_documents::{DocumentError, Entry, LabelsInForce, Reading, Summary};
use alpha_facts::{Field, Fund, Labels, Question, Testimony, Value as Printed, Verdict};
use alpha_replica::read::{Snapshot, Table, Value};

use super::{Evidence, EvidenceOutcome, OtherValue, Search, Sighting, Unreadable};
use crate::Funds;
use crate::rules::date_of;
use crate::schema::{CLOSED_ON, DOMICILE, INCEPTION, Record};

/// The columns that documents give.
pub(super) const CHECKED: [(&str, Field); 14] = [
    ("FundName", Field::Name),
    ("ISIN", Field::Isin),
    ("CUSIP", Field::Cusip),
    ("CINS", Field::Cusip),
    ("SEDOL", Field::Sedol),
    ("LEI", Field::Lei),
    ("FIGI", Field::Figi),
    ("BBGID", Field::Figi),
    ("MIC", Field::Mic),
    ("RIC", Field::Ric),
    (INCEPTION, Field::Launch),
    (CLOSED_ON, Field::Closure),
    (DOMICILE, Field::Domicile),
    ("IndexName", Field::Index),
];

pub(super) struct Dossier {
    fund: Fund,
    /// A folder that cannot be listed, on a share that is down say, must not stop the review.
    shelf: Result<(Vec<Entry>, LabelsInForce), Unreadable>,
}

/// How the table writes a value that a document has printed.
pub(super) struct Spellings<'a> {
    snapshot: &'a Snapshot,
    table: &'a Table,
    domiciles: OnceCell<Vec<Value>>,
}

/// What the documents that could be read say of one question.
struct Hearing<'a> {
    witnesses: Vec<(&'a str, Arc<Summary>)>,
    testimonies: Vec<Arc<Testimony>>,
}

pub(super) fn field_of(column: &str) -> Option<Field> {
    CHECKED.iter().find(|&&(name, _)| name == column).map(|&(_, field)| field)
}

impl Dossier {
    /// Begins to read the fund's new documents.
    pub(super) fn of(funds: &Funds, record: &Record) -> Self {
        let cell = |column| record.get(column).to_string().trim().to_owned();
        let fund = Fund {
            provider: cell("FundProvider"),
            name: cell("FundName"),
            ticker: cell("FundTicker"),
            isin: cell("ISIN").to_ascii_uppercase(),
        };
        let shelf = funds
            .library
            .entries(&funds.folder_of(record))
            .and_then(|entries| Ok((entries, funds.library.labels()?)));
        let unlisted = |error: DocumentError| Unreadable {
            file: "The folder".into(),
            reason: error.to_string(),
            pages: Vec::new(),
        };
        Self { fund, shelf: shelf.map_err(unlisted) }
    }

    pub(super) fn hurry(&self, funds: &Funds, patience: Duration) {
        if !patience.is_zero() {
            funds.library.read_first(self.entries(), patience);
        }
    }

    pub(super) fn entries(&self) -> &[Entry] {
        self.shelf.as_ref().map_or(&[], |(entries, _)| entries)
    }

    /// The files and the pages that could not be read.
    pub(super) fn unreadable(&self) -> Vec<Unreadable> {
        self.entries()
            .iter()
            .flat_map(unread_parts)
            .chain(self.shelf.as_ref().err().cloned())
            .collect()
    }

    pub(super) fn evidence(
        &self,
        field: Field,
        value: &Value,
        has_warning: bool,
        spellings: &Spellings,
    ) -> Evidence {
        // The last document may be the one that disagrees.
        if self.entries().iter().any(|entry| entry.reading() == Reading::Waiting) {
            return Evidence::new(Search::Reading, EvidenceOutcome::Reading, None);
        }
        let hearing = self.hear(field, Some(value));
        let verdict = hearing.verdict();
        let otherwise = self.other_value(&hearing, &verdict, spellings);
        let is_searched =
            |summary: &Summary| summary.has_text && summary.flaws.len() < summary.pages;
        let searched = hearing.witnesses.iter().filter(|(_, summary)| is_searched(summary));
        let searched: Vec<_> = searched.map(|&(file, _)| file.to_owned()).collect();
        let outcome = match verdict.seen.as_ref().map(|(_, sighting)| sighting.doubt) {
            Some(None) if has_warning => EvidenceOutcome::Agrees,
            Some(None) => EvidenceOutcome::Confirmed,
            _ if otherwise.is_some() => EvidenceOutcome::SaysOtherwise,
            Some(Some(doubt)) if doubt.is_other_meaning() => EvidenceOutcome::PrintedAsOther,
            Some(Some(_)) => EvidenceOutcome::Weaker,
            None if searched.is_empty() => EvidenceOutcome::NoDocument,
            None => EvidenceOutcome::NotFound,
        };
        let search = match verdict.seen {
            Some((witness, sighting)) => Search::Found(hearing.sighting(witness, sighting)),
            None if searched.is_empty() => Search::NoDocument { unreadable: self.unreadable() },
            None => Search::NotFound { searched, unreadable: self.unreadable() },
        };
        Evidence::new(search, outcome, otherwise)
    }

    /// The one value that the fund's own documents give.
    pub(super) fn sole_value(&self, field: Field, spellings: &Spellings) -> Option<OtherValue> {
        let hearing = self.hear(field, None);
        self.other_value(&hearing, &hearing.verdict(), spellings)
    }

    fn hear(&self, field: Field, value: Option<&Value>) -> Hearing<'_> {
        let mut hearing = Hearing { witnesses: Vec::new(), testimonies: Vec::new() };
        let Ok((entries, labels)) = &self.shelf else { return hearing };
        let question = Question {
            fund: self.fund.clone(),
            field,
            value: value.map(|value| sought(field, value, labels)),
        };
        for entry in entries {
            if let (Reading::Read(summary), Some(testimony)) =
                (entry.reading(), entry.testimony(&question))
            {
                hearing.witnesses.push((&entry.stored.file, summary));
                hearing.testimonies.push(testimony);
            }
        }
        hearing
    }

    fn other_value(
        &self,
        hearing: &Hearing,
        verdict: &Verdict,
        spellings: &Spellings,
    ) -> Option<OtherValue> {
        let ((witness, statement), (_, labels)) =
            verdict.otherwise.zip(self.shelf.as_ref().ok())?;
        let value = spellings.of(&statement.value, labels)?;
        Some(OtherValue { value, sighting: hearing.sighting(witness, statement.sighting.clone()) })
    }
}

impl Hearing<'_> {
    fn verdict(&self) -> Verdict<'_> {
        Verdict::of(&Vec::from_iter(self.testimonies.iter().map(Arc::as_ref)))
    }

    fn sighting(&self, witness: usize, seen: alpha_facts::Sighting) -> Sighting {
        let (file, summary) = &self.witnesses[witness];
        Sighting {
            file: (*file).into(),
            genre: summary.genre,
            page: summary.is_pdf.then_some(seen.clipping.page),
            passage: seen.passage,
            doubt: seen.doubt.map(alpha_facts::Doubt::sentence),
            label: seen.label,
            clipping: seen.clipping,
        }
    }
}

impl<'a> Spellings<'a> {
    pub(super) fn new(snapshot: &'a Snapshot, table: &'a Table) -> Self {
        Self { snapshot, table, domiciles: OnceCell::new() }
    }

    fn of(&self, printed: &Printed, labels: &Labels) -> Option<String> {
        match printed {
            Printed::Code(text) | Printed::Name(text) => Some(text.clone()),
            Printed::Date(date) => Some(date.strftime("%Y.%m.%d").to_string()),
            &Printed::Country(country) => {
                let distinct =
                    || self.snapshot.distinct(self.table, self.table.find_column(DOMICILE)?).ok();
                let mut known = self
                    .domiciles
                    .get_or_init(|| distinct().unwrap_or_default())
                    .iter()
                    .filter_map(Value::as_text);
                let known = known.find(|name| labels.country(name) == Some(country));
                known.or(labels.names_of(country).next()).map(str::to_owned)
            }
            Printed::EitherDate(..) | Printed::Period { .. } => None,
        }
    }
}

/// A file that could not be read, or its pages that were not, by their reason.
pub(crate) fn unread_parts(entry: &Entry) -> Vec<Unreadable> {
    let part =
        |reason: String, pages| Unreadable { file: entry.stored.file.clone(), reason, pages };
    match entry.reading() {
        Reading::Waiting => Vec::new(),
        Reading::Unreadable(reason) => vec![part(reason, Vec::new())],
        Reading::Read(summary) if !summary.has_text && summary.flaws.is_empty() => {
            vec![part("it holds no text".into(), Vec::new())]
        }
        Reading::Read(summary) => {
            let mut flaws = summary.flaws.clone();
            flaws.sort_by_key(|&(page, flaw)| (flaw as u8, page));
            let by_flaw = flaws.chunk_by(|a, b| a.1 == b.1).map(|same| {
                let pages =
                    same.iter().map(|&(page, _)| page).filter(|_| same.len() < summary.pages);
                part(same[0].1.to_string(), pages.collect())
            });
            by_flaw.collect()
        }
    }
}

/// A date or a country that cannot be made out is looked for as mere text.
fn sought(field: Field, value: &Value, labels: &Labels) -> Printed {
    let text = value.to_string().trim().to_owned();
    match field {
        Field::Name | Field::Index => Printed::Name(text),
        Field::Launch | Field::Closure => date_of(value).map_or(Printed::Code(text), Printed::Date),
        Field::Domicile => labels.country(&text).map_or(Printed::Code(text), Printed::Country),
        _ => Printed::Code(text),
    }
}
