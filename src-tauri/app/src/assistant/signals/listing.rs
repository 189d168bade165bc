//! The runs, the price sets, and the results of either.

use alpha_base::Problem;
use alpha_research::{
    BacktestSet, CandidateColumn, CandidateGroup, CandidateQuery, OperatorHelp, RowRange, RunId,
    TrialOrder, TrialQuery,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rows::{
    METRICS, Paging, RUN_METRICS, Rows, RunBrief, cut, fitting, metric_cells, unusual,
};
use super::{Chosen, SignalTable, Source, Target};
use crate::Assistant;

const EXPRESSION_CHARS: usize = 2000;

#[derive(Debug, Deserialize)]
pub struct ListResults {
    #[serde(flatten)]
    pub target: Target,
    pub order: TrialOrder,
    pub offset: u32,
    pub limit: u32,
}

#[derive(Debug, Serialize)]
pub struct ListedRuns {
    runs: Vec<RunBrief>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Debug, Serialize)]
pub struct ListedPriceSets {
    price_sets: Vec<BacktestSet>,
    /// Their signatures.
    operators: Vec<String>,
}

impl Assistant {
    /// The newest first.
    pub fn list_runs(&self, offset: u32) -> Result<ListedRuns, Problem> {
        let all = self.desk.lab().runs().list()?;
        let total = all.len() as u32;
        let asked = all.into_iter().skip(offset as usize);
        let (runs, paging) = fitting(asked.map(RunBrief::from), offset, total);
        Ok(ListedRuns { runs, paging })
    }

    pub fn list_price_sets(&self) -> Result<ListedPriceSets, Problem> {
        let signature = |it: OperatorHelp| format!("{}({})", it.name, it.parameters.join(", "));
        Ok(ListedPriceSets {
            price_sets: self.desk.lab().backtests().sets()?,
            operators: OperatorHelp::all().into_iter().map(signature).collect(),
        })
    }

    pub fn list_results(&self, request: &ListResults) -> Result<SignalTable, Problem> {
        let (source, rows) = match request.target.chosen()? {
            Chosen::Prices(prices) => {
                let set = self.desk.lab().backtests().set(prices)?;
                let rows = self.trial_rows(&set, request)?;
                (Source::Prices(set.into()), rows)
            }
            Chosen::Run(run) => (self.run_source(run)?, self.candidate_rows(run, request)?),
        };
        Ok(SignalTable { source, rows, note: None })
    }

    fn trial_rows(&self, set: &BacktestSet, request: &ListResults) -> Result<Rows, Problem> {
        let &ListResults { order, offset, limit, .. } = request;
        let query = TrialQuery { prices: set.name.to_string(), order, offset, limit };
        let page = self.desk.lab().trials().page(&query)?;
        let rows = page.trials.iter().map(|trial| {
            let mut row =
                vec![cut(&trial.expression, EXPRESSION_CHARS).into(), unusual(&trial.settings)];
            row.extend(metric_cells(&json!(trial.metrics), &METRICS));
            row.push(<&str>::from(&trial.origin).into());
            row.push((trial.version != set.version.as_str()).into());
            row
        });
        let columns = [&["expression", "settings"][..], &METRICS, &["by", "older_prices"]].concat();
        Ok(Rows::page(columns, rows, offset, page.total))
    }

    fn candidate_rows(&self, run: &RunId, request: &ListResults) -> Result<Rows, Problem> {
        let &ListResults { order, offset, limit, .. } = request;
        let by = match order {
            TrialOrder::Newest => CandidateColumn::Number,
            TrialOrder::Sharpe => CandidateColumn::Sharpe,
            TrialOrder::Fitness => CandidateColumn::Fitness,
        };
        let query = CandidateQuery {
            group: CandidateGroup::All,
            text: String::new(),
            by,
            descending: true,
        };
        let page = self.desk.lab().reports().page(run, &query, RowRange { offset, limit })?;
        let rows = page.rows.iter().map(|one| {
            let mut row: Vec<Value> = vec![json!(one.expression), json!(one.own_settings)];
            row.extend(metric_cells(&json!(one), &RUN_METRICS));
            row.push(json!(one.state));
            row
        });
        let columns = [&["expression", "settings"][..], &RUN_METRICS, &["state"]].concat();
        Ok(Rows::page(columns, rows, offset, page.total))
    }
}
