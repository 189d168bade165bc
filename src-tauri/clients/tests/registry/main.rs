//! Registering the sidecar in clients' files, and writing skills, in a made-up person's folder.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod files;
mod people;
mod properties;
mod skills;

use std::fs;
use std::path::{Path, PathBuf};

use alpha_base::settings::Folders;
use alpha_clients::{Client, ClientError, Machine, Registration, Registry};
use tempfile::TempDir;

const CURSOR: &str = ".cursor/mcp.json";
const CODEX: &str = ".codex/config.toml";

struct Computer {
    registry: Registry,
    _folder: TempDir,
}

/// One client's settings file.
struct Config {
    computer: Computer,
    client: &'static Client,
    file: PathBuf,
}

impl Computer {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (home, ours) = (folder.path().join("user"), folder.path().join("alpha"));
        let machine = Machine {
            system: "linux",
            config: home.join(".config"),
            local_data: home.join(".local"),
            home,
            variables: Default::default(),
        };
        let folders = Folders { config: ours.clone(), data: ours };
        Self { registry: Registry { machine, folders }, _folder: folder }
    }

    /// Writes a file in the person's folder.
    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let file = self.registry.machine.home.join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, content).unwrap();
        file
    }
}

impl Config {
    fn of(id: &str, name: &str, content: impl AsRef<[u8]>) -> Self {
        let computer = Computer::new();
        Self { client: Client::named(id).unwrap(), file: computer.write(name, content), computer }
    }

    fn register(&self, force: bool) -> Result<(), ClientError> {
        self.computer.registry.register(self.client, &self.file, force)
    }

    fn unregister(&self) -> Result<(), ClientError> {
        self.computer.registry.unregister(self.client, &self.file, false)
    }

    /// As the list of all clients has it.
    fn listed(&self) -> Registration {
        let mut all = self.computer.registry.list().into_iter();
        all.find(|one| one.found && one.id == self.client.id && one.config_file == self.file)
            .unwrap()
    }

    fn text(&self) -> String {
        read(&self.file)
    }
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap()
}

#[track_caller]
fn assert_has(text: &impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
