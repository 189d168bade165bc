//! Random expressions, prices and settings, which shrink when a property fails.

use std::fmt;

use alpha_backtest::{
    Fill, Neutralization, OPERATORS, Operator, Panel, ParameterKind, Settings, Universe,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{NAN, Table, panel};

#[derive(Clone)]
pub(crate) enum Tree {
    Leaf(&'static str),
    Call(Call),
}

#[derive(Clone)]
pub(crate) struct Call {
    pub operator: &'static Operator,
    /// Its series and groups, in order.
    pub inputs: Vec<Tree>,
    pub days: usize,
    pub options: Vec<(&'static str, &'static str)>,
}

/// Prices with ties, flat runs, gaps, late starts, and changing sectors and members.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Market {
    pub days: usize,
    pub symbols: usize,
    pub gaps_in_ten: u8,
    pub seed: u64,
}

pub(crate) fn tree() -> impl Strategy<Value = Tree> {
    leaf().prop_recursive(4, 12, 2, |inner| {
        select(OPERATORS).prop_flat_map(move |operator| call(operator.name, inner.clone()))
    })
}

/// Of the operators that are fused most closely.
pub(crate) fn arithmetic() -> impl Strategy<Value = Tree> {
    let names =
        ["subtract", "add", "multiply", "divide", "sign", "abs", "reverse", "if_else", "less"];
    let first = prop_oneof![leaf(), call("ts_delta", leaf()), call("ts_delay", leaf())];
    first.prop_recursive(3, 8, 2, move |inner| {
        select(names.to_vec()).prop_flat_map(move |name| call(name, inner.clone()))
    })
}

pub(crate) fn leaf() -> BoxedStrategy<Tree> {
    select(&["x", "y", "close", "volume", "x", "y", "1.5", "2"][..]).prop_map(Tree::Leaf).boxed()
}

pub(crate) fn call(name: &str, series: BoxedStrategy<Tree>) -> BoxedStrategy<Tree> {
    let operator = Operator::named(name).unwrap();
    let (mut inputs, mut options) = (Vec::new(), Vec::new());
    for parameter in operator.parameters {
        match parameter.kind {
            ParameterKind::Series => inputs.push(series.clone()),
            ParameterKind::Group => inputs.push(group(series.clone())),
            ParameterKind::Window => {}
            _ => options.push((Just(parameter.name), select(choices(parameter.name)))),
        }
    }
    let days = prop_oneof![4 => 1..8usize, 1 => 8..50usize];
    let call = move |(inputs, days, mut options): (_, usize, Vec<(_, &'static str)>)| {
        options.retain(|(_, value)| !value.is_empty());
        // A window holds at least k days.
        let days = if options.iter().any(|(name, _)| *name == "k") { days.max(3) } else { days };
        Tree::Call(Call { operator, inputs, days, options })
    };
    (inputs, days, options).prop_map(call).boxed()
}

fn group(series: BoxedStrategy<Tree>) -> BoxedStrategy<Tree> {
    let named = select(&["sector", "market", "(x > y)"][..]).prop_map(Tree::Leaf);
    prop_oneof![3 => named, 1 => call("bucket", series)].boxed()
}

/// An empty one leaves the option out.
fn choices(option: &str) -> &'static [&'static str] {
    match option {
        "filter" | "dense" | "useStd" | "skipBegin" | "skipEnd" | "NaNGroup" => &["", "true"],
        "skipBoth" => &["", "", "", "true"],
        "k" | "n" => &["1", "2", "3"],
        "ignore" => &["", "'nan 0'"],
        "driver" => &["", "cauchy", "uniform"],
        "lag" => &["", "1", "4"],
        "rettype" => &["", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
        "buckets" => &["'-1, 0, 0.5, 2'"],
        "range" | "rate" => &[""],
        "hump" => &["", "0.125"],
        _ => &["", "0.5", "1.5"],
    }
}

pub(crate) fn market() -> impl Strategy<Value = Market> {
    let symbols = prop_oneof![4 => 1..20usize, 1 => 120..200usize];
    (4..60usize, symbols, 0..6u8, any::<u64>())
        .prop_map(|(days, symbols, gaps_in_ten, seed)| Market { days, symbols, gaps_in_ten, seed })
}

pub(crate) fn any_settings() -> impl Strategy<Value = Settings> {
    let positions = (
        select(&[Universe::All, Universe::Top(7)][..]),
        select(vec![
            Neutralization::Market,
            Neutralization::None,
            Neutralization::Group("sector".into()),
        ]),
        select(&[0, 1, 4][..]),
        select(&[0.0, 0.02, 0.2][..]),
    );
    let fill = select(&[Fill::SameClose, Fill::NextOpen, Fill::NextClose][..]);
    (positions, any::<[bool; 2]>(), fill, select(&[0.0, 5.0][..])).prop_map(
        |(
            (universe, neutralization, decay, truncation),
            [pasteurization, nan_handling],
            fill,
            cost_bps,
        )| Settings {
            universe,
            neutralization,
            decay,
            truncation,
            pasteurization,
            nan_handling,
            fill,
            cost_bps,
            from: None,
            to: None,
        },
    )
}

impl Market {
    pub(crate) fn tables(self) -> Vec<(&'static str, Table)> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let starts: Vec<_> =
            (0..self.symbols).map(|_| random.usize(..24).saturating_sub(18)).collect();
        let mut table = |gaps_in_ten: u8, draw: &dyn Fn(f32) -> f32| {
            let mut today = vec![NAN; self.symbols];
            let days = (0..self.days).map(|day| {
                for (value, &start) in today.iter_mut().zip(&starts) {
                    if day < start || random.u8(..10) < gaps_in_ten {
                        *value = NAN;
                    } else if value.is_nan() || random.u8(..4) > 0 {
                        *value = draw(random.f32()).into();
                    }
                }
                today.clone()
            });
            days.collect()
        };
        let (gaps, few) = (self.gaps_in_ten, self.gaps_in_ten.min(1));
        vec![
            ("x", table(gaps, &|chance| (chance * 12.0).floor() / 2.0 - 3.0)),
            ("y", table(gaps, &|chance| (chance - 0.5) * 8.0)),
            ("open", table(few, &|chance| 20.0 + chance)),
            ("close", table(few, &|chance| 20.0 + chance)),
            ("volume", table(few, &|chance| (chance * 8.0).exp().floor())),
            ("sector", table(few, &|chance| (chance * 3.0).floor())),
            ("membership", table(few, &|_| 1.0)),
        ]
    }

    pub(crate) fn panel(self) -> Panel {
        panel(&self.tables())
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Call { operator, inputs, days, options } = match self {
            Self::Leaf(text) => return f.write_str(text),
            Self::Call(call) => call,
        };
        let has_window = operator.parameters.iter().any(|one| one.kind == ParameterKind::Window);
        let inputs = inputs.iter().map(Self::to_string).chain(has_window.then(|| days.to_string()));
        let options = options.iter().map(|(name, value)| format!("{name}={value}"));
        write!(f, "{}({})", operator.name, inputs.chain(options).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
