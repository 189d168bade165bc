//! Breaking the real programs on purpose. `docs/contributing/testing.md` has the counts.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod crowd;
mod damage;
mod disks;
mod inputs;
mod kills;
mod paths;
mod request;
mod surroundings;
