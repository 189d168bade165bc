//! The settings that the app, the CLI and the sidecar share. `.env.example` describes each.

mod documents;
mod dotenv;
mod error;
mod file;
mod folders;
mod key;
mod lab;
mod proxy;
mod saving;
mod services;
mod sharing;
mod sources;
mod sync;
#[cfg(test)]
mod tests;
mod trust;
mod values;

pub use documents::DocumentSettings;
pub use error::SettingsError;
pub use folders::{Environment, Folders, Locations};
pub use key::Key;
pub use lab::LabSettings;
pub use proxy::{PROXY_HINT, Proxy, is_loopback};
pub use services::{BrainPaths, BrainSettings, LlmSettings};
pub use sharing::{Shared, SharedSetting};
pub use sync::SyncSettings;
pub use trust::{Trusted, trust};
pub use values::{ReviewMode, Seen, Settings};
