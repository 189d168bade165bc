//! The system's keychain. Where there is none, a secret lasts as long as this process.

use std::collections::BTreeMap;
use std::sync::Mutex;

use keyring::{Entry, Error};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::mutex::lock;
use crate::settings::Folders;

const SERVICE: &str = "Alpha Desk";

static FOR_THIS_LAUNCH: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());

/// The place of one secret.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot(String);

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum KeychainError {
    #[error(
        "This computer has no keychain in use, so secrets are kept only until Alpha Desk quits"
    )]
    #[diagnostic(
        code(no_keychain),
        help("On Linux, install and unlock GNOME Keyring or KWallet, then start Alpha Desk again")
    )]
    Missing,

    #[error("The keychain could not be used: {0}")]
    #[diagnostic(code(keychain_failed), help("Unlock the keychain, then try again"))]
    Failed(String),
}

impl Slot {
    /// Each home has its own secrets. `name` includes the host that the secret is for, so that a
    /// changed address is never sent another's.
    pub fn new(folders: &Folders, name: &str) -> Self {
        let home = folders.config.canonicalize().unwrap_or_else(|_| folders.config.clone());
        Self(format!("{name} ({})", home.display()))
    }

    pub fn get<T: DeserializeOwned>(&self) -> Result<Option<T>, KeychainError> {
        let bytes = match self.entry().and_then(|entry| entry.get_secret()) {
            Ok(bytes) => Some(bytes),
            Err(error) if is_absent(&error) => lock(&FOR_THIS_LAUNCH).get(&self.0).cloned(),
            Err(error) => return Err(error.into()),
        };
        Ok(bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()))
    }

    pub fn set(&self, secret: &impl Serialize) -> Result<(), KeychainError> {
        let bytes = serde_json::json!(secret).to_string().into_bytes();
        match self.entry().and_then(|entry| entry.set_secret(&bytes)) {
            Err(Error::NoDefaultStore) => {
                drop(lock(&FOR_THIS_LAUNCH).insert(self.0.clone(), bytes))
            }
            stored => stored?,
        }
        Ok(())
    }

    pub fn delete(&self) -> Result<(), KeychainError> {
        lock(&FOR_THIS_LAUNCH).remove(&self.0);
        match self.entry().and_then(|entry| entry.delete_credential()) {
            Err(error) if !is_absent(&error) => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn entry(&self) -> keyring::Result<Entry> {
        Entry::new(SERVICE, &self.0)
    }
}

/// Fails if secrets will not outlast this process.
pub fn require() -> Result<(), KeychainError> {
    Entry::store_status().as_ref().map_err(|_| KeychainError::Missing).copied()
}

fn is_absent(error: &Error) -> bool {
    matches!(error, Error::NoEntry | Error::NoDefaultStore)
}

impl From<Error> for KeychainError {
    /// Only the message is kept, since some of these errors carry the secret's bytes.
    fn from(error: Error) -> Self {
        Self::Failed(error.to_string())
    }
}
