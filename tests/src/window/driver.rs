//! As much of a WebDriver client as the tests need, for WebKitWebDriver.

use std::fs::File;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;

use serde_json::{Value, json};

use super::desktop::{Desktop, LOG};
use crate::process::Process;
use crate::wait;

pub(super) struct Driver {
    session: String,
    _process: Process,
}

impl Driver {
    /// Starts the driver, and through it the app.
    pub(super) fn start(desktop: &Desktop, program: &Path, args: Value) -> Self {
        let (process, port) = wait::until("the WebDriver server", || listen(desktop));
        let app = json!({ "binary": program, "args": args });
        let wanted = json!({ "webkitgtk:browserOptions": app, "timeouts": { "script": 90_000 } });
        let sessions = format!("http://127.0.0.1:{port}/session");
        let made = post(&sessions, json!({ "capabilities": { "alwaysMatch": wanted } }));
        let made = made.unwrap_or_else(|error| {
            panic!("the app did not start: {error}\nIts log:\n{}", desktop.log())
        });
        let id = made["sessionId"].as_str().expect("a session id");
        Self { session: format!("{sessions}/{id}"), _process: process }
    }

    pub(super) fn post(&self, path: &str, body: Value) -> Result<Value, Value> {
        post(&format!("{}/{path}", self.session), body)
    }

    pub(super) fn get(&self, path: &str) -> Result<Value, Value> {
        send(minreq::get(format!("{}/{path}", self.session)))
    }
}

/// `None` if the port was taken between being found free and being listened on.
fn listen(desktop: &Desktop) -> Option<(Process, u16)> {
    let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|free| free.local_addr());
    let address = free.expect("a free port");
    let log = File::create(desktop.file(LOG)).expect("create the log");
    let mut process = Process::spawn(
        (desktop.command("WebKitWebDriver"))
            .args(["--host=127.0.0.1", &format!("--port={}", address.port())])
            .env("TAURI_WEBVIEW_AUTOMATION", "true")
            .stdout(log.try_clone().expect("share the log"))
            .stderr(log),
    );
    let listening = wait::until("the WebDriver port", || match process.0.try_wait() {
        Ok(None) => TcpStream::connect(address).ok().map(|_| true),
        _ => Some(false),
    });
    listening.then_some((process, address.port()))
}

fn post(url: &str, body: Value) -> Result<Value, Value> {
    send(
        minreq::post(url)
            .with_header("Content-Type", "application/json")
            .with_body(body.to_string()),
    )
}

fn send(request: minreq::Request) -> Result<Value, Value> {
    let response = request.with_timeout(2 * wait::PATIENCE.as_secs()).send();
    let response = response.map_err(|error| json!(error.to_string()))?;
    let mut body: Value =
        serde_json::from_slice(response.as_bytes()).expect("JSON from the driver");
    if response.status_code == 200 { Ok(body["value"].take()) } else { Err(body["value"].take()) }
}
