//! Taking a recorded step in a copy of a released home.

use std::fs;
use std::path::Path;
use std::process::Command;

use alpha_tests::brain::PASSWORD;
use alpha_tests::{Brain, Home, Model, Output, Sidecar, Site, document, programs};
use serde_json::{Value, json};

use crate::archive;

/// A home whose settings name stand-ins for BRAIN, the model and a provider's site.
pub(crate) struct Desk {
    pub(crate) model: Model,
    pub(crate) site: Site,
    _brain: Brain,
    pub(crate) home: Home,
    /// Another time of day for the programs, as `Home::with_clock` takes it.
    pub(crate) clock: Option<&'static str>,
}

/// Stands for the address of the provider's site.
pub(crate) const SITE: &str = "{site}";

impl Desk {
    pub(crate) fn open(archive: &Path) -> Self {
        Self::around(archive::unpack(archive))
    }

    pub(crate) fn around(home: Home) -> Self {
        let home = home.with_keychain();
        let (model, site) = (Model::named_in(&home), Site::allowed_in(&home));
        site.serve("/kid.pdf", "application/pdf", document("kid-chromium.pdf"));
        let brain = Brain::named_in(&home);
        home.sign_in(PASSWORD, "").ok();
        Self { model, site, _brain: brain, home, clock: None }
    }

    /// Runs a command line, calls a tool, or reads one of the home's files of JSON lines.
    pub(crate) fn take(&self, step: &Value) -> Value {
        let step: Value = step.to_string().replace(SITE, &self.site.url("")).parse().unwrap();
        let answer = match (step["run"].as_str(), step["tool"].as_str(), step["read"].as_str()) {
            (Some(line), ..) => self.run(line),
            (_, Some(tool), _) => {
                let mut sidecar = Sidecar::spawn(self.command(step["server"].as_str().unwrap()));
                sidecar.handshake("2025-11-25");
                let answer = sidecar.try_call(tool, step["arguments"].clone());
                sidecar.close_input();
                sidecar.exit_status();
                answer.unwrap_or_else(|error| json!({"error": error}))
            }
            (.., Some(file)) => {
                let lines = fs::read_to_string(self.home.path().join(file)).unwrap();
                lines.lines().map(|line| line.parse::<Value>().unwrap()).collect()
            }
            _ => panic!("an unknown kind of step: {step}"),
        };
        let answer = answer.to_string().replace(archive::root(&self.home), archive::ROOT);
        answer.replace(&self.site.url(""), SITE).parse().unwrap()
    }

    fn run(&self, line: &str) -> Value {
        let mut words = line.split(' ');
        let output = Output::of(self.command(words.next().unwrap()).args(words));
        let printed = output.stdout.parse().unwrap_or(Value::String(output.stdout));
        json!({"exit": output.code, "printed": printed})
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.home.isolated(programs::binary(program));
        command.env("ALPHA_MCP_HOME", self.home.path());
        self.clock.map(|time| self.home.with_clock(time, &command)).unwrap_or(command)
    }
}

pub(crate) fn name(step: &Value) -> &str {
    ["run", "tool", "read"].iter().find_map(|kind| step[kind].as_str()).unwrap()
}

pub(crate) fn run(line: impl AsRef<str>) -> Value {
    json!({"run": line.as_ref()})
}

pub(crate) fn call(tool: &str, arguments: Value) -> Value {
    json!({"server": "alpha-mcp", "tool": tool, "arguments": arguments})
}
