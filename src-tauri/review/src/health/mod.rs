//! The profile's rules and the findings, run over the values that are stored already.

mod code;
mod documents;
mod near_duplicates;
mod page;
mod stored;
mod value;

use std::collections::HashSet;
use std::time::Duration;

use alpha_replica::read::Value;
use serde::{Deserialize, Serialize};

pub use self::code::HealthCode;
pub use self::page::{HealthFilter, HealthPage};
use crate::decisions::MAX_REASON_BYTES;
use crate::ledger::{Action, ActionName, FindingPlace, Scope};
use crate::table::{Editable, Record};
use crate::words::is_same_name;
use crate::{
    BatchOutcome, CellProposal, Decision, Names, Person, Result, Review, ReviewError, RowKey,
    RowRef,
};

#[derive(Clone, Copy)]
pub struct DataHealth<'a> {
    pub(crate) review: &'a Review,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct HealthFinding {
    pub table: String,
    pub key: RowKey,
    pub column: String,
    pub value: Value,
    pub code: HealthCode,
    pub message: String,
    #[serde(flatten)]
    pub names: Names,
    /// The value that would mend it, if there is one plain one and the cell can be edited.
    pub fix: Option<String>,
    /// The file and page that give `fix`.
    pub source: Option<String>,
    /// An edit to this cell is open.
    pub has_edit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[specta(optional)]
    pub dismissal: Option<Decision>,
    #[serde(skip)]
    pub(crate) key_spelling: String,
}

#[derive(Debug, Default)]
pub struct HealthReport {
    /// By table, and in the order of the rows. Those that were dismissed are among them.
    pub findings: Vec<HealthFinding>,
    /// The rows that were not compared with their documents, since those are still being read.
    pub unread_rows: u32,
}

/// A finding, as a person saw it.
#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct FindingRef {
    #[serde(flatten)]
    pub row: RowRef,
    pub column: String,
    pub code: HealthCode,
    pub value: Value,
}

/// What is wrong with one cell.
struct Fault {
    code: HealthCode,
    message: String,
    fix: Option<String>,
}

impl DataHealth<'_> {
    /// For one table and one of its groups, or for all. `patience` is how long to wait for a
    /// table's unread documents.
    pub fn report(
        self,
        table: Option<&str>,
        group: Option<&str>,
        patience: Duration,
    ) -> Result<HealthReport> {
        let mut report = HealthReport::default();
        let editables = self.review.editables(&self.review.replica.read()?, table)?;
        for editable in editables {
            let stored = stored::findings(self.review, &editable)?;
            let is_wanted = |finding: &&HealthFinding| {
                group.is_none_or(|name| is_same_name(name, &finding.names.group))
            };
            let mut findings = Vec::from_iter(stored.iter().filter(is_wanted).cloned());
            report.unread_rows += documents::add_contradictions(
                self.review,
                &editable,
                group,
                patience,
                &mut findings,
            )?;
            self.add_ledger_facts(&editable, &mut findings)?;
            report.findings.extend(findings);
        }
        Ok(report)
    }

    /// Proposes the fix of each of these findings that has one, and no open edit.
    pub fn fix(self, by: &Person, findings: &[HealthFinding]) -> Result<BatchOutcome> {
        let cell = |finding: &HealthFinding| CellProposal {
            row: RowRef::new(&finding.table, finding.key.clone()),
            label: finding.names.label.clone(),
            column: finding.column.clone(),
            value: finding.fix.clone(),
            before: Some(finding.value.to_string()),
            source: Some(
                finding.source.clone().unwrap_or(format!("Data health: {}", finding.message)),
            ),
        };
        let cells =
            Vec::from_iter(findings.iter().filter(|finding| finding.can_be_fixed()).map(cell));
        self.review.batches().propose_as(
            by,
            ActionName::Fill,
            Some("Fixes from Data health"),
            &cells,
        )
    }

    /// Sets a finding aside until its value changes. With no `reason`, it brings the finding back.
    pub fn dismiss(self, by: &Person, finding: &FindingRef, reason: Option<&str>) -> Result<()> {
        let reason = reason.map(str::trim);
        if reason.is_some_and(|reason| !(1..=MAX_REASON_BYTES).contains(&reason.len())) {
            return Err(ReviewError::BadArgument(format!(
                "A reason must have 1 to {MAX_REASON_BYTES} bytes"
            )));
        }
        let action =
            Action { reason: reason.map(Into::into), ..Action::by(by, ActionName::Dismiss) };
        self.review.with_ledger(|ledger| {
            ledger.write(action, |change| {
                let snapshot = self.review.replica.read()?;
                let editable = self.review.editable(&snapshot, &finding.row.table)?;
                let record = editable.fetch(&snapshot, &editable.parse_key(&finding.row.key)?)?;
                let record =
                    record.filter(|record| record.get(&finding.column).same_as(&finding.value));
                let record = record.ok_or(ReviewError::FindingGone)?;
                let place =
                    place_of(record.key(&editable.key).spelling(), &finding.column, finding.code);
                change.set_dismissal(
                    editable.name(),
                    &place,
                    reason.map(|_| record.get(&finding.column)),
                )
            })
        })
    }

    fn add_ledger_facts(self, editable: &Editable, findings: &mut [HealthFinding]) -> Result<()> {
        if findings.is_empty() {
            return Ok(());
        }
        let (dismissals, edited) = self.review.read_ledger(|ledger| {
            Ok((
                ledger.dismissals(editable.name())?,
                open_cells(&ledger.rows(Scope::Open)?, editable),
            ))
        })?;
        for finding in findings {
            let place = place_of(finding.key_spelling.clone(), &finding.column, finding.code);
            let dismissal =
                dismissals.get(&place).filter(|(value, _)| value.same_as(&finding.value));
            finding.dismissal = dismissal.map(|(_, decision)| decision.clone());
            finding.has_edit = edited.contains(&(place.key_spelling, place.column));
        }
        Ok(())
    }
}

impl HealthFinding {
    pub fn can_be_fixed(&self) -> bool {
        self.fix.is_some() && self.needs_work()
    }

    pub(crate) fn needs_work(&self) -> bool {
        !self.has_edit && self.dismissal.is_none()
    }

    fn new(editable: &Editable, record: &Record, column: &str, fault: Fault) -> Self {
        let Fault { code, message, fix } = fault;
        let key = record.key(&editable.key);
        Self {
            table: editable.name().into(),
            key: RowKey::from(&key),
            column: column.into(),
            value: record.get(column).clone(),
            names: editable.names(record),
            fix: fix.filter(|_| editable.rule_of(column).is_some()),
            source: None,
            has_edit: false,
            dismissal: None,
            key_spelling: key.spelling(),
            code,
            message,
        }
    }
}

impl Fault {
    fn new(code: HealthCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), fix: None }
    }

    fn with_fix(self, fix: impl ToString) -> Self {
        Self { fix: Some(fix.to_string()), ..self }
    }
}

/// The key's spelling and the column, in lower case, of each of a table's cells that has an open edit.
pub(crate) fn open_cells(
    rows: &[crate::edit::Row],
    editable: &Editable,
) -> HashSet<(String, String)> {
    let rows = rows
        .iter()
        .filter(|row| row.is_present() && row.table.eq_ignore_ascii_case(editable.name()));
    let cells = rows.flat_map(|row| {
        let open = row.edits.iter().filter(|edit| edit.state.is_open());
        open.map(|edit| (row.key.spelling(), edit.column.to_ascii_lowercase()))
    });
    cells.collect()
}

fn place_of(key_spelling: String, column: &str, code: HealthCode) -> FindingPlace {
    FindingPlace { key_spelling, column: column.to_ascii_lowercase(), code: code.to_string() }
}
