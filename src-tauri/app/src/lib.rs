//! Opens a home and hands out the domain crates. What spans them is here too.
//!
//! A front end depends on this crate alone. One for a person holds a [`Desk`]; the MCP server is
//! given only an [`Assistant`].

mod assistant;
mod assistants;
mod attendant;
mod backoff;
mod comparing;
pub mod demo;
mod desk;
mod doctor;
mod draft;
mod health;
mod home;
mod lab;
mod listing;
mod news;
mod price_import;
mod proxy;
mod purge;
mod schedule;
mod services;
mod setup;
mod skills;
mod status;
mod support;
mod team;
mod team_schedule;
mod tray_summary;
mod watcher;

pub use alpha_base::cancel::Limits;
pub use alpha_base::checkup::{Checkup, Health};
pub use alpha_base::keychain;
pub use alpha_base::mutex::lock;
pub use alpha_base::settings::{Key, Locations, PROXY_HINT, Settings, Shared, Trusted};
pub use alpha_base::words::count;
pub use alpha_base::{Problem, ProblemCode, names, secrets};
pub use alpha_clients::{
    CLIENTS, Invitation, Prompt, Registration, RegistrationState, SkillClient, SkillOutcome,
    invitations,
};
pub use alpha_documents::StoredFile;
pub use alpha_funds::{FundUpdate, Provider, fund_columns};
pub use alpha_prices as prices;
pub use alpha_replica::read::Value;
pub use alpha_replica::{Answers, Cancel, Login, Progress, Stage, SyncOptions};
pub use alpha_research as research;
pub use alpha_review::{Kind as EditKind, *};
pub use alpha_services::{Account, Brain, Dataset, Llm, Quota, Session};
pub use assistant::{Answer, Assistant, Call, GetPrompt, QueryRequest, QueryResult};
pub use attendant::Attendant;
pub use comparing::Compared;
pub use demo::SampleHome;
pub use desk::{Desk, trust};
pub use draft::Draft;
pub use health::ReplicaHealth;
pub use home::Home;
pub use listing::{Listing, Listings};
pub use news::News;
pub use price_import::{PriceImport, PriceOrigin};
pub use proxy::ProxyForm;
pub use purge::Purged;
pub use schedule::Schedule;
pub use services::ModelSetup;
pub use setup::{KeyChoice, Origin, RemoteOrigin, Setup, spelt_out};
pub use status::{Status, lost_values_notice};
pub use team_schedule::TeamSchedule;
pub use tray_summary::{TraySign, TraySummary};
pub use watcher::{HomeChange, Watcher};

/// Every program calls this first, since each is also the helper of the children that it starts.
pub fn serve_as_helper_if_asked() {
    let _ = alpha_base::process::own_program();
    alpha_base::process::serve_askpass_if_asked();
    alpha_documents::serve_extraction_if_asked();
    alpha_replica::query::serve_query_if_asked();
}

/// For the window's program, which takes longer to load than a page takes to draw.
pub fn read_documents_in_sidecar() {
    if let Some(sidecar) = assistants::bundled_sidecar().ok().filter(|sidecar| sidecar.exists()) {
        alpha_documents::read_documents_in(sidecar);
    }
}
