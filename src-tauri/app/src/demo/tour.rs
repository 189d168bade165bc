//! The tour of the sample. Its steps are ticked from the ledgers, so each says what has happened.

use alpha_base::Problem;
use alpha_prices::SAMPLE_NAME;
use alpha_research::{TrialOrder, TrialOrigin, TrialQuery};
use alpha_review::State::{self, Approved, Discarded, Landed, Rejected, Superseded};
use alpha_review::{BatchKind, EditFilter};
use serde::Serialize;
use strum::VariantArray;

use crate::Desk;

/// How many of the newest batches and backtests are looked at.
const RECENT: u32 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum TourStep {
    WrongValue,
    ConfirmedValues,
    Conflict,
    Publish,
    Fixes,
    Backtest,
    Search,
}

impl Desk {
    pub fn tour_steps_done(&self) -> Result<Vec<TourStep>, Problem> {
        let steps = TourStep::VARIANTS.iter();
        steps
            .filter_map(|&step| step.is_done(self).map(|is| is.then_some(step)).transpose())
            .collect()
    }
}

impl TourStep {
    fn is_done(self, desk: &Desk) -> Result<bool, Problem> {
        let (review, lab) = (desk.review(), desk.lab());
        let has_edit = |fund: &str, column: &str, states: &[State]| {
            let filter = EditFilter {
                text: fund.into(),
                column: Some(column.into()),
                states: states.into(),
                ..EditFilter::default()
            };
            review.edits().page(&filter, 0, 0).map(|page| page.total > 0)
        };
        Ok(match self {
            Self::WrongValue => has_edit("VDEM", "ISIN", &[Superseded, Rejected])?,
            Self::ConfirmedValues => has_edit("BTCE", "ISIN", &[Approved, Landed])?,
            Self::Conflict => {
                let settled = [Approved, Landed, Rejected, Superseded, Discarded];
                has_edit("ZETH", "FundDomicile", &settled)?
            }
            Self::Publish => review.edits().counts()?.landed > 0,
            Self::Fixes => {
                review.batches().list(RECENT)?.iter().any(|batch| batch.kind == BatchKind::Proposed)
            }
            Self::Backtest => {
                let (prices, order) = (SAMPLE_NAME.into(), TrialOrder::Newest);
                let query = TrialQuery { prices, order, offset: 0, limit: RECENT };
                // A sample from an earlier release has no prices until the person adds them.
                lab.trials().page(&query).is_ok_and(|page| {
                    page.trials.iter().any(|trial| matches!(trial.origin, TrialOrigin::Workbench))
                })
            }
            Self::Search => (lab.runs().list()?.iter())
                .any(|run| run.search.as_ref().is_some_and(|search| search.verdict.is_some())),
        })
    }
}
