//! Killing each write path just before a seeded choice of the system calls with which it writes.

#![expect(clippy::print_stdout, reason = "`slow kills` shows the counts")]

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use alpha_tests::{Home, STRACE, Sshd, assert_has};

use crate::paths::{
    Config, Copying, CreatingTeam, Deciding, Executing, HandingOver, ImportingPrices, Proposing,
    Publishing, Saving, Step, Syncing, WritePath,
};
use crate::request::Request;

const WRITES: &str = "--trace=/^(p?write(v|64)?|f(data)?sync|(rename|link|unlink|mkdir)(at2?)?|ftruncate|copy_file_range|exit_group)$";
/// A call whose line in the trace has one of these changes no file that matters.
const HARMLESS: [&str; 7] =
    ["exit_group", "<pipe:", "<socket:", "<anon_inode:", "</dev/", "-shm", "= -1"];

/// `cargo xtask slow kills` asks for 200.
fn wanted_kills() -> u32 {
    std::env::var("ALPHA_TEST_KILLS").map_or(12, |count| count.parse().unwrap())
}

/// Goes on until there have been this many kills, and half as many in the middle of a write.
/// Returns the kills by call, and the number in the middle.
fn kill_repeatedly(path: &mut dyn WritePath, kills: u32) -> (BTreeMap<String, u32>, u32) {
    let (mut random, mut killed_at) = (fastrand::Rng::with_seed(7), BTreeMap::new());
    let (mut calls, mut mid_write) = (BTreeMap::<String, u32>::new(), 0);
    for turn in 1..=10 * kills {
        let request = path.prepare(turn);
        // Choosing the kind first gives the one rename as many kills as the hundred writes.
        let choice = random
            .choice(&calls)
            .filter(|_| turn > 3)
            .map(|(name, &most)| (name.clone(), random.u32(1..=most)));
        let injection =
            choice.as_ref().map(|(name, nth)| format!("--inject={name}:signal=KILL:when={nth}"));
        let wrapper: Vec<_> =
            STRACE.into_iter().chain([WRITES]).chain(injection.as_deref()).collect();
        let outcome = request.under(path.home(), &wrapper);
        match choice.filter(|_| outcome.killed) {
            Some((name, _)) => {
                mid_write += u32::from(was_mid_write(&path.home().trace(), &name));
                *killed_at.entry(name).or_default() += 1;
            }
            None => {
                assert!(outcome.acknowledged, "{}", outcome.said);
                calls.extend(calls_in(&path.home().trace()));
            }
        }
        path.check(turn, &request, outcome.acknowledged);
        assert_eq!(path.home().drafts(), [""; 0], "turn {turn}");
        if killed_at.values().sum::<u32>() >= kills && mid_write >= kills / 2 {
            return (killed_at, mid_write);
        }
    }
    panic!("too few kills hit: {killed_at:?}, with {mid_write} in the middle of a write");
}

/// Whether the program had changed a file, and died at a `call` that was to change one again.
fn was_mid_write(trace: &str, call: &str) -> bool {
    let changes = |line: &str| line.contains('(') && !HARMLESS.iter().any(|it| line.contains(it));
    let mut latest_first = trace.lines().rev();
    latest_first.find(|line| line.contains(&format!(" {call}("))).is_some_and(changes)
        && latest_first.any(changes)
}

#[test]
fn a_kill_before_the_first_change_or_after_the_last_is_not_mid_write() {
    let trace = [
        r#"7 mkdir("/home", 0777) = -1 EEXIST (File exists)"#,
        r#"7 write(3</home/draft>, ""..., 9) = 9"#,
        r#"7 rename("/home/draft", "/home/file") = 0"#,
        r#"7 write(1<pipe:[5]>, ""..., 4) = 4"#,
        "7 exit_group(0) = ?",
    ];
    let kills = [(2, "write"), (3, "rename"), (4, "write"), (5, "exit_group")];
    let judged = kills.map(|(lines, call)| was_mid_write(&trace[..lines].join("\n"), call));
    assert_eq!(judged, [false, true, false, false]);
}

/// How often the busiest thread made each call, since strace counts by thread.
fn calls_in(trace: &str) -> BTreeMap<String, u32> {
    let (mut by_thread, mut most) = (BTreeMap::<_, u32>::new(), BTreeMap::<_, u32>::new());
    for (thread, name) in trace.lines().filter_map(|line| line.split_once('(')?.0.split_once(' ')) {
        if name.trim().chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            let count =
                *by_thread.entry((thread, name)).and_modify(|count| *count += 1).or_insert(1);
            most.entry(name.trim().to_owned())
                .and_modify(|most| *most = count.max(*most))
                .or_insert(count);
        }
    }
    most
}

fn survives(name: &str, mut path: impl WritePath) {
    let (killed_at, mid_write) = kill_repeatedly(&mut path, wanted_kills());
    println!("{name}: killed at {killed_at:?}, {mid_write} times in the middle of a write");
}

#[test]
fn syncing_from_a_file() {
    survives("syncing from a file", Syncing::through(None));
}

#[test]
fn syncing_over_ssh() {
    survives("syncing over SSH", Syncing::through(Some(Sshd::start())));
}

#[test]
fn proposing() {
    survives("proposing", Proposing::new());
}

#[test]
fn deciding() {
    survives("deciding", Deciding::new());
}

#[test]
fn publishing() {
    survives("publishing", Publishing::new());
}

#[test]
fn creating_a_team() {
    survives("creating a team", CreatingTeam::new());
}

#[test]
fn sending_edits() {
    survives("sending edits", HandingOver::at(Step::Send));
}

#[test]
fn taking_edits() {
    survives("taking edits", HandingOver::at(Step::Take));
}

#[test]
fn approving_taken_edits() {
    survives("approving taken edits", HandingOver::at(Step::Approve));
}

#[test]
fn publishing_taken_edits() {
    survives("publishing taken edits", HandingOver::at(Step::Publish));
}

#[test]
fn saving_a_copy() {
    survives("saving a copy", Copying::new());
}

#[test]
fn saving_a_document() {
    survives("saving a document", Saving::new());
}

#[test]
fn importing_prices() {
    survives("importing prices", ImportingPrices::new());
}

#[test]
fn executing_a_run() {
    survives("executing a run", Executing::new());
}

#[test]
fn editing_a_clients_config() {
    survives("editing a client's config", Config::new());
}

#[test]
fn installing_the_sidecar() {
    let home = Home::new();
    home.write_own(".cursor/mcp.json", "{}");
    home.kill_at("linkat", &home.command(["setup"]));
    assert_eq!(home.drafts().len(), 2, "the copy's folder, and the file that holds it");
    home.run(["setup"]).ok();
    let installed = home.user_folder().join(".alpha-desk/bin").read_dir().unwrap();
    let mut names: Vec<_> = installed.map(|file| file.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["alpha-lab", "alpha-lab-mcp", "alpha-mcp"]);
}

/// A write path with the same checks, whose program is `dd`: right when left alone, and not atomic.
struct InPlace<P>(P, fn(&P, u32) -> [std::path::PathBuf; 2]);

impl<P: WritePath> WritePath for InPlace<P> {
    fn home(&self) -> &Home {
        self.0.home()
    }

    fn prepare(&mut self, turn: u32) -> Request {
        self.0.prepare(turn);
        let ([from, to], mut dd) = (self.1(&self.0, turn), self.home().isolated("dd"));
        dd.args([
            format!("if={}", from.display()),
            format!("of={}", to.display()),
            "status=none".into(),
        ]);
        Request::command(dd)
    }

    fn check(&mut self, turn: u32, request: &Request, acknowledged: bool) {
        self.0.check(turn, request, acknowledged);
    }
}

#[test]
fn a_planted_fault_is_caught() {
    let replica =
        InPlace(Syncing::through(None), |path, _| [path.home().origin(), path.home().replica()]);
    let config = InPlace(Config::new(), |path, turn| {
        [path.home().write("next", &path.texts[turn as usize % 2]), path.file.clone()]
    });
    for (mut planted, symptom) in [
        (Box::new(replica) as Box<dyn WritePath>, "malformed"),
        (Box::new(config), "the file holds"),
    ] {
        let caught =
            catch_unwind(AssertUnwindSafe(|| kill_repeatedly(&mut *planted, 12))).unwrap_err();
        assert_has(caught.downcast_ref::<String>().unwrap(), symptom);
    }
}
