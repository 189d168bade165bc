//! `alpha-mcp export`, and `review import --table`.

use std::path::{Path, PathBuf};

use alpha_app::{
    BatchOutcome, DateOrder, Desk, GridView, LineFault, Person, Problem, SheetChange, SheetOptions,
};
use serde_json::json;

use crate::terminal::Report;
use crate::terminal::words::count;

#[derive(clap::Args)]
pub(super) struct Export {
    /// The table or view to save
    #[arg(long)]
    table: String,

    /// Where to save it; the name must end in .csv or .xlsx
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
}

#[derive(clap::Args)]
pub(super) struct ImportOptions {
    /// Read the file as a spreadsheet of this table's rows, and propose its changed cells
    #[arg(long)]
    pub(super) table: Option<String>,

    /// Find the rows by this column [default: the table's key]
    #[arg(long = "match", value_name = "COLUMN", requires = "table")]
    match_column: Option<String>,

    /// Say what would be proposed, and store nothing
    #[arg(long, requires = "table")]
    dry_run: bool,

    /// Let an empty cell clear the stored value; otherwise empty cells are ignored
    #[arg(long, requires = "table")]
    clear_empty: bool,

    /// How to read a date such as 03/04/2015, if no other date in its column shows that
    #[arg(long, value_name = "ORDER", requires = "table")]
    dates: Option<Order>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    DayFirst,
    MonthFirst,
}

impl Export {
    pub(super) fn run(self, desk: &Desk) -> Result<Report, Problem> {
        let view = GridView { table: self.table, ..GridView::default() };
        let exported = desk.review().sheets().export(&view, &[], &self.to)?;
        let mut report = Report::saying(
            &exported,
            format!("Saved {} in {}", count(exported.rows, "row"), self.to.display()),
        )?;
        if exported.left_out > 0 {
            report.remark(format!(
                "{} left empty, being too long for a spreadsheet or not text",
                count(exported.left_out, "cell")
            ));
        }
        Ok(report)
    }
}

impl ImportOptions {
    pub(super) fn run(
        self,
        desk: &Desk,
        by: &Person,
        table: &str,
        file: &Path,
    ) -> Result<Report, Problem> {
        let date_order = self.dates.map(|order| match order {
            Order::DayFirst => DateOrder::DayFirst,
            Order::MonthFirst => DateOrder::MonthFirst,
        });
        let options = SheetOptions {
            match_column: self.match_column,
            empty_cells_clear: self.clear_empty,
            date_order,
        };
        let plan = desk.review().sheets().plan_import(table, file, &options)?;
        let outcome = match self.dry_run {
            true => BatchOutcome::default(),
            false => desk.review().sheets().import(by, &plan)?,
        };

        let (preview, changes) = (&plan.preview, &plan.preview.changes);
        let described = |faults: &[LineFault]| Vec::from_iter(faults.iter().map(describe));
        let late = outcome
            .refused
            .iter()
            .map(|cell| format!("{} of {}: {}", cell.column, cell.label, cell.fault));
        let refused = Vec::from_iter(described(&preview.refused).into_iter().chain(late));
        let (unmatched, ambiguous) = (described(&preview.unmatched), described(&preview.ambiguous));
        let clashes = Vec::from_iter(plan.clashes.iter().map(|change| {
            format!("{}: the origin has changed it since the export", describe_change(change))
        }));
        let mut report = Report::new(json!({
            "imported": outcome.proposed, "unchanged": preview.unchanged + outcome.unchanged, "batch": outcome.batch,
            "dry_run": self.dry_run, "matched_rows": preview.matched_rows, "changes": changes, "refused": refused,
            "unmatched": unmatched, "ambiguous": ambiguous, "clashes": clashes, "ignored_columns": preview.ignored_columns,
        }))?;
        let matched = count(preview.matched_rows, "row");
        report.line(match self.dry_run {
            true => {
                format!("Matched {matched}, and would propose {}", count(changes.len(), "edit"))
            }
            false => format!("Matched {matched}, and proposed {}", count(outcome.proposed, "edit")),
        });
        changes.iter().for_each(|change| report.line(describe_change(change)));
        [refused, unmatched, ambiguous, clashes]
            .concat()
            .iter()
            .for_each(|why| report.line(format!("Left out {why}")));
        if !preview.ignored_columns.is_empty() {
            report.remark(format!(
                "These columns were ignored: {}",
                preview.ignored_columns.join(", ")
            ));
        }
        if preview.needs_date_order {
            report.remark("To read those dates, add --dates day-first or --dates month-first");
        }
        Ok(report)
    }
}

fn describe(LineFault { line, label, column, fault }: &LineFault) -> String {
    let column = column.as_ref().map(|column| format!(", {column}")).unwrap_or_default();
    format!("row {line} ({label}){column}: {fault}")
}

fn describe_change(SheetChange { line, cell, .. }: &SheetChange) -> String {
    let [before, after] = [&cell.before, &cell.value]
        .map(|text| alpha_app::words::excerpt(text.as_deref().unwrap_or_default()));
    format!("row {line} ({}), {}: “{before}” to “{after}”", cell.label, cell.column)
}
