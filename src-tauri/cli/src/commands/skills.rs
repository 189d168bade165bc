//! `alpha-mcp export-skills`: each prompt as a `SKILL.md`.

use alpha_app::{Desk, Problem, SkillClient, SkillOutcome};

use crate::options::one_of;
use crate::terminal::{self, Report};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The AI client that will use the skills
    #[arg(value_parser = one_of::<SkillClient>())]
    client: SkillClient,
}

pub(super) fn run(desk: &Desk, args: &Args) -> Result<Report, Problem> {
    terminal::warn(&desk.prompts().warnings);
    let skills = desk.export_skills(args.client)?;
    let mut report = Report::new(&skills)?;
    for skill in
        skills.iter().flat_map(|skill| skill.standard.as_deref().into_iter().chain([skill]))
    {
        let file = skill.file.display();
        report.line(match skill.status {
            SkillOutcome::Written => format!("Wrote {file}"),
            SkillOutcome::Unchanged => format!("{file} is up to date"),
            SkillOutcome::NotOurs => {
                format!("Left {file} alone, because Alpha Desk did not write it")
            }
        });
    }
    Ok(report)
}
