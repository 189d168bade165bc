//! Joining and leaving a team, which changes both the ledger and the settings.

use alpha_base::Problem;
use alpha_base::settings::{Key, SettingsError};
use alpha_replica::Cancel;
use alpha_review::{Person, Rules, Team, TeamSynced};

use crate::{Desk, Home, spelt_out};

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
        self.require_savable("")?;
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
            Some(given) => spelt_out(given.trim())?,
            None => desk.review().team().address()?,
        };
        self.require_savable(&address)?;
        let mut settings = desk.settings().clone();
        settings.team_record = Some(address.clone());
        let synced = enter(Desk::with(settings).review().team())?;
        self.save(&[(Key::TeamRecord, address)])?;
        Ok(synced)
    }

    /// The ledger must not leave a team that the environment will go on naming.
    fn require_savable(&self, address: &str) -> Result<(), SettingsError> {
        match self.environment.variables.get(&Key::TeamRecord.to_string()) {
            Some(named) if named != address => Err(SettingsError::Overridden(Key::TeamRecord)),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use alpha_base::checkup::Health;
    use alpha_base::settings::Locations;
    use tempfile::TempDir;

    use super::*;
    use crate::demo;

    fn home_in_a_team() -> (TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        demo::create_without_proposals(folder.path()).unwrap();
        let (home, by) =
            (Home::new(Locations::home(folder.path())), Person::in_app("Ana").unwrap());
        home.create_team(&by, None, Rules::default(), &Cancel::default()).unwrap();
        (folder, home)
    }

    #[test]
    fn another_origin_drops_the_record_unless_the_environment_names_it() {
        for is_in_environment in [false, true] {
            let (folder, mut home) = home_in_a_team();
            let settings = home.desk().unwrap().settings().clone();
            let (origin, record) = (settings.sync.origin.unwrap(), settings.team_record);
            home.use_file(origin.as_ref()).unwrap();
            assert_eq!(home.desk().unwrap().settings().team_record, record);

            if is_in_environment {
                let name = Key::TeamRecord.to_string();
                home.environment.variables.insert(name, record.clone().unwrap());
            }
            let other = folder.path().join("Other.db");
            fs::copy(origin, &other).unwrap();
            home.use_file(&other).unwrap();
            let kept = record.filter(|_| is_in_environment);
            assert_eq!(home.desk().unwrap().settings().team_record, kept);
        }
    }

    #[test]
    fn the_doctor_notices_a_missing_record() {
        let (_folder, home) = home_in_a_team();
        let desk = home.desk().unwrap();
        let record = desk.review().team().address().unwrap();
        let health = || desk.team_check(&record, &Cancel::default()).health;
        assert_eq!(health(), Health::Ok);
        fs::remove_file(&record).unwrap();
        assert_eq!(health(), Health::Warning);
    }

    #[test]
    fn deleting_the_local_copy_spares_the_record_and_the_ledger() {
        let (_folder, home) = home_in_a_team();
        let desk = home.desk().unwrap();
        let (team, beside) = (desk.review().team(), |end| desk.review().replica().beside(end));
        let own = [".team-copy.db", ".team-copy.db.hashes", ".team.lock"].map(beside);
        own.iter().for_each(|file| fs::write(file, "").unwrap());
        assert_eq!(team.delete_local_copy(&Cancel::default()).unwrap().as_ref(), Some(&own[0]));
        assert_eq!(own.map(|file| file.exists()), [false; 3]);
        assert!(beside(".review.db").exists());
        assert!(team.is_at(&team.address().unwrap(), &Cancel::default()).unwrap());
    }
}
