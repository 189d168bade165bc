//! What the end-to-end tests share: scratch homes, an MCP client, an SSH server and a window driver.

mod home;
pub mod programs;
mod sidecar;
pub mod wait;

pub use home::{Home, Output, signal};
pub use sidecar::Sidecar;

