//! A loopback HTTP server whose answers are raw bytes, so that a test can also send broken ones.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::Value;
use url::Url;

/// It stops answering when it is dropped.
pub(crate) struct Server<State> {
    pub port: u16,
    state: Arc<Mutex<State>>,
}

#[derive(Debug, Clone)]
pub struct Request {
    /// The first line and the headers.
    pub head: String,
    pub body: Value,
}

/// With no bytes, the connection is closed unanswered.
#[derive(Default, Clone)]
pub(crate) struct Reply(pub Vec<u8>);

impl<State: Send + 'static> Server<State> {
    pub(crate) fn start(state: State, answer: fn(&mut State, &Request) -> Reply) -> Self {
        Self::start_at(0, state, answer)
    }

    pub(crate) fn start_at(
        port: u16,
        state: State,
        answer: fn(&mut State, &Request) -> Reply,
    ) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).expect("a loopback port");
        let port = listener.local_addr().expect("the port").port();
        let server = Self { port, state: Arc::new(Mutex::new(state)) };
        let state = Arc::downgrade(&server.state);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let Some(state) = state.upgrade() else { return };
                std::thread::spawn(move || {
                    let request = Request::read(&stream)?;
                    let Reply(bytes) = answer(&mut *state.lock().ok()?, &request);
                    // A client that has seen enough hangs up.
                    stream.write_all(&bytes).ok()
                });
            }
        });
        server
    }

    pub(crate) fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("the server's state")
    }
}

impl Request {
    /// None for one that was cut short.
    fn read(stream: &TcpStream) -> Option<Self> {
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            reader.read_line(&mut head).ok().filter(|read| *read > 0)?;
        }
        let request = Self { head: head.trim().replace('\r', ""), body: Value::Null };
        let mut body = vec![0; request.header("content-length").map_or(Ok(0), str::parse).ok()?];
        reader.read_exact(&mut body).ok()?;
        Some(Self { body: serde_json::from_slice(&body).unwrap_or_default(), ..request })
    }

    pub fn method(&self) -> &str {
        self.head.split(' ').next().unwrap_or_default()
    }

    /// With its query.
    pub fn target(&self) -> &str {
        self.head.split(' ').nth(1).unwrap_or_default()
    }

    pub fn path(&self) -> &str {
        self.target().split('?').next().unwrap_or_default()
    }

    pub fn query(&self, key: &str) -> Option<String> {
        let url = Url::parse(&format!("http://host{}", self.target())).ok()?;
        url.query_pairs().find(|(name, _)| name == key).map(|(_, value)| value.into())
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

impl Reply {
    /// `head` is the status and the headers. The body ends with the connection.
    pub(crate) fn new(head: &str, body: impl AsRef<[u8]>) -> Self {
        let head = format!("HTTP/1.1 {head}\r\nConnection: close\r\n\r\n");
        Self([head.as_bytes(), body.as_ref()].concat())
    }

    /// Null is an empty body.
    pub(crate) fn json(status: u16, headers: &[&str], body: Value) -> Self {
        let first = format!("{status} -\r\nContent-Type: application/json");
        let head = [&[&*first], headers].concat().join("\r\n");
        Self::new(&head, if body.is_null() { String::new() } else { body.to_string() })
    }
}
