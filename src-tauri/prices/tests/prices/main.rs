#![allow(clippy::unwrap_used)]

mod store;
mod synthetic;
