//! The team's file over the built-in profile, read again whenever it changes.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use alpha_base::files;
use alpha_base::mutex::lock;

use super::Profile;
use crate::{Result, ReviewError};

pub(crate) struct InForce {
    file: PathBuf,
    built_in: fn() -> &'static Profile,
    /// With the text that it was made from.
    last: Mutex<Option<(String, Arc<Profile>)>>,
}

impl InForce {
    pub(crate) fn new(file: PathBuf, built_in: fn() -> &'static Profile) -> Self {
        Self { file, built_in, last: Mutex::default() }
    }

    pub(crate) fn built_in(&self) -> &'static Profile {
        (self.built_in)()
    }

    pub(crate) fn get(&self) -> Result<Arc<Profile>> {
        let text = files::read_text(&self.file)?.unwrap_or_default();
        let mut last = lock(&self.last);
        if let Some((_, profile)) = last.as_ref().filter(|(known, _)| *known == text) {
            return Ok(Arc::clone(profile));
        }
        let own = Profile::parse(&text)
            .map_err(|mistake| ReviewError::BadProfile { file: self.file.clone(), mistake })?;
        Ok(Arc::clone(&last.insert((text, own.over(self.built_in()).into())).1))
    }

    /// Edits hold all that deciding and publishing need, so a broken file does not stop those.
    pub(crate) fn or_empty(&self) -> Arc<Profile> {
        self.get().unwrap_or_default()
    }
}
