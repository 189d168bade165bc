//! This computer's OpenSSH: whether it is there, and a new key from it.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use alpha_base::cancel::{Cancel, Limits};
use alpha_base::keychain::Slot;
use alpha_base::process::{Exit, Process};
use alpha_base::secrets::Secret;
use alpha_base::settings::SyncSettings;
use alpha_base::{Problem, files};

use super::{SshError, login, of_the_system, program};
use crate::SyncError;

pub fn ssh_version(settings: &SyncSettings) -> Result<String, SyncError> {
    let program = program(settings);
    let ssh = Process::spawn(Command::new(&program).arg("-V"), &limits());
    Ok(finish(ssh.map_err(|source| SshError::Missing { program, source })?)?.summary())
}

/// It never replaces a file. A passphrase that is not empty is put in `kept`.
pub fn make_key(
    file: &Path,
    comment: &str,
    passphrase: &Secret,
    kept: &Slot,
) -> Result<(), Problem> {
    files::create_parent(file)?;
    let mut keygen = Command::new(of_the_system("ssh-keygen"));
    keygen.args(["-q", "-t", "ed25519", "-C", comment, "-f"]).arg(file);
    let answer = passphrase.clone();
    let keygen = Process::spawn_answering(&mut keygen, &limits(), move |_| Some(answer.clone()));
    let exit = finish(keygen.map_err(|error| SshError::KeyNotMade(error.to_string()))?)?;
    if exit.code != Some(0) {
        return Err(SshError::KeyNotMade(exit.summary()).into());
    }
    if !passphrase.expose().is_empty() {
        login::keep(kept, &file.to_string_lossy(), passphrase)?;
    }
    Ok(())
}

/// Removes the host's old key from the file that ssh's refusal names, of which ssh-keygen keeps a
/// copy. Gives false if it names none, as for a revoked key, or if that file cannot be changed.
pub(super) fn forget_host_key(refusal: &str) -> Result<bool, SyncError> {
    let find = |part: fn(&str) -> Option<&str>| refusal.lines().find_map(part);
    let host = find(|line| Some(line.strip_prefix("Host key for ")?.split_once(" has changed")?.0));
    let file = find(|line| {
        Some(line.strip_prefix("Offending ")?.split_once(" key in ")?.1.rsplit_once(':')?.0)
    });
    let Some((host, file)) = host.zip(file) else { return Ok(false) };
    let program = of_the_system("ssh-keygen");
    let keygen = Process::spawn(Command::new(&program).args(["-R", host, "-f", file]), &limits());
    Ok(finish(keygen.map_err(|source| SshError::Missing { program, source })?)?.code == Some(0))
}

fn limits() -> Limits {
    Limits::new(&Cancel::default(), Duration::from_secs(30))
}

fn finish(mut process: Process) -> Result<Exit, SyncError> {
    process.last_output()?;
    Ok(process.exit()?)
}
