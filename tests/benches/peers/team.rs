//! Receiving ten new entries in a team of twenty homes, with a short record and a long one.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Instant;

use alpha_tests::{Home, Host, Output};
use serde_json::{Value, json};

use crate::figures::{self, Figures, turns};

const SIZES: [usize; 2] = [10_000, 100_000];
const HOMES: usize = 20;
const ROUNDS: usize = 11;
/// Each makes two entries: its proposal and its offer.
const ROWS_IN_A_ROUND: usize = 5;
const DOCUMENT_BYTES: usize = 1_000_000;
const ROUTES: [&str; 2] = ["from a file", "over SSH"];

struct Team {
    host: Host,
    sender: Home,
    /// One for each route.
    receivers: [Home; 2],
}

/// What a command and its children spent.
struct Cost {
    output: Value,
    /// In the order of [`MEASURES`].
    figures: [f64; 3],
}

const MEASURES: [(&str, &str); 3] =
    [("time", "ms"), ("processor time", "ms"), ("bytes read", "kB")];

/// It has sizes of its own, so it runs once.
pub(crate) fn run(scale: u32) {
    if scale > 1 {
        return;
    }
    let teams = SIZES.map(Team::with_entries);
    compare(&teams, 0..ROUNDS, &[(0, ROUTES[0]), (1, ROUTES[1])]);
    teams[1].take_one_hand_over();

    for Team { receivers: [_, far], .. } in &teams {
        // This also brings its copy of the record up to date.
        far.set("REMOTE_SQLITE3", "/nowhere/sqlite3").run(["team", "sync"]).ok();
    }
    compare(&teams, ROUNDS..2 * ROUNDS, &[(1, "by the page sync alone")]);
}

/// Each route is a receiver's number, and its name.
fn compare(teams: &[Team; 2], rounds: Range<usize>, routes: &[(usize, &str)]) {
    let mut costs = <[[[Figures; 2]; 3]; 2]>::default();
    for round in rounds {
        for size in turns(round, 2) {
            teams[size].send_ten_entries(round);
            for &(route, _) in routes {
                let cost = Cost::of(&teams[size].receivers[route], &["team", "sync"]);
                assert_eq!(cost.output["received"], 2 * ROWS_IN_A_ROUND);
                (0..3).for_each(|measure| costs[route][measure][size].add(cost.figures[measure]));
            }
        }
    }
    for &(route, name) in routes {
        for ((measure, unit), [short, long]) in MEASURES.iter().zip(&costs[route]) {
            let work = format!("Ten new entries {name}, after 10,000 against 100,000: {measure}");
            figures::print(&work, unit, short, long);
        }
    }
}

impl Team {
    fn with_entries(count: usize) -> Self {
        let host = Host::new();
        let receivers = [host.colleague("Near"), host.colleague_over_ssh("Far")];
        let sender = host.colleague("Sender");
        receivers[1].run(["team", "init"]).ok();
        let others =
            Vec::from_iter((3..HOMES).map(|number| host.colleague(&format!("Colleague {number}"))));
        for (number, home) in others.iter().enumerate() {
            let next = &others[(number + 1) % others.len()];
            home.propose(1 + number as i64, json!({"IndexName": "An index", "FundName": "A fund"}));
            home.run(["review", "send", "--all"]).ok();
            next.run(["review", "take", "--all"]).ok();
            next.run(["review", "approve", "--all", "--reviewer", "R"]).ok();
            next.run(["publish"]).ok();
        }
        repeat_hand_overs(&host, count);
        sender.run(["sync"]).ok();
        for (route, receiver) in ROUTES.iter().zip(&receivers) {
            let seconds = Cost::of(receiver, &["sync"]).figures[1] / 1e3;
            let megabytes = host.record().metadata().unwrap().len() / 1_000_000;
            let work = format!(
                "First reading of {count} entries, {megabytes} MB, {route}: processor time"
            );
            figures::print_alone(&work, "s", &Figures::from_iter([seconds]));
        }
        // Each then knows of the others.
        for home in receivers.iter().chain([&sender]) {
            assert_eq!(home.run(["team", "sync", "--json"]).ok().json()["warnings"], json!([]));
            assert_eq!(home.status()["skipped_entries"], json!([]));
        }
        let homes =
            host.open_record()
                .query_one("SELECT count(DISTINCT home) FROM entries", [], |row| row.get(0));
        assert_eq!(homes, Ok(HOMES as u32));
        Self { host, sender, receivers }
    }

    /// Each offer has a document of its own.
    fn send_ten_entries(&self, round: usize) {
        let mut sidecar = self.sender.sidecar();
        for number in round * ROWS_IN_A_ROUND..(round + 1) * ROWS_IN_A_ROUND {
            // The sample has 60 funds.
            let (fund, column) = (1 + number % 60, ["FundUrl", "FundProspectusUrl"][number / 60]);
            let listed = sidecar.call("list_materials", json!({"fund_id": fund}));
            let file = format!("{}/{number}.bin", listed["directory"].as_str().unwrap());
            let mut content = vec![0; DOCUMENT_BYTES];
            fastrand::fill(&mut content);
            self.sender.write(&file, content);
            let url = format!("https://example.com/{number}.bin");
            sidecar.call(
                "update_fund",
                json!({"fund_id": fund, "fields": {column: url}, "sources": [url]}),
            );
        }
        let sent = self.sender.run(["review", "send", "--all", "--json"]).ok().json();
        assert_eq!(sent["documents"], ROWS_IN_A_ROUND);
    }

    fn take_one_hand_over(&self) {
        let store = format!("{}.documents", self.host.record().display());
        let stored = std::fs::metadata(store).unwrap().len() / 1_000_000;
        for (route, receiver) in ROUTES.iter().zip(&self.receivers) {
            let documents = || {
                let mut find = receiver.isolated("find");
                Output::of(find.arg(receiver.path()).args(["-name", "*.bin"]))
                    .ok()
                    .stdout
                    .lines()
                    .count()
            };
            assert_eq!(documents(), 0);
            let offers = receiver.run(["review", "offers", "--json"]).ok().json();
            let is_on_offer =
                |offer: &&Value| offer["is_offered"] == true && offer["sent_by"] == "Sender";
            let offer = offers.as_array().unwrap().iter().find(is_on_offer).unwrap();
            let cost = Cost::of(receiver, &["review", "take", offer["id"].as_str().unwrap()]);
            assert_eq!(documents(), 1);
            let work = format!(
                "Taking an edit with a document of 1 MB, among {stored} MB, {route}: bytes read"
            );
            figures::print_alone(&work, "kB", &Figures::from_iter([cost.figures[2]]));
        }
    }
}

impl Cost {
    fn of(home: &Home, args: &[&str]) -> Self {
        // A shell's counts include those of the children that it has waited for.
        let script = r#"TIMEFORMAT='%3U %3S'; time "$@" --json && grep rchar /proc/$$/io >&2"#;
        let mut command = home.wrapped(&["bash", "-c", script, "bash"], &home.command(args));
        figures::flush_disk(home);
        let started = Instant::now();
        let output = Output::of(&mut command).ok();
        let elapsed = started.elapsed().as_secs_f64();
        let mut words =
            output.stderr.split_whitespace().rev().filter_map(|word| word.parse::<f64>().ok());
        let [read, system, user] = [(); 3].map(|()| words.next().unwrap());
        Self { output: output.json(), figures: [elapsed * 1e3, (user + system) * 1e3, read / 1e3] }
    }
}

/// Fills the record with copies of the entries that real homes wrote, under new IDs and for other
/// rows. One round in twenty stops at its proposals, which stay open.
fn repeat_hand_overs(host: &Host, count: usize) {
    let mut record = host.open_record();
    let select = "SELECT id, home, kind, body FROM entries WHERE kind NOT IN ('member', 'rules') ORDER BY place";
    let written: Vec<(String, String, String, String)> = record
        .prepare(select)
        .unwrap()
        .query_map([], |row| row.try_into())
        .unwrap()
        .map(Result::unwrap)
        .collect();
    let copies = (1_u32..).flat_map(|round| {
        let is_kept =
            move |entry: &&(_, _, _, String)| round % 20 > 0 || entry.3.contains(r#""via":"mcp""#);
        written.iter().filter(is_kept).map(move |entry| (round, entry))
    });
    let (wanted, transaction) = (count - host.entries().len(), record.transaction().unwrap());
    for (round, (id, home, kind, body)) in copies.take(wanted) {
        // The new IDs are spread as random ones are.
        let renamed = |id: &str| {
            let start = u64::from_str_radix(&id[..8], 16).unwrap();
            format!(
                "{:08x}{}",
                fastrand::Rng::with_seed(start << 32 | u64::from(round)).u32(..),
                &id[8..]
            )
        };
        let is_id = |text: &&str| {
            text.len() >= 32 && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
        };
        let mut copy = body.clone();
        for id in BTreeSet::from_iter(body.split('"').filter(is_id)) {
            copy = copy.replace(id, &renamed(id));
        }
        let copy = copy
            .replace(r#""key":"#, &format!(r#""key":{round}00"#))
            .replace(r#""batch":1"#, &format!(r#""batch":{}"#, round + 1));
        let insert = "INSERT INTO entries (id, home, kind, body) VALUES (?, ?, ?, ?)";
        transaction.execute(insert, [&renamed(id), home, kind, &copy]).unwrap();
    }
    transaction.commit().unwrap();
}
