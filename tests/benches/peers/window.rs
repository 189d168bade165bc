//! The window on a full home beside a nearly empty one, and the tray beside the window.

use std::thread::sleep;
use std::time::{Duration, Instant};

use alpha_tests::{App, Home, Tray, Window, key};
use serde_json::json;

use crate::data;
use crate::figures::{self, Figures, turns};

const SETTLE: Duration = Duration::from_secs(5);
const IDLE: Duration = Duration::from_secs(30);
/// A kept connection to the replica looks out for syncs for a minute after its last use.
const LEASE: Duration = Duration::from_mins(1);
/// The page sets the marks itself.
const TIMES_TO_LIST: &str = "
    const at = (mark) => performance.getEntriesByName(mark)[0]?.startTime;
    while (!at('whole-list')) await new Promise((go) => setTimeout(go, 100));
    return ['usable-list', 'whole-list'].map((mark) => at(mark) - at('first-call'))";

pub(crate) fn run(scale: u32) {
    let sizes = [10_000 * scale, 10];
    let homes = sizes.map(|size| {
        let home = data::funds(10_000 * scale);
        data::propose(&home, size);
        home.lab(&format!("run execute {}", home.create_replay(size, 0))).ok();
        home
    });
    let [mut usable, mut whole] = <[[Figures; 2]; 2]>::default();
    for round in 0..if scale == 1 { 9 } else { 3 } {
        for turn in turns(round, 2) {
            let window = Window::open(&homes[turn]);
            let times = window.script(TIMES_TO_LIST, json!([]));
            usable[turn].add(times[0].as_f64().unwrap());
            whole[turn].add(times[1].as_f64().unwrap());
            window.keys(key::DOWN).sees("[data-current][aria-posinset='2']", "");
            window.sees(&format!("[role=option][aria-setsize='{}']", sizes[turn]), "");
        }
    }
    figures::print(
        &format!("To a usable list, with {} edits and candidates", sizes[0]),
        "ms",
        &usable[0],
        &usable[1],
    );
    figures::print("To the whole list", "ms", &whole[0], &whole[1]);
    in_the_tray(&homes[0], if scale == 1 { 3 } else { 1 });
    let [full, nearly_empty] = [0, 1].map(|turn| until_listed(&homes[turn], sizes[turn]));
    figures::print("From a proposal to its place in the list", "ms", &full, &nearly_empty);
}

/// The time includes the driver's looks at the page, so it is an upper bound.
fn until_listed(home: &Home, listed: u32) -> Figures {
    let (window, mut sidecar, mut times) = (Window::open(home), home.sidecar(), Figures::default());
    let lists = |edits: u32| window.sees(&format!("[role=option][aria-setsize='{edits}']"), "");
    lists(listed);
    for fund in 1..=9 {
        let fields = json!({"IndexName": format!("Index {fund}")});
        let sources = ["https://example.com"];
        sidecar.call("update_fund", json!({"fund_id": fund, "fields": fields, "sources": sources}));
        let proposed = Instant::now();
        lists(listed + fund);
        times.add(proposed.elapsed().as_secs_f64() * 1e3);
    }
    times
}

fn in_the_tray(home: &Home, rounds: u32) {
    let [mut open, mut closed, mut idle] = <[Figures; 3]>::default();
    for _ in 0..rounds {
        let (tray, mut app) = (Tray::on(home), App::start(home, &[]));
        let memory = || {
            sleep(SETTLE);
            app.processes()
                .into_iter()
                .map(|process| figures::megabytes(process, "smaps_rollup", "Pss:"))
                .sum()
        };
        tray.shows("Open");
        sleep(SETTLE);
        open.add(memory());
        app.close_window();
        closed.add(memory());
        sleep(LEASE);
        let before = processor_milliseconds(&app);
        sleep(IDLE);
        idle.add((processor_milliseconds(&app) - before) / IDLE.as_secs_f64() / 10.0);
        tray.click("Quit");
        app.exit_status();
    }
    figures::print("Memory in the tray (PSS)", "MB", &closed, &open);
    figures::print_alone("Processor time in the tray", "% of a core", &idle);
}

fn processor_milliseconds(app: &App) -> f64 {
    let of = |process| {
        let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
        // User and system time, in hundredths of a second.
        stat.rsplit_once(") ")
            .unwrap()
            .1
            .split(' ')
            .skip(11)
            .take(2)
            .map(|ticks| ticks.parse::<f64>().unwrap() * 10.0)
            .sum::<f64>()
    };
    app.processes().into_iter().map(of).sum()
}
