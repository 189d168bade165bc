//! A whole search of 500 symbols over 1,260 days, with its ledger and its verdict.

use alpha_tests::Home;

use crate::figures::{self, Figures, timed};

pub(crate) fn run(scale: u32) {
    let trials = 10_000 * scale;
    let [mut seconds, mut memory, mut bytes] = <[Figures; 3]>::default();
    for _ in 0..if scale == 1 { 3 } else { 1 } {
        let home = Home::new();
        home.import_walks("walks", 500, 1260, |_| 1);
        home.lab("init").ok();
        let empty = ledger_bytes(&home);
        let search = format!("search --prices walks --trials {trials} --seed 1 --json");
        let done = timed(&home, &home.lab_command(&search));
        assert_eq!(done.output.json()["trials"], trials);
        seconds.add(done.seconds);
        memory.add(done.megabytes);
        bytes.add((ledger_bytes(&home) - empty) / f64::from(trials));
    }
    figures::print_alone(&format!("A search of {trials} trials"), "s", &seconds);
    figures::print_alone("The search's peak memory", "MB", &memory);
    figures::print_alone("Its ledger, for each trial", "bytes", &bytes);
}

fn ledger_bytes(home: &Home) -> f64 {
    let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    home.research_ledger().query_one(size, [], |row| row.get(0)).unwrap()
}
