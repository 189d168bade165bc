//! Documents are read and drawn in a child process.
//!
//! A PDF parser can panic, loop or use all memory on a bad file. In a process of its own, under
//! limits on time and memory, the worst that it can do is leave that one file unread.

use std::error::Error;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use alpha_base::cancel::{Cancel, Limits};
use alpha_base::process::Process;
use alpha_facts::Labels;

use crate::read::{self, Failure, Picture, View};

const READ: &str = "--extract-text";
const DRAW: &str = "--draw-page";
const TIME_LIMIT: Duration = Duration::from_secs(60);
#[cfg(unix)]
const MEMORY_LIMIT: u64 = 1 << 30;

static READER: OnceLock<PathBuf> = OnceLock::new();

/// The child gave no answer. That may be the machine's fault, so it is never remembered.
/// It is displayed in words that follow "because".
#[derive(Debug, thiserror::Error)]
pub(crate) enum Interruption {
    #[error("reading it took over a minute")]
    TimedOut,
    #[error("it is damaged or too complex, or its reader was stopped")]
    Ended,
    #[error("{0}")]
    System(String),
}

/// Every program that opens a [`crate::Library`] calls this first, since it is also the child.
pub fn serve_extraction_if_asked() {
    let args: Vec<_> = std::env::args_os().collect();
    let [_, flag, file, detail @ ..] = &args[..] else { return };
    let job = match flag.to_str() {
        Some(READ) => serve_reading,
        Some(DRAW) => serve_drawing,
        _ => return,
    };
    #[cfg(unix)]
    for (resource, limit) in [(rlimit::Resource::DATA, MEMORY_LIMIT), (rlimit::Resource::CORE, 0)] {
        // It fails only where the limit is lower already.
        let _ = resource.set(limit, limit);
    }
    let send = |answer: Vec<u8>| {
        Ok(std::io::stdout().write_all(&answer).and_then(|()| std::io::stdout().flush())?)
    };
    let served = job(file.as_ref(), detail.first().map(|detail| &**detail)).and_then(send);
    if let Err(error) = &served {
        let _ = writeln!(std::io::stderr(), "{error}");
    }
    std::process::exit(served.is_err().into());
}

/// Names a program of the same version to be the child, in place of this one.
pub fn read_documents_in(program: PathBuf) {
    READER.get_or_init(|| program);
}

/// The encoding of a `Result<Document, Failure>`. `labels` is a file of the team's own.
pub(crate) fn read(file: &Path, labels: Option<&Path>) -> Result<Vec<u8>, Interruption> {
    run(READ, file, labels.map(Path::as_os_str))
}

pub(crate) fn draw(file: &Path, view: View) -> Result<Result<Picture, Failure>, Interruption> {
    let view = serde_json::to_string(&view).map_err(Interruption::from_system)?;
    postcard::from_bytes(&run(DRAW, file, Some(view.as_ref()))?).map_err(|_| Interruption::Ended)
}

fn serve_reading(file: &Path, team: Option<&OsStr>) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut labels = Labels::built_in();
    if let Some(team) = team {
        labels.add(&std::fs::read_to_string(team)?)?;
    }
    Ok(postcard::to_stdvec(&read::document(file, &labels)?)?)
}

fn serve_drawing(file: &Path, view: Option<&OsStr>) -> Result<Vec<u8>, Box<dyn Error>> {
    let view = serde_json::from_slice(view.unwrap_or_default().as_encoded_bytes())?;
    Ok(postcard::to_stdvec(&read::picture(file, view)?)?)
}

fn run(flag: &str, file: &Path, detail: Option<&OsStr>) -> Result<Vec<u8>, Interruption> {
    let program = READER.get().map_or_else(alpha_base::process::own_program, |named| Ok(named));
    let mut command = Command::new(program.map_err(Interruption::from_system)?);
    let limits = Limits::new(&Cancel::default(), TIME_LIMIT);
    let mut child = Process::spawn(command.arg(flag).arg(file).args(detail), &limits)
        .map_err(Interruption::from_system)?;
    let answer = child.take(usize::MAX).map_err(|_| Interruption::TimedOut)?.to_vec();
    if !answer.is_empty() {
        return Ok(answer);
    }
    match child.exit() {
        Ok(exit) if exit.code == Some(1) && !exit.stderr.is_empty() => {
            Err(Interruption::System(exit.summary()))
        }
        _ => Err(Interruption::Ended),
    }
}

impl Interruption {
    pub(crate) fn from_system(error: impl Error) -> Self {
        Self::System(error.to_string())
    }
}
