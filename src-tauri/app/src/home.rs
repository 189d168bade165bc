//! A home as a long-running process sees it: the window, or a sidecar that lives for days.
//!
//! The settings are read at each use. So a mistake in them is an error that can be shown, where a
//! failed start would show nothing, and its correction needs no restart.

use std::sync::Mutex;

use alpha_base::Problem;
use alpha_base::mutex::lock;
use alpha_base::settings::{Environment, Folders, Key, Locations, Seen, Settings, SettingsError};

use crate::Desk;

pub struct Home {
    locations: Locations,
    pub(crate) environment: Environment,
    current: Mutex<(Seen, Option<Desk>)>,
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

    /// Saves all of these in the per-user file, or none. If the sync settings change, the last
    /// failed sync is forgotten.
    pub fn save(&self, values: &[(Key, String)]) -> Result<(), Problem> {
        let before = self.desk().ok();
        self.folders()?.save_settings(values, &self.environment)?;
        match before.zip(self.desk().ok()) {
            Some((old, new)) if old.settings().sync != new.settings().sync => new.forget_failure(),
            _ => Ok(()),
        }
    }

    pub fn set_auto_approval(&self, on: bool) -> Result<(), Problem> {
        self.save(&[(Key::Review, if on { "auto" } else { "manual" }.into())])
    }

    /// Gives the setting that cannot be read its default.
    pub fn reset_invalid_setting(&self) -> Result<(), Problem> {
        match Settings::load(&self.locations, &self.environment) {
            Err(SettingsError::Invalid { key, .. }) => self.save(&[(key, String::new())]),
            loaded => Ok(loaded.map(drop)?),
        }
    }

    /// The same desk for as long as the settings stay the same.
    pub fn desk(&self) -> Result<Desk, Problem> {
        let (seen, current) = &mut *lock(&self.current);
        let changed = Settings::load_if_changed(&self.locations, &self.environment, seen)?;
        if let Some(settings) =
            changed.filter(|new| current.as_ref().is_none_or(|desk| desk.settings() != new))
        {
            settings.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
            if let Some(outdated) = current.replace(Desk::with(settings)) {
                outdated.background.stop();
            }
        }
        Ok(current.clone().expect("the first reading counts as a change"))
    }

    /// Stops a sync that an assistant left running, so that no `ssh` outlives the process.
    pub fn close(&self) {
        if let (_, Some(desk)) = std::mem::take(&mut *lock(&self.current)) {
            desk.background.stop();
        }
    }
}
