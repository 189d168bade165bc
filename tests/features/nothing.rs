//! A package must have a target. `Cargo.toml` says what this package is for.

fn main() {}
