//! The built-in sync beside the stock `sqlite3_rsync`, from one origin.

use std::collections::BTreeSet;

use alpha_tests::{Home, Output, Sshd, programs};

use crate::figures::{self, Figures, timed, turns};

const CASES: [&str; 3] = ["first", "unchanged", "1% of rows changed"];

pub(crate) fn over_ssh(scale: u32) {
    run(scale, Some(&Sshd::start()));
}

pub(crate) fn from_a_file(scale: u32) {
    run(scale, None);
}

fn run(scale: u32, sshd: Option<&Sshd>) {
    // Four rows of 1 kB fill a page.
    let rows = 488_000 * scale;
    let home = Home::with_origin(&format!(
        "CREATE TABLE t (id INTEGER PRIMARY KEY, body BLOB);
         WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {rows}) INSERT INTO t SELECT i, randomblob(1000) FROM n;
         PRAGMA journal_mode = WAL"
    ));
    let replicas = [home.replica(), home.path().join("stock.db")];
    let (ours, mut stock) = (
        home.set("SYNC_TIMEOUT", "3600").command(["sync", "--json"]),
        home.isolated(programs::stock_rsync()),
    );
    match sshd {
        Some(sshd) => {
            sshd.serve(&home, home.origin());
            stock.arg("--ssh").arg(sshd.file("ssh")).arg("--exe").arg(programs::stock_rsync());
            stock.arg(format!("{}:{}", Sshd::HOST, home.origin().display()))
        }
        None => stock.arg(home.origin()),
    }
    .arg(&replicas[1]);

    let (mut seconds, mut memory) = (<[[Figures; 2]; 3]>::default(), <[Figures; 2]>::default());
    let (mut pages, mut random) = ([0; 3], fastrand::Rng::with_seed(1));
    for round in 0..if scale == 1 { 5 } else { 1 } {
        Output::of(home.isolated("sh").args(["-c", r#"rm -f "$0"/*.db*"#]).arg(home.path())).ok();
        let mut peaks = [0.0; 2];
        for case in 0..CASES.len() {
            if case == 2 {
                let mut chosen = BTreeSet::new();
                while chosen.len() < rows as usize / 100 {
                    chosen.insert(random.u32(1..=rows));
                }
                let ids = Vec::from_iter(chosen);
                home.at_origin(&format!("UPDATE t SET body = randomblob(1000) WHERE id IN (SELECT value FROM json_each('{ids:?}'))"));
            }
            for turn in turns(round, 2) {
                Output::of(home.isolated("touch").arg(home.origin())).ok();
                let done = timed(&home, [&ours, &stock][turn]);
                seconds[case][turn].add(done.seconds);
                peaks[turn] = done.megabytes.max(peaks[turn]);
                if turn == 0 {
                    pages[case] = done.output.json()["pages_updated"].as_u64().unwrap();
                }
            }
            for replica in &replicas {
                // The header holds counters that differ.
                Output::of(
                    home.isolated("cmp")
                        .arg("--ignore-initial=100")
                        .args([&home.origin(), replica]),
                )
                .ok();
            }
        }
        (0..2).for_each(|turn| memory[turn].add(peaks[turn]));
    }

    let work = format!(
        "Sync of {} MB {}",
        home.origin().metadata().unwrap().len() / 1_000_000,
        if sshd.is_some() { "over SSH" } else { "from a file" }
    );
    for ((case, [ours, theirs]), pages) in CASES.iter().zip(&seconds).zip(pages) {
        figures::print(&format!("{work}: {case}, {pages} pages"), "s", ours, theirs);
    }
    figures::print(&format!("{work}: peak memory"), "MB", &memory[0], &memory[1]);
}
