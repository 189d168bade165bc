//! An origin on another computer: the replica's side of the conversation with the stock
//! `sqlite3_rsync`, which ssh starts there.

use super::offer::Offer;
use super::wire::{Break, Message, Wire};
use super::{Remote, Snapshot};
use crate::ssh::{self, Shell, Ssh};
use crate::sync::SyncError;
use crate::sync::pages::Layout;
use crate::sync::receiver::Receiver;
use crate::sync::run::{Run, Stage, Traffic};
use alpha_base::process::{Exit, Process, printable};

pub(in crate::sync) const STOCK_PROGRAM: &str = "sqlite3_rsync";
const NEWEST_VERSION: u8 = 2;
/// macOS gives commands that come through ssh a short `PATH`.
const WIDER_PATH: &str =
    r#"PATH="$HOME/bin:/usr/local/bin:/opt/homebrew/bin:/opt/local/bin:$PATH""#;

const REPLICA_BEGIN: u8 = 0x61;
const REPLICA_END: u8 = 0x63;

/// The origin's program, and how to start it.
#[derive(Clone)]
pub(super) struct Peer<'a> {
    pub origin: &'a Remote,
    pub ssh: Ssh<'a>,
    pub program: &'a str,
    /// The highest version of the protocol to speak.
    pub protocol: Option<u8>,
}

pub(super) struct RemoteSnapshot<'a> {
    link: Link<'a>,
    version: u8,
    layout: Layout,
}

struct Link<'a> {
    peer: Peer<'a>,
    wire: Wire,
    sent: u64,
}

impl<'a> Peer<'a> {
    pub(super) fn open(&self, run: &Run) -> Result<RemoteSnapshot<'a>, SyncError> {
        let mut link = Link { peer: self.clone(), wire: Wire::new(self.start(run)?), sent: 0 };
        if let Some(text) = link.wire.leading_text()? {
            return Err(SyncError::LoginScriptOutput { host: self.ssh.host().to_owned(), text });
        }
        let (mut version, mut layout) = link.begin(run)?;
        if version > NEWEST_VERSION {
            link.send(vec![REPLICA_BEGIN, NEWEST_VERSION]);
            (version, layout) = link.begin(run)?;
        }
        if version > NEWEST_VERSION {
            return Err(SyncError::Protocol(format!("version {version} of the protocol")));
        }
        // Version 1 is a part of version 2, so keeping to it needs no agreement.
        let version = version.min(self.protocol.unwrap_or(NEWEST_VERSION));
        run.log(format!("connected to {} with protocol {version}", self.ssh.host()));
        Ok(RemoteSnapshot { link, version, layout })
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
}

impl Snapshot for RemoteSnapshot<'_> {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn send(self: Box<Self>, to: &mut Receiver, run: &Run) -> Result<Traffic, SyncError> {
        let Self { mut link, version, layout } = *self;
        let lock_pages = u32::from(layout.pages >= layout.lock_page());
        let total = to.held().is_empty().then_some(layout.pages - lock_pages);
        let mut offer = Offer::new();
        let mut received = 0;

        run.enter(if total.is_some() { Stage::Receiving } else { Stage::Comparing })?;
        link.send(offer.first_round(to.held(), layout.pages, version));
        loop {
            let comparing = received == 0;
            match link.wire.next() {
                Ok(Message::Detail { first, length }) if comparing => {
                    offer.detail(first, length)?
                }
                Ok(Message::Ready) if comparing => link.send(offer.next_round(to.held())?),
                Ok(Message::Page { number, content }) if !offer.is_unanswered() => {
                    to.accept(number, content)?;
                    received += 1;
                    run.advance(Stage::Receiving, received, total)?;
                }
                Ok(Message::Commit { pages }) if !offer.is_unanswered() => {
                    if pages != layout.pages {
                        let found = format!("a count of {pages} pages after {}", layout.pages);
                        return Err(SyncError::Protocol(found));
                    }
                    break;
                }
                other => aside(other, run).map_err(|reason| link.explain(reason))?,
            }
        }
        run.log(format!("pages received: {received}"));
        link.end(run)
    }
}

impl Link<'_> {
    fn send(&mut self, bytes: Vec<u8>) {
        self.sent += bytes.len() as u64;
        self.wire.process.send(bytes);
    }

    fn begin(&mut self, run: &Run) -> Result<(u8, Layout), SyncError> {
        loop {
            match self.wire.next() {
                Ok(Message::Begin { version, layout }) => return Ok((version, layout)),
                other => aside(other, run).map_err(|reason| self.explain(reason))?,
            }
        }
    }

    /// The origin exits with 0 even after a failure, so only its END says that all went well.
    fn end(mut self, run: &Run) -> Result<Traffic, SyncError> {
        loop {
            match self.wire.next() {
                Ok(Message::End) => break,
                other => aside(other, run).map_err(|reason| self.explain(reason))?,
            }
        }
        self.send(vec![REPLICA_END]);
        self.wire.process.close()?;
        Ok(Traffic { sent: self.sent, received: self.wire.received })
    }

    fn explain(&mut self, reason: Break) -> SyncError {
        match reason {
            Break::Stopped(stopped) => stopped.into(),
            Break::Error(text) => SyncError::at_origin(self.peer.origin, &text),
            Break::Unexpected(found) => SyncError::Protocol(found),
            Break::Closed => match self.wire.process.exit() {
                Ok(exit) => self.peer.ssh.connection_lost(&exit).into(),
                Err(stopped) => stopped.into(),
            },
        }
    }
}

/// Deals with a message that was not the awaited one. Only a note lets the conversation go on.
fn aside(message: Result<Message, Break>, run: &Run) -> Result<(), Break> {
    match message? {
        Message::Note(text) => {
            run.log(printable(&text));
            Ok(())
        }
        other => Err(Break::Unexpected(other.out_of_turn())),
    }
}
