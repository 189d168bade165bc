//! Logging in with a person at hand. Each try stops at the first thing that only they can answer.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use alpha_base::Problem;
use alpha_base::cancel::Limits;
use alpha_base::keychain::{KeychainError, Slot};
use alpha_base::process::Process;
use alpha_base::secrets::Secret;
use serde::{Deserialize, Serialize};

use super::keys::forget_host_key;
use super::{Ssh, SshError};
use crate::SyncError;

/// By the key's path, as ssh's prompt gives it.
type Passphrases = BTreeMap<String, Secret>;

/// What the person has said since the last try.
#[derive(Default, Deserialize, specta::Type)]
pub struct Answers {
    /// It is accepted only if the host shows this very one again.
    pub fingerprint: Option<String>,
    /// A key, and its passphrase.
    pub passphrase: Option<(String, Secret)>,
    /// The host's keeper says that its key was replaced. The new one has still to be accepted.
    pub forget_host_key: bool,
}

#[derive(Debug, PartialEq, Serialize, specta::Type)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Login {
    Done,
    NewHost { host: String, fingerprint: String },
    Locked { key: String, was_wrong: bool },
    Refused,
}

impl Ssh<'_> {
    /// A passphrase that proves right is put in `kept`.
    pub(crate) fn log_in(
        &self,
        answers: Answers,
        kept: &Slot,
        limits: &Limits,
    ) -> Result<Login, Problem> {
        let (heard, prompts) = mpsc::channel();
        let (given, mut unlock) =
            (answers.passphrase.clone(), unlock_from(kept.clone(), Arc::default()));
        let answer = move |prompt: &str| {
            heard.send(prompt.to_owned()).ok()?;
            match (&given, fingerprint_in(prompt)) {
                (_, Some(shown)) => {
                    (answers.fingerprint.as_deref() == Some(shown)).then(|| Secret::new("yes"))
                }
                (Some((key, passphrase)), _) if key_in(prompt) == Some(key) => {
                    Some(passphrase.clone())
                }
                _ => unlock(prompt),
            }
        };
        let mut command = self.prompting("StrictHostKeyChecking=ask", "exit 0");
        let mut ssh = Process::spawn_answering(&mut command, limits, answer)
            .map_err(|source| self.missing(source))?;
        let exit = ssh.last_output().and_then(|_| ssh.exit()).map_err(SyncError::from)?;

        let prompts: Vec<String> = prompts.try_iter().collect();
        let times_asked =
            |key: &str| prompts.iter().filter(|prompt| key_in(prompt) == Some(key)).count();
        let proven = answers.passphrase.filter(|(key, _)| times_asked(key) == 1);
        if let Some((key, passphrase)) = &proven {
            keep(kept, key, passphrase)?;
        }
        let last = prompts.last().map_or("", String::as_str);
        let locked =
            key_in(last).filter(|key| proven.as_ref().is_none_or(|(unlocked, _)| unlocked != key));
        Ok(match (self.failure(&exit), fingerprint_in(last), locked) {
            (None, ..) => Login::Done,
            (Some(SshError::HostKeyUnknown { host, .. }), Some(shown), _) => {
                Login::NewHost { host, fingerprint: shown.into() }
            }
            (Some(SshError::KeyRefused { .. } | SshError::KeyUnusable { .. }), _, Some(key)) => {
                Login::Locked { key: key.into(), was_wrong: times_asked(key) > 1 }
            }
            (Some(SshError::KeyRefused { .. }), ..) => Login::Refused,
            (Some(SshError::HostKeyChanged { .. }), ..)
                if answers.forget_host_key && forget_host_key(&exit.stderr)? =>
            {
                self.log_in(Answers::default(), kept, limits)?
            }
            (Some(failure), ..) => return Err(failure.into()),
        })
    }
}

/// Answers a key's prompt from the keychain, and declines every other. `closed` is set if the
/// keychain would not say.
pub(super) fn unlock_from(
    kept: Slot,
    closed: Arc<AtomicBool>,
) -> impl FnMut(&str) -> Option<Secret> + Send {
    move |prompt| {
        // One refusal stands for all of the person's keys, since each may take seconds.
        let key = key_in(prompt).filter(|_| !closed.load(Ordering::Relaxed))?;
        let note = |error: &KeychainError| {
            tracing::warn!("{error}");
            closed.store(true, Ordering::Relaxed);
        };
        kept.get::<Passphrases>().inspect_err(note).ok()??.remove(key)
    }
}

pub(super) fn keep(kept: &Slot, key: &str, passphrase: &Secret) -> Result<(), KeychainError> {
    let mut all: Passphrases = kept.get()?.unwrap_or_default();
    // The prompt holds no more of the path.
    all.insert(format!("{key:.100}"), passphrase.clone());
    kept.set(&all)
}

fn key_in(prompt: &str) -> Option<&str> {
    prompt.strip_prefix("Enter passphrase for key '")?.trim_end().strip_suffix("':")
}

/// None for a host that is known by a key of another type, which is a changed key by another name.
fn fingerprint_in(prompt: &str) -> Option<&str> {
    let is_new =
        prompt.contains("The authenticity of host") && !prompt.contains("keys of different type");
    let shown = prompt
        .split_whitespace()
        .find(|word| word.starts_with("SHA256:") || word.starts_with("MD5:"));
    shown.filter(|_| is_new).map(|word| word.trim_end_matches('.'))
}
