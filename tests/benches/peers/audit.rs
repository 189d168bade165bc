//! `audit`, on funds of which nearly every one has findings, since their identifiers repeat.

use std::fs;

use alpha_tests::programs;

use crate::data;
use crate::figures::{self, Figures};

const FACT_SHEET: &str = "src-tauri/app/sample/documents/iShares/SWDA/Materials/fact-sheet.pdf";
const ROUNDS: usize = 5;

/// One fund in five has a fact sheet.
pub(crate) fn run(scale: u32) {
    let funds = 10_000 * scale;
    let home = data::unsynced_funds(funds);
    home.at_origin("UPDATE FundsDataSets SET FundProvider = 'Acme', DataSet = NULL WHERE ID > 60");
    home.run(["sync"]).ok();
    for fund in (61..=funds).step_by(5) {
        let folder = home.path().join(format!("Materials/Acme/F{fund}/Materials"));
        fs::create_dir_all(&folder).unwrap();
        fs::copy(programs::in_checkout(FACT_SHEET), folder.join("fact-sheet.pdf")).unwrap();
    }
    let audit = || figures::timed(&home, &home.command(["audit", "--json"]));
    // The first one reads the documents.
    let findings = audit().output.json().as_array().unwrap().len();
    assert!(findings > funds as usize);
    let seconds = Figures::from_iter((0..ROUNDS).map(|_| audit().seconds));
    figures::print_alone(
        &format!("An audit of {funds} funds, with {findings} findings"),
        "s",
        &seconds,
    );
}
