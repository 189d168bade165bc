//! Syncing with the program that `SQLITE3_RSYNC` names, in place of the built-in code.
//!
//! The replica is hashed before and after, so the count of pages does not depend on what the
//! program prints, and the stored hashes stay true.

use std::path::Path;
use std::process::Command;

use alpha_base::settings::SyncSettings;

use super::args::Args;
use super::hashes::PageHashes;
use super::origin::{Address, STOCK_PROGRAM, when_unlocked};
use super::run::{Outcome, Run, Stage, Traffic};
use super::target::{Draft, Found, Target};
use super::{SyncError, SyncOptions};
use crate::ssh::Ssh;
use alpha_base::process::{Exit, Process, printable};

pub(super) struct Outside<'a> {
    pub program: &'a Path,
    pub origin: &'a Address,
    pub settings: &'a SyncSettings,
    pub run: &'a Run<'a>,
}

/// How one run of the program ended, short of an error.
enum Ran {
    Synced(Option<Traffic>),
    /// The stock program cannot change a replica's page size.
    PageSizeDiffers,
}

impl Outside<'_> {
    pub(super) fn sync(&self, target: &Target, options: SyncOptions) -> Result<Outcome, SyncError> {
        if self.settings.ssh_key.is_some() {
            self.run.warn("ALPHA_MCP_SSH_KEY is not passed on to an outside sync program".into());
        }
        let old = match target.inspect(options.full)? {
            Found::Database(live, before) => {
                live.keep_foreign_work()?;
                drop(live);
                target.invalidate_hashes()?;
                if let Ran::Synced(traffic) = self.run_on(target.file())? {
                    return self.find_changes(target, before, traffic);
                }
                target.inspect(false)?
            }
            other => other,
        };

        // A new replica is built aside, so that no reader finds it half made.
        let draft = Draft::new(target);
        let Ran::Synced(traffic) = self.run_on(draft.path())? else {
            return Err(self.failed("it reported a different page size for a new file"));
        };
        let db = draft.open().map_err(|_| self.left_no_database())?;
        let (hashes, pages_updated) = PageHashes::read(&db, None, target.digest, self.run)?;
        drop(db);
        if pages_updated == 0 {
            return Err(self.left_no_database());
        }
        self.run.enter(Stage::Saving)?;
        draft.install(old, &hashes)?;
        Ok(Outcome { bytes: hashes.layout().bytes(), pages_updated, traffic })
    }

    /// Finds out what the program changed in place.
    fn find_changes(
        &self,
        target: &Target,
        before: PageHashes,
        traffic: Option<Traffic>,
    ) -> Result<Outcome, SyncError> {
        let Found::Database(live, after) = target.inspect(true)? else {
            return Err(self.left_no_database());
        };
        live.commit(&after)?;
        let pages_updated = after.changed_since(&before);
        Ok(Outcome { bytes: after.layout().bytes(), pages_updated, traffic })
    }

    fn run_on(&self, replica: &Path) -> Result<Ran, SyncError> {
        when_unlocked(self.run, || {
            let mut process = Process::spawn(&mut self.command(replica), &self.run.limits)
                .map_err(|error| self.failed(&format!("it could not be started: {error}")))?;
            self.run.enter(Stage::Receiving)?;
            let stdout = process.last_output()?;
            let exit = process.exit()?;
            for line in exit.stderr.lines().chain(stdout.lines()) {
                self.run.log(printable(line));
            }
            match exit.code {
                // Over SSH the stock program calls that a success, and leaves the replica alone.
                Some(0) if stdout.lines().any(|line| line.trim_end() == "total size 0") => {
                    Err(SyncError::OriginEmpty(self.origin.to_string()))
                }
                Some(0) => Ok(Ran::Synced(traffic_in(&stdout))),
                _ if exit.stderr.contains("page size mismatch") => Ok(Ran::PageSizeDiffers),
                _ => Err(self.explain(&exit)),
            }
        })
    }

    fn command(&self, replica: &Path) -> Command {
        let SyncSettings { ssh, remote_exe, verbosity, args, .. } = self.settings;
        let mut command = Command::new(self.program);
        command.arg(self.origin.to_string()).arg(replica);
        if let Some(exe) = remote_exe {
            command.args(["--exe", exe]);
        }
        if let Some(ssh) = ssh {
            command.arg("--ssh").arg(ssh);
        }
        command.args(verbosity.split_whitespace()).args(args);
        command
    }

    fn explain(&self, exit: &Exit) -> SyncError {
        if let Address::Remote(remote) = self.origin {
            let port = Args::parse(&self.settings.args).ok().and_then(|args| args.port);
            let ssh = Ssh::new(remote.login(), port, self.settings);
            if let Some(failure) = ssh.recognise(&exit.stderr) {
                return failure.into();
            }
            // The program hides the remote shell's status, which leaves only its words.
            let program = self.settings.remote_exe.as_deref().unwrap_or(STOCK_PROGRAM);
            let missing = ["not found", "No such file", "is not recognized as"];
            let says_missing =
                |line: &str| line.contains(program) && missing.iter().any(|m| line.contains(m));
            if exit.stderr.lines().any(says_missing) {
                let (host, program) = (ssh.host().to_owned(), program.to_owned());
                return SyncError::RemoteProgramMissing { host, program };
            }
        }
        SyncError::known_at_origin(self.origin, &exit.stderr).unwrap_or_else(|| {
            // The stock program's last line only says that it failed.
            let detail = exit.stderr.lines().rev().take(3).collect::<Vec<_>>();
            match detail.into_iter().rev().collect::<Vec<_>>().join(" ").trim() {
                "" => self.failed(&exit.summary()),
                detail => self.failed(detail),
            }
        })
    }

    fn left_no_database(&self) -> SyncError {
        self.failed("it reported success but left no database")
    }

    fn failed(&self, detail: &str) -> SyncError {
        SyncError::OutsideProgram { program: self.program.to_owned(), detail: printable(detail) }
    }
}

/// Reads the stock program's summary: `sent 1,234 bytes, received 56 bytes, ...`.
fn traffic_in(output: &str) -> Option<Traffic> {
    let line = output.lines().rfind(|line| line.starts_with("sent "))?;
    let number_after = |label: &str| {
        line.split_once(label)?.1.split_whitespace().next()?.replace(',', "").parse().ok()
    };
    Some(Traffic { sent: number_after("sent ")?, received: number_after("received ")? })
}
