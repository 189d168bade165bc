//! The key that logs in to the origin's host.

use std::path::{Path, PathBuf};

use alpha_base::secrets::Secret;
use alpha_base::settings::{Key, SettingsError};
use alpha_base::{Problem, ProblemCode, files};
use alpha_replica::{Answers, Cancel, Login, OriginPlace, RemoteDatabase, make_key};

use super::SetupError;
use crate::Home;

const MAX_KEY_BYTES: u64 = 64 << 10;
const CURED_BY_A_LOGIN: [ProblemCode; 7] = [
    ProblemCode::SshMissing,
    ProblemCode::SshFailed,
    ProblemCode::HostUnreachable,
    ProblemCode::HostKeyUnknown,
    ProblemCode::HostKeyChanged,
    ProblemCode::KeyRefused,
    ProblemCode::KeyUnusable,
];

pub enum KeyChoice {
    /// Whatever ssh uses by itself: the agent, and the person's config.
    Usual,
    File(PathBuf),
    /// With its passphrase, which may be empty. One that was made before stays as it is.
    New(Secret),
}

impl Home {
    pub fn use_key(&self, choice: KeyChoice) -> Result<(), Problem> {
        let file = match choice {
            KeyChoice::Usual => PathBuf::new(),
            KeyChoice::File(file) => private_half(file)?,
            KeyChoice::New(passphrase) => {
                let home = self.environment.user_home.as_ref().ok_or(SettingsError::NoHome)?;
                let file = unused_key_file(&home.join(".ssh"));
                self.allow_passphrases(!passphrase.expose().is_empty())?;
                let comment = format!(
                    "alpha-desk-{}",
                    whoami::username()
                        .unwrap_or_default()
                        .replace(|c: char| !c.is_ascii_alphanumeric(), "")
                );
                make_key(&file, &comment, &passphrase, &self.folders()?.passphrases())?;
                file
            }
        };
        self.save(&[(Key::SshKey, file.to_string_lossy().into())])
    }

    pub fn log_in(&self, answers: Answers, cancel: &Cancel) -> Result<Login, Problem> {
        self.allow_passphrases(answers.passphrase.is_some())?;
        let desk = self.desk()?;
        match OriginPlace::of(&desk.settings().sync)? {
            OriginPlace::Host(host) => {
                let login = host.log_in(answers, &desk.settings().folders.passphrases(), cancel)?;
                let failure = desk.review().replica().status().last_failure;
                if login == Login::Done
                    && failure.is_some_and(|last| CURED_BY_A_LOGIN.contains(&last.problem.code))
                {
                    desk.forget_failure()?;
                }
                Ok(login)
            }
            OriginPlace::File(_) => Err(SetupError::NoHost.into()),
        }
    }

    fn allow_passphrases(&self, is_needed: bool) -> Result<(), Problem> {
        if is_needed { self.save(&[(Key::SshKeychain, "on".into())]) } else { Ok(()) }
    }
}

fn unused_key_file(folder: &Path) -> PathBuf {
    let (mut file, mut number) = (folder.join("alpha-desk"), 1);
    while file.exists() {
        number += 1;
        file.set_file_name(format!("alpha-desk-{number}"));
    }
    file
}

/// People often choose the `.pub` file.
fn private_half(file: PathBuf) -> Result<PathBuf, Problem> {
    let file = if file.extension().is_some_and(|end| end == "pub") {
        file.with_extension("")
    } else {
        file
    };
    let is_small = file.metadata().is_ok_and(|found| found.len() <= MAX_KEY_BYTES);
    match is_small && files::read_text(&file)?.is_some_and(|text| text.contains("PRIVATE KEY-----"))
    {
        true => Ok(file),
        false => Err(SetupError::NotAKey(file).into()),
    }
}

pub(super) fn request(host: &RemoteDatabase, key: &Path) -> Option<String> {
    let public = files::read_text(&files::with_suffix(key, ".pub")).ok()??;
    let (login, _, path) = host.address();
    let place = match host.is_on_windows() {
        true => {
            "the file .ssh\\authorized_keys in that account's folder. If the account is an administrator, Windows reads \
             C:\\ProgramData\\ssh\\administrators_authorized_keys instead, which only Administrators and SYSTEM may have access to"
        }
        false => "that account's ~/.ssh/authorized_keys",
    };
    Some(format!(
        "Please let me log in to {login} over SSH, so that Alpha Desk can copy {path}. That computer needs SQLite's \
         sqlite3_rsync program too.\n\nAdd this public key, as one line, to {place}:\n\n{}",
        public.trim()
    ))
}
