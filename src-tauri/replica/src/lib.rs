//! A local copy of a SQLite database: syncing it from its origin, and reading from it.
//!
//! The replica is a pure copy. Only a sync writes it, and it knows nothing of funds or edits.

pub mod query;
pub mod read;
mod replica;
mod ssh;
mod stamp;
mod sync;

pub use alpha_base::cancel::Cancel;
pub use replica::Replica;
pub use ssh::{Answers, Login, SshError, make_key, ssh_aliases, ssh_version};
#[doc(hidden)]
pub use sync::fuzz_stream;
pub use sync::{
    OriginPlace, Progress, RemoteDatabase, ReplicaStatus, ShellRun, Stage, SyncError, SyncFailure,
    SyncOptions, SyncReport, Syncer, copies_changed_pages_only, probe, with_port,
};
