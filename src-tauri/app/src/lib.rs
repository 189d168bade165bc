//! Opens a home and hands out the domain crates. What spans them is here too.
//!
//! A front end depends on this crate alone. One for a person holds a [`Desk`]; the MCP server is
//! given only an [`Assistant`].

mod assistant;
mod attendant;
mod backoff;
pub mod demo;
mod desk;
mod home;
mod lab;
mod services;
mod skills;
mod status;

pub use alpha_base::checkup::{Checkup, Health};
pub use alpha_base::keychain;
pub use alpha_base::mutex::lock;
pub use alpha_base::settings::{Locations, Settings, Trusted};
pub use alpha_base::{Problem, secrets};
pub use alpha_clients::{Invitation, Prompt, SkillClient, SkillOutcome, invitations};
pub use alpha_documents::{Saved, serve_extraction_if_asked};
pub use alpha_funds::{Kind as EditKind, *};
pub use alpha_replica::read::Value;
pub use alpha_replica::{Cancel, Progress, Stage, SyncOptions};
pub use alpha_research as research;
pub use alpha_services::{Account, Brain, Dataset, Llm, Quota, Session};
pub use assistant::{Answer, Assistant, Call, GetPrompt};
pub use attendant::Attendant;
pub use demo::SampleHome;
pub use desk::{Desk, trust};
pub use home::{Home, Watcher};
pub use services::ModelSetup;
pub use status::Status;
