//! What the end-to-end tests share: scratch homes, an MCP client, an SSH server and a window driver.

mod home;
pub mod programs;
mod sidecar;
mod sshd;
mod silent_host;
mod steps;
pub mod wait;

pub use home::{Home, Output, signal};
pub use sidecar::Sidecar;
pub use sshd::Sshd;
pub use silent_host::SilentHost;
pub use steps::{VWCE, VWCE_ISIN, assert_has};

