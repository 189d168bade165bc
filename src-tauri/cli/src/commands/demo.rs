//! `alpha-mcp demo`: builds a sample home.

use std::path::PathBuf;

use alpha_app::{FundUpdate, Problem, SampleHome, demo};
use serde::Serialize;

use crate::terminal::Report;
use crate::terminal::words::count;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The sample home's folder, which must be new or empty when the sample is built
    dir: PathBuf,

    /// Leave the sample edits out; with --json, print the MCP calls that would propose them
    #[arg(long)]
    no_proposals: bool,

    /// In an existing sample home, have a colleague change a value at the origin
    #[arg(long, conflicts_with = "no_proposals")]
    colleague: bool,

    /// In an existing sample home, add synthetic prices and research runs
    #[arg(long, conflicts_with_all = ["no_proposals", "colleague"])]
    research: bool,
}

#[derive(Serialize)]
struct Made<'a> {
    #[serde(flatten)]
    sample: &'a SampleHome,
    /// Arguments for `update_fund`.
    #[serde(skip_serializing_if = "Option::is_none")]
    proposals: Option<Vec<FundUpdate>>,
}

pub(super) fn run(args: &Args) -> Result<Report, Problem> {
    if args.colleague {
        demo::colleague_edits(&args.dir)?;
        return Report::saying((), "A colleague has changed a value at the sample origin");
    }
    if args.research {
        demo::add_research(&args.dir)?;
        return Report::saying((), "The sample home has synthetic prices and research runs");
    }
    let create = if args.no_proposals { demo::create_without_proposals } else { demo::create };
    let sample = create(&args.dir)?;
    let proposals = args.no_proposals.then(demo::proposals);
    let mut report = Report::new(Made { sample: &sample, proposals })?;
    let (funds, edits) = (count(sample.funds, "fund"), count(sample.proposed, "proposed edit"));
    report.line(format!("Made a sample home with {funds} and {edits}"));
    report.line(format!("Home    {}", sample.home.display()));
    report.line(format!("Origin  {}", sample.origin.display()));
    report.remark(format!("Next: alpha-mcp --home \"{}\" review list", sample.home.display()));
    Ok(report)
}
