//! Changing the per-user file, whose other lines stay as they are.

use super::file::read_settings_file;
use super::{Environment, Folders, Key, Locations, Settings, SettingsError, dotenv};
use crate::files;

impl Folders {
    pub fn save_setting(&self, key: Key, value: &str) -> Result<(), SettingsError> {
        self.write(&[(key, value.into())])
    }

    /// Saves all of them, or none if one would not be understood or would not count.
    pub fn save_settings(
        &self,
        values: &[(Key, String)],
        environment: &Environment,
    ) -> Result<(), SettingsError> {
        let mut trial = environment.clone();
        for (key, value) in values {
            if trial
                .variables
                .insert(key.to_string(), value.clone())
                .is_some_and(|set| set != *value)
            {
                return Err(SettingsError::Overridden(*key));
            }
        }
        match Settings::load(&self.into(), &trial) {
            Err(SettingsError::Invalid { key, value, expected, .. })
                if values.iter().any(|(new, _)| *new == key) =>
            {
                Err(SettingsError::Invalid {
                    key,
                    value,
                    expected,
                    place: "the new settings".into(),
                })
            }
            _ => self.write(values),
        }
    }

    fn write(&self, values: &[(Key, String)]) -> Result<(), SettingsError> {
        let file = self.settings_file();
        // A settings file that is a link stays one.
        let file = file.canonicalize().unwrap_or(file);
        let text = read_settings_file(&file)?.unwrap_or_default();
        let text = values
            .iter()
            .fold(text, |text, (key, value)| dotenv::with_value(&text, &key.to_string(), value));
        Ok(files::write_atomically(&file, text)?)
    }
}

impl From<&Folders> for Locations {
    fn from(Folders { config, data }: &Folders) -> Self {
        Self { home: None, config_dir: Some(config.clone()), data_dir: Some(data.clone()) }
    }
}
