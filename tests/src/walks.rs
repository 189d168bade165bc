//! Prices that are random walks, in which there is nothing to find.

use std::collections::HashMap;
use std::fmt::Write;

use fastrand::Rng;
use jiff::ToSpan;

use crate::Home;

impl Home {
    /// Imports daily bars with sectors. `seed_of` gives each day's seed, so that two sets can differ
    /// from some day on.
    pub fn import_walks(&self, name: &str, symbols: usize, days: usize, seed_of: fn(usize) -> u64) {
        let mut csv = String::from("date,symbol,open,high,low,close,volume,sector\n");
        let mut closes = vec![100.0_f64; symbols];
        // Neighbouring seeds give related streams, so a new one each day would plant an effect.
        let mut streams = HashMap::new();
        let calendar = jiff::civil::date(2015, 1, 5).series(1.day());
        let weekdays = calendar.filter(|date| date.weekday().to_monday_zero_offset() < 5);
        for (day, date) in weekdays.take(days).enumerate() {
            let random =
                streams.entry(seed_of(day)).or_insert_with_key(|&seed| Rng::with_seed(seed));
            let mut step = |size: f64| 1.0 + size * (random.f64() - 0.5);
            for (symbol, close) in closes.iter_mut().enumerate() {
                let open = *close * step(0.02);
                *close = open * step(0.05);
                let high = open.max(*close) * step(0.02).max(1.0);
                let low = open.min(*close) * step(0.02).min(1.0);
                let (volume, sector) = (1e6 * step(1.0), ["A", "B", "C", "D"][symbol % 4]);
                let bar = format!("{open:.4},{high:.4},{low:.4},{close:.4},{volume:.0}");
                writeln!(csv, "{date},S{symbol:04},{bar},{sector}").expect("write to a string");
            }
        }
        self.write("walks.csv", csv);
        self.lab(&format!("prices import {name} walks.csv")).ok();
    }
}
