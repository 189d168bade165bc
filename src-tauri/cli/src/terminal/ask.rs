//! Questions for the person at the terminal.

use std::io::{self, IsTerminal};

use alpha_app::secrets::Secret;
use console::Term;

use crate::error::CliError;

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
    io::stdin().lines().next().unwrap_or(Ok(String::new())).map_err(CliError::Input)
}
