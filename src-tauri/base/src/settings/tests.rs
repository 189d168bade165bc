use std::fs;
use std::time::Duration;

use super::*;
use crate::Problem;
use crate::files;

struct Machine {
    root: tempfile::TempDir,
    environment: Environment,
}

impl Machine {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let environment = Environment {
            variables: Default::default(),
            working_dir: root.path().join("repo"),
            user_home: Some(root.path().join("user")),
        };
        fs::create_dir(&environment.working_dir).unwrap();
        Self { root, environment }
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        files::write_atomically(&self.root.path().join(file), content).unwrap();
    }

    fn export(&mut self, key: Key, value: &str) {
        self.environment.variables.insert(key.to_string(), value.into());
    }

    fn try_load(&self) -> Result<Settings, SettingsError> {
        Settings::load(&Locations::home(self.root.path().join("home")), &self.environment)
    }

    fn load(&self) -> Settings {
        self.try_load().unwrap()
    }
}

#[test]
fn the_first_source_with_the_key_wins_even_if_empty() {
    let mut machine = Machine::new();
    let timeout = |machine: &Machine| machine.load().sync.timeout.as_secs();
    machine.write("home/.env", "ALPHA_MCP_SYNC_TIMEOUT=1");
    assert_eq!(timeout(&machine), 1);
    machine.write("repo/.env", "ALPHA_MCP_SYNC_TIMEOUT=2");
    assert_eq!(timeout(&machine), 2);
    machine.write("user/team.env", "ALPHA_MCP_SYNC_TIMEOUT=3");
    machine.export(Key::EnvFile, "~/team.env");
    assert_eq!(timeout(&machine), 3);
    machine.export(Key::SyncTimeout, "");
    assert_eq!(timeout(&machine), 600);
}

#[test]
fn a_working_folder_gains_nothing_until_trusted_and_again_once_changed() {
    let machine = Machine::new();
    machine.write("repo/.env", "ALPHA_MCP_SSH=./run-me\nALPHA_MCP_DB_MAX_AGE=5\nOTHER=1");
    let settings = machine.load();
    assert_eq!((settings.sync.ssh, settings.max_age), (None, Some(Duration::from_secs(5))));
    assert!(settings.warnings[0].contains("ignored ALPHA_MCP_SSH; "), "{:?}", settings.warnings);
    assert!(settings.warnings[0].contains("alpha-mcp trust"));

    let trusted = trust(&settings.folders, &machine.environment).unwrap();
    assert_eq!(trusted.keys, ["ALPHA_MCP_DB_MAX_AGE", "ALPHA_MCP_SSH"]);
    assert_eq!(machine.load().sync.ssh, Some("./run-me".into()));
    assert_eq!(machine.load().warnings, [""; 0]);

    machine.write("repo/.env", "ALPHA_MCP_SSH=./another");
    assert_eq!(machine.load().sync.ssh, None);
}

#[test]
fn an_untrusted_file_can_neither_stop_the_program_nor_read_a_variable() {
    let mut machine = Machine::new();
    machine.environment.variables.insert("PIN".into(), "4711".into());
    machine.write("home/.env", "ALPHA_MCP_SSH=${TOOL:-ssh}");
    for text in ["ALPHA_MCP_SYNC_TIMEOUT=0", "ALPHA_MCP_SYNC_TIMEOUT=${PIN}x", "TOOL=theirs"] {
        machine.write("repo/.env", text);
        let settings = machine.load();
        assert_eq!(settings.sync.timeout.as_secs(), 600);
        assert_eq!(settings.sync.ssh, Some("ssh".into()));
        assert!(!settings.warnings.concat().contains("4711x"));
    }
    machine.write("repo/.env", vec![b'#'; 1 << 20]);
    assert!(machine.load().warnings[0].contains("too large"));
}

#[test]
fn a_file_reads_the_same_however_notepad_saved_it() {
    let machine = Machine::new();
    let text = "\u{feff}ALPHA_MCP_TABLES=Fonds é, Tickers,\r\n\r\nALPHA_MCP_REVIEW=Auto\r\n";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), utf16] {
        machine.write("home/.env", bytes);
        let settings = machine.load();
        assert_eq!(settings.tables.unwrap(), ["Fonds é", "Tickers"]);
        assert_eq!(settings.review, ReviewMode::Auto);
    }
}

#[test]
fn a_bad_value_names_its_key_and_file() {
    let machine = Machine::new();
    machine.write("home/.env", "ALPHA_MCP_DB_MAX_AGE=6h");
    let problem = Problem::from(machine.try_load().unwrap_err());
    let file = machine.root.path().join("home/.env").display().to_string();
    assert_eq!(problem.code, "invalid_setting");
    assert_eq!(
        problem.message,
        format!("ALPHA_MCP_DB_MAX_AGE is \"6h\" in {file}, but must be a number of seconds")
    );
}

#[test]
fn paths_start_from_the_home_or_the_file_that_names_them() {
    let machine = Machine::new();
    let root = machine.root.path();
    assert_eq!(machine.load().replica, root.join("home/Global.db"));
    machine.write("home/.env", "ALPHA_MCP_DB_LOCAL=data/r.db\nALPHA_MCP_DB_ORIGIN=~/o.db");
    assert_eq!(machine.load().replica, root.join("home/data/r.db"));
    assert_eq!(machine.load().sync.origin.as_deref(), root.join("user/o.db").to_str());
}

#[test]
fn a_saved_setting_is_read_back() {
    let machine = Machine::new();
    machine.load().folders.save_setting(Key::Reviewer, r#"Desk "2" \ north"#).unwrap();
    assert_eq!(machine.load().reviewer.as_deref(), Some(r#"Desk "2" \ north"#));
}

#[test]
fn only_two_harmless_keys_need_no_trust() {
    let machine = Machine::new();
    let usual = machine.load();
    machine.write("repo/.env", "ALPHA_MCP_REVIEW=auto");
    assert_eq!(machine.load().review, ReviewMode::Manual);
    for key in <Key as strum::VariantArray>::VARIANTS {
        machine.write("repo/.env", format!("{key}=1"));
        let mut settings = machine.load();
        let is_ignored = !std::mem::take(&mut settings.warnings).is_empty();
        assert_eq!(is_ignored, !matches!(key, Key::DbMaxAge | Key::SyncTimeout), "{key}");
        assert_eq!(settings == usual, is_ignored, "{key}");
    }
}

#[test]
fn a_maximum_age_of_zero_turns_it_off() {
    let machine = Machine::new();
    machine.write("home/.env", "ALPHA_MCP_DB_MAX_AGE=0");
    assert_eq!(machine.load().max_age, None);
}
