//! A provider's web site on loopback, which answers with exactly the bytes that a test gives it.

use std::collections::HashMap;

use crate::http::{Reply, Request, Server};
use crate::{Home, programs};

pub struct Site(Server<State>);

#[derive(Default)]
struct State {
    answers: HashMap<String, Reply>,
    requests: Vec<String>,
}

impl Site {
    pub fn start() -> Self {
        Self::at(0)
    }

    pub fn at(port: u16) -> Self {
        Self(Server::start_at(port, State::default(), answer))
    }

    /// A site that `home` may download from.
    pub fn allowed_in(home: &Home) -> Self {
        let site = Self::start();
        home.set("DOWNLOAD_ALLOW_HOSTS", format!("127.0.0.1:{}", site.0.port));
        site
    }

    pub fn url(&self, path: &str) -> String {
        self.0.url(path)
    }

    /// Serves `body`, and returns its address.
    pub fn serve(&self, path: &str, content_type: &str, body: impl AsRef<[u8]>) -> String {
        self.answer(path, &format!("200 OK\r\nContent-Type: {content_type}"), body)
    }

    /// `head` is the status and the headers. The body ends with the connection.
    pub fn answer(&self, path: &str, head: &str, body: impl AsRef<[u8]>) -> String {
        self.0.state().answers.insert(path.into(), Reply::new(head, body));
        self.url(path)
    }

    pub fn redirect(&self, path: &str, to: &str) -> String {
        self.answer(path, &format!("302 Found\r\nLocation: {to}"), "")
    }

    /// The head of each request so far.
    pub fn requests(&self) -> Vec<String> {
        self.0.state().requests.clone()
    }
}

/// A file of `tests/fixtures/documents`.
pub fn document(name: &str) -> Vec<u8> {
    std::fs::read(programs::in_checkout("tests/fixtures/documents").join(name)).expect("a fixture")
}

fn answer(state: &mut State, request: &Request) -> Reply {
    state.requests.push(request.head.clone());
    state.answers.get(request.target()).cloned().unwrap_or_else(|| Reply::new("404 Not Found", ""))
}
