//! The release build beside its peers, as `cargo xtask bench` runs it. `docs/contributing/performance.md` gives the method.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run has nothing to report")]
#![allow(clippy::disallowed_methods, reason = "a benchmark measures time")]
#![expect(clippy::print_stdout, reason = "the table is the result")]

mod audit;
mod client;
mod clipping;
mod data;
mod documents;
mod figures;
mod grid;
mod growth;
mod questions;
mod replay;
mod review;
mod search;
mod sidecar;
mod sync;
mod team;
mod window;

/// Its argument is how many times the usual size it is.
type Workload = fn(u32);

const WORKLOADS: [(&str, Workload); 13] = [
    ("sidecar", sidecar::run),
    ("questions", questions::run),
    ("review", review::run),
    ("audit", audit::run),
    ("documents", documents::run),
    ("ssh", sync::over_ssh),
    ("local", sync::from_a_file),
    ("team", team::run),
    ("replay", replay::run),
    ("trials", search::run),
    ("window", window::run),
    ("grid", grid::run),
    ("clipping", clipping::run),
];

/// The arguments choose among the workloads, the rows of `growth` and the sizes.
fn main() {
    let given: Vec<_> = std::env::args().collect();
    let named = |among: &[&str]| given.iter().any(|word| among.contains(&word.as_str()));
    let beside_peers = named(&WORKLOADS.map(|(name, _)| name));
    let growing = named(&["growth"]) || named(&growth::row_names());
    if beside_peers || !growing {
        run_beside_peers(&given);
    }
    // It needs both sizes, so naming one of them leaves it out.
    if growing || !(beside_peers || named(&["usual", "tenfold"])) {
        growth::run(&given);
    }
}

fn run_beside_peers(given: &[String]) {
    let is_chosen = |name: &str, among: &[&str]| {
        let mut chosen = given.iter().filter(|word| among.contains(&word.as_str())).peekable();
        chosen.peek().is_none() || chosen.any(|word| word == name)
    };
    for (size, scale) in [("usual", 1), ("tenfold", 10)]
        .into_iter()
        .filter(|(size, _)| is_chosen(size, &["usual", "tenfold"]))
    {
        println!(
            "\n| Work, at the {size} size | Alpha Desk | Against | Ratio |\n|---|---|---|---|"
        );
        for (name, run) in WORKLOADS {
            if is_chosen(name, &WORKLOADS.map(|(name, _)| name)) {
                run(scale);
            }
        }
    }
}
