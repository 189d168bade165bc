//! The whole commands, from starting the program to its last line.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use alpha_backtest::Panel;
use serde_json::Value;

use crate::market::FIELDS;
use crate::peers::Peers;
use crate::signals::EXPRESSIONS;
use crate::{best_of, print_head};

const RUNS: usize = 3;

/// `signals` is the milliseconds that the peers took for the twelve signals alone.
pub(crate) fn run(panel: &Panel, signals: Option<f64>) {
    let Some(lab) = std::env::var_os("ALPHA_BENCH_LAB").map(PathBuf::from) else { return };
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_files(panel, folder);

    let mut homes = (0..).map(|run| folder.join(format!("home{run}")));
    let import = "prices import bench prices.csv --groups groups.csv --hold-out 0 --json";
    let mut import_peak = 0;
    let importing =
        best_of(RUNS, || import_peak = run_lab(&lab, folder, &homes.next().unwrap(), import).1);
    let csv = folder.join("prices.csv");
    let polars = Peers::installed()
        .and_then(|peers| peers.time("polars", "each", &[csv.to_str()?])?.pop()?);

    let mut peak = 0;
    let backtesting = best_of(RUNS, || {
        let words = "backtest --prices bench --file twelve.txt --json";
        let (results, megabytes) = run_lab(&lab, folder, &folder.join("home0"), words);
        assert!((0..EXPRESSIONS.len()).all(|at| results[at]["metrics"]["sharpe"].is_number()));
        peak = peak.max(megabytes);
    });

    print_head(&["Command", "Time", "Peak memory", "Against", "Ratio"]);
    let row = |work: &str, ours: f64, peak: u32, peer: &str, theirs: Option<f64>| {
        let against = theirs
            .map_or(" |".into(), |theirs| format!("{peer}, {theirs:.0} ms | {:.2}", theirs / ours));
        println!("| {work} | {ours:.0} ms | {peak} MB | {against} |");
    };
    let import =
        format!("`prices import` of {} MB of CSV", csv.metadata().unwrap().len() / 1_000_000);
    row(
        &import,
        importing,
        import_peak,
        "Polars reading it",
        polars.map(|answer| answer.milliseconds),
    );
    row("`backtest` of the twelve", backtesting, peak, "the peers' signals alone", signals);
}

/// Its output, and its peak memory in megabytes.
fn run_lab(lab: &Path, folder: &Path, home: &Path, words: &str) -> (Value, u32) {
    fs::create_dir_all(home).unwrap();
    let output = Command::new("/usr/bin/time")
        .args(["--format=%M", "--output=peak"])
        .arg(lab)
        .args(words.split(' '))
        .env_clear()
        .env("HOME", home)
        .env("RAYON_NUM_THREADS", rayon::current_num_threads().to_string())
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let kibibytes: f64 = fs::read_to_string(folder.join("peak")).unwrap().trim().parse().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap(), (kibibytes * 1024e-6) as u32)
}

fn write_files(panel: &Panel, folder: &Path) {
    fs::write(folder.join("twelve.txt"), EXPRESSIONS.join("\n")).unwrap();

    let industry = panel.group("industry").unwrap();
    let groups = panel.symbols().iter().zip(industry.codes.row(0));
    let lines =
        groups.map(|(symbol, &code)| format!("{symbol},{}\n", industry.labels[code as usize]));
    fs::write(folder.join("groups.csv"), format!("symbol,industry\n{}", lines.collect::<String>()))
        .unwrap();

    let mut csv = BufWriter::new(File::create(folder.join("prices.csv")).unwrap());
    writeln!(csv, "date,symbol,{}", FIELDS.join(",")).unwrap();
    for (day, date) in panel.dates().iter().enumerate() {
        let rows = FIELDS.map(|name| panel.field(name).unwrap().row(day));
        for (at, symbol) in panel.symbols().iter().enumerate() {
            let [open, high, low, close, volume, vwap] = rows.map(|row| row[at]);
            writeln!(csv, "{date},{symbol},{open},{high},{low},{close},{volume},{vwap}").unwrap();
        }
    }
    csv.into_inner().unwrap().sync_all().unwrap();
}
