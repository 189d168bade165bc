//! One row with its documents, against which proposed values are checked.

use std::sync::Arc;
use std::time::Duration;

use alpha_documents::{DocumentError, Entry, LabelsInForce, Reading, Summary};
use alpha_facts::{Field, Fund, Labels, Question, Testimony, Value as Printed, Verdict};
use alpha_replica::read::{Snapshot, Value};

use super::{Evidence, EvidenceOutcome, OtherValue, Search, Sighting, Unreadable};
use crate::profile::{ColumnProfile, Rule};
use crate::rules::{date_of, known_values};
use crate::table::{Editable, Record};
use crate::{Review, RowKey};

pub(crate) struct Dossier<'a> {
    review: &'a Review,
    editable: &'a Editable,
    /// What its documents would know it by.
    owner: Fund,
    /// A folder that cannot be listed, on a share that is down say, must not stop the review.
    shelf: Result<(Vec<Entry>, LabelsInForce), Unreadable>,
}

/// What the documents that could be read say of one question.
struct Answers<'a> {
    witnesses: Vec<(&'a str, Arc<Summary>)>,
    testimonies: Vec<Arc<Testimony>>,
}

impl<'a> Dossier<'a> {
    /// Begins to read the row's new documents.
    pub(crate) fn of(
        review: &'a Review,
        editable: &'a Editable,
        key: &RowKey,
        record: &Record,
    ) -> Self {
        let (profile, is_new) = (&editable.profile, editable.is_new(key, record));
        let meaning = |field| profile.column_meaning(field).map(|column| &column.name);
        let cell =
            |column: Option<&String>| record.first_of(column).unwrap_or_default().trim().to_owned();
        let owner = Fund {
            provider: cell(profile.group.as_ref()),
            name: cell(meaning(Field::Name).or(profile.title.as_ref()).or(profile.label.first())),
            ticker: cell(profile.documents.ticker.as_ref()),
            // A proposed ISIN must not vouch for the document that confirms it.
            isin: cell(meaning(Field::Isin).filter(|_| !is_new)).to_ascii_uppercase(),
        };
        let library = &review.library;
        let shelf = library
            .entries(&review.documents().folder_of(editable, key, record))
            .and_then(|entries| Ok((entries, library.labels()?)));
        let unlisted = |error: DocumentError| Unreadable {
            file: "The folder".into(),
            reason: error.to_string(),
            pages: Vec::new(),
        };
        Self { review, editable, owner, shelf: shelf.map_err(unlisted) }
    }

    pub(crate) fn wait_for_reading(&self, patience: Duration) {
        if !patience.is_zero() && !self.entries().is_empty() {
            self.review.library.read_first(self.entries(), patience);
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

    /// `None` for a column that documents do not give.
    pub(crate) fn evidence(
        &self,
        snapshot: &Snapshot,
        column: &ColumnProfile,
        value: &Value,
        has_warning: bool,
    ) -> Option<Evidence> {
        let noun = &self.editable.profile.noun;
        // The last document may be the one that disagrees.
        if self.entries().iter().any(|entry| entry.reading() == Reading::Waiting) {
            return Some(Evidence::new(Search::Reading, EvidenceOutcome::Reading, None, noun));
        }
        let answers = self.ask(column, Some(value))?;
        let verdict = answers.verdict();
        let otherwise = self.other_value(&answers, &verdict, snapshot, column);
        let is_searched =
            |summary: &Summary| summary.has_text && summary.flaws.len() < summary.pages;
        let searched = answers.witnesses.iter().filter(|(_, summary)| is_searched(summary));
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
            Some((witness, sighting)) => Search::Found(answers.sighting(witness, sighting)),
            None if searched.is_empty() => Search::NoDocument { unreadable: self.unreadable() },
            None => Search::NotFound { searched, unreadable: self.unreadable() },
        };
        Some(Evidence::new(search, outcome, otherwise, noun))
    }

    /// The one value that the row's own documents give.
    pub(super) fn sole_value(
        &self,
        snapshot: &Snapshot,
        column: &ColumnProfile,
    ) -> Option<OtherValue> {
        let answers = self.ask(column, None)?;
        self.other_value(&answers, &answers.verdict(), snapshot, column)
    }

    fn ask(&self, column: &ColumnProfile, value: Option<&Value>) -> Option<Answers<'_>> {
        let field = column.means?;
        let mut answers = Answers { witnesses: Vec::new(), testimonies: Vec::new() };
        let Ok((entries, labels)) = &self.shelf else { return Some(answers) };
        let question = Question {
            fund: self.owner.clone(),
            field,
            value: value.map(|value| sought(field, &column.rule, value, labels)),
        };
        for entry in entries {
            if let (Reading::Read(summary), Some(testimony)) =
                (entry.reading(), entry.testimony(&question))
            {
                answers.witnesses.push((&entry.stored.file, summary));
                answers.testimonies.push(testimony);
            }
        }
        Some(answers)
    }

    fn other_value(
        &self,
        answers: &Answers,
        verdict: &Verdict,
        snapshot: &Snapshot,
        column: &ColumnProfile,
    ) -> Option<OtherValue> {
        let ((witness, statement), (_, labels)) =
            verdict.otherwise.zip(self.shelf.as_ref().ok())?;
        let value = self.spelling(snapshot, column, &statement.value, labels)?;
        Some(OtherValue { value, sighting: answers.sighting(witness, statement.sighting.clone()) })
    }

    /// How the column writes a value that a document has printed.
    fn spelling(
        &self,
        snapshot: &Snapshot,
        column: &ColumnProfile,
        printed: &Printed,
        labels: &Labels,
    ) -> Option<String> {
        match (printed, &column.rule) {
            (Printed::Code(text) | Printed::Name(text), _) => Some(text.clone()),
            (Printed::Date(day), Rule::Date(format)) => {
                Some(day.at(0, 0, 0, 0).strftime(format).to_string())
            }
            (&Printed::Country(country), _) => {
                let table = &self.editable.table;
                let known = known_values(
                    &self.review.memo,
                    snapshot,
                    table,
                    table.find_column(&column.name)?,
                )
                .ok()?;
                let known = known
                    .iter()
                    .filter_map(Value::as_text)
                    .find(|name| labels.country(name) == Some(country));
                known.or(labels.names_of(country).next()).map(str::to_owned)
            }
            _ => None,
        }
    }
}

impl Answers<'_> {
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

/// A file that could not be read, or its pages that were not, by their reason.
pub fn unread_parts(entry: &Entry) -> Vec<Unreadable> {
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
fn sought(field: Field, rule: &Rule, value: &Value, labels: &Labels) -> Printed {
    let text = value.to_string().trim().to_owned();
    match field {
        Field::Name | Field::Index => Printed::Name(text),
        Field::Launch | Field::Closure => {
            date_of(rule, value).map_or(Printed::Code(text), Printed::Date)
        }
        Field::Domicile => labels.country(&text).map_or(Printed::Code(text), Printed::Country),
        _ => Printed::Code(text),
    }
}
