//! An MCP client that times the line out and the line back, and nothing else.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use alpha_tests::{Home, programs};
use serde_json::{Value, json};

pub(crate) struct Client {
    pub process: Child,
    answers: BufReader<ChildStdout>,
    id: u32,
}

impl Client {
    pub(crate) fn of_sidecar(home: &Home) -> Self {
        Self::spawn(home.command(["--client", "cursor"])).greeted()
    }

    /// The program itself, without the Python that its package starts it with.
    pub(crate) fn of_toolbox(home: &Home) -> Self {
        let program = programs::in_checkout("target/tools/peers/toolbox_server/bin/toolbox");
        let mut toolbox = home.isolated(program);
        toolbox.args(["--prebuilt", "sqlite", "--stdio", "--disable-version-check"]);
        toolbox.env("SQLITE_DATABASE", home.origin());
        Self::spawn(toolbox).greeted()
    }

    pub(crate) fn of_dbhub(home: &Home) -> Self {
        let node = std::env::var_os("ALPHA_TEST_NODE").unwrap_or("node".into());
        let has_sqlite = home.isolated(&node).args(["-e", "require('node:sqlite')"]).output();
        assert!(
            has_sqlite.is_ok_and(|output| output.status.success()),
            "DBHub needs Node 22.13 or later: set ALPHA_TEST_NODE to its path"
        );
        let mut dbhub = home.isolated(node);
        dbhub.arg(programs::in_checkout(
            "target/tools/dbhub/node_modules/@bytebase/dbhub/dist/index.js",
        ));
        dbhub.args([
            "--transport",
            "stdio",
            "--dsn",
            &format!("sqlite://{}", home.origin().display()),
        ]);
        Self::spawn(dbhub).greeted()
    }

    /// It gives back what it is sent, and so shows what the pipes cost.
    pub(crate) fn of_echo(home: &Home) -> Self {
        Self::spawn(home.isolated("cat"))
    }

    /// Gives the microseconds too.
    pub(crate) fn ask(&mut self, method: &str, params: Value) -> (f64, String) {
        self.id += 1;
        let request = json!({"jsonrpc": "2.0", "id": self.id, "method": method, "params": params});
        let request = format!("{request}\n");
        let (mut answer, started) = (String::with_capacity(8192), Instant::now());
        self.send(&request);
        self.answers.read_line(&mut answer).unwrap();
        (started.elapsed().as_secs_f64() * 1e6, answer)
    }

    fn spawn(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        Self { answers: BufReader::new(process.stdout.take().unwrap()), process, id: 0 }
    }

    fn greeted(mut self) -> Self {
        let about = json!({"name": "bench", "version": "1"});
        self.ask(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about}),
        );
        self.send(&format!(
            "{}\n",
            json!({"jsonrpc": "2.0", "method": "notifications/initialized"})
        ));
        self
    }

    fn send(&mut self, line: &str) {
        self.process.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// The texts of a tool's answer, which are what a model reads.
pub(crate) fn texts(answer: &str) -> Vec<String> {
    let answer: Value = serde_json::from_str(answer).unwrap();
    assert_ne!(answer["result"]["isError"], true, "{answer}");
    let parts = answer["result"]["content"].as_array().unwrap().iter();
    parts.map(|part| part["text"].as_str().unwrap().into()).collect()
}
