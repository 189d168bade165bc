//! Registering the sidecar in a client, and undoing that. The state of a registration is always read
//! from the client's own file.

use std::path::Path;
use std::time::Duration;

use alpha_base::lock::{Access, FileLock};
use alpha_base::secrets;
use alpha_base::settings::Folders;
use serde_json::{Value, json};

use crate::dialect::Entry;
use crate::foreign_file::{FolderLock, ForeignFile};
use crate::kept::Kept;
use crate::receipt::{self, Receipt, digest};
use crate::{
    CLIENTS, Client, ClientError, Machine, Registration, RegistrationState, Result, Sidecar,
};

pub struct Registry {
    pub machine: Machine,
    pub folders: Folders,
}

/// A file as it is at one moment.
struct FileState {
    file: ForeignFile,
    entry: Option<Entry>,
    receipt: Option<Receipt>,
    state: RegistrationState,
}

impl Registry {
    pub fn sidecar(&self) -> Sidecar {
        Sidecar::of(&self.machine)
    }

    /// A client that is not found is listed with its usual file.
    pub fn list(&self) -> Vec<Registration> {
        let receipts = Receipt::all(&self.folders);
        let of_client = |client: &'static Client| {
            let places = (client.places)(&self.machine);
            let mut files: Vec<_> =
                places.iter().filter(|place| place.is_found()).map(|place| &place.file).collect();
            let chosen = receipts
                .iter()
                .filter(|one| one.client == client.id && one.file.exists())
                .map(|one| &one.file);
            files.extend(chosen.filter(|file| !files.contains(file)).collect::<Vec<_>>());
            match files.is_empty() {
                true => vec![self.registration(client, &places[0].file, false)],
                false => {
                    files.into_iter().map(|file| self.registration(client, file, true)).collect()
                }
            }
        };
        CLIENTS.iter().flat_map(of_client).collect()
    }

    /// How a file that a person has chosen stands, before anything is written to it.
    pub fn preview(&self, client: &'static Client, file: &Path) -> Registration {
        self.registration(client, file, true)
    }

    /// Only `force` overrides what a person or another tool has done.
    pub fn register(&self, client: &Client, path: &Path, force: bool) -> Result<()> {
        self.in_turn(client, path, |FileState { file, entry, receipt, state }| {
            state.refuse_unless(force, path)?;
            let launch = self.launch(client);
            let wanted =
                self.entry(client, entry.clone().filter(|_| state != RegistrationState::Foreign));
            if entry.as_ref() == Some(&wanted)
                && receipt.as_ref().is_some_and(|receipt| receipt.is_done)
            {
                return Ok(());
            }
            let text = client
                .with_entry(file.content(), Some(&wanted), false)
                .map_err(|fault| unusable(path, fault))?;
            let mut receipt =
                match receipt.filter(|_| state.is_ours() || state == RegistrationState::Changed) {
                    Some(earlier) => Receipt {
                        written: earlier
                            .written
                            .filter(|was| *was == digest(file.content()))
                            .map(|_| digest(&text)),
                        ..earlier
                    },
                    None => Receipt {
                        client: client.id.into(),
                        file: path.into(),
                        original: file.text.clone(),
                        made_folder: !path.with_file_name("").exists(),
                        written: (!state.is_ours()).then(|| digest(&text)),
                        launches: Vec::new(),
                        is_done: false,
                    },
                };
            receipt.launches.push(launch.clone());
            receipt.save(&self.folders)?;
            receipt::forget_contact(&self.folders, client)?;
            file.replace(Some(&text))?;
            Ok(Receipt { launches: vec![launch], is_done: true, ..receipt }.save(&self.folders)?)
        })
    }

    /// Gives back the original bytes if nobody has written since, and otherwise undoes only our entry.
    pub fn unregister(&self, client: &Client, path: &Path, force: bool) -> Result<()> {
        self.in_turn(client, path, |FileState { file, entry, receipt, state }| {
            let original = receipt.as_ref().and_then(|receipt| receipt.original.as_deref());
            if entry.is_some() {
                state.refuse_unless(force, path)?;
                if receipt
                    .as_ref()
                    .is_some_and(|receipt| receipt.written == Some(digest(file.content())))
                {
                    file.replace(original)?;
                } else {
                    let replaced = original.and_then(|text| client.entry_in(text).ok()?);
                    let replaced = replaced
                        .filter(|old| state.is_ours() && launch_of(old) != self.launch(client));
                    let tidy =
                        receipt.is_some() && !original.unwrap_or_default().contains(client.servers);
                    let text = client.with_entry(file.content(), replaced.as_ref(), tidy);
                    file.replace(Some(&text.map_err(|fault| unusable(path, fault))?))?;
                }
            }
            if receipt.as_ref().is_some_and(|receipt| receipt.made_folder) {
                // It stays unless it is empty.
                let _ = std::fs::remove_dir(path.with_file_name(""));
            }
            receipt.iter().try_for_each(|receipt| receipt.forget(&self.folders))?;
            Ok(receipt::forget_contact(&self.folders, client)?)
        })
    }

    /// Under our lock and the client's own, and once more if the client writes meanwhile.
    fn in_turn(
        &self,
        client: &Client,
        path: &Path,
        edit: impl Fn(FileState) -> Result<()>,
    ) -> Result<()> {
        let ours = FileLock::acquire(
            &receipt::lock_file(&self.folders),
            Access::Exclusive,
            Duration::from_secs(30),
        )?;
        let _ours = ours.ok_or_else(|| ClientError::Busy(path.into()))?;
        let _theirs = client.locks.then(|| FolderLock::beside(path)).transpose()?;
        match edit(self.look(client, path)?) {
            Err(ClientError::Busy(_)) => edit(self.look(client, path)?),
            done => done,
        }
    }

    fn look(&self, client: &Client, path: &Path) -> Result<FileState> {
        let file = ForeignFile::read(path)?;
        let entry = client.entry_in(file.content()).map_err(|fault| unusable(path, fault))?;
        let receipt = Receipt::all(&self.folders)
            .into_iter()
            .find(|one| one.client == client.id && one.file == path);
        let was_registered = receipt.as_ref().is_some_and(|receipt| receipt.is_done);
        let state = match entry.as_ref().map(|entry| (entry, launch_of(entry))) {
            None if was_registered => RegistrationState::Removed,
            None => RegistrationState::Absent,
            Some((entry, launch)) if launch == self.launch(client) => {
                let is_off = entry.get("enabled") == Some(&false.into())
                    || entry.get("disabled") == Some(&true.into());
                if is_off { RegistrationState::Disabled } else { RegistrationState::Registered }
            }
            Some((_, launch))
                if receipt.as_ref().is_some_and(|ours| ours.launches.contains(&launch)) =>
            {
                RegistrationState::Outdated
            }
            Some((_, launch)) if is_the_python_tool(&launch) => RegistrationState::PythonTool,
            Some(_) if was_registered => RegistrationState::Changed,
            Some(_) => RegistrationState::Foreign,
        };
        Ok(FileState { file, entry, receipt, state })
    }

    fn registration(&self, client: &'static Client, file: &Path, found: bool) -> Registration {
        let (state, entry, problem) = match self.look(client, file) {
            Ok(look) => (look.state, look.entry, None),
            Err(error) => (RegistrationState::Unreadable, None, Some(error.into())),
        };
        let place = (client.places)(&self.machine).into_iter().find(|place| place.file == file);
        let registered =
            matches!(state, RegistrationState::Registered | RegistrationState::Disabled);
        let sidecar_missing = registered && !self.sidecar().program().exists();
        let ours = self.entry(client, None);
        let theirs = entry.as_ref().filter(|_| state != RegistrationState::Foreign);
        Registration {
            id: client.id,
            name: place.and_then(|place| place.name).unwrap_or(client.name),
            found,
            registered,
            sidecar_missing,
            kept: theirs.map(|theirs| Kept::beside(&ours, theirs)).unwrap_or_default(),
            config_file: file.into(),
            state,
            reached_at: receipt::first_contact(&self.folders, client)
                .filter(|_| state == RegistrationState::Registered && !sidecar_missing),
            current: entry
                .map(|entry| secrets::redact(&words(&launch_of(&entry)).join(" ")).into()),
            entry: client.with_entry("", Some(&ours), false).unwrap_or_default(),
            restart: client.restart,
            problem,
        }
    }

    /// Ours, over whatever a person has added.
    fn entry(&self, client: &Client, theirs: Option<Entry>) -> Entry {
        let mut entry = theirs.unwrap_or_default();
        entry.extend(
            self.launch(client)
                .as_object()
                .into_iter()
                .flatten()
                .map(|(key, value)| (key.clone(), value.clone())),
        );
        for (key, ours) in (client.extras)().as_object().into_iter().flatten() {
            if let (Value::Array(list), Value::Array(needed)) =
                (entry.entry(key).or_insert(ours.clone()), ours)
            {
                list.extend(
                    needed.iter().filter(|one| !list.contains(one)).cloned().collect::<Vec<_>>(),
                );
            }
        }
        entry
    }

    /// The folders are named, because clients trim the environment.
    fn launch(&self, client: &Client) -> Value {
        let [config, data] =
            [&self.folders.config, &self.folders.data].map(|folder| folder.to_string_lossy());
        let args = ["--config-dir", &config, "--data-dir", &data, "--client", client.id];
        json!({"command": self.sidecar().program().to_string_lossy(), "args": args})
    }
}

fn launch_of(entry: &Entry) -> Value {
    json!({"command": entry.get("command").or(entry.get("url")), "args": entry.get("args")})
}

fn words(launch: &Value) -> Vec<&str> {
    let args = launch["args"].as_array().into_iter().flatten();
    [&launch["command"]].into_iter().chain(args).filter_map(Value::as_str).collect()
}

fn is_the_python_tool(launch: &Value) -> bool {
    let [program, args @ ..] = &words(launch)[..] else { return false };
    let name = program.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    ["uv", "pipx", "python"].iter().any(|runner| name.starts_with(runner))
        && args.iter().any(|arg| arg.replace('_', "-").contains("alpha-mcp"))
}

fn unusable(file: &Path, fault: String) -> ClientError {
    ClientError::Unusable { file: file.into(), fault }
}
