//! What a run found, from the ledger alone. The window and every export show this one report.

mod candidate;
mod chart;
mod detail;
mod fate;
mod html;
mod lineage;
mod luck;
mod markdown;
mod overview;
mod page;
mod scores;
mod sheet;
mod wording;

use std::path::Path;

use alpha_base::files;
pub use candidate::CandidateView;
pub use chart::Chart;
pub(crate) use chart::of_pnl;
pub use detail::CandidateDetail;
pub(crate) use detail::shown;
pub(crate) use fate::Fate;
pub use lineage::LineageRow;
pub use overview::RunReport;
pub use page::{
    CandidateColumn, CandidateGroup, CandidateQuery, CandidateRow, ReportPage, RowRange,
};
use serde::Deserialize;
pub(crate) use wording::fill_in_words;
pub use wording::{SettingPhrases, metrics_in_words, percent};

use crate::ledger::{RunReader, run_of};
use crate::{CandidateId, HoldOutResult, Lab, Result, RunId, RunSummary, SearchReport};

#[derive(
    Debug,
    Clone,
    Copy,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Format {
    Markdown,
    Csv,
    Html,
}

/// Reads what runs found.
#[derive(Clone, Copy)]
pub struct Reports<'a> {
    pub(crate) lab: &'a Lab,
}

impl Reports<'_> {
    /// Its size does not grow with the run.
    pub fn overview(self, id: &RunId) -> Result<RunReport> {
        self.lab.read(|db| RunReport::of(self.lab, RunReader { db, id }))
    }

    pub fn page(
        self,
        id: &RunId,
        query: &CandidateQuery,
        range: RowRange,
    ) -> Result<ReportPage<CandidateRow>> {
        self.lab.read(|db| page::of(RunReader { db, id }, query, range))
    }

    pub fn lineage(self, id: &RunId, range: RowRange) -> Result<ReportPage<LineageRow>> {
        self.lab.read(|db| lineage::of(RunReader { db, id }, range))
    }

    pub fn candidate(self, id: &CandidateId) -> Result<CandidateDetail> {
        self.lab.read(|db| CandidateDetail::of(RunReader { db, id: &run_of(db, id)? }, id))
    }

    pub fn row(self, id: &CandidateId) -> Result<CandidateRow> {
        self.lab.read(|db| CandidateRow::of(RunReader { db, id: &run_of(db, id)? }, id))
    }

    /// All of them, oldest first.
    pub fn candidates(self, id: &RunId) -> Result<Vec<CandidateView>> {
        self.lab.read(|db| CandidateView::all(RunReader { db, id }))
    }

    /// The same ledger gives the same bytes.
    pub fn render(self, id: &RunId, format: Format) -> Result<String> {
        self.lab.read(|db| {
            let reader = RunReader { db, id };
            let (all, report) = (CandidateView::all(reader)?, || RunReport::of(self.lab, reader));
            let hold_out = HoldOutResult::all(reader)?;
            Ok(match format {
                Format::Csv => {
                    let search = SearchReport::of_run(reader)?;
                    sheet::render(&RunSummary::of(self.lab, reader)?, &all, search.as_ref())
                }
                Format::Markdown => markdown::render(reader, &report()?, &all, &hold_out)?,
                Format::Html => {
                    let report = report()?;
                    html::render(
                        &report,
                        &all,
                        &markdown::render(reader, &report, &all, &hold_out)?,
                    )
                }
            })
        })
    }

    /// The Markdown without any result from the hold-out.
    pub fn for_assistant(self, id: &RunId) -> Result<String> {
        self.lab.read(|db| {
            let reader = RunReader { db, id };
            let report = RunReport::of(self.lab, reader)?;
            markdown::render(reader, &report, &CandidateView::all(reader)?, &[])
        })
    }

    pub fn export(self, id: &RunId, format: Format, to: &Path) -> Result<()> {
        self.lab.refuse_own_file(to)?;
        Ok(files::write_atomically(to, self.render(id, format)?)?)
    }
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Csv => "csv",
            Self::Html => "html",
        }
    }
}
