//! A provider's web site on loopback, which answers with exactly the bytes that a test gives it.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::{Home, programs};

pub struct Site {
    port: u16,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    answers: HashMap<String, Vec<u8>>,
    requests: Vec<String>,
}

impl Site {
    pub fn start() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a loopback port");
        let site =
            Self { port: listener.local_addr().expect("the port").port(), state: Arc::default() };
        let state = Arc::downgrade(&site.state);
        std::thread::spawn(move || {
            listener
                .incoming()
                .flatten()
                .all(|stream| state.upgrade().map(|state| answer(stream, &state)).is_some())
        });
        site
    }

    /// A site that `home` may download from.
    pub fn allowed_in(home: &Home) -> Self {
        let site = Self::start();
        home.set("DOWNLOAD_ALLOW_HOSTS", format!("127.0.0.1:{}", site.port));
        site
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// Serves `body`, and returns its address.
    pub fn serve(&self, path: &str, content_type: &str, body: impl AsRef<[u8]>) -> String {
        self.answer(path, &format!("200 OK\r\nContent-Type: {content_type}"), body)
    }

    /// `head` is the status and the headers. The body ends with the connection.
    pub fn answer(&self, path: &str, head: &str, body: impl AsRef<[u8]>) -> String {
        let head = format!("HTTP/1.1 {head}\r\nConnection: close\r\n\r\n");
        let answer = [head.as_bytes(), body.as_ref()].concat();
        self.state.lock().expect("the site").answers.insert(path.into(), answer);
        self.url(path)
    }

    pub fn redirect(&self, path: &str, to: &str) -> String {
        self.answer(path, &format!("302 Found\r\nLocation: {to}"), "")
    }

    /// The head of each request so far.
    pub fn requests(&self) -> Vec<String> {
        self.state.lock().expect("the site").requests.clone()
    }
}

/// A file of `tests/fixtures/documents`.
pub fn document(name: &str) -> Vec<u8> {
    std::fs::read(programs::in_checkout("tests/fixtures/documents").join(name)).expect("a fixture")
}

fn answer(mut stream: TcpStream, state: &Mutex<State>) {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    let mut state = state.lock().expect("the site");
    let answer = state.answers.get(head.split(' ').nth(1).unwrap_or_default()).cloned();
    state.requests.push(head);
    drop(state);
    // A client that has seen enough hangs up.
    let _ = stream.write_all(&answer.unwrap_or_else(|| b"HTTP/1.1 404 Not Found\r\n\r\n".into()));
}
