//! A home as an assistant and a person meet it, on real files and with no other process.
//!
//! Documents are read, and queries run, in a child of the real program, so `tests/tests/mcp` has
//! the tests of those.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod auto_sync;
mod following;
mod lookups;
mod paging;
mod proposals;
mod scene;
mod signals;
mod status;
mod team;
