//! A home's prompts, and their export as skills.

use alpha_base::Problem;
use alpha_base::settings::{Key, SettingsError};
use alpha_clients::{ExportedSkill, Prompts, SkillClient};

use crate::Desk;

impl Desk {
    /// Read afresh each time, since a team may keep its own in a shared folder.
    pub fn prompts(&self) -> Prompts {
        Prompts::load(&self.settings().prompts_dir)
    }

    pub fn export_skills(&self, client: SkillClient) -> Result<Vec<ExportedSkill>, Problem> {
        let user_home = std::env::home_dir().ok_or(SettingsError::NoHome)?;
        Ok(self.prompts().export_skills(client, &user_home)?)
    }

    /// For the sidecar's launch, which no fault here may stop.
    pub fn keep_skills_current(&self) {
        for name in &self.settings().export_skills {
            match name.parse().map(|client| self.export_skills(client)) {
                Ok(Ok(_)) => {}
                Ok(Err(problem)) => tracing::warn!("{}", problem.message),
                Err(_) => {
                    tracing::warn!("{} is {name:?}, but must be codex or claude", Key::ExportSkills)
                }
            }
        }
    }
}
