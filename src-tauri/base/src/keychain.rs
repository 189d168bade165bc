//! The system's keychain. Where there is none, a secret lasts as long as this process.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use keyring::{Entry, Error};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::mutex::lock;

const SERVICE: &str = "Alpha Desk";
/// A keychain that takes longer than this is waiting for a person.
const UNATTENDED_PATIENCE: Duration = Duration::from_secs(5);

static IS_UNATTENDED: AtomicBool = AtomicBool::new(false);
static FOR_THIS_LAUNCH: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());

/// The place of one secret.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot {
    name: String,
    /// Where an earlier release put the secret if the home's folder did not exist yet.
    former_name: Option<String>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum KeychainError {
    #[error(
        "This computer has no working keychain, so secrets are kept only until Alpha Desk quits"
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
    pub fn new(config_folder: &Path, name: &str) -> Self {
        let [name, as_given] = [&*resolved(config_folder), config_folder]
            .map(|home| format!("{name} ({})", home.display()));
        Self { former_name: Some(as_given).filter(|former| *former != name), name }
    }

    pub fn get<T: DeserializeOwned>(&self) -> Result<Option<T>, KeychainError> {
        let slot = self.clone();
        let read = move || slot.read(|name| entry(name)?.get_secret());
        let bytes = if IS_UNATTENDED.load(Ordering::Relaxed) { unasked(read) } else { read() }?;
        Ok(bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()))
    }

    pub fn set(&self, secret: &impl Serialize) -> Result<(), KeychainError> {
        let bytes = serde_json::json!(secret).to_string().into_bytes();
        match entry(&self.name).and_then(|entry| entry.set_secret(&bytes)) {
            Err(Error::NoDefaultStore) => {
                drop(lock(&FOR_THIS_LAUNCH).insert(self.name.clone(), bytes))
            }
            stored => stored?,
        }
        Ok(())
    }

    pub fn delete(&self) -> Result<(), KeychainError> {
        lock(&FOR_THIS_LAUNCH).remove(&self.name);
        self.names().try_for_each(|name| {
            match entry(name).and_then(|entry| entry.delete_credential()) {
                Err(error) if !is_absent(&error) => Err(error.into()),
                _ => Ok(()),
            }
        })
    }

    fn read(
        &self,
        stored: impl Fn(&str) -> keyring::Result<Vec<u8>>,
    ) -> Result<Option<Vec<u8>>, KeychainError> {
        for name in self.names() {
            match stored(name) {
                Err(error) if is_absent(&error) => {}
                found => return Ok(Some(found?)),
            }
        }
        Ok(lock(&FOR_THIS_LAUNCH).get(&self.name).cloned())
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.former_name)
    }
}

/// Fails if secrets will not outlast this process.
pub fn require() -> Result<(), KeychainError> {
    Entry::store_status().as_ref().map_err(|_| KeychainError::Missing).copied()
}

/// For a process that nobody watches: from now on, reading a secret never waits on a dialog.
pub fn never_ask() {
    IS_UNATTENDED.store(true, Ordering::Relaxed);
}

/// macOS asks before it gives a secret to any program but the one that stored it, and can be told
/// to refuse instead. A locked Secret Service asks too, and can only be given up on.
fn unasked<T: Send + 'static>(
    read: impl FnOnce() -> Result<T, KeychainError> + Send + 'static,
) -> Result<T, KeychainError> {
    // Dropping this guard would allow dialogs again.
    #[cfg(target_os = "macos")]
    std::mem::forget(
        security_framework::os::macos::keychain::SecKeychain::disable_user_interaction(),
    );
    let (done, outcome) = mpsc::channel();
    std::thread::spawn(move || drop(done.send(read())));
    let late = || KeychainError::Failed("it is waiting to be unlocked".into());
    outcome.recv_timeout(UNATTENDED_PATIENCE).map_err(|_| late())?
}

fn entry(name: &str) -> keyring::Result<Entry> {
    Entry::new(SERVICE, name)
}

/// What `canonicalize` gives once the folder exists, with its links followed and Windows' `\\?\`.
fn resolved(folder: &Path) -> PathBuf {
    let from = |above: &Path| {
        let mut real = above.canonicalize().ok()?;
        real.extend(folder.strip_prefix(above).ok()?);
        Some(real)
    };
    folder.ancestors().find_map(from).unwrap_or_else(|| folder.into())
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

#[cfg(test)]
mod tests {
    use super::*;

    fn slot_in(config: &Path) -> Slot {
        Slot::new(config, "Key")
    }

    /// A home that is not there yet, by a path that `canonicalize` changes on every system.
    fn roundabout(root: &Path) -> PathBuf {
        std::fs::create_dir(root.join("aside")).unwrap();
        root.join("aside").join("..").join("new").join("home")
    }

    #[test]
    fn a_slot_is_the_same_before_and_after_its_folder_is_made() {
        let root = tempfile::tempdir().unwrap();
        let home = roundabout(root.path());
        let before = slot_in(&home);
        std::fs::create_dir_all(&home).unwrap();
        assert_eq!(before, slot_in(&home));
        assert_eq!(before.name, format!("Key ({})", home.canonicalize().unwrap().display()));
    }

    #[test]
    fn a_secret_under_either_name_is_found_and_the_present_name_wins() {
        let root = tempfile::tempdir().unwrap();
        let home = roundabout(root.path());
        let (slot, former) = (slot_in(&home), format!("Key ({})", home.display()));
        let found_among = |kept: &[&str]| {
            let stored =
                |name: &str| kept.contains(&name).then(|| name.into()).ok_or(Error::NoEntry);
            slot.read(stored).unwrap().map(|bytes| String::from_utf8(bytes).unwrap())
        };
        assert_eq!(found_among(&[&former]).as_ref(), Some(&former));
        assert_eq!(found_among(&[&former, &slot.name]).as_ref(), Some(&slot.name));
        assert_eq!(found_among(&[]), None);
    }
}
