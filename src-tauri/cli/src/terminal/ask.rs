//! Questions for the person at the terminal.

use std::io::{self, BufRead, IsTerminal, Read};

use alpha_app::secrets::Secret;
use console::Term;

use crate::error::CliError;

const MAX_LINE_BYTES: u64 = 4096;

/// With nobody there to answer, it takes `--yes`.
pub(crate) fn confirm(question: &str) -> Result<(), CliError> {
    if !io::stdin().is_terminal() {
        return Err(CliError::Unconfirmed);
    }
    super::say(&format!("{question} [y/N]"));
    match line()?.trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => Err(CliError::Unconfirmed),
    }
}

/// Typed unseen, or else piped in. An argument would show in the list of processes.
pub(crate) fn secret(prompt: &str) -> Result<Secret, CliError> {
    if !io::stdin().is_terminal() {
        return line().map(Secret::new);
    }
    super::say(prompt);
    Term::stderr().read_secure_line().map(Secret::new).map_err(CliError::Input)
}

fn line() -> Result<String, CliError> {
    match io::stdin().lock().take(MAX_LINE_BYTES).lines().next().unwrap_or(Ok(String::new())) {
        Ok(line) if line.len() as u64 == MAX_LINE_BYTES => {
            Err(io::Error::other("it is over the limit of 4 KiB"))
        }
        line => line,
    }
    .map_err(CliError::Input)
}
