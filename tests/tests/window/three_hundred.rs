//! 300 proposed values, 15 of them valid identifiers of the wrong fund.

use std::collections::HashSet;
use std::fs;

use alpha_tests::{Home, Site, Window, key, programs, wait};
use serde_json::{Map, Value, json};

use crate::documents::fact_sheet;
use crate::sheet::SHEET;
use crate::{CURSOR, in_state, named};

/// Real identifiers of securities that are not in the database.
const STRANGERS: [&str; 6] = [
    "US0378331005",
    "US5949181045",
    "US67066G1040",
    "DE0007164600",
    "GB0002634946",
    "CH0038863350",
];

struct Fund {
    provider: String,
    ticker: String,
    name: String,
    /// Five true values, where need be invented.
    values: Map<String, Value>,
}

fn funds() -> Vec<Fund> {
    let csv = fs::read_to_string(programs::in_checkout("src-tauri/app/sample/funds.csv")).unwrap();
    let fund = |line: &str| {
        let [provider, ticker, name, isin, cusip, sedol, lei, _, mic, date, _] =
            line.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let (date, index, ric) =
            (date.replace('-', "."), format!("Sample {ticker} Index"), format!("{ticker}.X"));
        let known = [
            ("ISIN", isin),
            ("SEDOL", sedol),
            ("LEI", lei),
            ("InceptionDate", &date),
            ("FundName", name),
            ("CUSIP", cusip),
            ("MIC", mic),
            ("IndexName", &index),
            ("RIC", &ric),
            ("MIC", "XXXX"),
        ];
        let values = known.into_iter().filter(|(_, value)| !value.is_empty()).take(5);
        Fund {
            provider: provider.into(),
            ticker: ticker.into(),
            name: name.into(),
            values: values.map(|(column, value)| (column.into(), value.into())).collect(),
        }
    };
    csv.lines().skip(1).map(fund).collect()
}

/// The fund's index, the column, and the wrong value.
fn planted(funds: &[Fund]) -> Vec<(usize, &'static str, Value)> {
    let from = |at: usize, column: &'static str, sibling: usize| {
        (at, column, funds[sibling].values[column].clone())
    };
    let siblings = [
        from(22, "ISIN", 21),
        from(9, "ISIN", 10),
        from(45, "ISIN", 46),
        from(51, "ISIN", 54),
        from(1, "SEDOL", 2),
        from(3, "SEDOL", 4),
        from(23, "LEI", 24),
        from(8, "LEI", 11),
        from(33, "LEI", 25),
    ];
    let strangers = [36, 40, 43, 48, 56, 58].into_iter().zip(STRANGERS);
    siblings.into_iter().chain(strangers.map(|(at, isin)| (at, "ISIN", isin.into()))).collect()
}

/// Its true values, under the labels that an issuer would print.
fn as_printed(fund: &Fund) -> Vec<(&str, &str)> {
    let label = |column| match column {
        "InceptionDate" => "Launch date",
        "FundName" => "Fund name",
        "IndexName" => "Benchmark index",
        identifier => identifier,
    };
    let values =
        fund.values.iter().map(|(column, value)| (label(&**column), value.as_str().unwrap()));
    [("Ticker", &*fund.ticker)].into_iter().chain(values).collect()
}

/// Waits for the picture of every row that is wholly in view, and gives their positions.
fn look_over_the_sheet(window: &Window) -> Vec<usize> {
    let look = "for (const _ of 'ab') await new Promise(requestAnimationFrame);
        const list = document.querySelector('[role=listbox]');
        const { top, bottom } = list.getBoundingClientRect();
        const [cursor, rows] = [list.querySelector('[data-current]'), [...list.querySelectorAll('[role=option]')]
            .filter((row) => row.getBoundingClientRect().top >= top - 1 && row.getBoundingClientRect().bottom <= bottom + 1)];
        const isDrawn = rows.includes(cursor) && rows.every((row) => row.querySelector('[data-picture=shown]'));
        return isDrawn ? rows.map((row) => Number(row.ariaPosInSet)) : null";
    wait::until("the clippings", || serde_json::from_value(window.script(look, json!([]))).ok())
}

#[test]
fn the_wrong_ones_are_set_apart_and_the_rest_take_under_60_keystrokes() {
    let home = named(Home::demo_without_proposals());
    home.at_origin("UPDATE FundsDataSets SET (ISIN, CUSIP, SEDOL, LEI, MIC, InceptionDate, FundName) = (NULL, NULL, NULL, NULL, NULL, NULL, NULL)");
    home.run(["sync"]).ok();
    fs::remove_dir_all(home.path().join("Materials")).unwrap();
    let (site, funds) = (Site::allowed_in(&home), funds());
    let planted = planted(&funds);
    let mut sidecar = home.sidecar();
    for (at, fund) in funds.iter().enumerate() {
        // The prospectus holds every sibling's values, and some fact sheets name other share classes.
        let family = funds.iter().filter(|other| other.provider == fund.provider);
        let family: String = family.map(|fund| fact_sheet(&fund.name, &as_printed(fund))).collect();
        let prospectus = format!("<h1>Base prospectus</h1>{family}<p>{}", STRANGERS[..2].join(" "));
        let sheet = fact_sheet(&fund.name, &as_printed(fund));
        let sheet = format!("{sheet}<p>Other classes: {}", STRANGERS[2..4].join(" "));
        let urls = [
            site.serve("/prospectus", "text/html", prospectus),
            site.serve("/sheet", "text/html", sheet),
        ];
        for url in &urls {
            sidecar.call("save_material", json!({"fund_id": at + 1, "url": url}));
        }
        let mut fields = fund.values.clone();
        for (_, column, wrong) in planted.iter().filter(|(victim, ..)| *victim == at) {
            assert_ne!(fields.insert((*column).into(), wrong.clone()).as_ref(), Some(wrong));
        }
        sidecar.call("update_fund", json!({"fund_id": at + 1, "fields": fields, "sources": urls}));
    }
    let mut wrong: Vec<_> =
        planted.iter().map(|(at, column, _)| format!("{} {column}", funds[*at].ticker)).collect();
    assert_eq!((in_state(&home, "proposed").len(), wrong.len()), (300, 15));

    let window = Window::open(&home);
    window.sees("main", "Needs attention").screenshot("three-hundred");
    let mut keystrokes = 0;
    let mut press = |keys: &str| {
        keystrokes += keys.chars().count();
        window.keys(keys)
    };
    let confirmed = home.edits().iter().filter(|edit| edit["standing"] == "confirmed").count();
    window.sees("main", &format!("{confirmed} confirmed"));
    press("c").sees(SHEET, &format!("{confirmed} confirmed values"));
    let mut seen = HashSet::<usize>::from_iter(look_over_the_sheet(&window));
    window.screenshot("three-hundred-sheet");
    while !seen.contains(&confirmed) {
        seen.extend(look_over_the_sheet(press(key::PAGE_DOWN)));
    }
    assert_eq!(seen.len(), confirmed, "paging passed over a clipping");
    assert!(!window.texts(SHEET).concat().contains("not scrolled to"));
    press("a").sees("main", &format!("Approved {confirmed} edits"));

    // What is left stands apart at the top, and the cursor has gone there.
    for left in (1..=300 - confirmed).rev() {
        window.sees("[aria-label=Edits]", &format!("{left} edit"));
        let row = window.texts(CURSOR).remove(0);
        match wrong.iter().find(|edit| row.contains(&format!(" {edit} "))) {
            Some(edit) => {
                window.sees(&format!("{CURSOR}[data-rating=doubtful]"), edit);
                press("r").sees("dialog", "Reject");
                press(key::ENTER).sees_no("dialog")
            }
            None => press("a"),
        };
    }
    window.sees("footer", "285 approved edits");
    println!("{} set apart, {keystrokes} keystrokes", 300 - confirmed);
    let mut rejected = in_state(&home, "rejected");
    rejected.sort();
    wrong.sort();
    assert_eq!(rejected, wrong);
    assert!(keystrokes < 60, "{keystrokes}");
}
