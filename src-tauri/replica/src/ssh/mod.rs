//! Running a command on another computer.

mod error;

pub use error::SshError;
