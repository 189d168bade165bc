//! An origin on another computer, where ssh starts the stock `sqlite3_rsync`.

use alpha_base::cancel::Stopped;
use alpha_base::process::{Exit, Process};

use super::conversation::Terms;
use super::wire::{Break, Stream, Wire};
use super::{OriginReader, Remote};
use crate::ssh::{self, Shell, Ssh};
use crate::sync::SyncError;
use crate::sync::pages::Layout;
use crate::sync::receiver::Receiver;
use crate::sync::run::{Run, Traffic};

pub(in crate::sync) const STOCK_PROGRAM: &str = "sqlite3_rsync";
/// macOS gives commands that come through ssh a short `PATH`.
const WIDER_PATH: &str =
    r#"PATH="$HOME/bin:/usr/local/bin:/opt/homebrew/bin:/opt/local/bin:$PATH""#;

/// The origin's program, and how to start it.
#[derive(Clone)]
pub(super) struct Peer<'a> {
    pub origin: &'a Remote,
    pub ssh: Ssh<'a>,
    pub program: &'a str,
    /// The highest version of the protocol to speak.
    pub protocol: Option<u8>,
}

pub(super) struct RemoteReader<'a> {
    peer: Peer<'a>,
    wire: Wire<Process>,
    terms: Terms,
}

impl<'a> Peer<'a> {
    pub(super) fn open(&self, run: &Run) -> Result<RemoteReader<'a>, SyncError> {
        let mut wire = Wire::new(self.start(run)?);
        let mut terms = wire.greet(run).map_err(|reason| self.explain(reason, &mut wire.stream))?;
        // Version 1 is a part of version 2, so keeping to it needs no agreement.
        terms.version = terms.version.min(self.protocol.unwrap_or(u8::MAX));
        run.log(format!("connected to {} with protocol {}", self.ssh.host(), terms.version));
        Ok(RemoteReader { peer: self.clone(), wire, terms })
    }

    /// Starts the program, and returns once it has begun to answer.
    fn start(&self, run: &Run) -> Result<Process, SyncError> {
        let path = match &self.origin.path {
            like_an_option if like_an_option.starts_with('-') => format!("./{like_an_option}"),
            path => path.clone(),
        };
        let shell = Shell::guess(self.program, &path);
        // The last word is a label, which the program requires and never uses.
        let line = shell.join(&[self.program, "--origin", &path, "replica"])?;
        let attempt = |line: &str| -> Result<Result<Process, Exit>, SyncError> {
            let mut process = self.ssh.start(line, &run.limits)?;
            let is_silent = process.peek(1)?.is_empty();
            Ok(if is_silent { Err(process.exit()?) } else { Ok(process) })
        };

        let is_searched_for = shell == Shell::Posix && !self.program.contains('/');
        match attempt(&line)? {
            Err(Exit { code: Some(127), .. }) if is_searched_for => {
                run.log(format!("{} is not on the PATH; looking further", self.program));
                attempt(&format!("{WIDER_PATH} {line}"))?
            }
            outcome => outcome,
        }
        .map_err(|exit| self.not_started(&exit))
    }

    fn not_started(&self, exit: &Exit) -> SyncError {
        if let Some(failure) = self.ssh.failure(exit) {
            failure.into()
        } else if ssh::command_missing(exit) {
            let (host, program) = (self.ssh.host().to_owned(), self.program.to_owned());
            SyncError::RemoteProgramMissing { host, program }
        } else {
            SyncError::at_origin(self.origin, &exit.summary())
        }
    }

    fn explain(&self, reason: Break, process: &mut Process) -> SyncError {
        match reason {
            Break::Failed(error) => error,
            Break::Text(text) => {
                SyncError::LoginScriptOutput { host: self.ssh.host().to_owned(), text }
            }
            Break::Error(text) => SyncError::at_origin(self.origin, &text),
            Break::Unexpected(found) => SyncError::Protocol(found),
            Break::Closed => process
                .exit()
                .map_or_else(Into::into, |exit| self.ssh.connection_lost(&exit).into()),
        }
    }
}

impl OriginReader for RemoteReader<'_> {
    fn layout(&self) -> Layout {
        self.terms.layout
    }

    fn send(self: Box<Self>, to: &mut Receiver, run: &Run) -> Result<Traffic, SyncError> {
        let Self { peer, mut wire, terms } = *self;
        wire.receive(terms, to, run).map_err(|reason| peer.explain(reason, &mut wire.stream))?;
        wire.stream.close()?;
        Ok(Traffic { sent: wire.sent, received: wire.received })
    }
}

impl Stream for Process {
    fn peek(&mut self, length: usize) -> Result<&[u8], Stopped> {
        Process::peek(self, length)
    }

    fn take(&mut self, length: usize) -> Result<&[u8], Stopped> {
        Process::take(self, length)
    }

    fn send(&mut self, bytes: Vec<u8>) {
        Process::send(self, bytes);
    }
}
