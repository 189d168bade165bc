//! A home as a long-running process sees it: the window, or a sidecar that lives for days.
//!
//! The settings are read at each use. So a mistake in them is an error that can be shown, where a
//! failed start would show nothing, and its correction needs no restart.

use std::sync::Mutex;

use alpha_base::Problem;
use alpha_base::mutex::lock;
use alpha_base::settings::{Environment, Folders, Key, Locations, Settings};
use alpha_replica::ReplicaStatus;

use crate::Desk;

pub struct Home {
    locations: Locations,
    pub(crate) environment: Environment,
    current: Mutex<Option<Desk>>,
}

/// Notices what any process does to a home.
#[derive(Default)]
pub struct Watcher {
    seen: Option<Result<Look, Problem>>,
}

#[derive(PartialEq)]
struct Look {
    settings: Settings,
    replica: ReplicaStatus,
    ledger_version: i64,
    research_version: Option<i64>,
    documents_version: (Option<String>, usize),
}

impl Home {
    pub fn new(locations: Locations) -> Self {
        Self { locations, environment: Environment::of_this_process(), current: Mutex::default() }
    }

    /// These are known even while the settings are broken.
    pub fn folders(&self) -> Result<Folders, Problem> {
        Ok(Folders::locate(&self.locations, &self.environment)?)
    }

    /// None for the home that a launch with no arguments or variables would open.
    pub fn unusual_folders(&self) -> Option<Folders> {
        let usual = Folders::locate(&Locations::default(), &Environment::default()).ok();
        self.folders().ok().filter(|folders| Some(folders) != usual.as_ref())
    }

    /// Saves all of these in the per-user file, or none.
    pub fn save(&self, values: &[(Key, String)]) -> Result<(), Problem> {
        Ok(self.folders()?.save_settings(values, &self.environment)?)
    }

    /// The same desk for as long as the settings stay the same.
    pub fn desk(&self) -> Result<Desk, Problem> {
        let mut current = lock(&self.current);
        let settings = Settings::load(&self.locations, &self.environment)?;
        if let Some(outdated) = current.take_if(|desk| *desk.settings() != settings) {
            outdated.background.stop();
        }
        let open = || {
            settings.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
            Desk::with(settings)
        };
        Ok(current.get_or_insert_with(open).clone())
    }

    /// Stops a sync that an assistant left running, so that no `ssh` outlives the process.
    pub fn close(&self) {
        if let Some(desk) = lock(&self.current).take() {
            desk.background.stop();
        }
    }
}

impl Watcher {
    /// Whether the settings, the replica, an edit, a document or a run has changed since the last call.
    pub fn changed(&mut self, home: &Home) -> bool {
        let now = Some(home.desk().and_then(|desk| Look::at(&desk)));
        std::mem::replace(&mut self.seen, now) != self.seen
    }
}

impl Look {
    fn at(desk: &Desk) -> Result<Self, Problem> {
        Ok(Self {
            settings: desk.settings().clone(),
            replica: desk.funds().replica().status(),
            ledger_version: desk.funds().version()?,
            // A research ledger that cannot be opened must not blind the review.
            research_version: desk.lab().version().unwrap_or_default(),
            documents_version: desk.funds().library().version(),
        })
    }
}
