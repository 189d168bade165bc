//! Listing one fund's edits, and searching a large table.

use serde_json::json;

use super::homes::{EDITS_TO_A_FUND, Homes};
use super::measure::{self, print_pair};
use crate::figures::print_alone;

pub(super) fn list_edits(homes: &Homes) {
    let times = homes.aged().each_ref().map(|home| {
        measure::per_call(home, &mut home.sidecar(), 10, |sidecar, fund| {
            let listed = sidecar.call("list_edits", json!({"fund_id": fund}));
            assert_eq!(listed["result"].as_array().unwrap().len(), EDITS_TO_A_FUND as usize);
        })
    });
    print_pair(&format!("`list_edits` for one fund, with {}", homes.ages()), "ms", &times);
}

/// Only the last row matches, so both must read every row.
pub(super) fn search(homes: &Homes) {
    let (home, rows) = (homes.large(), homes.sizes.large_table);
    let word = format!("no{rows}x");
    let mut shell = home.isolated("sqlite3");
    let sql = format!("SELECT ID FROM FundsDataSets WHERE FundName LIKE '%{word}%'");
    shell.arg("-readonly").arg(home.replica()).arg(sql);
    let theirs = measure::rounds(|_| {
        let (time, found) = measure::of_command(home, &shell);
        assert_eq!(found.stdout.trim(), rows.to_string());
        time
    });
    let mut sidecar = home.sidecar();
    let ours = measure::per_call(home, &mut sidecar, 1, |sidecar, _| {
        let arguments = json!({"table": "FundsDataSets", "text": word, "in_columns": ["FundName"], "columns": ["ID"]});
        assert_eq!(sidecar.call("search_rows", arguments)["result"], json!([{"ID": rows}]));
    });
    let work = format!("The shell's `LIKE`, then `search_rows`, on one column of {rows} rows");
    print_pair(&work, "ms", &[theirs, ours]);
    print_alone("The sidecar's peak memory in that search", "MB", &measure::peak_memory(&sidecar));
}
