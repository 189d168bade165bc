//! The sidecar beside Google's MCP Toolbox, on one database.

use std::time::Instant;

use alpha_tests::Home;
use serde_json::{Value, json};

use crate::client::{Client, texts};
use crate::data;
use crate::figures::{self, Figures, turns};

const LAUNCHES: usize = 21;
const BATCHES: usize = 21;
const LOOKUPS_IN_A_BATCH: usize = 200;

#[derive(Clone, Copy)]
enum Contender<'a> {
    Ours(&'a Home),
    Toolbox(&'a Home),
    Echo(&'a Home),
}

pub(crate) fn run(scale: u32) {
    let funds = 10_000 * scale;
    let (home, with_edits) = (data::funds(funds), data::funds(funds));
    data::propose(&with_edits, 1000 * scale);

    let mut launches: [Figures; 2] = Default::default();
    for round in 0..LAUNCHES {
        for turn in turns(round, 2) {
            let (contender, started) =
                ([Contender::Ours(&home), Contender::Toolbox(&home)][turn], Instant::now());
            let mut client = contender.start();
            let (_, answer) = client.ask("tools/call", contender.lookup(23));
            launches[turn].add(started.elapsed().as_secs_f64() * 1e3);
            assert_eq!(contender.row(&answer)["FundTicker"], "VWCE");
        }
    }
    figures::print("Launch to first row", "ms", &launches[0], &launches[1]);

    let contenders = [
        Contender::Ours(&home),
        Contender::Ours(&with_edits),
        Contender::Toolbox(&home),
        Contender::Echo(&home),
    ];
    let mut clients = contenders.map(Contender::start);
    let (mut random, mut lookups) = (fastrand::Rng::with_seed(1), <[Figures; 3]>::default());
    for round in 0..BATCHES {
        let keys: Vec<_> = (0..LOOKUPS_IN_A_BATCH).map(|_| random.u32(1..=funds)).collect();
        let (mut times, mut answers) = (<[Figures; 4]>::default(), <[Vec<String>; 4]>::default());
        for turn in turns(round, 4) {
            for &key in &keys {
                let (micros, answer) =
                    clients[turn].ask("tools/call", contenders[turn].lookup(key));
                times[turn].add(micros);
                answers[turn].push(answer);
            }
        }
        for (at, key) in keys.iter().enumerate() {
            let [plain, edited, theirs] =
                [0, 1, 2].map(|turn| contenders[turn].row(&answers[turn][at]));
            assert_eq!((&plain, &plain["ID"]), (&theirs, &json!(key)));
            assert_eq!(edited == plain, !(101..101 + 200 * scale).contains(key));
        }
        (0..3).for_each(|turn| lookups[turn].add(times[turn].median() - times[3].median()));
    }
    figures::print("One lookup, less an echo", "µs", &lookups[0], &lookups[2]);
    figures::print(
        &format!("The same, with {} edits waiting", 1000 * scale),
        "µs",
        &lookups[1],
        &lookups[2],
    );
    let [ours, theirs] = [1, 2].map(|turn| {
        let mut peak = Figures::default();
        peak.add(figures::megabytes(clients[turn].process.id(), "status", "VmHWM:"));
        peak
    });
    figures::print("The sidecar's peak memory", "MB", &ours, &theirs);
}

impl Contender<'_> {
    fn start(self) -> Client {
        match self {
            Self::Ours(home) => Client::of_sidecar(home),
            Self::Toolbox(home) => Client::of_toolbox(home),
            Self::Echo(home) => Client::of_echo(home),
        }
    }

    fn lookup(self, key: u32) -> Value {
        match self {
            Self::Toolbox(_) => {
                json!({"name": "execute_sql", "arguments": {"sql": format!("SELECT * FROM FundsDataSets WHERE ID = {key}")}})
            }
            _ => {
                json!({"name": "get_row", "arguments": {"table": "FundsDataSets", "key": key.to_string()}})
            }
        }
    }

    /// The Toolbox parses text that is JSON, so both are compared that way.
    fn row(self, answer: &str) -> Value {
        let content: Value = serde_json::from_str(&texts(answer)[0]).unwrap();
        let row = if matches!(self, Self::Ours(_)) { &content["row"] } else { &content };
        let parsed = |cell: &Value| {
            cell.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or(cell.clone())
        };
        row.as_object()
            .unwrap()
            .iter()
            .map(|(column, cell)| (column.clone(), parsed(cell)))
            .collect()
    }
}
