//! The real Claude Code and Codex, with no network and no account.

use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

use crate::{Home, Output, Sidecar, Site, programs};

/// Codex's `app-server`, which speaks JSON-RPC as an MCP server does.
pub struct Codex {
    server: Sidecar,
    _proxy: Site,
}

impl Home {
    /// It launches servers only in a folder that it trusts.
    pub fn claude_settings(&self) -> String {
        format!(
            "{:#}\n",
            json!({"projects": {self.working_folder().to_string_lossy(): {"hasTrustDialogAccepted": true}}})
        )
    }

    pub fn claude(&self, line: &str) -> Output {
        Output::of(
            self.offline(installed("@anthropic-ai/claude-code-linux-x64/claude"))
                .args(line.split(' ')),
        )
    }

    /// With no network at all, unless its servers need this computer's loopback.
    pub fn codex(&self, needs_loopback: bool) -> Codex {
        let program =
            installed("@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex");
        let mut command =
            if needs_loopback { self.isolated(program) } else { self.offline(program) };
        // Whatever it would fetch goes to a proxy that has nothing.
        let proxy = Site::start();
        command
            .env("HTTPS_PROXY", proxy.url(""))
            .env("HTTP_PROXY", proxy.url(""))
            .arg("app-server");
        let mut server = Sidecar::spawn(command);
        server.request("initialize", json!({"clientInfo": {"name": "test", "version": "1"}}));
        server.notify("initialized", json!({}));
        Codex { server, _proxy: proxy }
    }

    fn offline(&self, program: PathBuf) -> Command {
        let mut command = self.isolated("unshare");
        command
            .args([
                "--map-root-user",
                "--net",
                "sh",
                "-c",
                r#"ip link set lo up && exec "$0" "$@""#,
            ])
            .arg(program);
        command
    }
}

impl Codex {
    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.server.request(method, params);
        assert!(response["error"].is_null(), "{response:#}");
        response["result"].take()
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let thread = self.ask("thread/start", json!({}))["thread"]["id"].take();
        self.ask(
            "mcpServer/tool/call",
            json!({"threadId": thread, "server": "alpha", "tool": tool, "arguments": arguments}),
        )
    }
}

fn installed(path: &str) -> PathBuf {
    programs::existing(
        programs::in_checkout("tests/interop/node_modules").join(path),
        "cargo xtask install",
    )
}
