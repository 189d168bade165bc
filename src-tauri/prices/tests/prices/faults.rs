//! A bad file is named with its line, and changes nothing.

use std::fmt::Write;

use alpha_base::Problem;
use alpha_base::cancel::Cancel;
use alpha_prices::{Choices, Progress, Source, Stage};
use expect_test::expect;
use jiff::Span;
use jiff::civil::date;

use crate::{Desk, request};

const GOOD: &str = "symbol,date,close\nA,2020-01-10,1.5\n";

#[test]
fn each_fault_is_named_and_leaves_the_earlier_version() {
    let desk = Desk::with(&[("good.csv", GOOD)]);
    let before = desk.prices.list().unwrap();
    let lines = [
        "A,2020-01-13,abc",
        "A,2020-01-13,5%",
        "A,2020-01-13,\"2,5\"",
        "A,2020-01-13,1,200.5",
        "A,2020-01",
        "A,2020-01-13",
        "A,2020-02-30,1",
        "A,,1",
        ",2020-01-13,1",
        "\r\n\r\nsome words\nA,2020-01-13,1",
        "A,13/01/2020,1\nA,01/14/2020,1",
        "A,2020-01-10,2\nA,2020-01-10,3\nA,2020-01-10,4",
    ];
    let files = lines.map(|line| format!("{GOOD}{line}\n"));
    let whole = [
        "",
        "symbol,date,close\n",
        "2020-01-10,1.5\n2020-01-13,2\n",
        "symbol,close\nA,1\n",
        "date,close\n2020-01-10,0\n",
    ];
    let refuse =
        |file: &str| format!("{}\n", desk.import(&[("bad.csv", file)]).unwrap_err().message);
    expect![[r#"
        Could not import bad.csv, line 3: "abc" in the column close is not a number
        Could not import bad.csv, line 3: "5%" in the column close is a percentage
        Could not import bad.csv, line 3: "2,5" in the column close has a decimal comma, where points are expected
        Could not import bad.csv, line 3: it has 4 cells, and the header has 3
        Could not import bad.csv, line 3: "2020-01" is not a date
        Could not import bad.csv, line 3: it has 2 cells, and the header has 3
        Could not import bad.csv, line 3: "2020-02-30" is not a date
        Could not import bad.csv, line 3: it has no date
        Could not import bad.csv, line 3: it has no symbol
        Could not import bad.csv, line 5: it has no date
        Could not import bad.csv, line 4: the date "01/14/2020" has its day and month in another order than "13/01/2020" on line 3
        Many days have several rows with different prices, such as A on 2020-01-10
        bad.csv has no rows of data
        bad.csv has no rows of data
        Could not import bad.csv: it has no header
        Could not import bad.csv: no column is known to be the date. It has "symbol", "close"
        Could not import bad.csv: it has no close above zero
    "#]]
        .assert_eq(&String::from_iter(files.iter().map(String::as_str).chain(whole).map(refuse)));
    assert_eq!(desk.prices.list().unwrap(), before);
}

/// Several blocks long, with a line break inside every row.
fn long_file(rows: i64) -> String {
    let mut file = String::from("symbol,date,close,name\n");
    for row in 0..rows {
        let day = date(2000, 1, 1) + Span::new().days(row / 500);
        writeln!(file, "S{},{day},{row}.5,\"two\nlines\"", row % 500).unwrap();
    }
    file
}

#[test]
fn a_long_file_is_read_whole_and_its_first_fault_has_the_right_line() {
    let (desk, file) = (Desk::new(), long_file(300_000));
    let saved = desk.import(&[("long.csv", &file)]).unwrap();
    let snapshot = desk.prices.newest("set").unwrap();
    assert_eq!(snapshot.coverage().map(|day| day.1).sum::<u32>(), 300_000);
    assert_eq!((saved.set.newest().symbols, saved.set.newest().days), (500, 600));

    let spoilt = file.replace(",100000.5,", ",x,").replace(",299000.5,", ",y,");
    let message = desk.import(&[("long.csv", &spoilt)]).unwrap_err().message;
    assert!(message.contains("long.csv, line 200002: \"x\""), "{message}");
}

#[test]
fn an_import_that_is_cancelled_at_any_stage_stores_nothing() {
    let desk = Desk::new();
    let import = request(desk.sources(&[("p.csv", GOOD)]), Choices::default());
    for stage in [Stage::Reading, Stage::Checking, Stage::Saving] {
        let cancel = Cancel::default();
        let stop = |now: Progress| {
            if now.stage == stage {
                cancel.cancel();
            }
        };
        assert_eq!(
            Problem::from(desk.prices.import(&import, &stop, &cancel).unwrap_err()).code,
            "cancelled"
        );
        assert_eq!(desk.prices.list().unwrap(), []);
    }
}

#[test]
fn a_grid_past_the_limit_is_refused_before_it_is_made() {
    let row = |at: i64| format!("S{at},{},1\n", date(1950, 1, 1) + Span::new().days(at));
    let file = format!("symbol,date,close\n{}", String::from_iter((0..10_001).map(row)));
    assert_eq!(Desk::new().import(&[("p.csv", &file)]).unwrap_err().code, "too_large");
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 400,
        ..Default::default()
    })]

    #[test]
    fn no_jumble_of_cells_makes_a_preview_panic(
        rows in proptest::collection::vec(proptest::collection::vec(proptest::sample::select(&CELLS[..]), 1..5), 0..6),
    ) {
        let desk = Desk::new();
        let file = Vec::from_iter(rows.iter().map(|row| row.join(","))).join("\n");
        let sources = [Source::path(desk.write("jumble.csv", file)), Source::path(desk.write("good.csv", GOOD))];
        let preview = desk.prices.preview("set", &sources, &Choices::default(), true).unwrap();
        assert_ne!(preview.outline.is_some(), preview.obstacle.is_some());
    }
}

const CELLS: [&str; 22] = [
    "date",
    "Ticker",
    "close",
    "Adj Close",
    "sector",
    "from",
    "to",
    "filed",
    "member",
    "A",
    "A US Equity",
    "",
    "2020-01-10",
    "13/01/2020",
    "01/02/03",
    "1",
    "-1.5",
    "0",
    "null",
    "\"",
    "é:",
    "adj_factor",
];
