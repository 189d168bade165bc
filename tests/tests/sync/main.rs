//! `alpha-mcp sync`, against real files, a real sshd and SQLite's own `sqlite3_rsync`.
#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

/// Runs each named `fn(Pair)` twice: from a local file, and over SSH.
macro_rules! from_a_file_and_over_ssh {
    ($($test:ident),* $(,)?) => {
        mod from_a_file {
            $(#[test] fn $test() { super::$test(crate::pair::Pair::local()) })*
        }
        mod over_ssh {
            $(#[test] fn $test() { super::$test(crate::pair::Pair::remote()) })*
        }
    };
}

mod changes;
mod interrupted;
mod large;
mod origin;
mod outside;
mod pair;
mod protocol;
mod readers;
mod replica;
mod ssh;
