//! The steps of setting a home up. Each saves its own settings, so there is no state to lose.

mod login;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use alpha_base::settings::{Key, Shared, SyncSettings};
use alpha_base::{Problem, files};
use alpha_replica::{Cancel, OriginPlace, SyncError, probe, ssh_aliases, ssh_version};
pub use login::KeyChoice;
use serde::{Deserialize, Serialize};

use crate::{Desk, Home, demo};

/// All that the forms show.
#[derive(Serialize, specta::Type)]
pub struct Setup {
    pub origin: Option<Origin>,
    /// The hosts of the person's SSH config.
    pub aliases: BTreeSet<String>,
    pub ssh_problem: Option<Problem>,
    pub key: Option<PathBuf>,
    /// What to send to whoever looks after the host, if the key's public half is known.
    pub request: Option<String>,
    pub documents: PathBuf,
    /// No real database is in use that the sample would replace.
    pub can_use_sample: bool,
    /// The replica lacks the fund tables, so a person must choose what may be edited.
    pub needs_tables: bool,
}

#[derive(Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Origin {
    Sample,
    File { path: PathBuf, is_on_a_share: bool },
    Host(RemoteOrigin),
}

#[derive(Serialize, Deserialize, specta::Type)]
pub struct RemoteOrigin {
    /// `[user@]host`
    pub login: String,
    pub port: Option<u16>,
    pub path: String,
    /// Where `sqlite3_rsync` is there. It may be empty.
    pub program: String,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum SetupError {
    #[error("This computer is set up for a real database, which the sample would replace")]
    #[diagnostic(
        code(already_set_up),
        severity(Warning),
        help("Go on with the settings that are there")
    )]
    AlreadySetUp,

    #[error("{0:?} is not a computer's name")]
    #[diagnostic(
        code(bad_origin),
        severity(Warning),
        help("Write it as db-host or analyst@db-host, with the port and the path apart")
    )]
    NotAHost(String),

    #[error("The database is not on another computer, so there is nothing to log in to")]
    #[diagnostic(code(no_login), severity(Warning), help("Choose the database first"))]
    NoHost,

    #[error("{} is not a private key", .0.display())]
    #[diagnostic(
        code(key_unusable),
        severity(Warning),
        help("Choose an OpenSSH key, such as id_ed25519. PuTTYgen can convert a .ppk file")
    )]
    NotAKey(PathBuf),

    #[error("That is the settings file that is in use")]
    #[diagnostic(code(own_file), severity(Warning), help("Choose another name"))]
    OwnFile,
}

impl Home {
    pub fn setup(&self) -> Result<Setup, Problem> {
        let desk = self.desk()?;
        let sync = &desk.settings().sync;
        // One that cannot be read leaves the form empty, and a sync says what is wrong with it.
        let place = OriginPlace::of(sync).ok();
        let request = match &place {
            Some(OriginPlace::Host(host)) => {
                sync.ssh_key.as_deref().and_then(|key| login::request(host, key))
            }
            _ => None,
        };
        let origin = place.map(|place| match place {
            _ if demo::is_sample(desk.settings()) => Origin::Sample,
            OriginPlace::File(path) => {
                Origin::File { is_on_a_share: files::is_on_a_share(&path), path }
            }
            OriginPlace::Host(host) => {
                let (login, port, path) = host.address();
                Origin::Host(RemoteOrigin {
                    login: login.into(),
                    port,
                    path: path.into(),
                    program: sync.remote_exe.clone().unwrap_or_default(),
                })
            }
        });
        Ok(Setup {
            origin,
            aliases: self.environment.user_home.as_deref().map(ssh_aliases).unwrap_or_default(),
            ssh_problem: ssh_version(sync).err().map(Into::into),
            key: sync.ssh_key.clone(),
            request,
            documents: desk.settings().documents.root.clone(),
            can_use_sample: can_use_sample(&desk),
            needs_tables: !desk.funds().are_in_database(),
        })
    }

    /// It has its own replica, ledgers, documents and prices, so nothing of it mixes with real work.
    pub fn use_sample(&self) -> Result<(), Problem> {
        let desk = self.desk()?;
        match desk.settings() {
            settings if demo::is_sample(settings) => Ok(()),
            _ if !can_use_sample(&desk) => Err(SetupError::AlreadySetUp.into()),
            settings => self.save(&demo::within(&settings.folders)?),
        }
    }

    /// Goes on with no database, and with the person's own research. A real origin stays.
    pub fn leave_sample(&self) -> Result<(), Problem> {
        if !demo::is_sample(self.desk()?.settings()) {
            return Ok(());
        }
        self.leave_sample_for(vec![(Key::DbOrigin, String::new())])
    }

    /// It is saved only if it is a database.
    pub fn use_file(&self, file: &Path) -> Result<(), Problem> {
        let origin = file.to_string_lossy().into_owned();
        probe(
            &SyncSettings { origin: Some(origin.clone()), ..SyncSettings::default() },
            &Cancel::default(),
        )?;
        self.leave_sample_for(vec![(Key::DbOrigin, origin)])
    }

    pub fn use_host(&self, form: &RemoteOrigin) -> Result<(), Problem> {
        // Explorer's "Copy as path" adds quotes.
        let [login, path, program] =
            [&form.login, &form.path, &form.program].map(|text| text.trim().trim_matches('"'));
        let (user, host) = login.split_at(login.rfind('@').map_or(0, |at| at + 1));
        let origin = match host.parse::<std::net::Ipv6Addr>() {
            Ok(_) => format!("{user}[{host}]:{path}"),
            Err(_) if host.contains([':', '/', '\\']) => {
                return Err(SetupError::NotAHost(host.into()).into());
            }
            Err(_) => format!("{login}:{path}"),
        };
        let trial = SyncSettings { origin: Some(origin.clone()), ..SyncSettings::default() };
        let OriginPlace::Host(_) = OriginPlace::of(&trial)? else {
            return Err(SetupError::NotAHost(login.into()).into());
        };
        let args = alpha_replica::with_port(&self.desk()?.settings().sync.args, form.port)?;
        self.leave_sample_for(vec![
            (Key::DbOrigin, origin),
            (Key::RemoteExe, program.into()),
            (Key::SyncArgs, args),
        ])
    }

    /// Documents that are stored already stay where they are.
    pub fn use_documents_folder(&self, folder: &Path) -> Result<(), Problem> {
        files::require_writable(folder)?;
        self.save(&[(Key::MaterialsRoot, folder.to_string_lossy().into())])
    }

    pub fn import_settings(
        &self,
        shared: &Shared,
        with_auto_approval: bool,
    ) -> Result<(), Problem> {
        self.leave_sample_for(shared.values(with_auto_approval))
    }

    pub fn export_settings(&self, to: &Path) -> Result<(), Problem> {
        let folders = self.folders()?;
        if files::is_same(to, &folders.settings_file()) {
            return Err(SetupError::OwnFile.into());
        }
        Ok(folders.export_settings(&self.environment, to)?)
    }

    /// Saves these settings. With an origin among them, those of the sample go, and so does the
    /// record of another origin's team.
    pub fn leave_sample_for(&self, mut values: Vec<(Key, String)>) -> Result<(), Problem> {
        self.refuse_replica_as_origin(&values)?;
        let is_given = |wanted: &Key| values.iter().any(|(key, _)| key == wanted);
        if is_given(&Key::DbOrigin)
            && self.desk().is_ok_and(|desk| demo::is_sample(desk.settings()))
        {
            // Publishing to the sample was no decision to publish to the team.
            let own = [Key::DbLocal, Key::MaterialsRoot, Key::Publish]
                .into_iter()
                .filter(|key| !is_given(key));
            values.extend(own.map(|key| (key, String::new())).collect::<Vec<_>>());
        }
        if self.outdates_team_record(&values) {
            values.push((Key::TeamRecord, String::new()));
        }
        self.save(&values)
    }

    /// One that the environment names cannot be changed from here.
    fn outdates_team_record(&self, values: &[(Key, String)]) -> bool {
        let given = |wanted| values.iter().find(|(key, _)| *key == wanted).map(|(_, value)| value);
        let (Some(new), Ok(desk)) = (given(Key::DbOrigin), self.desk()) else { return false };
        let settings = desk.settings();
        let is_other = |old: &String| old != new && !files::is_same(old.as_ref(), new.as_ref());
        settings.team_record.is_some()
            && settings.sync.origin.as_ref().is_some_and(is_other)
            && given(Key::TeamRecord).is_none()
            && !self.environment.variables.contains_key(&Key::TeamRecord.to_string())
    }

    fn refuse_replica_as_origin(&self, values: &[(Key, String)]) -> Result<(), Problem> {
        let given = |wanted| {
            values.iter().find(|(key, _)| *key == wanted).map(|(_, value)| PathBuf::from(value))
        };
        let (Some(origin), Ok(desk)) = (given(Key::DbOrigin), self.desk()) else { return Ok(()) };
        let settings = desk.settings();
        let replica = given(Key::DbLocal).unwrap_or_else(|| settings.replica.clone());
        // Leaving the sample brings the usual replica back.
        let usual = demo::is_sample(settings).then(|| settings.folders.data.join("Global.db"));
        match usual.into_iter().chain([replica]).any(|replica| files::is_same(&origin, &replica)) {
            true => Err(SyncError::OriginIsReplica(origin).into()),
            false => Ok(()),
        }
    }
}

/// An origin that has never been synced may be a mistake, and no work rests on it.
fn can_use_sample(desk: &Desk) -> bool {
    let settings = desk.settings();
    let is_in_use = settings.sync.origin.is_some() && desk.review().replica().synced_at().is_some();
    demo::is_sample(settings) || !(is_in_use || settings.replica_is_named)
}

/// An origin as it should be saved: a file's path is made absolute, since clients start anywhere.
pub fn spelt_out(origin: &str) -> Result<String, Problem> {
    Ok(
        match OriginPlace::of(&SyncSettings {
            origin: Some(origin.into()),
            ..SyncSettings::default()
        })? {
            OriginPlace::File(path) if !origin.starts_with('~') => path.to_string_lossy().into(),
            _ => origin.into(),
        },
    )
}
