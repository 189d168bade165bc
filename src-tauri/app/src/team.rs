//! Joining and leaving a team, which changes both the ledger and the settings.

use alpha_base::Problem;
use alpha_base::settings::Key;
use alpha_replica::Cancel;
use alpha_review::{Person, Rules, Team, TeamSynced};

use crate::{Desk, Home};

impl Home {
    /// With no `address`, the record goes beside the origin.
    pub fn create_team(
        &self,
        by: &Person,
        address: Option<&str>,
        rules: Rules,
        cancel: &Cancel,
    ) -> Result<TeamSynced, Problem> {
        self.enter_team(address, |team| team.create(by, rules, cancel))
    }

    pub fn join_team(
        &self,
        by: &Person,
        address: Option<&str>,
        cancel: &Cancel,
    ) -> Result<TeamSynced, Problem> {
        self.enter_team(address, |team| team.join(by, cancel))
    }

    /// Returns warnings.
    pub fn leave_team(&self, by: &Person, cancel: &Cancel) -> Result<Vec<String>, Problem> {
        let warnings = self.desk()?.review().team().leave(by, cancel)?;
        self.save(&[(Key::TeamRecord, String::new())])?;
        Ok(warnings)
    }

    /// The address is saved only once it has worked.
    fn enter_team(
        &self,
        address: Option<&str>,
        enter: impl FnOnce(Team) -> alpha_review::Result<TeamSynced>,
    ) -> Result<TeamSynced, Problem> {
        let desk = self.desk()?;
        let address = match address {
            Some(given) => given.trim().to_owned(),
            None => desk.review().team().address()?,
        };
        let mut settings = desk.settings().clone();
        settings.team_record = Some(address.clone());
        let synced = enter(Desk::with(settings).review().team())?;
        self.save(&[(Key::TeamRecord, address)])?;
        Ok(synced)
    }
}
