//! The slow and obvious way to compute every operator and a PnL: one cell at a time, in `f64`.

mod book;
mod day;
mod time;

use alpha_backtest::{Family, Settings};

use crate::generate::Call;
use crate::support::{NAN, Table};
pub(crate) use book::{members, pnl};

/// `members` says who is in the universe.
pub(crate) fn apply(
    call: &Call,
    inputs: &[Table],
    members: &[Vec<bool>],
    settings: &Settings,
) -> Table {
    let everyone = vec![vec![true; members[0].len()]; members.len()];
    let seen = if settings.pasteurization { members } else { &everyone };
    let value = |day: usize, symbol: usize| {
        let today: Vec<_> = inputs.iter().map(|input| input[day][symbol]).collect();
        match (call.operator.name, call.operator.family) {
            ("hump", _) => time::hump(call, &inputs[0][..=day], seen, symbol),
            ("trade_when", _) | (_, Family::TimeSeries) => {
                let history = |input: &Table| input[..=day].iter().map(|row| row[symbol]).collect();
                time::value(call, &inputs.iter().map(history).collect::<Vec<_>>(), day, settings)
            }
            ("densify", _) | (_, Family::CrossSection | Family::Group) => {
                day::value(call, inputs, &seen[day], (day, symbol), settings)
            }
            _ => cell(call, &today),
        }
    };
    let row = |day| (0..members[0].len()).map(|symbol| stored(value(day, symbol))).collect();
    (0..members.len()).map(row).collect()
}

fn cell(call: &Call, inputs: &[f64]) -> f64 {
    let (x, y) = (inputs[0], *inputs.get(1).unwrap_or(&0.0));
    let or = |value: f64, gap| if value.is_nan() && call.flag("filter") { gap } else { value };
    let truth = |holds: bool| f64::from(holds);
    let sign = truth(x > 0.0) - truth(x < 0.0);
    match call.operator.name {
        "add" => or(x, 0.0) + or(y, 0.0),
        "subtract" => or(x, 0.0) - or(y, 0.0),
        "multiply" => or(x, 1.0) * or(y, 1.0),
        "is_nan" => truth(x.is_nan()),
        "equal" => truth(x == y),
        "not_equal" => truth(x.partial_cmp(&y).is_some_and(|order| order.is_ne())),
        "less" => truth(x < y),
        "less_equal" => truth(x <= y),
        "greater" => truth(x > y),
        "greater_equal" => truth(x >= y),
        "bucket" => bucket(call, x),
        _ if x.is_nan() => NAN,
        "if_else" => inputs[if x == 0.0 { 2 } else { 1 }],
        _ if y.is_nan() => NAN,
        "divide" => x / y,
        "inverse" => 1.0 / x,
        "log" => x.ln(),
        "sqrt" => x.sqrt(),
        "power" => x.powf(y),
        "signed_power" => sign * x.abs().powf(y),
        "abs" => x.abs(),
        "reverse" => -x,
        "sign" => sign,
        "min" => x.min(y),
        "max" => x.max(y),
        "and" => truth(x != 0.0 && y != 0.0),
        "or" => truth(x != 0.0 || y != 0.0),
        "not" => truth(x == 0.0),
        other => panic!("the reference lacks {other}"),
    }
}

fn bucket(call: &Call, x: f64) -> f64 {
    let edges = call.text("buckets").unwrap().trim_matches('\'').split(", ");
    let edges: Vec<f64> = edges.map(|edge| edge.parse().unwrap()).collect();
    let skips = |end| call.flag(end) || call.flag("skipBoth");
    match edges.iter().position(|&edge| x <= edge) {
        _ if x.is_nan() && call.flag("NaNGroup") => edges.len() as f64 + 1.0,
        _ if x.is_nan() => NAN,
        Some(0) if skips("skipBegin") => NAN,
        None if skips("skipEnd") => NAN,
        found => found.unwrap_or(edges.len()) as f64,
    }
}

impl Call {
    fn text(&self, option: &str) -> Option<&str> {
        self.options.iter().find(|(name, _)| *name == option).map(|(_, value)| *value)
    }

    fn number(&self, option: &str, default: f64) -> f64 {
        self.text(option).map_or(default, |text| text.parse().unwrap())
    }

    fn flag(&self, option: &str) -> bool {
        self.text(option).is_some()
    }
}

/// As a grid would hold it.
fn stored(value: f64) -> f64 {
    Some(f64::from(value as f32)).filter(|value| value.is_finite()).unwrap_or(NAN)
}

fn present(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    values.into_iter().filter(|value| !value.is_nan()).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Dividing by the count less `ddof`.
fn deviation(values: &[f64], ddof: f64) -> f64 {
    let mean = mean(values);
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() as f64 - ddof))
        .sqrt()
}

fn lowest(values: &[f64]) -> f64 {
    values.iter().copied().fold(NAN, f64::min)
}

fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(NAN, f64::max)
}

fn winsorized(x: f64, among: &[f64], deviations: f64, ddof: f64) -> f64 {
    let reach = deviations * deviation(among, ddof);
    if x.is_nan() { x } else { x.max(mean(among) - reach).min(mean(among) + reach) }
}

/// `x` is one of the values.
pub(crate) fn rank(x: f64, among: &[f64]) -> f64 {
    let below = among.iter().filter(|&&other| other < x).count() as f64;
    let ties = among.iter().filter(|&&other| other == x).count() as f64;
    match among.len() {
        _ if x.is_nan() => NAN,
        1 => 0.5,
        count => (below + (ties - 1.0) / 2.0) / (count - 1) as f64,
    }
}

fn quantile(call: &Call, x: f64, among: &[f64]) -> f64 {
    let count = among.len() as f64;
    let p = 1.0 / count + rank(x, among) * (1.0 - 2.0 / count);
    match call.text("driver") {
        Some("uniform") => p - 0.5,
        Some(_) => (std::f64::consts::PI * (p - 0.5)).tan(),
        // Newton's method, on the power series of the normal distribution.
        None => (0..12).fold(0.0, |z: f64, _| {
            let terms = (1..60).scan(z, |term, n| {
                *term *= z * z / f64::from(2 * n + 1);
                Some(*term)
            });
            let density = (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt();
            (p - 0.5) / density - terms.sum::<f64>()
        }),
    }
}
