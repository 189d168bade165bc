//! A document's text, which a child process extracts.
//!
//! A PDF parser can panic, loop or use all memory on a bad file. In a process of its own, under
//! limits on time and memory, the worst that it can do is leave that one file unread.

mod extract;
mod genre;

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use alpha_base::cancel::{Cancel, Limits};
use alpha_base::process::Process;
pub use genre::Genre;
use serde::{Deserialize, Serialize};

const FLAG: &str = "--extract-text";
const TIME_LIMIT: Duration = Duration::from_secs(60);
#[cfg(unix)]
const MEMORY_LIMIT: u64 = 1 << 30;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    Text(Text),
    /// With the reason, in words that follow "because".
    Unreadable(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    /// Each on one line, with single spaces. A web page is one page.
    pub pages: Vec<String>,
    pub is_pdf: bool,
}

/// Every program that opens a [`crate::Library`] calls this first, since it is also the child.
pub fn serve_extraction_if_asked() {
    let args: Vec<_> = std::env::args_os().collect();
    if let [_, flag, file] = &args[..]
        && flag == OsStr::new(FLAG)
    {
        #[cfg(unix)]
        for (resource, limit) in
            [(rlimit::Resource::DATA, MEMORY_LIMIT), (rlimit::Resource::CORE, 0)]
        {
            // It fails only where the limit is lower already.
            let _ = resource.set(limit, limit);
        }
        let json = serde_json::to_vec(&extract::read(file.as_ref())).unwrap_or_default();
        let mut stdout = std::io::stdout();
        std::process::exit(stdout.write_all(&json).and_then(|()| stdout.flush()).is_err().into());
    }
}

/// Fails only if the child cannot be started, which says nothing about the file.
pub(crate) fn read_in_child(file: &Path) -> std::io::Result<Reading> {
    let mut command = Command::new(alpha_base::process::own_program()?);
    let limits = Limits::new(&Cancel::default(), TIME_LIMIT);
    let mut child = Process::spawn(command.arg(FLAG).arg(file), &limits)?;
    Ok(match child.take(usize::MAX) {
        Ok(json) => serde_json::from_slice(json)
            .unwrap_or_else(|_| Reading::Unreadable("it is damaged or too complex".into())),
        Err(_) => Reading::Unreadable("reading it took over a minute".into()),
    })
}
