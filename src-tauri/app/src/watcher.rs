//! Noticing what any process does to a home.

use std::time::SystemTime;

use alpha_base::Problem;
use alpha_base::settings::Settings;
use alpha_documents::LibraryVersion;
use alpha_prices::Revision;
use alpha_replica::ReplicaStatus;
use serde::Serialize;
use strum::VariantArray;

use crate::{Desk, Home};

/// A part of a home that can change by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum HomeChange {
    Settings,
    /// The file that says which tables may be edited.
    Tables,
    /// A sync has ended, well or badly.
    Replica,
    Edits,
    /// One has arrived, gone or been read, or the team's labels have changed.
    Documents,
    /// Anything in the research ledger, method cards included.
    Runs,
    /// A price set has a new version, or its hold-out has been opened.
    Prices,
    /// An entry has come from the team record, or waits to go there.
    Team,
}

#[derive(Default, Clone)]
pub struct Watcher {
    seen: Option<Result<Versions, Problem>>,
}

#[derive(Clone)]
struct Versions {
    settings: Settings,
    /// The file's time and length, if there is one.
    tables: Option<(SystemTime, u64)>,
    replica: ReplicaStatus,
    edits: i64,
    documents: LibraryVersion,
    runs: Option<i64>,
    prices: Revision,
    team: Option<i64>,
}

impl Watcher {
    /// What has changed since the last call. That is everything at the first call, and whenever the
    /// home breaks or is mended, since nothing can then be compared.
    pub fn changes(&mut self, home: &Home) -> Vec<HomeChange> {
        let now = home.desk().and_then(|desk| Versions::of(&desk));
        let has_changed = |&part: &HomeChange| match (&self.seen, &now) {
            (Some(Ok(before)), Ok(now)) => before.differs(now, part),
            (Some(Err(before)), Err(now)) => before != now,
            _ => true,
        };
        let changes = HomeChange::VARIANTS.iter().copied().filter(has_changed).collect();
        self.seen = Some(now);
        changes
    }

    /// The documents that have been read so far count as seen.
    pub(crate) fn mark_readings_seen(&mut self, home: &Home) {
        if let (Some(Ok(seen)), Ok(desk)) = (&mut self.seen, home.desk()) {
            seen.documents.readings = desk.review().library().version().readings;
        }
    }
}

impl Versions {
    fn of(desk: &Desk) -> Result<Self, Problem> {
        let (tables, team) = (desk.settings().profile.metadata(), desk.review().team());
        Ok(Self {
            settings: desk.settings().clone(),
            tables: tables.and_then(|file| Ok((file.modified()?, file.len()))).ok(),
            replica: desk.review().replica().status(),
            edits: desk.review().edits().version()?,
            documents: desk.review().library().version(),
            // A research ledger that cannot be opened must not blind the review.
            runs: desk.lab().version().unwrap_or_default(),
            prices: desk.lab().prices().revision(),
            team: if team.is_on() { team.version()? } else { None },
        })
    }

    fn differs(&self, other: &Self, part: HomeChange) -> bool {
        match part {
            HomeChange::Settings => self.settings != other.settings,
            HomeChange::Tables => self.tables != other.tables,
            HomeChange::Replica => self.replica != other.replica,
            HomeChange::Edits => self.edits != other.edits,
            HomeChange::Documents => self.documents != other.documents,
            HomeChange::Runs => self.runs != other.runs,
            HomeChange::Prices => self.prices != other.prices,
            HomeChange::Team => self.team != other.team,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use alpha_base::settings::Locations;
    use serde_json::json;
    use tempfile::TempDir;

    use super::HomeChange::{Documents, Edits, Replica, Runs, Tables, Team};
    use super::*;
    use crate::{Cancel, Person, Rules, SyncRequest, demo};

    fn watched_home() -> (TempDir, Home, Watcher) {
        let folder = tempfile::tempdir().unwrap();
        demo::create_without_proposals(folder.path()).unwrap();
        let (home, mut watcher) = (Home::new(Locations::home(folder.path())), Watcher::default());
        assert_eq!(watcher.changes(&home), HomeChange::VARIANTS);
        (folder, home, watcher)
    }

    #[test]
    fn what_another_process_does_is_told_once_and_as_its_own_kind() {
        let (folder, home, mut watcher) = watched_home();
        let mut check = |change| {
            assert_eq!(watcher.changes(&home), [change]);
            assert_eq!(watcher.changes(&home), []);
        };
        let other = Desk::open(&Locations::home(folder.path())).unwrap();

        other.set_publishing(true).unwrap();
        check(HomeChange::Settings);

        let tables = other.settings().profile.clone();
        fs::write(&tables, "").unwrap();
        check(Tables);
        fs::write(&tables, "# Ours").unwrap();
        check(Tables);
        fs::remove_file(&tables).unwrap();
        check(Tables);

        other.review().syncing().sync(SyncRequest::default(), &|_| {}, &Cancel::default()).unwrap();
        check(Replica);

        let update = json!({"fund_id": 23, "fields": {"IndexName": "FTSE All-World"}, "sources": [], "append_notes": true});
        other.funds().update("test", serde_json::from_value(update).unwrap()).unwrap();
        check(Edits);

        other.review().library().announce_arrival().unwrap();
        check(Documents);

        other.lab().prices().add_sample().unwrap();
        check(HomeChange::Prices);

        demo::add_research(folder.path()).unwrap();
        check(Runs);
    }

    #[test]
    fn the_teams_news_is_a_change_and_a_visit_that_brings_none_is_not() {
        let (_folder, home, mut watcher) = watched_home();
        let (by, cancel) = (Person::in_app("Ana").unwrap(), Cancel::default());
        home.create_team(&by, None, Rules::default(), &cancel).unwrap();
        assert!(watcher.changes(&home).contains(&Team));

        let desk = home.desk().unwrap();
        desk.review().team().sync(&cancel).unwrap();
        assert_eq!(watcher.changes(&home), []);
        desk.review().team().announce_review(&by, "Vanguard", false).unwrap();
        assert!(watcher.changes(&home).contains(&Team));
    }

    #[test]
    fn everything_changes_when_the_settings_break_and_when_they_are_mended() {
        let (_folder, home, mut watcher) = watched_home();
        let file = home.folders().unwrap().settings_file();
        let sound = fs::read_to_string(&file).unwrap();
        for text in [format!("{sound}\nALPHA_MCP_REVIEW=never"), sound] {
            fs::write(&file, text).unwrap();
            assert_eq!(watcher.changes(&home), HomeChange::VARIANTS);
            assert_eq!(watcher.changes(&home), []);
        }
    }
}
