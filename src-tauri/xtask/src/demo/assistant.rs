//! Stands in for Claude or Codex: an MCP client that calls the real sidecar over stdio.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

pub(super) struct Assistant {
    sidecar: Child,
    replies: Lines<BufReader<ChildStdout>>,
    last_id: u32,
}

impl Assistant {
    pub(super) fn connect(mut sidecar: Command) -> Result<Self> {
        let mut sidecar = sidecar.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(sidecar.stdout.take().context("no output")?).lines();
        let mut assistant = Self { sidecar, replies, last_id: 0 };
        let hello = json!({
            "protocolVersion": "2025-11-25",
            "capabilities": {},
            "clientInfo": {"name": "Sample assistant", "version": env!("CARGO_PKG_VERSION")},
        });
        assistant.request("initialize", &hello)?;
        assistant.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))?;
        Ok(assistant)
    }

    pub(super) fn call(&mut self, tool: &str, arguments: &Value) -> Result<Value> {
        let mut result =
            self.request("tools/call", &json!({"name": tool, "arguments": arguments}))?;
        let content = result["structuredContent"].take();
        ensure!(result["isError"] == false, "{tool} failed: {content:#}");
        Ok(content)
    }

    /// Waiting closes the sidecar's input, which tells it to exit.
    pub(super) fn hang_up(mut self) -> Result<()> {
        ensure!(self.sidecar.wait()?.success(), "the sidecar did not exit cleanly");
        Ok(())
    }

    fn request(&mut self, method: &str, params: &Value) -> Result<Value> {
        self.last_id += 1;
        let id = self.last_id;
        self.send(&json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}))?;
        for line in &mut self.replies {
            let mut reply: Value = serde_json::from_str(&line?)?;
            if reply["id"] == id {
                ensure!(reply["error"].is_null(), "{method} failed: {:#}", reply["error"]);
                return Ok(reply["result"].take());
            }
        }
        bail!("the sidecar ended without answering {method}")
    }

    fn send(&mut self, message: &Value) -> Result<()> {
        Ok(writeln!(self.sidecar.stdin.as_mut().context("no input")?, "{message}")?)
    }
}
