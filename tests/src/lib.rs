//! What the end-to-end tests share: scratch homes, an MCP client, an SSH server and a window driver.

mod home;
pub mod programs;
mod sidecar;
mod silent_host;
mod sshd;
mod steps;
pub mod wait;
mod window;

pub use home::{Home, Output, signal};
pub use sidecar::Sidecar;
pub use silent_host::SilentHost;
pub use sshd::Sshd;
pub use steps::{VWCE, VWCE_ISIN, assert_has};

pub use window::{Window, key};
