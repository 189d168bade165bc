//! Running `peers.py` on the same prices, and comparing its answers with ours.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::Command;

use alpha_backtest::Panel;
use serde::Deserialize;
use serde_json::json;
use tempfile::TempDir;

use crate::market::FIELDS;

pub(crate) const PATIENCE_SECONDS: u32 = 120;
/// The exit code of `timeout`, once its patience is over.
const TIMED_OUT: i32 = 124;

pub(crate) struct Peers {
    python: PathBuf,
    folder: TempDir,
}

#[derive(Deserialize)]
pub(crate) struct Answer {
    pub milliseconds: f64,
    /// The last day of each expression that was timed together.
    pub last_days: Vec<Vec<Option<f64>>>,
}

impl Peers {
    pub(crate) fn installed() -> Option<Self> {
        let python = std::env::var_os("ALPHA_BENCH_PEERS")?.into();
        Some(Self { python, folder: tempfile::tempdir().unwrap() })
    }

    pub(crate) fn given(self, panel: &Panel) -> Self {
        let fields = FIELDS.map(|name| (name, panel.field(name).unwrap()));
        for (name, grid) in
            fields.into_iter().chain([("industry", &panel.group("industry").unwrap().codes)])
        {
            let path = self.folder.path().join(name).with_extension("f32");
            let mut file = BufWriter::new(File::create(path).unwrap());
            for value in (0..panel.dates().len()).flat_map(|day| grid.row(day)) {
                file.write_all(&value.to_le_bytes()).unwrap();
            }
            file.flush().unwrap();
        }
        let shape = json!([panel.dates().len(), panel.symbols().len()]);
        fs::write(self.folder.path().join("shape.json"), shape.to_string()).unwrap();
        self
    }

    /// An answer for each piece of work that the peer can do, or nothing if it took too long.
    pub(crate) fn time(
        &self,
        peer: &str,
        mode: &str,
        work: &[impl AsRef<str>],
    ) -> Option<Vec<Option<Answer>>> {
        let work: Vec<_> = work.iter().map(AsRef::as_ref).collect();
        fs::write(self.folder.path().join("work.json"), json!(work).to_string()).unwrap();
        let threads = rayon::current_num_threads().to_string();
        let status = Command::new("timeout")
            .arg(PATIENCE_SECONDS.to_string())
            .arg(&self.python)
            .args([concat!(env!("CARGO_MANIFEST_DIR"), "/benches/engines/peers.py"), peer, mode])
            .envs(["RAYON_NUM_THREADS", "POLARS_MAX_THREADS"].map(|name| (name, &threads)))
            .env("TMPDIR", self.folder.path())
            .current_dir(self.folder.path())
            .status()
            .unwrap();
        if status.code() == Some(TIMED_OUT) {
            return None;
        }
        assert!(status.success(), "{peer} failed");
        serde_json::from_slice(&fs::read(self.folder.path().join("answers.json")).unwrap()).unwrap()
    }
}

/// The correlation across stocks. It forgives a rank that starts from 1/n, a divisor of n − 1, and
/// a few gaps, since the engines differ over a window that is flat.
pub(crate) fn agreement(ours: &[f32], theirs: &[Option<f64>]) -> f64 {
    let pairs = ours.iter().zip(theirs).filter(|(ours, _)| !ours.is_nan());
    let (x, y): (Vec<_>, Vec<_>) = pairs.filter_map(|(&x, &y)| Some((f64::from(x), y?))).unzip();
    if x.len() < ours.len() * 9 / 10 {
        return 0.0;
    }
    let [x, y] = [x, y].map(|values| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        values.into_iter().map(|value| value - mean).collect::<Vec<_>>()
    });
    let dot = |x: &[f64], y: &[f64]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f64>();
    dot(&x, &y) / (dot(&x, &x) * dot(&y, &y)).sqrt()
}
