//! The AI clients that Alpha Desk knows, and where each keeps its settings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use alpha_base::settings::{Environment, SettingsError};
use serde_json::{Value, json};

use crate::SkillClient;
use crate::dialect::Dialect;

pub struct Client {
    pub id: &'static str,
    pub name: &'static str,
    /// It asks a server for no prompts, and is given them as skills.
    pub skills: Option<SkillClient>,
    pub(crate) restart: &'static str,
    /// The first is the usual one.
    pub(crate) places: fn(&Machine) -> Vec<Place>,
    pub(crate) dialect: Dialect,
    /// The key that holds its servers.
    pub(crate) servers: &'static str,
    /// Keys beside `command` and `args`. A person's own value stays, and a list gains what it lacks.
    pub(crate) extras: fn() -> Value,
    /// It makes the folder `<file>.lock` while it writes.
    pub(crate) locks: bool,
}

/// A settings file, which counts if it or one of the `signs` exists.
pub(crate) struct Place {
    pub file: PathBuf,
    /// For an edition that can be installed beside the usual one.
    pub name: Option<&'static str>,
    signs: Vec<PathBuf>,
}

/// Where a person's files are, as a value, so that any system can be tested on any other.
#[derive(Clone)]
pub struct Machine {
    /// As `std::env::consts::OS` names it.
    pub system: &'static str,
    pub home: PathBuf,
    pub config: PathBuf,
    pub local_data: PathBuf,
    pub variables: BTreeMap<String, String>,
}

const USUAL: Client = Client {
    id: "",
    name: "",
    skills: None,
    restart: "Quit it, and open it again.",
    places: |_| Vec::new(),
    dialect: Dialect::Jsonc,
    servers: "mcpServers",
    extras: || json!({}),
    locks: false,
};

pub static CLIENTS: [Client; 8] = [
    Client {
        id: "claude-desktop",
        name: "Claude Desktop",
        restart: "Quit it fully, from its tray or menu bar icon too, and open it again.",
        places: claude_desktop,
        dialect: Dialect::Json,
        ..USUAL
    },
    Client {
        id: "claude-code",
        name: "Claude Code",
        restart: "Start a new session.",
        places: |at| match at.variable("CLAUDE_CONFIG_DIR") {
            Some(folder) => vec![Place::within(folder, ".claude.json")],
            None => vec![Place::at(at.home.join(".claude.json")).or(at.home.join(".claude"))],
        },
        dialect: Dialect::Json,
        extras: || json!({"type": "stdio"}),
        locks: true,
        ..USUAL
    },
    Client {
        id: "codex",
        name: "Codex",
        skills: Some(SkillClient::Codex),
        places: |at| {
            vec![Place::within(
                at.variable("CODEX_HOME").unwrap_or(at.home.join(".codex")),
                "config.toml",
            )]
        },
        dialect: Dialect::Toml,
        servers: "mcp_servers",
        // It drops all but a few variables, and with them the SSH agent, the keychain and the proxy.
        extras: || {
            json!({
                "startup_timeout_sec": 60,
                "tool_timeout_sec": 300,
                "env_vars": ["SSH_AUTH_SOCK", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy"],
            })
        },
        ..USUAL
    },
    Client {
        id: "cursor",
        name: "Cursor",
        places: |at| {
            vec![Place::within(at.home.join(".cursor"), "mcp.json").or(at.config.join("Cursor"))]
        },
        extras: || json!({"type": "stdio"}),
        ..USUAL
    },
    Client {
        id: "vscode",
        name: "VS Code",
        restart: "Reload its window, and trust the server alpha when it asks.",
        places: |at| {
            let within = |name| Place::within(at.config.join(name).join("User"), "mcp.json");
            vec![within("Code"), within("Code - Insiders").named("VS Code Insiders")]
        },
        servers: "servers",
        extras: || json!({"type": "stdio"}),
        ..USUAL
    },
    Client {
        id: "windsurf",
        name: "Windsurf",
        restart: "Press the refresh button in its list of MCP servers.",
        places: |at| {
            let within = |folder| Place::within(folder, "mcp_config.json");
            vec![
                within(at.home.join(".codeium").join("windsurf")),
                within(at.dot_config().join("devin")).named("Windsurf (Devin)"),
            ]
        },
        ..USUAL
    },
    Client {
        id: "gemini",
        name: "Gemini CLI",
        restart: "Start it again, in a folder that it trusts.",
        // Another product uses the folder too, so only the file tells.
        places: |at| {
            vec![Place::at(
                at.variable("GEMINI_CLI_HOME")
                    .unwrap_or(at.home.clone())
                    .join(".gemini")
                    .join("settings.json"),
            )]
        },
        dialect: Dialect::JsonWithComments,
        ..USUAL
    },
    Client {
        id: "zed",
        name: "Zed",
        places: |at| {
            vec![Place::within(
                at.dot_config().join(if at.system == "windows" { "Zed" } else { "zed" }),
                "settings.json",
            )]
        },
        servers: "context_servers",
        ..USUAL
    },
];

/// A Store build has a private copy, which would hide the classic file if it were made beside it.
fn claude_desktop(at: &Machine) -> Vec<Place> {
    const FILE: &str = "claude_desktop_config.json";
    let mut classic = Place::within(at.config.join("Claude"), FILE);
    if at.system == "macos" {
        classic.signs.extend(
            [at.home.as_path(), "/".as_ref()].map(|root| root.join("Applications/Claude.app")),
        );
    }
    let packages = glob::Pattern::escape(&at.local_data.join("Packages").to_string_lossy());
    let packages = glob::glob(&format!("{packages}/Claude_*")).into_iter().flatten().flatten();
    let private = |package: PathBuf| {
        Place::at(
            ["LocalCache", "Roaming", "Claude", FILE]
                .iter()
                .fold(package.clone(), |path, part| path.join(part)),
        )
        .or(package)
        .named("Claude Desktop (Microsoft Store)")
    };
    let mut places: Vec<_> = packages.map(private).chain([classic]).collect();
    if places.iter().any(|place| place.file.exists()) {
        places.retain(|place| place.file.exists());
    } else {
        places.truncate(1);
    }
    places
}

impl Client {
    pub fn named(id: &str) -> crate::Result<&'static Self> {
        CLIENTS
            .iter()
            .find(|client| client.id.eq_ignore_ascii_case(id))
            .ok_or_else(|| crate::ClientError::UnknownClient(id.into()))
    }
}

impl Place {
    fn at(file: PathBuf) -> Self {
        Self { file, name: None, signs: Vec::new() }
    }

    fn within(folder: PathBuf, name: &str) -> Self {
        Self::at(folder.join(name)).or(folder)
    }

    fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    fn or(mut self, sign: PathBuf) -> Self {
        self.signs.push(sign);
        self
    }

    pub(crate) fn is_found(&self) -> bool {
        self.signs.iter().chain([&self.file]).any(|path| path.symlink_metadata().is_ok())
    }
}

impl Machine {
    pub fn of(environment: &Environment) -> Result<Self, SettingsError> {
        let known = |folder: Option<PathBuf>| folder.ok_or(SettingsError::NoHome);
        Ok(Self {
            system: std::env::consts::OS,
            home: known(environment.user_home.clone())?,
            config: known(dirs::config_dir())?,
            local_data: known(dirs::data_local_dir())?,
            variables: environment.variables.clone(),
        })
    }

    fn variable(&self, name: &str) -> Option<PathBuf> {
        self.variables.get(name).map(PathBuf::from).filter(|path| path.is_absolute())
    }

    /// For a client that keeps to `~/.config` on macOS too.
    fn dot_config(&self) -> PathBuf {
        if self.system == "macos" { self.home.join(".config") } else { self.config.clone() }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The client's files that count, once these files and folders exist.
    fn found(id: &str, system: &'static str, existing: &[&str]) -> Vec<String> {
        let home = tempfile::tempdir().unwrap();
        let at = |path: &str| home.path().join(path);
        existing.iter().for_each(|path| fs::create_dir_all(at(path)).unwrap());
        let machine = Machine {
            system,
            home: at(""),
            config: at("CFG"),
            local_data: at("Local"),
            variables: BTreeMap::new(),
        };
        let places = (CLIENTS.iter().find(|client| client.id == id).unwrap().places)(&machine);
        let named = |place: Place| {
            place.file.strip_prefix(&home).unwrap().to_string_lossy().replace('\\', "/")
        };
        places.into_iter().filter(Place::is_found).map(named).collect()
    }

    #[test]
    fn the_store_builds_file_is_made_only_where_there_is_no_other() {
        let (package, classic) =
            ("Local/Packages/Claude_x", "CFG/Claude/claude_desktop_config.json");
        let private =
            "Local/Packages/Claude_x/LocalCache/Roaming/Claude/claude_desktop_config.json";
        let found = |existing: &[&str]| found("claude-desktop", "windows", existing);
        assert_eq!(found(&[]), [""; 0]);
        assert_eq!(found(&["CFG/Claude"]), [classic]);
        assert_eq!(found(&[package, "CFG/Claude"]), [private]);
        assert_eq!(found(&[package, classic]), [classic]);
        assert_eq!(found(&[private, classic]), [private, classic]);
    }

    #[test]
    fn each_system_has_its_own_folders() {
        let all = [".config/zed", "CFG/zed", "CFG/Zed"];
        let zed = ["macos", "linux", "windows"].map(|system| found("zed", system, &all).concat());
        assert_eq!(zed, all.map(|folder| format!("{folder}/settings.json")));
        assert_eq!(found("claude-desktop", "macos", &["Applications/Claude.app"]).len(), 1);
    }
}
