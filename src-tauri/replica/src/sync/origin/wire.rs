//! Reading the messages of `sqlite3_rsync --origin`: a type byte, then fields in big-endian order.

use alpha_base::cancel::Stopped;

use crate::sync::SyncError;
use crate::sync::pages::Layout;

const BEGIN: u8 = 0x41;
const END: u8 = 0x42;
const ERROR: u8 = 0x43;
const PAGE: u8 = 0x44;
const TXN: u8 = 0x45;
const MSG: u8 = 0x46;
const DETAIL: u8 = 0x47;
const READY: u8 = 0x48;

const TEXT_LIMIT: u32 = 64 << 10;
/// How many bytes of stray text are worth showing.
const SHOWN: usize = 200;

#[derive(Debug)]
pub(super) enum Message<'a> {
    Begin {
        version: u8,
        layout: Layout,
    },
    /// A run of pages differs, and the origin wants finer hashes of it.
    Detail {
        first: u32,
        length: u32,
    },
    /// No more `Detail` in this round.
    Ready,
    Page {
        number: u32,
        content: &'a [u8],
    },
    /// No more pages.
    Commit {
        pages: u32,
    },
    End,
    Note(String),
}

/// Why the conversation cannot go on.
pub(super) enum Break {
    Failed(SyncError),
    /// Text came in place of the first message.
    Text(String),
    Closed,
    /// The origin's own report of a failure.
    Error(String),
    Unexpected(String),
}

/// Both directions of a link. A read gives fewer bytes than it asks for only at the end.
pub(super) trait Stream {
    fn peek(&mut self, length: usize) -> Result<&[u8], Stopped>;
    fn take(&mut self, length: usize) -> Result<&[u8], Stopped>;
    fn send(&mut self, bytes: Vec<u8>);
}

pub(super) struct Wire<S> {
    pub stream: S,
    /// Bytes so far.
    pub sent: u64,
    pub received: u64,
    page_size: Option<u32>,
}

impl<S: Stream> Wire<S> {
    pub(super) fn new(stream: S) -> Self {
        Self { stream, sent: 0, received: 0, page_size: None }
    }

    pub(super) fn send(&mut self, bytes: Vec<u8>) {
        self.sent += bytes.len() as u64;
        self.stream.send(bytes);
    }

    /// The text that the stream starts with in place of a message, if it does.
    ///
    /// The type bytes are capital letters, so the bytes after the first must decide.
    pub(super) fn leading_text(&mut self) -> Result<Option<String>, Stopped> {
        let is_message = |bytes: &[u8]| {
            matches!(bytes, [] | [BEGIN, ..b'\t', ..] | [ERROR | MSG, 0, ..] | [BEGIN])
        };
        let start = self.stream.peek(2)?;
        let end = (0..=start.len()).find(|&at| is_message(&start[at..])).unwrap_or_default();
        Ok((end > 0).then(|| String::from_utf8_lossy(&start[..end.min(SHOWN)]).into_owned()))
    }

    pub(super) fn next(&mut self) -> Result<Message<'_>, Break> {
        Ok(match (self.byte()?, self.page_size) {
            (BEGIN, _) => {
                let (version, size_log2, pages) = (self.byte()?, self.byte()?, self.number()?);
                if version == 0 || !(9..=16).contains(&size_log2) {
                    let found = format!("version {version} with pages of 2^{size_log2} bytes");
                    return Err(Break::Unexpected(found));
                }
                let page_size = *self.page_size.insert(1 << size_log2);
                Message::Begin { version, layout: Layout { page_size, pages } }
            }
            (DETAIL, _) => Message::Detail { first: self.number()?, length: self.number()? },
            (READY, _) => Message::Ready,
            (PAGE, Some(size)) => {
                Message::Page { number: self.number()?, content: self.bytes(size)? }
            }
            (TXN, _) => Message::Commit { pages: self.number()? },
            (END, _) => Message::End,
            (MSG, _) => Message::Note(self.text()?),
            (ERROR, _) => return Err(Break::Error(self.text()?)),
            (other, _) => return Err(Break::Unexpected(format!("a message of type {other:#04x}"))),
        })
    }

    fn byte(&mut self) -> Result<u8, Break> {
        Ok(self.bytes(1)?[0])
    }

    fn number(&mut self) -> Result<u32, Break> {
        Ok(self.bytes(4)?.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    fn text(&mut self) -> Result<String, Break> {
        match self.number()? {
            length @ ..=TEXT_LIMIT => Ok(String::from_utf8_lossy(self.bytes(length)?).into_owned()),
            length => Err(Break::Unexpected(format!("a text of {length} bytes"))),
        }
    }

    fn bytes(&mut self, length: u32) -> Result<&[u8], Break> {
        let bytes = self.stream.take(length as usize)?;
        self.received += bytes.len() as u64;
        if bytes.len() == length as usize { Ok(bytes) } else { Err(Break::Closed) }
    }
}

impl<E: Into<SyncError>> From<E> for Break {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Message<'_> {
    pub(super) fn out_of_turn(&self) -> String {
        let name = match self {
            Self::Begin { .. } => "BEGIN",
            Self::Detail { .. } => "DETAIL",
            Self::Ready => "READY",
            Self::Page { .. } => "PAGE",
            Self::Commit { .. } => "TXN",
            Self::End => "END",
            Self::Note(_) => "MSG",
        };
        format!("a {name} message out of turn")
    }
}
