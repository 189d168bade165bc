//! A whole `sync`, most of which is comparing the ledger with what arrived.

use alpha_tests::Home;

use super::homes::{Homes, count};
use super::measure::{self, print_pair};
use crate::figures::Figures;

/// A copy made this way has the same columns and rows, and no key or index.
const DROP_THE_INDEX: &str = "
    CREATE TABLE plain AS SELECT * FROM FundsDataSets;
    DROP TABLE FundsDataSets;
    ALTER TABLE plain RENAME TO FundsDataSets";

pub(super) fn run(homes: &Homes) {
    let row = |work: &str, changes_pages| {
        let times = homes.aged().each_ref().map(|home| syncs(home, changes_pages));
        print_pair(&format!("{work}, with {}", homes.ages()), "ms", &times);
    };
    row("A sync that changes nothing", false);
    row("A sync of 1% of the rows", true);
    for home in homes.aged() {
        home.at_origin(DROP_THE_INDEX);
        home.run(["sync"]).ok();
    }
    row("With no index on the key, a sync that changes nothing", false);
    row("With no index on the key, a sync of 1% of the rows", true);
}

fn syncs(home: &Home, changes_pages: bool) -> Figures {
    let times = measure::rounds(|_| {
        if changes_pages {
            home.at_origin(
                "UPDATE FundsDataSets SET Downloader = hex(randomblob(8)) WHERE ID % 100 = 1",
            );
        }
        let (time, output) = measure::of_command(home, &home.command(["sync", "--json"]));
        assert_eq!(output.json()["pages_updated"].as_u64().unwrap() > 0, changes_pages);
        time
    });
    assert_eq!(count(home, "conflict"), 0);
    assert_eq!(home.status()["lost_values"], 0);
    times
}
