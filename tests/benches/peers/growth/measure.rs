//! Processor time, in milliseconds. Unlike the clock's, it is little moved by a busy machine or disk.

use std::process::Command;

use alpha_tests::{Home, Output, Sidecar};

use crate::figures::{self, Figures};

pub(super) const ROUNDS: u32 = 5;

/// Reads Linux's clock for a whole process. `/proc` gives only hundredths of a second, or leaves out
/// the threads that have ended, and Rust cannot read this clock without `unsafe`.
const PROCESS_CLOCK: &str =
    "import sys, time; print(time.clock_gettime(~int(sys.argv[1]) << 3 | 2))";

/// What the sidecar spends while `work` calls it.
pub(super) fn in_sidecar(
    home: &Home,
    sidecar: &mut Sidecar,
    work: impl FnOnce(&mut Sidecar),
) -> f64 {
    let process = sidecar.process.id().to_string();
    let read = || -> f64 {
        let clock = Output::of(home.isolated("python3").args(["-Sc", PROCESS_CLOCK, &process]));
        clock.ok().stdout.trim().parse().unwrap()
    };
    let before = read();
    work(sidecar);
    (read() - before) * 1e3
}

/// One call's share of each round of `calls`. Each call is given its number, from 1 on.
pub(super) fn per_call(
    home: &Home,
    sidecar: &mut Sidecar,
    calls: u32,
    mut call: impl FnMut(&mut Sidecar, u32),
) -> Figures {
    rounds(|round| {
        let work =
            |sidecar: &mut Sidecar| (1..=calls).for_each(|at| call(sidecar, round * calls + at));
        in_sidecar(home, sidecar, work) / f64::from(calls)
    })
}

/// What a command spends from its start to its end, and what it prints. It must succeed.
pub(super) fn of_command(home: &Home, command: &Command) -> (f64, Output) {
    let shell = ["bash", "-c", r#"TIMEFORMAT='%3U %3S'; time "$@""#, "bash"];
    let output = Output::of(&mut home.wrapped(&shell, command)).ok();
    let times = output.stderr.lines().last().unwrap().split(' ');
    (times.map(|seconds| seconds.parse::<f64>().unwrap() * 1e3).sum(), output)
}

pub(super) fn rounds(figure: impl FnMut(u32) -> f64) -> Figures {
    (0..ROUNDS).map(figure).collect()
}

pub(super) fn peak_memory(sidecar: &Sidecar) -> Figures {
    once(figures::megabytes(sidecar.process.id(), "status", "VmHWM:"))
}

pub(super) fn once(figure: f64) -> Figures {
    [figure].into_iter().collect()
}

pub(super) fn print_pair(work: &str, unit: &str, [first, second]: &[Figures; 2]) {
    figures::print(work, unit, first, second);
}
