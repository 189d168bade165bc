//! What the end-to-end tests share: scratch homes, an MCP client, SSH and web servers and a window driver.

mod home;
pub mod lab;
pub mod programs;
mod sidecar;
mod silent_host;
mod sshd;
mod steps;
pub mod wait;
mod web;
mod window;

pub use home::{Home, Output, signal};
pub use sidecar::Sidecar;
pub use silent_host::SilentHost;
pub use sshd::Sshd;
pub use steps::{VWCE, VWCE_ISIN, assert_has};

pub use web::{Site, document};
pub use window::{Window, key};
