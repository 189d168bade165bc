//! `list_work`: the next rows that need work, with all that is needed to begin on them.

use alpha_base::Problem;
use alpha_replica::read::Value;
use alpha_review::words::excerpt;
use alpha_review::{HealthCode, HealthFinding, Names, RowKey, WorkList, WorkRow};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::page::{PAGE_CHARS, json_chars};
use super::rows::readable;
use super::{Answer, Assistant, Call};

const VALUE_CHARS: usize = 300;
const DOCUMENTS_NAMED: usize = 10;

#[derive(Debug, Clone, Deserialize)]
pub struct ListWork {
    pub table: String,
    pub group: Option<String>,
    pub columns: Option<Vec<String>>,
    pub limit: usize,
    pub offset: usize,
}

#[derive(Debug, Serialize)]
pub struct ListedWork {
    result: Vec<ListedRow>,
    total: u32,
    /// How many of those have had no edit in this review.
    untouched: u32,
    truncated: bool,
    next_offset: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Debug, Serialize)]
struct ListedRow {
    key: RowKey,
    label: String,
    /// Left out if the call names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    lacks: Vec<String>,
    values: IndexMap<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    findings: Vec<ListedFinding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    documents: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    touched: bool,
}

#[derive(Debug, Serialize)]
struct ListedFinding {
    column: String,
    value: String,
    code: HealthCode,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
}

impl Assistant {
    pub fn list_work(
        &self,
        call: &Call,
        request: &ListWork,
    ) -> Result<Answer<ListedWork>, Problem> {
        let &ListWork { ref table, ref group, ref columns, limit, offset } = request;
        self.answer_from(call, |review| {
            let (table, columns) =
                (readable(review, table)?, columns.as_deref().unwrap_or_default());
            let WorkList { rows, total, untouched, unread_rows, with_colleagues } =
                review.work().list(&table, group.as_deref(), columns, offset, limit)?;
            let mut chars = 0;
            let fits = |row: &ListedRow| {
                let is_first = chars == 0;
                chars += json_chars(row) + 1;
                is_first || chars <= PAGE_CHARS
            };
            let rows = rows.into_iter().map(|row| ListedRow::of(row, group.is_none()));
            let result = Vec::from_iter(rows.take_while(fits));
            let next_offset =
                Some(offset.saturating_add(result.len())).filter(|&next| next < total as usize);
            let note = note(unread_rows, with_colleagues);
            Ok(ListedWork {
                result,
                total,
                untouched,
                truncated: next_offset.is_some(),
                next_offset,
                note,
            })
        })
    }
}

fn note(unread_rows: u32, with_colleagues: u32) -> Option<String> {
    let unread = (unread_rows > 0).then(|| {
        format!(
            "The documents of {unread_rows} rows are still being read, and may bring more findings."
        )
    });
    let left_out = (with_colleagues > 0).then(|| {
        format!("Rows left out because a colleague has open edits for them: {with_colleagues}.")
    });
    unread.into_iter().chain(left_out).reduce(|first, second| format!("{first} {second}"))
}

impl ListedRow {
    fn of(row: WorkRow, names_group: bool) -> Self {
        let WorkRow {
            key,
            names: Names { label, group, .. },
            lacks,
            findings,
            mut values,
            mut documents,
            is_touched,
        } = row;
        for value in values.values_mut().filter(|value| value.bytes().len() > VALUE_CHARS) {
            *value =
                Value::Text(value.to_string().chars().take(VALUE_CHARS).chain(['…']).collect());
        }
        documents.truncate(DOCUMENTS_NAMED);
        let finding = |HealthFinding { column, value, code, message, fix, .. }| ListedFinding {
            column,
            value: excerpt(&value.to_string()),
            code,
            message,
            fix,
        };
        let findings = findings.into_iter().map(finding).collect();
        Self {
            key,
            label,
            group: names_group.then_some(group),
            lacks,
            values,
            findings,
            documents,
            touched: is_touched,
        }
    }
}
