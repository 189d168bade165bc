//! `alpha-lab generate` and `alpha-lab repair`.

use std::num::NonZeroU32;

use alpha_app::research::{Added, Brief, CandidateId, Ideas, Lab, Model, RepairBrief, RunId};
use alpha_app::{Desk, Llm, Problem};

use crate::terminal::{self, Report, ask};

#[derive(clap::Args)]
pub(super) struct Generate {
    /// The run's ID, as `run list` shows it
    run_id: RunId,
    /// What to look for, in your own words
    #[arg(long, default_value = "")]
    query: String,
    /// Ask for no more than this many [default: what the run's limits allow, up to 50]
    #[arg(long, value_name = "N")]
    most: Option<NonZeroU32>,
    #[command(flatten)]
    consent: Consent,
}

#[derive(clap::Args)]
pub(super) struct Repair {
    /// The candidate's ID, as `candidates list` shows it
    candidate_id: CandidateId,
    #[command(flatten)]
    consent: Consent,
}

#[derive(clap::Args)]
struct Consent {
    /// Print exactly what would be sent, and send nothing
    #[arg(long)]
    dry_run: bool,
    /// Do not ask for confirmation before a run's first request to the model
    #[arg(long, short)]
    yes: bool,
}

impl Generate {
    pub(super) fn run(self, desk: &Desk, lab: &Lab) -> Result<Report, Problem> {
        let ideas = Ideas { query: self.query, most: self.most };
        let brief = lab.generator().brief(&self.run_id, &ideas);
        if self.consent.dry_run {
            return show(&brief?);
        }
        // If there is no brief, generating says why, and stops a run that is at its limit.
        let model = self.consent.model_for(brief.ok().as_ref(), desk)?;
        Report::in_one_line(lab.generator().generate(&self.run_id, &ideas, &model)?)
    }
}

/// Asks for ideas to start a search from.
pub(super) fn ideas_for_search(
    desk: &Desk,
    lab: &Lab,
    run: &RunId,
    query: String,
    yes: bool,
) -> Result<Added, Problem> {
    let ideas = Ideas { query, most: None };
    let brief = lab.generator().brief(run, &ideas)?;
    let model = Consent { dry_run: false, yes }.model_for(Some(&brief), desk)?;
    Ok(lab.generator().generate(run, &ideas, &model)?)
}

impl Repair {
    pub(super) fn run(self, desk: &Desk, lab: &Lab) -> Result<Report, Problem> {
        let model = match (lab.repairs().brief(&self.candidate_id), self.consent.dry_run) {
            (brief, true) => {
                return match brief? {
                    RepairBrief::Ready(brief) => show(&brief),
                    RepairBrief::Skipped(why) => Report::saying(why, why),
                };
            }
            (Ok(RepairBrief::Ready(brief)), false) => {
                Some(self.consent.model_for(Some(&brief), desk)?)
            }
            (_, false) => None,
        };
        let repair = lab
            .repairs()
            .repair(&self.candidate_id, model.as_ref().map(|model| model as &dyn Model))?;
        let mut report = Report::in_one_line(&repair)?;
        report.remark(repair.reason);
        Ok(report)
    }
}

impl Consent {
    fn model_for(&self, brief: Option<&Brief>, desk: &Desk) -> Result<Llm, Problem> {
        let model = desk.model()?;
        if let Some(brief) = brief.filter(|brief| brief.is_first) {
            let endpoint = desk.model_setup()?.endpoint;
            terminal::say(&format!(
                "This goes to {} at {endpoint}. {} --dry-run prints it all.",
                model.name(),
                brief.summary
            ));
            if !self.yes {
                ask::confirm("Send it?")?;
            }
        }
        Ok(model)
    }
}

fn show(brief: &Brief) -> Result<Report, Problem> {
    let mut report = Report::new(brief)?;
    brief.system.lines().chain(["", &brief.user]).for_each(|line| report.line(line));
    report.remark(&brief.summary);
    Ok(report)
}
