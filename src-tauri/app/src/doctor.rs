//! Every check of a set-up, for the command and the page alike. It changes no setting, and copies nothing.

use alpha_base::checkup::{Checkup, Health};
use alpha_base::{Problem, ProblemCode, files, keychain};
use alpha_clients::{Registration, RegistrationState};
use alpha_replica::{
    Cancel, OriginPlace, RemoteDatabase, copies_changed_pages_only, probe, ssh_version,
};

use crate::assistants::bundled_sidecar;
use crate::health::{Freshness, ReplicaHealth};
use crate::{Desk, Home};

const REBUILD: &str = "Run `cargo install` again with --force, and with LIBSQLITE3_FLAGS=-DSQLITE_ENABLE_DBPAGE_VTAB in its environment";
const CONNECT: &str = "Connect it under Settings, Assistants, or run `alpha-mcp setup`";

impl Home {
    pub fn doctor(&self, cancel: &Cancel) -> Vec<Checkup> {
        let mut checks = match self.desk() {
            Ok(desk) => desk.doctor(cancel),
            Err(problem) => vec![Checkup::of("Settings", Err(problem))],
        };
        checks.extend(
            self.client_checks()
                .unwrap_or_else(|problem| vec![Checkup::of("Assistants", Err(problem))]),
        );
        checks
    }

    fn client_checks(&self) -> Result<Vec<Checkup>, Problem> {
        let registry = self.registry()?;
        let (sidecar, found) = (
            registry.sidecar(),
            Vec::from_iter(registry.list().into_iter().filter(|one| one.found)),
        );
        let first = match (found.iter().any(|one| one.registered), sidecar.program().exists()) {
            (false, _) => Checkup::warning(
                "Assistants",
                "None is connected",
                "Connect one under Settings, Assistants, or run `alpha-mcp setup`",
            ),
            (true, true) if sidecar.is_copy_of(&bundled_sidecar()?) => {
                Checkup::of("Sidecar", Ok(format!("{} is current", sidecar.program().display())))
            }
            (true, true) => Checkup::warning(
                "Sidecar",
                "The copy that assistants start is from another version of Alpha Desk",
                "Start Alpha Desk again, or run `alpha-mcp setup`",
            ),
            (true, false) => Checkup {
                health: Health::Failed,
                ..Checkup::warning(
                    "Sidecar",
                    "The copy that assistants start is missing",
                    "Start Alpha Desk again, or run `alpha-mcp setup`",
                )
            },
        };
        Ok([first].into_iter().chain(found.into_iter().map(client_check)).collect())
    }
}

impl Desk {
    /// What the origin needs, from the SSH program to the shell that publishing uses.
    pub fn origin_checks(&self, cancel: &Cancel) -> Vec<Checkup> {
        let (sync, mut checks) = (&self.settings().sync, Vec::new());
        if sync.origin.is_none() {
            return vec![Checkup::skipped(
                "Origin",
                "No database is set. Research works without one",
            )];
        }
        let host = match OriginPlace::of(sync) {
            Ok(OriginPlace::Host(host)) => Some(host),
            _ => None,
        };
        checks.extend(
            host.as_ref().map(|_| Checkup::of("SSH", ssh_version(sync).map_err(Into::into))),
        );
        let size = probe(sync, cancel).map_err(Problem::from);
        let is_open = size.is_ok();
        checks.push(Checkup::of(
            "Origin",
            size.map(|bytes| {
                format!(
                    "It can be read; a first sync copies {} MB at most",
                    bytes.div_ceil(1_000_000)
                )
            }),
        ));
        match host {
            Some(host) if is_open => {
                let check = Checkup::of("Publishing", shell_version(&host, cancel));
                checks.push(if self.settings().publish { check } else { check.optional() });
            }
            None if sync
                .origin
                .as_ref()
                .is_some_and(|origin| files::is_on_a_share(origin.as_ref())) =>
            {
                checks.push(Checkup::warning(
                    "Network share",
                    "SQLite's locks are unreliable on a share, and each sync reads the whole file",
                    "Reach that computer over SSH, under Settings, Database",
                ))
            }
            _ => {}
        }
        checks
    }

    pub(crate) fn team_check(&self, record: &str, cancel: &Cancel) -> Checkup {
        const NAME: &str = "Team record";
        match self.review().team().is_at(record, cancel) {
            Ok(true) => Checkup::of(NAME, Ok(format!("{record} can be read"))),
            Ok(false) => Checkup::warning(
                NAME,
                format!("Nothing is at {record}"),
                "Check the address under Settings, Team. A record that was lost is made again at the next sync",
            ),
            Err(error) => Checkup::of(NAME, Err(error.into())),
        }
    }

    fn doctor(&self, cancel: &Cancel) -> Vec<Checkup> {
        let settings = self.settings();
        let file = settings.folders.settings_file().display().to_string();
        let mut checks = vec![Checkup::of("Settings", Ok(format!("Read from {file}")))];
        let warnings = settings.warnings.iter().cloned().chain(self.prompts().warnings);
        checks.extend(
            warnings.map(|warning| Checkup::warning("Settings", warning, "Correct that file")),
        );
        checks.extend(self.origin_checks(cancel));
        checks.extend(settings.sync.origin.as_ref().map(|_| self.replica_check()));
        checks.extend(settings.team_record.as_ref().map(|record| self.team_check(record, cancel)));
        if !copies_changed_pages_only() {
            checks.push(Checkup::warning("Build", "This build's SQLite cannot write single pages, so each sync copies the whole database", REBUILD));
        }
        checks.extend(self.table_checks());
        checks.push(Checkup::of("Review ledger", self.review_ledger_check()));
        if self.lab().path().exists() {
            let runs = self.lab().examine().and_then(|()| self.lab().runs().list());
            checks.push(Checkup::of(
                "Research ledger",
                runs.map(|runs| format!("Runs: {}", runs.len())).map_err(Into::into),
            ));
        }
        let root = &settings.documents.root;
        checks.push(Checkup::of(
            "Documents",
            files::require_writable(root)
                .map(|()| format!("{} can be written", root.display()))
                .map_err(Into::into),
        ));
        let keychain = keychain::require()
            .and_then(|()| settings.folders.passphrases().get::<serde_json::Value>());
        let keychain =
            Checkup::of("Keychain", keychain.map(|_| "It can be read".into()).map_err(Into::into));
        checks.push(if settings.sync.passphrases.is_some() {
            keychain
        } else {
            keychain.optional()
        });
        checks
    }

    fn table_checks(&self) -> Vec<Checkup> {
        let tables = self.review().tables();
        let fix = "Open Settings, Tables, or correct that line";
        let mistakes = tables.mistakes().into_iter();
        let mut checks = Vec::from_iter(mistakes.map(|one| Checkup::warning("Tables", one, fix)));
        if !self.funds().are_in_database() && tables.editable().is_ok_and(|all| all.is_empty()) {
            let why = "None can be edited. To allow edits, open Settings, Tables";
            checks.push(Checkup::skipped("Tables", why));
        }
        checks
    }

    fn replica_check(&self) -> Checkup {
        let (replica, sync) = (self.review().replica(), "Press Sync now, or run `alpha-mcp sync`");
        let status = replica.status();
        let Freshness { age, origin_changed, .. } = Freshness::of(&status, self.settings());
        let age = age.unwrap_or_default().as_secs() / 60;
        match (origin_changed, ReplicaHealth::of(&status, self.settings())) {
            (Some(problem), _) => Checkup::of("Replica", Err(problem)),
            (_, ReplicaHealth::Failed { problem, .. }) => {
                let message = format!("The last sync failed: {}", problem.message);
                Checkup::of("Replica", Err(Problem { message, ..problem })).optional()
            }
            (_, ReplicaHealth::NeverSynced) => {
                Checkup::warning("Replica", "This computer has no copy yet", sync)
            }
            (_, ReplicaHealth::Stale { .. }) => {
                Checkup::warning("Replica", format!("It is {age} min old"), sync)
            }
            _ => match replica.read().and_then(|snapshot| snapshot.examine()).map_err(Problem::from)
            {
                Err(problem) if problem.code == ProblemCode::Damaged => Checkup::of(
                    "Replica",
                    Err(Problem {
                        hint: "Press Check and repair under Status, or run `alpha-mcp sync --full`"
                            .into(),
                        ..problem
                    }),
                ),
                read => Checkup::of(
                    "Replica",
                    read.map(|()| format!("It can be read, and is {age} min old")),
                ),
            },
        }
    }

    fn review_ledger_check(&self) -> Result<String, Problem> {
        self.review().examine_ledger()?;
        Ok(format!(
            "It can be read. Edits not yet in the team's database: {}",
            self.review().edits().counts()?.pending()
        ))
    }
}

fn shell_version(host: &RemoteDatabase, cancel: &Cancel) -> Result<String, Problem> {
    let run = host.run("SELECT sqlite_version();\n", cancel)?;
    Ok(format!(
        "The host has SQLite's shell, {:.20}",
        run.stdout.lines().last().unwrap_or_default()
    ))
}

fn client_check(one: Registration) -> Checkup {
    let overrides =
        Vec::from_iter(one.kept.iter().filter(|kept| kept.overrides).map(|kept| &*kept.name));
    match (one.state, one.problem, one.state.objection()) {
        (_, Some(problem), _) => Checkup::of(one.name, Err(problem)),
        (.., Some(why)) => Checkup::warning(
            one.name,
            format!("Not connected: {why}"),
            "Connect it under Settings, Assistants, or run `alpha-mcp setup --force`",
        ),
        _ if one.sidecar_missing => Checkup::warning(
            one.name,
            "The program that it starts is missing",
            "Press Repair under Settings, Assistants, or run `alpha-mcp setup`",
        ),
        (RegistrationState::Registered, ..) if !overrides.is_empty() => Checkup::warning(
            one.name,
            format!(
                "Its entry has settings of its own, which win over the app's: {}",
                overrides.join(", ")
            ),
            format!("If you did not intend that, remove them from {}", one.config_file.display()),
        ),
        (RegistrationState::Registered, ..) if one.reached_at.is_some() => {
            Checkup::of(one.name, Ok("Its calls reach Alpha Desk".into()))
        }
        (RegistrationState::Registered, ..) => Checkup::warning(
            one.name,
            "It is set up, and has made no call yet",
            format!("{} Then ask it to list the alpha tables", one.restart),
        ),
        (RegistrationState::Disabled, ..) => Checkup::warning(
            one.name,
            "Its alpha entry is switched off",
            "Switch it on in that assistant",
        ),
        (RegistrationState::Outdated, ..) => Checkup::warning(
            one.name,
            "It is set up for another settings folder or data folder",
            CONNECT,
        ),
        _ => Checkup::skipped(one.name, "Found, and not connected"),
    }
}
