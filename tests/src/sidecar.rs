//! A small MCP client that speaks raw JSON-RPC to the real sidecar, so tests see the wire.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};

use crate::wait;

/// A running `alpha-mcp`, killed on drop.
pub struct Sidecar {
    pub process: Child,
    /// Messages that arrived while another was awaited, notifications among them.
    pub unclaimed: Vec<Value>,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    log: Receiver<String>,
    last_id: u64,
    /// What every request carries in the discovery style.
    meta: Option<Value>,
}

impl Sidecar {
    /// The name that this client gives, and that its proposals are recorded under.
    pub const CLIENT: &str = "test-client";

    /// Starts the server and says nothing to it yet.
    pub fn spawn(mut command: Command) -> Self {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().expect("start the sidecar");
        let stdout = BufReader::new(process.stdout.take().expect("piped"));
        let stderr = BufReader::new(process.stderr.take().expect("piped"));
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).all(|line| sender.send(line).is_ok())
        });
        let (logger, log) = mpsc::channel();
        #[expect(clippy::print_stderr, reason = "the test runner shows it when a test fails")]
        std::thread::spawn(move || {
            for line in stderr.lines().map_while(Result::ok) {
                eprintln!("sidecar: {line}");
                let _ = logger.send(line);
            }
        });
        let input = process.stdin.take();
        Self { process, unclaimed: Vec::new(), input, lines, log, last_id: 0, meta: None }
    }

    /// Opens with `initialize`, and returns its result.
    pub fn handshake(&mut self, revision: &str) -> Value {
        let hello = json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": info()});
        let mut response = self.request("initialize", hello);
        self.notify("notifications/initialized", json!({}));
        response["result"].take()
    }

    /// Opens with `server/discover`, and returns its result.
    pub fn discover(&mut self) -> Value {
        self.meta = Some(json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities": {},
            "io.modelcontextprotocol/clientInfo": info(),
        }));
        self.request("server/discover", json!({}))["result"].take()
    }

    /// Calls a tool that must succeed, and returns its structured content.
    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        match self.try_call(tool, arguments) {
            Ok(content) => content,
            Err(error) => panic!("{tool} failed: {error:#}"),
        }
    }

    /// Calls a tool that must fail, and returns the error: `code`, `message`, `hint`, `refusal`.
    #[track_caller]
    pub fn refused(&mut self, tool: &str, arguments: Value) -> Value {
        match self.try_call(tool, arguments) {
            Ok(content) => panic!("{tool} should have failed: {content:#}"),
            Err(error) => error,
        }
    }

    /// Also checks what holds for every result: one text block, with the same JSON.
    #[track_caller]
    pub fn try_call(&mut self, tool: &str, arguments: Value) -> Result<Value, Value> {
        let response = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        let result = &response["result"];
        let Some([block]) = result["content"].as_array().map(Vec::as_slice) else {
            panic!("expected a result with one block: {response:#}");
        };
        let text = block["text"].as_str().expect("a text block");
        let mut content: Value = serde_json::from_str(text).expect("JSON in the text block");
        // A tool with an output schema fails in text alone.
        if result["isError"] != true || !tool.starts_with("alpha_") {
            assert_eq!(content, result["structuredContent"]);
        }
        if result["isError"] == true { Err(content["error"].take()) } else { Ok(content) }
    }

    /// Sends a request and returns the whole response.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        self.response(id)
    }

    /// Sends a request without waiting, and returns its id.
    pub fn begin(&mut self, method: &str, mut params: Value) -> u64 {
        for (key, value) in self.meta.iter().filter_map(Value::as_object).flatten() {
            params["_meta"][key] = value.clone();
        }
        self.last_id += 1;
        let id = self.last_id;
        self.send(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}));
        id
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    /// Sends one line, which need not be JSON.
    pub fn send(&mut self, line: impl ToString) {
        let input = self.input.as_mut().expect("the input is open");
        input.write_all((line.to_string() + "\n").as_bytes()).expect("write to the sidecar");
    }

    #[track_caller]
    pub fn response(&mut self, id: u64) -> Value {
        self.message(|message| message["id"] == id)
    }

    /// The first message that `wanted` accepts, waiting for it if need be.
    #[track_caller]
    pub fn message(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(position) = self.unclaimed.iter().position(&wanted) {
                return self.unclaimed.remove(position);
            }
            let line = self.lines.recv_timeout(wait::PATIENCE).expect("a message from the sidecar");
            self.unclaimed.push(protocol(&line));
        }
    }

    /// Ends the sidecar's input, as a client does when it quits.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the process to end; its last messages are then in `unclaimed`.
    #[track_caller]
    pub fn exit_status(&mut self) -> ExitStatus {
        let status = wait::for_exit(&mut self.process);
        self.unclaimed.extend(self.lines.iter().map(|line| protocol(&line)));
        status
    }

    /// Lets the sidecar end, and returns all that it wrote to stderr.
    #[track_caller]
    pub fn end(mut self) -> String {
        self.close_input();
        assert!(self.exit_status().success());
        Vec::from_iter(self.log.iter()).join("\n")
    }
}

impl Drop for Sidecar {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn info() -> Value {
    json!({"name": Sidecar::CLIENT, "version": "1.0"})
}

fn protocol(line: &str) -> Value {
    serde_json::from_str(line).unwrap_or_else(|_| panic!("stdout holds more than MCP: {line}"))
}
