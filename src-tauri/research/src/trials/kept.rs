//! The prices that were loaded last, kept with their engine so that the next backtest starts at once.

use std::collections::BTreeSet;
use std::sync::Mutex;

use alpha_backtest::Engine;
use alpha_base::mutex::lock;
use alpha_prices::{Snapshot, VersionId};
use jiff::civil::Date;

use crate::Result;

/// An app or a sidecar lives for days, so it holds no more than this between backtests.
const MOST_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(crate) struct KeptEngine(Mutex<Option<Loaded>>);

/// An engine on some fields of one version.
pub(super) struct Loaded {
    pub engine: Engine,
    version: VersionId,
    last_day: Date,
    fields: BTreeSet<String>,
}

impl KeptEngine {
    /// A second backtest meanwhile finds nothing here and loads its own, so neither waits.
    pub(super) fn take(&self) -> Option<Loaded> {
        lock(&self.0).take()
    }

    /// If it is too large, the engine's own grids go first, and then the prices.
    pub(super) fn keep(&self, mut loaded: Loaded) {
        let panel = loaded.engine.panel();
        let cells = panel.dates().len() * panel.symbols().len();
        let prices = loaded.fields.len() * cells * size_of::<f32>();
        if prices + loaded.engine.memory() > MOST_BYTES {
            loaded.engine = Engine::new(panel.clone());
        }
        *lock(&self.0) = (prices <= MOST_BYTES).then_some(loaded);
    }
}

impl Loaded {
    /// `earlier` if it will do. The engine is given no day after `last_day`, and none that is sealed.
    pub(super) fn with_fields<'a>(
        earlier: Option<Self>,
        snapshot: &Snapshot,
        last_day: Date,
        fields: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self> {
        let (version, last_day) = (snapshot.id().clone(), last_day.min(snapshot.last_day()));
        let fields: BTreeSet<_> = fields.into_iter().map(String::from).collect();
        let is_enough = |it: &Self| {
            (&it.version, it.last_day) == (&version, last_day) && it.fields.is_superset(&fields)
        };
        if let Some(earlier) = earlier.filter(is_enough) {
            return Ok(earlier);
        }
        let panel = snapshot.load_through(&Vec::from_iter(&fields), last_day)?;
        Ok(Self { engine: Engine::new(panel), version, last_day, fields })
    }
}
