//! Twelve signals, one at a time, with nothing cached.

use alpha_backtest::{Cancel, Engine, MEMORY_BUDGET, Panel, Program, Settings, compile};
use rayon::prelude::*;

use crate::market::{FIELDS, random_walk};
use crate::peers::{Peers, agreement};
use crate::{best_of, print_head};

pub(crate) const SYMBOLS: usize = 3000;
pub(crate) const DAYS: usize = 2520;
pub(crate) const EXPRESSIONS: [&str; 12] = [
    "(close - open) / (high - low + 0.001)",
    "sign(ts_delta(volume, 1)) * (ts_delta(close, 1) * -1)",
    "ts_corr(open, volume, 10) * -1",
    "(close - ts_mean(close, 60)) / ts_std_dev(close, 60)",
    "ts_rank(close, 252)",
    "rank(open / close - 1)",
    "ts_rank(rank(low), 9) * -1",
    "rank(ts_decay_linear(close / vwap, 10)) * -1",
    "rank(ts_std_dev(high, 10)) * ts_corr(high, volume, 10) * -1",
    "ts_corr(rank(open), rank(volume), 10) * -1",
    "rank(ts_covariance(rank(close), rank(volume), 5)) * -1",
    "group_neutralize(rank(ts_delta(close, 5)), industry)",
];
const RUNS: usize = 5;

/// Returns the milliseconds of the best peer for each, summed.
pub(crate) fn beside_peers(panel: &Panel) -> Option<f64> {
    let mut engine = Engine::new(panel.clone());
    let ours = EXPRESSIONS.map(|text| time(&mut engine, text));
    let floors = EXPRESSIONS.map(|text| floor(panel, text));
    let peers = Peers::installed().map(|peers| peers.given(panel));
    let answers = ["kunquant", "alphalib"]
        .map(|peer| peers.as_ref().map(|peers| peers.time(peer, "each", &EXPRESSIONS).unwrap()));

    print_head(&[
        "Signal, in ms",
        "Alpha Desk",
        "Memory floor",
        "KunQuant",
        "py-alpha-lib",
        "Against the better",
        "Agreement",
    ]);
    let mut best_sum = 0.0;
    for (at, text) in EXPRESSIONS.into_iter().enumerate() {
        print!("| `{text}` | {:.1} | {:.1} |", ours[at], floors[at]);
        let theirs = answers.each_ref().map(|answers| answers.as_ref()?[at].as_ref());
        for answer in theirs {
            print!(
                " {} |",
                answer.map_or(String::new(), |answer| format!("{:.1}", answer.milliseconds))
            );
        }
        let Some(best) = theirs.iter().flatten().map(|answer| answer.milliseconds).reduce(f64::min)
        else {
            println!(" | |");
            continue;
        };
        best_sum += best;
        let signal = engine.signal(&program(panel, text), &Cancel::default()).unwrap();
        let agreements = theirs
            .iter()
            .flatten()
            .map(|answer| agreement(signal.row(DAYS - 1), &answer.last_days[0]));
        let shown: Vec<_> = agreements.clone().map(|agreement| format!("{agreement:.4}")).collect();
        println!(" {:.1}× | {} |", best / ours[at], shown.join(", "));
        // The peers order ties differently from each other.
        assert!(agreements.fold(0.0, f64::max) > 0.999, "no peer agrees on {text}");
    }
    let (sum, floor): (f64, f64) = (ours.iter().sum(), floors.iter().sum());
    let against = peers
        .as_ref()
        .map_or(String::new(), |_| format!("{:.1}× ({best_sum:.0} ms)", best_sum / sum));
    println!("| All twelve | {sum:.0} | {floor:.0} | | | {against} | |");
    println!("\nThe engine held {} MB beside the prices.", engine.memory() / 1_000_000);
    peers.map(|_| best_sum)
}

pub(crate) fn at_ten_times_the_cells() {
    print_head(&[
        "The twelve signals",
        "Time",
        "Against the usual size",
        "Memory beside the prices",
    ]);
    let mut usual = None;
    for (symbols, days) in [(SYMBOLS, DAYS), (10 * SYMBOLS, DAYS), (5 * SYMBOLS, 2 * DAYS)] {
        let mut engine = Engine::new(random_walk(symbols, days));
        let sum: f64 = EXPRESSIONS.iter().map(|text| time(&mut engine, text)).sum();
        let (ratio, megabytes) = (sum / *usual.get_or_insert(sum), engine.memory() / 1_000_000);
        println!(
            "| {symbols} symbols × {days} days | {sum:.0} ms | {ratio:.1}× | {megabytes} MB |"
        );
        assert!(engine.memory() <= MEMORY_BUDGET);
    }
}

pub(crate) fn program(panel: &Panel, text: &str) -> Program {
    compile(text, &panel.schema(), &Settings::default()).unwrap()
}

/// With compiling the text.
fn time(engine: &mut Engine, text: &str) -> f64 {
    best_of(RUNS, || engine.signal(&program(engine.panel(), text), &Cancel::default()).unwrap())
}

/// The time to read each of the expression's fields once and write one result.
fn floor(panel: &Panel, text: &str) -> f64 {
    let used = FIELDS.into_iter().filter(|name| text.contains(name));
    let grids: Vec<_> = used.map(|name| panel.field(name).unwrap()).collect();
    let mut result = vec![0.0; SYMBOLS * DAYS];
    best_of(RUNS, || {
        result.par_chunks_mut(SYMBOLS).enumerate().for_each(|(day, out)| {
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|at| &grids[at % grids.len()].row(day)[..out.len()]);
            (0..out.len()).for_each(|at| out[at] = a[at] + b[at] + c[at] + d[at]);
        });
    })
}
