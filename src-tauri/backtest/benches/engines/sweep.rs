//! A thousand related expressions as one batch.

use alpha_backtest::{Cancel, Engine};

use crate::market::random_walk;
use crate::peers::{PATIENCE_SECONDS, Peers, agreement};
use crate::signals::program;
use crate::{best_of, print_head};

const SYMBOLS: usize = 500;
const DAYS: usize = 1260;

const SERIES: [&str; 5] = [
    "close / open - 1",
    "high / low - 1",
    "close / vwap - 1",
    "volume",
    "(close - low) / (high - low + 0.001)",
];
const OPERATORS: [&str; 5] = ["ts_mean", "ts_std_dev", "ts_delta", "ts_decay_linear", "ts_rank"];
const WINDOWS: [u32; 8] = [3, 5, 10, 15, 20, 30, 40, 60];
const TEMPLATES: [&str; 5] = [
    "rank(X)",
    "rank(X) - rank(ts_delta(close, 5))",
    "rank(X * volume / ts_mean(volume, 20))",
    "ts_decay_linear(rank(X), 5)",
    "rank(ts_delta(X, 3))",
];

pub(crate) fn run() {
    let (panel, expressions, cancel) =
        (random_walk(SYMBOLS, DAYS), expressions(), Cancel::default());
    let programs = || expressions.iter().map(|text| program(&panel, text)).collect::<Vec<_>>();
    let ours = best_of(3, || {
        let trials = Engine::new(panel.clone()).trials(&programs(), &cancel).unwrap();
        assert!(trials.iter().all(|trial| trial.as_ref().unwrap().metrics.turnover > 0.0));
    });
    print_head(&[
        "A sweep of 1,000 expressions",
        "Time",
        "Alpha Desk is faster by",
        "Signals that agree",
    ]);
    println!("| Alpha Desk, with PnL and metrics | {:.2} s | | |", ours / 1e3);

    let Some(peers) = Peers::installed().map(|peers| peers.given(&panel)) else { return };
    let mut engine = Engine::new(panel.clone());
    let mut last_day = |program| engine.signal(&program, &cancel).unwrap().row(DAYS - 1).to_vec();
    let last_days: Vec<_> = programs().into_iter().map(&mut last_day).collect();
    for (name, peer) in
        [("qweave", "qweave"), ("py-alpha-lib", "alphalib"), ("KunQuant", "kunquant")]
    {
        let Some(answer) = peers.time(peer, "batch", &expressions).and_then(|mut all| all.pop()?)
        else {
            println!("| {name}, signals alone | stopped after {PATIENCE_SECONDS} s | | |");
            continue;
        };
        let pairs = last_days.iter().zip(&answer.last_days);
        let agreeing = pairs.filter(|(ours, theirs)| agreement(ours, theirs) > 0.99).count();
        let (seconds, ratio) = (answer.milliseconds / 1e3, answer.milliseconds / ours);
        println!("| {name}, signals alone | {seconds:.2} s | {ratio:.1}× | {agreeing} |");
        // The fifth that use `ts_rank` are full of ties, which the peers rank in their own ways.
        assert!(agreeing >= expressions.len() * 4 / 5, "{name} computed something else");
    }
}

fn expressions() -> Vec<String> {
    let calls = SERIES.iter().flat_map(|series| {
        OPERATORS
            .iter()
            .flat_map(move |operator| WINDOWS.map(|days| format!("{operator}({series}, {days})")))
    });
    calls.flat_map(|call| TEMPLATES.map(|template| template.replace('X', &call))).collect()
}
