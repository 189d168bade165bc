//! The engine beside other open engines, as `cargo xtask bench backtest` runs it.
//! `docs/contributing/performance.md` gives the method.
//!
//! The arguments choose among the parts. `ALPHA_BENCH_PEERS` names a Python that has
//! `requirements.txt`, and `ALPHA_BENCH_LAB` a release build of `alpha-lab`. What needs either is
//! left out without it.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run has nothing to report")]
#![expect(clippy::print_stdout, reason = "the table is the result")]

mod command;
mod market;
mod peers;
mod signals;
mod sweep;

use std::time::Instant;

const PARTS: [&str; 4] = ["signals", "command", "cells", "sweep"];

fn main() {
    let given: Vec<_> = std::env::args().filter(|word| PARTS.contains(&word.as_str())).collect();
    let is_chosen = |part: &str| given.is_empty() || given.iter().any(|word| word == part);
    println!("Every engine has {} threads.", rayon::current_num_threads());
    if is_chosen("signals") || is_chosen("command") {
        let panel = market::random_walk(signals::SYMBOLS, signals::DAYS);
        let peers = signals::beside_peers(&panel);
        if is_chosen("command") {
            command::run(&panel, peers);
        }
    }
    if is_chosen("cells") {
        signals::at_ten_times_the_cells();
    }
    if is_chosen("sweep") {
        sweep::run();
    }
}

/// The least milliseconds of several runs, which is how the peers are timed too.
fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let times = (0..runs).map(|_| {
        let started = Instant::now();
        std::hint::black_box(work());
        started.elapsed().as_secs_f64() * 1e3
    });
    times.fold(f64::INFINITY, f64::min)
}

/// The columns of a table, and the line under them.
fn print_head(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
