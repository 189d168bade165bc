//! The checks that a proposed value must pass before a person is asked about it.

mod identifiers;
mod reference;
mod response;
mod storage;
mod value;
mod vocabulary;

use alpha_replica::read::{Column, Snapshot, Value};
pub(crate) use reference::reference_of;
pub use response::ResponseSchema;
use serde::Serialize;
use serde_json::{Map, Value as Json};
pub(crate) use value::{FAILS_CHECK_DIGIT, NOT_IN_CALENDAR, date_of, fits, judge, key_rule};
pub(crate) use vocabulary::{is_country, known_values};

use crate::edit::{Draft, Finding, FindingCode, Kind};
use crate::ledger::Reader;
use crate::memo::Memo;
use crate::profile::{ColumnProfile, Rule};
use crate::table::Editable;
use crate::words::excerpt;
use crate::{Result, ReviewError};

const MAX_FIELDS: usize = 100;

/// One field of a refused proposal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct BadField {
    pub column: String,
    pub fault: String,
}

/// Checks values against one table of a snapshot.
pub(crate) struct Checker<'a> {
    pub snapshot: &'a Snapshot,
    pub ledger: &'a Reader<'a>,
    pub memo: &'a Memo,
    pub editable: &'a Editable,
    pub by_person: bool,
    pub adds_row: bool,
    pub append_notes: bool,
}

/// A value's verdict inside a check that could itself fail.
type Judged<T> = Result<Result<T, String>>;

impl Checker<'_> {
    /// Fails with every bad field at once.
    pub(crate) fn check_all(&self, fields: &Map<String, Json>) -> Result<Vec<Draft>> {
        match fields.len() {
            0 => return Err(ReviewError::NoFields),
            1..=MAX_FIELDS => {}
            _ => return Err(ReviewError::TooMuch { what: "fields", limit: MAX_FIELDS }),
        }
        let columns = self.editable.settable_columns();
        let (mut drafts, mut bad) = (Vec::new(), Vec::new());
        for (column, given) in fields {
            match self.check(&columns, column, given)? {
                Ok(draft) => drafts.push(draft),
                Err(fault) => bad.push(BadField { column: excerpt(column), fault }),
            }
        }
        if bad.is_empty() { Ok(drafts) } else { Err(ReviewError::BadFields(bad)) }
    }

    fn check(&self, columns: &[ColumnProfile], name: &str, given: &Json) -> Judged<Draft> {
        let Some(profile) = columns.iter().find(|known| known.name == name && self.may_set(known))
        else {
            return Ok(Err(self.not_settable(columns, name)));
        };
        let table = &self.editable.table;
        let Some(column) = table.find_column(name) else {
            return Ok(Err(format!("this database's {} has no such column", table.name)));
        };
        if column.is_generated {
            return Ok(Err(
                "the database works this column out from others, so it cannot be edited".into(),
            ));
        }
        let kind = match profile.rule {
            _ if profile.new_only => Kind::SetOnce,
            Rule::Notes if self.append_notes => Kind::Append,
            Rule::Notes => Kind::ReplaceNotes,
            _ => Kind::Set,
        };
        let value = match self.read(&profile.rule, column, given)? {
            Ok(value) => value,
            Err(fault) => {
                let shown = excerpt(&given.to_string());
                return Ok(Err(format!("{shown} {fault}; expected {}", profile.rule.expected())));
            }
        };
        // A new row leaves a NULL out, and its missing cells are checked together.
        let may_be_null = self.adds_row || kind == Kind::Append;
        if let Some(fault) = storage::fault(column, &value, may_be_null)? {
            return Ok(Err(fault));
        }
        Ok(match self.check_reference(&profile.rule, column, &value)? {
            Ok(reference) => {
                let findings = self.finding(profile, column, &value)?.into_iter().chain(reference);
                Ok(Draft { findings: findings.collect(), ..Draft::new(name, kind, value) })
            }
            Err(fault) => Err(fault),
        })
    }

    fn may_set(&self, column: &ColumnProfile) -> bool {
        (self.by_person || !column.person_only) && (self.adds_row || !column.new_only)
    }

    fn not_settable(&self, columns: &[ColumnProfile], name: &str) -> String {
        let allowed = columns.iter().filter(|column| self.may_set(column));
        let expected = Vec::from_iter(allowed.map(|column| &*column.name)).join(", ");
        let why = match columns.iter().find(|known| known.name.eq_ignore_ascii_case(name.trim())) {
            Some(known) if self.may_set(known) => {
                return format!("names are case-sensitive; expected {}", known.name);
            }
            Some(known) if known.person_only && !self.by_person => " by an assistant",
            Some(_) => " in a row that exists",
            None => "",
        };
        format!("cannot be edited{why}; expected one of {expected}")
    }

    fn read(&self, rule: &Rule, column: &Column, given: &Json) -> Judged<Value> {
        Ok(match (rule, given) {
            (_, Json::Null) => Ok(Value::Null),
            (Rule::Response, _) => {
                match ResponseSchema::of(self.memo, self.snapshot, &self.editable.table, column)? {
                    Some(schema) => schema.check(given).map(Value::Text),
                    None => Err(format!(
                        "cannot be checked, as no {} has a response to take the keys from",
                        self.editable.profile.noun
                    )),
                }
            }
            _ => value::read(rule, given, column.affinity)?.map_err(Into::into),
        })
    }

    fn finding(
        &self,
        profile: &ColumnProfile,
        column: &Column,
        value: &Value,
    ) -> Result<Option<Finding>> {
        let text = value.as_text().unwrap_or_default();
        Ok(match profile.rule {
            _ if text.is_empty() => None,
            Rule::Isin if !identifiers::has_known_prefix(text) => Some(Finding::new(
                FindingCode::UnknownIsinPrefix,
                format!("{} is not a known country or ISIN prefix.", &text[..2]),
            )),
            Rule::Vocabulary => {
                let known = known_values(self.memo, self.snapshot, &self.editable.table, column)?;
                vocabulary::new_word(text, &known, profile.means)
            }
            _ => None,
        })
    }
}
