//! The sidecar beside Google's MCP Toolbox, on one database.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use alpha_tests::{Home, programs};
use serde_json::{Value, json};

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

/// It times the line out and the line back, and nothing else.
struct Client {
    process: Child,
    answers: BufReader<ChildStdout>,
    id: u32,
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
        let mut process = self
            .command()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut client =
            Client { answers: BufReader::new(process.stdout.take().unwrap()), process, id: 0 };
        if !matches!(self, Self::Echo(_)) {
            let about = json!({"name": "bench", "version": "1"});
            client.ask(
                "initialize",
                json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about}),
            );
            client.send(&format!(
                "{}\n",
                json!({"jsonrpc": "2.0", "method": "notifications/initialized"})
            ));
        }
        client
    }

    fn command(self) -> Command {
        match self {
            Self::Ours(home) => home.command(["--client", "cursor"]),
            Self::Echo(home) => home.isolated("cat"),
            Self::Toolbox(home) => {
                // The program itself, without the Python that its package starts it with.
                let mut toolbox = home.isolated(programs::in_checkout(
                    "target/tools/peers/toolbox_server/bin/toolbox",
                ));
                toolbox
                    .args(["--prebuilt", "sqlite", "--stdio", "--disable-version-check"])
                    .env("SQLITE_DATABASE", home.origin());
                toolbox
            }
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
        let answer: Value = serde_json::from_str(answer).unwrap();
        let content: Value =
            serde_json::from_str(answer["result"]["content"][0]["text"].as_str().unwrap()).unwrap();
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

impl Client {
    /// Gives the microseconds too.
    fn ask(&mut self, method: &str, params: Value) -> (f64, String) {
        self.id += 1;
        let request = format!(
            "{}\n",
            json!({"jsonrpc": "2.0", "id": self.id, "method": method, "params": params})
        );
        let (mut answer, started) = (String::with_capacity(8192), Instant::now());
        self.send(&request);
        self.answers.read_line(&mut answer).unwrap();
        (started.elapsed().as_secs_f64() * 1e6, answer)
    }

    fn send(&mut self, line: &str) {
        self.process.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}
