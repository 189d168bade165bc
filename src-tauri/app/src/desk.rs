//! One home, with the settings that it had when it was opened.

use std::sync::{Arc, Mutex};

use alpha_base::Problem;
use alpha_base::settings::{self, Environment, Folders, Key, Locations, Settings, Trusted};
use alpha_funds::Funds;
use alpha_research::Lab;
use alpha_review::{Person, Review};
use jiff::Timestamp;

use crate::Assistant;
use crate::assistant::BackgroundSync;
use crate::lab::LabFiles;

/// Opening one reads the settings and nothing else. Clones share the open ledgers.
#[derive(Clone)]
pub struct Desk {
    pub(crate) review: Arc<Review>,
    pub(crate) lab: Arc<Lab>,
    pub(crate) background: Arc<BackgroundSync>,
    /// The sync whose origin was found to be that of these settings, so lookups need not ask again.
    pub(crate) checked_sync: Arc<Mutex<Option<Timestamp>>>,
}

impl Desk {
    pub fn open(locations: &Locations) -> Result<Self, Problem> {
        Ok(Self::with(Settings::load(locations, &Environment::of_this_process())?))
    }

    pub fn with(settings: Settings) -> Self {
        let LabFiles { ledger, prices } = LabFiles::of(&settings);
        let lab = Arc::new(Lab::at(ledger, prices));
        let review = Arc::new(Review::new(settings, alpha_funds::profile));
        Self {
            background: Arc::new(BackgroundSync::new(Arc::clone(&review))),
            review,
            lab,
            checked_sync: Arc::default(),
        }
    }

    pub fn settings(&self) -> &Settings {
        self.review.settings()
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    /// For a sidecar that has just started, so that its first lookup waits less.
    pub fn open_ahead(&self) {
        self.review.open_ahead();
    }

    pub fn funds(&self) -> Funds<'_> {
        Funds::of(&self.review)
    }

    /// The per-user research ledger, or the sample's while that is in use.
    pub fn lab(&self) -> &Lab {
        &self.lab
    }

    /// The part of this desk that a model may use.
    pub fn assistant(&self) -> Assistant {
        Assistant::new(self.clone())
    }

    pub fn set_publishing(&self, on: bool) -> Result<(), Problem> {
        Ok(self.settings().folders.save_setting(Key::Publish, if on { "on" } else { "off" })?)
    }

    /// Drops the record of a failed sync whose cause has been dealt with.
    pub(crate) fn forget_failure(&self) -> Result<(), Problem> {
        let replica = self.review.replica();
        // A sync that is running will leave a record of its own.
        if replica.status().last_failure.is_some()
            && let Some(syncer) = replica.try_syncer()?
        {
            syncer.forget_failure()?;
        }
        Ok(())
    }

    /// Saves the name to record with later decisions.
    pub fn remember_reviewer(&self, reviewer: &Person) -> Result<(), Problem> {
        self.settings().folders.save_setting(Key::Reviewer, reviewer.name())?;
        let team = self.review.team();
        if team.is_on() {
            team.introduce(reviewer)?;
        }
        Ok(())
    }
}

/// Accepts the working folder's `.env`. It needs no desk, so broken settings cannot stop it.
pub fn trust(locations: &Locations) -> Result<Trusted, Problem> {
    let environment = Environment::of_this_process();
    Ok(settings::trust(&Folders::locate(locations, &environment)?, &environment)?)
}
