//! Reasons to look twice at an edit. They warn and never refuse.
//!
//! These depend on other edits and on the replica, so they are worked out whenever an edit is
//! shown: a finding goes away with its cause. The few that belong to the value are stored with it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use alpha_replica::read::{Snapshot, Table, Value};
use jiff::civil::Date;
use regex::Regex;

use crate::edit::{Edit, Row};
use crate::ledger::{Reader, Scope};
use crate::rules::{Rule, date_of, excerpt};
use crate::schema::{CLOSED_ON, INCEPTION, Record, Subject};
use crate::{Decision, Finding, Kind, Result};

/// Each of these names one security. Sibling funds share a LEI and a MIC.
const SECURITY_COLUMNS: [&str; 7] = ["ISIN", "CUSIP", "CINS", "SEDOL", "FIGI", "BBGID", "RIC"];
const HOLDERS_NAMED: usize = 3;

/// Controls and format characters, except line breaks, tabs and the joiner inside an emoji.
static HIDDEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[\p{Cc}\p{Cf}\p{Zl}\p{Zp}--[\t\n\r\x{200d}]]|\x{200d}[\w\s]|\r[^\n]")
        .expect("a pattern")
});

pub(crate) struct Inspector<'a> {
    ledger: &'a Reader<'a>,
    funds: Option<(&'a Snapshot, Arc<Table>)>,
    holders: OnceCell<HashMap<String, Vec<Holder>>>,
    today: Date,
}

struct Holder {
    key: i64,
    label: String,
    only_proposed: bool,
}

impl<'a> Inspector<'a> {
    pub(crate) fn new(ledger: &'a Reader<'a>, snapshot: Option<&'a Snapshot>) -> Self {
        let funds =
            snapshot.and_then(|snapshot| Some((snapshot, Subject::Fund.table(snapshot).ok()?)));
        Self { ledger, funds, holders: OnceCell::new(), today: jiff::Zoned::now().date() }
    }

    pub(crate) fn findings(&self, row: &Row, edit: &Edit) -> Result<Vec<Finding>> {
        let mut findings = edit.findings.clone();
        if edit.state.is_open() {
            let rule = row.subject.rule_of(&edit.column);
            findings.extend(self.rejected_before(row, edit)?);
            findings.extend(against_a_person(row, edit));
            findings.extend(self.held_elsewhere(row, edit)?);
            findings.extend(self.contradiction(row, edit)?);
            findings.extend(self.in_the_future(rule, &edit.after));
            findings.extend(hidden_characters(&edit.after));
            findings.extend(loss(rule, edit));
            findings.extend(no_source(rule, edit));
        }
        Ok(findings)
    }

    pub(crate) fn successor(&self, row: &Row) -> Option<Record> {
        crate::same_row::successor(self.funds.as_ref()?.0, row)
    }

    fn rejected_before(&self, row: &Row, edit: &Edit) -> Result<Option<Finding>> {
        let Some(twin) = row.rejected_twin(edit) else { return Ok(None) };
        let message = match self.ledger.decision(twin.id)? {
            Some(Decision { by, reason: Some(reason), .. }) => {
                format!("{by} rejected this value before: “{reason}”")
            }
            Some(Decision { by, .. }) => {
                format!("{by} rejected this value before, and gave no reason.")
            }
            None => "This value was rejected before.".into(),
        };
        Ok(Some(Finding::new("rejected_before", message)))
    }

    fn held_elsewhere(&self, row: &Row, edit: &Edit) -> Result<Option<Finding>> {
        let Some(code) = security(&edit.column, &edit.after) else { return Ok(None) };
        let holders = match self.holders.get() {
            Some(holders) => holders,
            None => self.gather_holders().map(|holders| self.holders.get_or_init(|| holders))?,
        };
        let others =
            holders.get(&code).into_iter().flatten().filter(|holder| holder.key != row.key);
        let describe = |holder: &Holder| match holder.only_proposed {
            true => format!("It is also proposed for {} (ID {}).", holder.label, holder.key),
            false => format!("{} (ID {}) already has this identifier.", holder.label, holder.key),
        };
        let sentences: Vec<_> = others.take(HOLDERS_NAMED).map(describe).collect();
        Ok((!sentences.is_empty())
            .then(|| Finding::new("held_by_another_fund", sentences.join(" "))))
    }

    fn gather_holders(&self) -> Result<HashMap<String, Vec<Holder>>> {
        let mut holders = HashMap::<_, Vec<Holder>>::new();
        let mut add = |code: Option<String>, key, label: &dyn Fn() -> String, only_proposed| {
            let Some(known) = code.map(|code| holders.entry(code).or_default()) else { return };
            if known.len() <= HOLDERS_NAMED && known.iter().all(|holder| holder.key != key) {
                known.push(Holder { key, label: excerpt(&label()), only_proposed });
            }
        };
        if let Some((snapshot, table)) = &self.funds {
            let columns = [&SECURITY_COLUMNS[..], &["FundTickerUnique", "FundTicker"]].concat();
            for (key, record) in Record::all(snapshot, table, &columns)? {
                for column in SECURITY_COLUMNS {
                    add(
                        security(column, record.get(column)),
                        key,
                        &|| record.identity(Subject::Fund).label(),
                        false,
                    );
                }
            }
        }
        for row in self.ledger.rows(Scope::Open)?.iter().filter(|row| row.present) {
            for edit in row.edits.iter().filter(|edit| edit.state.is_open()) {
                add(security(&edit.column, &edit.after), row.key, &|| row.identity.label(), true);
            }
        }
        Ok(holders)
    }

    /// Between two cells of the fund, as they would be with its waiting edits and this one.
    fn contradiction(&self, row: &Row, edit: &Edit) -> Result<Option<Finding>> {
        let (columns, check): (_, fn(&Value, &Value) -> _) = match &*edit.column {
            "ISIN" | "CUSIP" => (["ISIN", "CUSIP"], isin_against_cusip),
            INCEPTION | CLOSED_ON => ([INCEPTION, CLOSED_ON], closure_against_inception),
            _ => return Ok(None),
        };
        let Some((snapshot, table)) = self.funds.as_ref().filter(|_| row.present) else {
            return Ok(None);
        };
        let Some(record) = Record::fetch(snapshot, table, row.key)? else { return Ok(None) };
        let [first, second] = columns.map(|column| match column == edit.column {
            true => edit.after.clone(),
            false => row.overlaid(column, record.get(column)),
        });
        Ok(check(&first, &second))
    }

    fn in_the_future(&self, rule: Option<Rule>, value: &Value) -> Option<Finding> {
        (rule == Some(Rule::Date) && date_of(value)? > self.today)
            .then(|| Finding::new("date_in_future", "This date is in the future."))
    }
}

fn against_a_person(row: &Row, edit: &Edit) -> Option<Finding> {
    let theirs = row.overruled_by(edit)?;
    let (by, value) = (&theirs.provenance.client, excerpt(&theirs.after.to_string()));
    let message = format!(
        "{by} entered “{value}” for this cell. That stands unless a person approves this in its place."
    );
    Some(Finding::new("differs_from_correction", message))
}

fn security(column: &str, value: &Value) -> Option<String> {
    if !SECURITY_COLUMNS.contains(&column) {
        return None;
    }
    let code = value.to_string().trim().to_owned();
    let code = if column == "RIC" { code } else { code.to_ascii_uppercase() };
    (!code.is_empty()).then_some(code)
}

fn isin_against_cusip(isin: &Value, cusip: &Value) -> Option<Finding> {
    let (isin, cusip) = (security("ISIN", isin)?, security("CUSIP", cusip)?);
    let inside = isin.get(2..11).filter(|_| isin.starts_with("US") || isin.starts_with("CA"))?;
    let message =
        format!("The ISIN holds the CUSIP {inside}, but the fund's CUSIP is {}.", excerpt(&cusip));
    (inside != cusip).then(|| Finding::new("isin_disagrees_with_cusip", message))
}

fn closure_against_inception(inception: &Value, closure: &Value) -> Option<Finding> {
    let message = format!("The fund would close ({closure}) before its inception ({inception}).");
    (date_of(closure)? < date_of(inception)?)
        .then(|| Finding::new("closed_before_inception", message))
}

fn hidden_characters(value: &Value) -> Option<Finding> {
    let message = "The value holds characters that cannot be seen, so it may not read as it is.";
    HIDDEN.is_match(value.as_text()?).then(|| Finding::new("hidden_characters", message))
}

/// A stamp is made to be overwritten, and so is a flag's 0.
fn loss(rule: Option<Rule>, edit: &Edit) -> Option<Finding> {
    let is_routine = match rule {
        Some(Rule::Stamp | Rule::ReviewStamp) => !edit.after.is_blank(),
        Some(Rule::Flag) => edit.before.to_string() == "0",
        _ => edit.is_append(),
    };
    (!is_routine && !edit.before.is_blank()).then(|| match edit.kind {
        _ if edit.after.is_blank() => {
            Finding::new("clears_value", "This clears an existing value.")
        }
        Kind::ReplaceNotes => {
            Finding::new("replaces_notes", "This replaces all of the existing notes.")
        }
        _ => Finding::new("overwrites_value", "This overwrites an existing value."),
    })
}

/// Bookkeeping has no source to give.
fn no_source(rule: Option<Rule>, edit: &Edit) -> Option<Finding> {
    let is_a_fact =
        !matches!(rule, Some(Rule::Stamp | Rule::ReviewStamp | Rule::Flag | Rule::Notes));
    (is_a_fact && edit.provenance.sources.is_empty())
        .then(|| Finding::new("no_source", "No source was given."))
}
