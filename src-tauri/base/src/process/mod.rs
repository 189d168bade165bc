//! A child process that can be talked to without ever hanging on it.
//!
//! Each pipe has a thread of its own, so the caller waits only on channels, where it can notice a
//! cancel or a timeout. Dropping the process ends it.

mod askpass;
mod program;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tether;
mod variables;

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use self::askpass::Relay;
pub use self::askpass::serve_askpass_if_asked;
pub use self::program::own_program;
use self::tether::Tether;
pub use self::variables::system_variable;
use crate::cancel::{Limits, POLL, Stopped};
use crate::mutex::lock;
use crate::secrets::Secret;

const CHUNK: usize = 64 << 10;
const CHUNKS_AHEAD: usize = 32;
const TAIL_BYTES: usize = 16 << 10;
/// How long a process that has nothing left to do may take to exit.
const EXIT_WAIT: Duration = Duration::from_secs(5);
/// The end of stderr can lag behind the exit, or never come if a descendant holds the pipe.
const STDERR_WAIT: Duration = Duration::from_secs(1);

pub struct Process {
    child: Child,
    _tether: Tether,
    relay: Option<Relay>,
    limits: Limits,
    stdin: Option<mpsc::Sender<Vec<u8>>>,
    stdout: mpsc::Receiver<Vec<u8>>,
    /// Output from `consumed` on has arrived and not been taken.
    buffer: Vec<u8>,
    consumed: usize,
    stderr: Arc<Mutex<Tail>>,
    stderr_thread: JoinHandle<()>,
}

pub struct Exit {
    /// `None` if a signal ended the process, or it would not end.
    pub code: Option<i32>,
    /// The end of what it wrote there.
    pub stderr: String,
}

/// The last bytes of a stream of any length.
#[derive(Default)]
struct Tail(VecDeque<u8>);

impl Process {
    pub fn spawn(command: &mut Command, limits: &Limits) -> io::Result<Self> {
        variables::restore(command);
        let tether = Tether::attach(command)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut input), Some(output), Some(errors)) = pipes else {
            unreachable!("all three streams are piped");
        };

        let (stdin, to_write) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || to_write.iter().try_for_each(|bytes| input.write_all(&bytes)));
        let (chunks, stdout) = mpsc::sync_channel(CHUNKS_AHEAD);
        thread::spawn(move || drain(output, |bytes| chunks.send(bytes.to_vec()).is_ok()));
        let stderr = Arc::<Mutex<Tail>>::default();
        let tail = Arc::clone(&stderr);
        let stderr_thread = thread::spawn(move || {
            drain(errors, |bytes| tail.lock().map(|mut tail| tail.push(bytes)).is_ok());
        });

        Ok(Self {
            child,
            _tether: tether,
            relay: None,
            limits: limits.clone(),
            stdin: Some(stdin),
            stdout,
            buffer: Vec::new(),
            consumed: 0,
            stderr,
            stderr_thread,
        })
    }

    /// For an OpenSSH program. `answer` is given each prompt, and declines one with `None`.
    pub fn spawn_answering(
        command: &mut Command,
        limits: &Limits,
        answer: impl FnMut(&str) -> Option<Secret> + Send + 'static,
    ) -> io::Result<Self> {
        let relay = Relay::attach(command, answer)?;
        let mut process = Self::spawn(command, limits)?;
        process.relay = Some(relay);
        Ok(process)
    }

    /// Queues input. If the process no longer reads it, its output or its exit will say why.
    pub fn send(&self, bytes: Vec<u8>) {
        if let Some(stdin) = &self.stdin {
            let _ = stdin.send(bytes);
        }
    }

    /// Closes the input, once what is queued has been written.
    pub fn end_input(&mut self) {
        self.stdin = None;
    }

    /// All the output that is waiting: at least `length` bytes, unless it ends before that.
    pub fn peek(&mut self, length: usize) -> Result<&[u8], Stopped> {
        while self.buffer.len() - self.consumed < length {
            self.limits.check()?;
            match self.stdout.recv_timeout(POLL) {
                Ok(chunk) => {
                    self.buffer.drain(..std::mem::take(&mut self.consumed));
                    self.buffer.extend(chunk);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(&self.buffer[self.consumed..])
    }

    /// The next `length` bytes of output, or fewer if it ends.
    pub fn take(&mut self, length: usize) -> Result<&[u8], Stopped> {
        let length = self.peek(length)?.len().min(length);
        self.consumed += length;
        Ok(&self.buffer[self.consumed - length..self.consumed])
    }

    /// Closes the input, reads the output to its end, and gives the last of it.
    pub fn last_output(&mut self) -> Result<String, Stopped> {
        self.stdin = None;
        let mut tail = Tail::default();
        while let bytes @ [_, ..] = self.take(CHUNK)? {
            tail.push(bytes);
        }
        Ok(tail.text())
    }

    /// Closes the input and gives the process a moment to exit.
    pub fn close(&mut self) -> Result<Option<ExitStatus>, Stopped> {
        self.stdin = None;
        self.limits.wait_for(EXIT_WAIT, || Ok(self.child.try_wait().ok().flatten()))
    }

    /// Like [`Self::close`], and says how it went.
    pub fn exit(&mut self) -> Result<Exit, Stopped> {
        let code = self.close()?.and_then(|status| status.code());
        let drained = || Ok::<_, Stopped>(self.stderr_thread.is_finished().then_some(()));
        self.limits.wait_for(STDERR_WAIT, drained)?;
        let stderr = lock(&self.stderr).text();
        Ok(Exit { code, stderr })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Exit {
    /// One line that is fit to show: the last on stderr, or else the status.
    pub fn summary(&self) -> String {
        match (self.stderr.lines().rfind(|line| !line.trim().is_empty()), self.code) {
            (Some(line), _) => printable(line),
            (None, Some(code)) => format!("it ended with status {code}"),
            (None, None) => "it was stopped".into(),
        }
    }
}

/// Another program's words as one short line, without the control codes that drive a terminal.
pub fn printable(text: &str) -> String {
    const LIMIT: usize = 300;
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut line: String = characters.by_ref().take(LIMIT).collect();
    line.extend(characters.next().map(|_| '…'));
    line
}

impl Tail {
    fn push(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        self.0.drain(..self.0.len().saturating_sub(TAIL_BYTES));
    }

    fn text(&mut self) -> String {
        String::from_utf8_lossy(self.0.make_contiguous()).into_owned()
    }
}

/// Feeds a pipe to `deliver` until the pipe ends or `deliver` returns false.
fn drain(mut pipe: impl Read, mut deliver: impl FnMut(&[u8]) -> bool) {
    let mut chunk = vec![0; CHUNK];
    loop {
        match pipe.read(&mut chunk) {
            Ok(length @ 1..) if deliver(&chunk[..length]) => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
