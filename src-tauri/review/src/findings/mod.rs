//! Reasons to look twice at an edit. They warn and never refuse.
//!
//! These depend on other edits and on the replica, so they are worked out whenever an edit is
//! shown: a finding goes away with its cause. The few that belong to the value are stored with it.

mod holders;

use std::sync::LazyLock;

use alpha_facts::Field;
use alpha_replica::read::{Snapshot, Value};
use jiff::civil::Date;
use regex::Regex;

use self::holders::Holders;
pub(crate) use self::holders::{code_of, security_columns};
use crate::edit::{Edit, Row};
use crate::ledger::Reader;
use crate::memo::Memo;
use crate::profile::{ColumnProfile, Rule, RuleName, TableProfile};
use crate::rules::date_of;
use crate::table::{Editable, Record};
use crate::words::excerpt;
use crate::{Finding, FindingCode, Kind, Result, State};

const HOLDERS_NAMED: usize = 3;

/// Controls and format characters, except line breaks, tabs and the joiner inside an emoji.
static HIDDEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[\p{Cc}\p{Cf}\p{Zl}\p{Zp}--[\t\n\r\x{200d}]]|\x{200d}[\w\s]|\r[^\n]")
        .expect("a pattern")
});

pub(crate) struct Inspector<'a> {
    pub ledger: &'a Reader<'a>,
    pub memo: &'a Memo,
    pub today: Date,
}

/// An edit's row as the replica has it.
#[derive(Clone, Copy)]
pub(crate) struct InReplica<'a> {
    pub snapshot: &'a Snapshot,
    pub editable: &'a Editable,
    /// Blank for a new row, and `None` for one that is gone.
    pub record: Option<&'a Record>,
}

impl Inspector<'_> {
    /// `column` and `replica` are missing if the profile or the replica has lost the edit's table.
    pub(crate) fn findings(
        &self,
        row: &Row,
        edit: &Edit,
        column: Option<&ColumnProfile>,
        replica: Option<InReplica>,
    ) -> Result<Vec<Finding>> {
        let mut findings = edit.findings.clone();
        if !edit.state.is_open() {
            return Ok(findings);
        }
        findings.extend(self.rejected_before(row, edit)?);
        findings.extend(against_a_person(row, edit));
        findings.extend(over_an_approved_value(row, edit));
        if let Some((column, replica)) = column.zip(replica) {
            findings.extend(self.held_elsewhere(row, edit, column, replica)?);
            findings.extend(replica.record.and_then(|record| {
                // The row as it would be with its waiting edits and this one.
                contradiction(&replica.editable.profile, column, |other| {
                    match edit.is_in(&other.name) {
                        true => edit.after.clone(),
                        false => row.overlaid(&other.name, record.get(&other.name)),
                    }
                })
            }));
        }
        let rule = column.map(|column| &column.rule);
        findings.extend(self.in_the_future(rule, &edit.after));
        findings.extend(hidden_characters(&edit.after));
        findings.extend(loss(rule, edit));
        findings.extend(no_source(rule, edit));
        Ok(findings)
    }

    fn rejected_before(&self, row: &Row, edit: &Edit) -> Result<Option<Finding>> {
        let Some(twin) = row.rejected_twin(edit) else { return Ok(None) };
        let message = match self.ledger.decision(twin.id)? {
            Some(decision) => decision.as_earlier_rejection(),
            None => "This value was rejected before.".into(),
        };
        Ok(Some(Finding::new(FindingCode::RejectedBefore, message)))
    }

    fn held_elsewhere(
        &self,
        row: &Row,
        edit: &Edit,
        column: &ColumnProfile,
        replica: InReplica,
    ) -> Result<Option<Finding>> {
        let InReplica { snapshot, editable, .. } = replica;
        let code = code_of(column, &edit.after).filter(|_| column.names_a_security());
        let Some(code) = code else { return Ok(None) };
        let columns = security_columns(editable);
        let names = [editable.name()].into_iter().chain(editable.key.iter().map(String::as_str));
        let names = Vec::from_iter(names.chain(columns.iter().map(|column| &*column.name)));
        let holders = self.memo.get(snapshot, &names, || Holders::of(snapshot, editable))?;

        let mut named = vec![row.key.spelling()];
        let mut is_unnamed = |spelling: String| {
            !named.contains(&spelling) && {
                named.push(spelling);
                true
            }
        };
        let mut sentences = Vec::new();
        for record in holders.of_code(snapshot, editable, &code, HOLDERS_NAMED + 1)? {
            if is_unnamed(record.key(&row.key.columns).spelling()) {
                let (label, key) =
                    (excerpt(&editable.names(&record).label), record.key(&editable.key));
                sentences.push(format!("{label} ({key}) already has this identifier."));
            }
        }
        for claim in self.ledger.claims(&row.table, &Value::Text(code))? {
            let is_security =
                columns.iter().any(|column| column.name.eq_ignore_ascii_case(&claim.column));
            let is_new = claim.key.values.is_empty();
            let spelling = if is_new { claim.row.to_string() } else { claim.key.spelling() };
            if is_security && Some(claim.row) != row.id && is_unnamed(spelling) {
                let key = if is_new { "a new row".into() } else { claim.key.to_string() };
                sentences
                    .push(format!("It is also proposed for {} ({key}).", excerpt(&claim.label)));
            }
        }
        sentences.truncate(HOLDERS_NAMED);
        Ok((!sentences.is_empty())
            .then(|| Finding::new(FindingCode::HeldByAnotherRow, sentences.join(" "))))
    }

    fn in_the_future(&self, rule: Option<&Rule>, value: &Value) -> Option<Finding> {
        (date_of(rule?, value)? > self.today)
            .then(|| Finding::new(FindingCode::DateInFuture, "This date is in the future."))
    }
}

fn against_a_person(row: &Row, edit: &Edit) -> Option<Finding> {
    let theirs = row.overruled_by(edit)?;
    let (by, value) = (&theirs.provenance.client, excerpt(&theirs.after.to_string()));
    let message = format!(
        "{by} entered “{value}” for this cell. That value is kept unless a person approves this one instead."
    );
    Some(Finding::new(FindingCode::DiffersFromCorrection, message))
}

/// A conflict is shown against the origin's value, but keeping it puts it on top of the cell's chain.
fn over_an_approved_value(row: &Row, edit: &Edit) -> Option<Finding> {
    if edit.state != State::Conflict || edit.is_append() {
        return None;
    }
    let ahead = row.value_ahead_of(edit.id, &edit.column, &edit.at_origin);
    (!ahead.same_as(&edit.at_origin)).then(|| {
        let value = excerpt(&ahead.to_string());
        let message = format!("Keeping this value also replaces “{value}”, which is approved.");
        Finding::new(FindingCode::ReplacesApproved, message)
    })
}

/// Between the column `edited` and another of its row.
pub(crate) fn contradiction(
    profile: &TableProfile,
    edited: &ColumnProfile,
    value: impl Fn(&ColumnProfile) -> Value,
) -> Option<Finding> {
    let noun = &profile.noun;
    match (edited.means?, edited.rule.name()) {
        (Field::Isin, _) | (Field::Cusip, RuleName::Cusip) => {
            let is_cusip = |column: &&ColumnProfile| {
                column.means.is_some() && matches!(column.rule, Rule::Cusip)
            };
            let columns =
                [profile.column_meaning(Field::Isin)?, profile.columns.iter().find(is_cusip)?];
            let [isin, cusip] = columns.map(|column| code_of(column, &value(column)));
            let (isin, cusip) = (isin?, cusip?);
            let inside =
                isin.get(2..11).filter(|_| isin.starts_with("US") || isin.starts_with("CA"))?;
            let message = format!(
                "The ISIN holds the CUSIP {inside}, but the {noun}'s CUSIP is {}.",
                excerpt(&cusip)
            );
            (inside != cusip).then(|| Finding::new(FindingCode::IsinDisagreesWithCusip, message))
        }
        (Field::Launch | Field::Closure, _) => {
            let (launch, closure) =
                (profile.column_meaning(Field::Launch)?, profile.column_meaning(Field::Closure)?);
            let (begins, ends) = (value(launch), value(closure));
            let message =
                format!("The {noun} would close ({ends}) before its inception ({begins}).");
            (date_of(&closure.rule, &ends)? < date_of(&launch.rule, &begins)?)
                .then(|| Finding::new(FindingCode::ClosedBeforeInception, message))
        }
        _ => None,
    }
}

pub(crate) fn hidden_characters(value: &Value) -> Option<Finding> {
    let message =
        "The value has characters that cannot be seen, so it may differ from what is shown.";
    HIDDEN.is_match(value.as_text()?).then(|| Finding::new(FindingCode::HiddenCharacters, message))
}

/// A stamp is made to be overwritten, and so is a flag's 0.
fn loss(rule: Option<&Rule>, edit: &Edit) -> Option<Finding> {
    let is_routine = match rule {
        Some(Rule::Stamp(_)) => !edit.after.is_blank(),
        Some(Rule::Flag) => edit.before.to_string() == "0",
        _ => edit.is_append(),
    };
    (!is_routine && !edit.before.is_blank()).then(|| match edit.kind {
        _ if edit.after.is_blank() => {
            Finding::new(FindingCode::ClearsValue, "This clears an existing value.")
        }
        Kind::ReplaceNotes => {
            Finding::new(FindingCode::ReplacesNotes, "This replaces all of the existing notes.")
        }
        _ => Finding::new(FindingCode::OverwritesValue, "This overwrites an existing value."),
    })
}

/// Bookkeeping has no source to give.
fn no_source(rule: Option<&Rule>, edit: &Edit) -> Option<Finding> {
    let is_a_fact = !matches!(rule, Some(Rule::Stamp(_) | Rule::Flag | Rule::Notes));
    (is_a_fact && edit.provenance.sources.is_empty())
        .then(|| Finding::new(FindingCode::NoSource, "No source was given."))
}
