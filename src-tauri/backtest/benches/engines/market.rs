//! The prices that every engine is given.

use std::f32::consts::TAU;

use alpha_backtest::Panel;
use jiff::ToSpan;
use jiff::civil::{Weekday, date};

pub(crate) const FIELDS: [&str; 6] = ["open", "high", "low", "close", "volume", "vwap"];
const INDUSTRIES: u8 = 70;

/// It has no gaps, on which the engines' rules differ.
pub(crate) fn random_walk(symbols: usize, days: usize) -> Panel {
    let calendar = date(2010, 1, 4).series(1.day());
    let weekdays =
        calendar.filter(|day| !matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday));
    let names = (0..symbols).map(|symbol| format!("S{symbol:05}"));
    let mut panel = Panel::new(weekdays.take(days).collect(), names.collect()).unwrap();

    let mut random = fastrand::Rng::with_seed(7);
    let industries = (0..symbols).map(|_| random.u8(..INDUSTRIES).into()).collect();
    let labels = (0..INDUSTRIES).map(|industry| format!("Industry {industry}")).collect();
    panel.add_group("industry", labels, industries).unwrap();

    let mut closes: Vec<_> = (0..symbols).map(|_| 10.0 + 190.0 * random.f32()).collect();
    let mut noise =
        |size: f32| size * (-2.0 * (1.0 - random.f32()).ln()).sqrt() * (TAU * random.f32()).cos();
    let sizes: Vec<_> = (0..symbols).map(|_| 13.0 + noise(1.0)).collect();
    let mut fields = FIELDS.map(|_| Vec::with_capacity(symbols * days));
    for symbol in (0..days).flat_map(|_| 0..symbols) {
        closes[symbol] *= noise(0.02).exp();
        let close = closes[symbol];
        let open = close * (1.0 + noise(0.01));
        let high = open.max(close) * (1.0 + noise(0.005).abs());
        let low = open.min(close) * (1.0 - noise(0.005).abs());
        let volume = (sizes[symbol] + noise(0.5)).exp().round();
        let bar = [open, high, low, close, volume, (high + low + close) / 3.0];
        fields.iter_mut().zip(bar).for_each(|(field, value)| field.push(value));
    }
    for (name, values) in FIELDS.into_iter().zip(fields) {
        panel.add_field(name, values).unwrap();
    }
    panel
}
