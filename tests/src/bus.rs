//! A home's own D-Bus, with a real Secret Service on it if a test asks for one.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::process::Process;
use crate::{Home, Output, wait};

/// It names no service folder, so the bus starts nothing that the test would have to end.
const CONFIG: &str = r#"<busconfig>
  <type>session</type>
  <listen>ADDRESS</listen>
  <policy context="default">
    <allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/>
  </policy>
</busconfig>"#;

pub(crate) struct Bus {
    keychain: OnceLock<Process>,
    _daemon: Process,
}

/// Notes the calls to one interface.
pub struct Calls {
    file: PathBuf,
    _monitor: Process,
}

impl Home {
    pub(crate) fn bus(&self) -> &Bus {
        self.bus.get_or_init(|| {
            let config = self.scratch("bus.conf");
            fs::write(&config, CONFIG.replace("ADDRESS", &self.bus_address()))
                .expect("write the bus's config");
            let mut daemon = self.isolated("dbus-daemon");
            let (daemon, _) =
                Process::announcing(daemon.args(["--print-address", "--config-file"]).arg(config));
            Bus { keychain: OnceLock::new(), _daemon: daemon }
        })
    }

    pub(crate) fn bus_address(&self) -> String {
        format!("unix:path={}", self.scratch("bus").display())
    }

    /// Starts GNOME Keyring, unlocked.
    pub fn with_keychain(self) -> Self {
        self.bus().keychain.get_or_init(|| {
            let start = "printf scratch | exec gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null 2>&1";
            Process::spawn(self.isolated("sh").args(["-c", start]).env("XDG_RUNTIME_DIR", self.scratch("")))
        });
        let ask = "--print-reply --dest=org.freedesktop.secrets /org/freedesktop/secrets org.freedesktop.Secret.Service.ReadAlias string:default";
        wait::until("the keychain", || {
            Output::of(self.isolated("dbus-send").args(ask.split(' ')))
                .stdout
                .contains("collection/")
                .then_some(())
        });
        self
    }

    /// All that the keychain holds for Alpha Desk, as `secret-tool` prints it.
    pub fn secrets(&self) -> String {
        Output::of(self.isolated("secret-tool").args(["search", "--all", "service", "Alpha Desk"]))
            .ok()
            .stdout
    }

    pub fn calls_to(&self, interface: &str) -> Calls {
        self.bus();
        let file = self.scratch(interface);
        let mut monitor = self.isolated("dbus-monitor");
        monitor
            .arg(format!("interface={interface}"))
            .stdout(File::create(&file).expect("create the notes"));
        let calls = Calls { file, _monitor: Process::spawn(&mut monitor) };
        calls.include("NameLost");
        calls
    }
}

impl Calls {
    #[track_caller]
    pub fn include(&self, text: &str) -> &Self {
        wait::until(&format!("{text:?} on the bus"), || {
            fs::read_to_string(&self.file).ok()?.contains(text).then_some(())
        });
        self
    }
}
