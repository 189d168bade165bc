//! The homes that are measured, each made when it is first needed.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use alpha_tests::Home;
use serde_json::{Value, json};

use crate::data;

pub(super) const PROVIDERS: u32 = 10;
pub(super) const EDITS_TO_A_FUND: u32 = 5;

/// Each pair is the first size and the second.
pub(super) struct Sizes {
    pub funds: [u32; 2],
    pub imported: [u32; 2],
    pub approved: [u32; 2],
    pub large_table: u32,
}

pub(super) struct Homes {
    pub sizes: Sizes,
    aged: OnceCell<[Home; 2]>,
    large: OnceCell<Home>,
}

impl Sizes {
    pub(super) const FULL: Self = Self {
        funds: [1000, 10_000],
        imported: [240, 2400],
        approved: [100, 1000],
        large_table: 1_000_000,
    };
    pub(super) const TINY: Self =
        Self { funds: [70, 140], imported: [10, 20], approved: [10, 20], large_table: 2000 };
}

impl Homes {
    pub(super) fn new(sizes: Sizes) -> Self {
        Self { sizes, aged: OnceCell::new(), large: OnceCell::new() }
    }

    /// Every fund has five edits that have landed. A row leaves no edit open in them.
    pub(super) fn aged(&self) -> &[Home; 2] {
        self.aged.get_or_init(|| self.sizes.funds.map(aged))
    }

    /// The sizes of the aged homes, for a row's title.
    pub(super) fn ages(&self) -> String {
        let [first, second] = self.sizes.funds.map(|funds| funds * EDITS_TO_A_FUND);
        format!("{first}, then {second} landed edits")
    }

    pub(super) fn large(&self) -> &Home {
        self.large.get_or_init(|| fresh(self.sizes.large_table))
    }
}

/// No edits, and no documents. Names and ISINs differ from row to row, as real ones do.
pub(super) fn fresh(funds: u32) -> Home {
    let home = data::unsynced_funds(funds);
    home.at_origin(&format!(
        "UPDATE FundsDataSets SET FundProvider = 'Provider ' || (ID % {PROVIDERS}),
           FundName = FundName || ' No' || ID || 'x', ISIN = printf('XS%010d', ID);
         DELETE FROM PromptProviderFunds;
         INSERT INTO PromptProviderFunds (Name)
           SELECT DISTINCT FundProvider FROM FundsDataSets WHERE ID <= {PROVIDERS}"
    ));
    home.run(["sync"]).ok();
    home
}

fn aged(funds: u32) -> Home {
    let home = fresh(funds);
    propose(&home, 1..=funds, |fund| ("FundName", format!("Fund {fund}")));
    review(&home, "approve", &["--all"]);
    home.set("PUBLISH", "on").run(["publish", "--reviewer", "Bench"]).ok();
    assert_eq!(count(&home, "landed"), funds * EDITS_TO_A_FUND);
    home
}

/// Four plain values for each fund, and the one that `fifth` gives.
pub(super) fn propose(
    home: &Home,
    funds: RangeInclusive<u32>,
    fifth: impl Fn(u32) -> (&'static str, String),
) {
    let mut sidecar = home.sidecar();
    for fund in funds {
        let mut fields = json!({
            "IndexName": format!("Index {fund}"),
            "InceptionDate": "1990.01.02",
            "FundUrl": format!("https://example.com/funds/{fund}"),
            "FundFactSheetUrl": format!("https://example.com/funds/{fund}.pdf"),
        });
        let (column, value) = fifth(fund);
        fields[column] = value.into();
        sidecar.call("update_fund", update(fund, fields));
    }
}

/// The arguments of `update_fund`.
pub(super) fn update(fund: u32, fields: Value) -> Value {
    json!({"fund_id": fund, "fields": fields, "sources": ["https://example.com/factsheet.pdf"]})
}

pub(super) fn review(home: &Home, verdict: &str, which: &[impl AsRef<str>]) {
    home.run(review_arguments(verdict, which)).ok();
}

pub(super) fn review_arguments<'a>(verdict: &'a str, which: &'a [impl AsRef<str>]) -> Vec<&'a str> {
    let start = ["review", verdict, "--reviewer", "Bench"];
    start.into_iter().chain(which.iter().map(AsRef::as_ref)).collect()
}

pub(super) fn count(home: &Home, state: &str) -> u32 {
    serde_json::from_value(home.status()["edits"][state].clone()).unwrap()
}

/// A valid ISIN that no row has.
pub(super) fn isin(serial: u32) -> String {
    // The check digit is Luhn's, with I as 18 and E as 14.
    let digits = format!("1814{serial:09}");
    let term = |(at, digit): (usize, u8)| {
        let value = u32::from(digit - b'0') * if at % 2 == 0 { 2 } else { 1 };
        value / 10 + value % 10
    };
    let sum: u32 = digits.bytes().rev().enumerate().map(term).sum();
    format!("IE{serial:09}{}", (10 - sum % 10) % 10)
}
