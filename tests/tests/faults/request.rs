//! One command, or one call to a sidecar of its own, which may be made under another program.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use alpha_tests::{Home, Output};
use serde_json::{Value, json};

pub(crate) struct Request {
    command: Command,
    call: Option<Value>,
}

#[derive(Debug)]
pub(crate) struct Outcome {
    /// Whether its user was told that it worked.
    pub acknowledged: bool,
    pub killed: bool,
    pub said: String,
}

impl Request {
    pub(crate) fn command(command: Command) -> Self {
        Self { command, call: None }
    }

    pub(crate) fn tool(home: &Home, name: &str, arguments: Value) -> Self {
        Self {
            command: home.command([""; 0]),
            call: Some(json!({"name": name, "arguments": arguments})),
        }
    }

    #[track_caller]
    pub(crate) fn calmly(&self, home: &Home) {
        let outcome = self.under(home, &["env"]);
        assert!(outcome.acknowledged, "{}", outcome.said);
    }

    pub(crate) fn under(&self, home: &Home, wrapper: &[&str]) -> Outcome {
        let mut command = home.wrapped(wrapper, &self.command);
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let answer = self.call.as_ref().map(|call| {
            let hello = json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
            let lines = [
                json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}),
                json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
                json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": call}),
            ];
            // It may be dead already.
            let _ = writeln!(process.stdin.as_ref().unwrap(), "{}", lines.map(|line| line.to_string()).join("\n"));
            let mut answers = BufReader::new(process.stdout.as_mut().unwrap()).lines();
            answers.nth(1).and_then(|line| serde_json::from_str::<Value>(&line.ok()?).ok()).unwrap_or_default()
        });
        let Output { code, stdout, stderr } = process.wait_with_output().unwrap().into();
        let acknowledged = match &answer {
            Some(answer) => answer["result"]["isError"] == false,
            None => code == 0 || (code == -1 && !stdout.is_empty()),
        };
        Outcome {
            acknowledged,
            killed: code == -1,
            said: format!("{}{stdout}{stderr}", answer.unwrap_or_default()),
        }
    }
}
