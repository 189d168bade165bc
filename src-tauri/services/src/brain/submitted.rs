//! What BRAIN says of an alpha beside those that the account has submitted. It only reads.

use alpha_research::adapter::Pnl;
use alpha_research::{AlphaId, SubmittedAlpha};
use reqwest::Method;
use serde_json::Value;

use super::{Brain, BrainError, Result, results};

impl Brain {
    /// None if the service has no such table for this alpha.
    pub fn reported_pnl(&mut self, alpha: &AlphaId) -> Result<Option<Pnl>> {
        self.table(alpha, "/recordsets/pnl", results::pnl)
    }

    /// None in the same case. The list is empty if there is nothing to compare with.
    pub fn submitted_like(&mut self, alpha: &AlphaId) -> Result<Option<Vec<SubmittedAlpha>>> {
        self.table(alpha, "/correlations/self", correlations)
    }

    fn table<T>(
        &mut self,
        alpha: &AlphaId,
        path: &str,
        read: fn(&Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let answer = self.read_patiently(&Method::GET, &self.alpha_url(alpha, path)?)?;
        match (answer.status, read(&answer.body)) {
            (200, Some(table)) => Ok(Some(table)),
            (404, _) => Ok(None),
            _ => Err(BrainError::unexpected(&answer)),
        }
    }
}

/// The columns are found by name. A row that cannot be read fails the table, since leaving it out
/// could make a copy look new.
fn correlations(table: &Value) -> Option<Vec<SubmittedAlpha>> {
    let cell = |row: &Value, name: &str| {
        let columns = table["schema"]["properties"].as_array()?;
        row.get(columns.iter().position(|column| column["name"] == name)?).cloned()
    };
    let alpha = |row: &Value| {
        Some(SubmittedAlpha {
            alpha_id: cell(row, "id")?.as_str()?.into(),
            name: cell(row, "name").and_then(|name| name.as_str().map(results::plain)),
            correlation: cell(row, "correlation")?.as_f64()?,
            sharpe: cell(row, "sharpe").and_then(|sharpe| sharpe.as_f64()),
        })
    };
    table["records"].as_array()?.iter().map(alpha).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_empty_table_is_an_answer_and_an_unreadable_one_is_not() {
        assert_eq!(
            correlations(&json!({"records": [], "min": null, "max": null})),
            Some(Vec::new())
        );
        let schema = json!({"properties": [{"name": "id"}, {"name": "correlation"}]});
        assert_eq!(correlations(&json!({"schema": schema, "records": [["a", "high"]]})), None);
        assert_eq!(correlations(&json!({"schema": schema})), None);
    }
}
