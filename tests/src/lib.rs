//! What the end-to-end tests share: scratch homes, an MCP client, SSH and web servers and a window driver.

pub mod brain;
mod bus;
mod clients;
mod home;
mod host;
mod http;
pub mod lab;
mod model;
mod process;
pub mod programs;
mod sidecar;
#[cfg(unix)]
mod silent_host;
mod sshd;
mod steps;
mod transcript;
mod tray;
pub mod wait;
mod walks;
mod web;
mod window;
mod wrappers;

pub use brain::Brain;
pub use bus::Calls;
pub use home::{Home, Output, signal};
pub use host::Host;
pub use http::Request;
pub use model::Model;
pub use process::processes_naming;
pub use sidecar::Sidecar;
#[cfg(unix)]
pub use silent_host::SilentHost;
pub use sshd::Sshd;
pub use steps::{VWCE, VWCE_ISIN, assert_has};

pub use clients::Codex;
pub use tray::Tray;
pub use web::{Site, document};
pub use window::{App, Window, key};
pub use wrappers::STRACE;
