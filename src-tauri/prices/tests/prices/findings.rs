use std::fmt::Write;

use alpha_prices::{Choices, Source};
use expect_test::expect;
use jiff::Span;
use jiff::civil::{Weekday, date};

use crate::Desk;

/// Four weeks of three stocks at 10.
fn tidy() -> String {
    let mut file = String::from("symbol,date,open,high,low,close,volume,vwap\n");
    let days = date(2020, 1, 6).series(Span::new().days(1)).take(26);
    for day in days.filter(|day| !matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday)) {
        ["A", "B", "C"]
            .iter()
            .for_each(|symbol| writeln!(file, "{symbol},{day},10,11,9,10,100,10").unwrap());
    }
    file
}

#[test]
fn tidy_prices_are_warned_only_of_survivorship_and_not_of_that_once_a_stock_leaves() {
    assert_eq!(Desk::with(&[("p.csv", &tidy())]).warnings().lines().count(), 1);
    let leaves = tidy().replace("C,2020-01-31,10,11,9,10,100,10\n", "");
    assert_eq!(
        Desk::with(&[("p.csv", &leaves)]).warnings(),
        "Prices end early for 1 symbol. [\"C on 2020-01-30\"]\n"
    );
}

#[test]
fn every_blemish_is_reported() {
    let file = tidy()
        .replace("C,2020-01-06,10,11,9,10,100,10\n", "")
        .replace("A,2020-01-08,10,11,9,10,100,10\n", "")
        .replace("A,2020-01-09,10,11,9,10,100", "A,2020-01-09,,8,9,10,0")
        .replace("B,2020-01-31,10,11,9,10,", "B,2020-01-31,5,6,4,5,")
        // A fall during the day is no split.
        .replace("C,2020-01-31,10,11,9,10,", "C,2020-01-31,10,11,4,6.67,")
        + "A,2020-01-11,10,11,9,10,100,10\nB,2020-01-07,10,11,9,10.5,100,10\nC,2020-01-07,10,11,9,10,100,10\n";
    let desk = Desk::new();
    desk.write("folder/p.csv", file);
    desk.write("folder/more/empty.csv", "");
    desk.write("folder/notes.pdf", "");
    desk.import_with(vec![Source::path(desk.folder.path().join("folder"))], Choices::default())
        .unwrap();
    expect![[r#"
        No stock ever leaves this set, so it probably holds only those that survived. Survivorship bias makes results look better than they would have been. []
        Found 1 jump that may come from unadjusted splits, spin-offs or wrong prices. A backtest takes each for a real return. ["B on 2020-01-31: -50%"]
        Found duplicate rows for 2 days of a symbol, 1 with different values, and kept the last. ["B on 2020-01-07, with different values", "C on 2020-01-07"]
        Kept 1 stray day, at a weekend or with few closes. A stock with no close on such a day has no return on it or on the next. ["2020-01-11, a Saturday, with 1 close"]
        Found gaps in 1 symbol, with 1 missing close in all. ["A: 1 day, from 2020-01-08"]
        Kept 1 row with the high below the low. ["A on 2020-01-09"]
        Left out 1 file that cannot be CSV, Excel or Parquet tables. ["notes.pdf"]
        Left out 1 file with no rows of data. ["empty.csv"]
        Found 1 row with a close but no open. ["A on 2020-01-09"]
        Found 1 row with a volume of zero. ["A on 2020-01-09"]
        Prices start late for 1 symbol. ["C on 2020-01-07"]
    "#]].assert_eq(&desk.warnings());
    assert!(desk.column("close").contains("2020-01-07 10 10.5 10\n"));
    assert!(desk.column("returns").contains("2020-01-08 - -0.04761905 0\n2020-01-09 - 0 0\n"));
}

#[test]
fn fields_are_derived_from_the_values_that_are_there() {
    let rows = (1..=22).map(|day| {
        format!(
            "2020-01-{day:02},6,1,2,{},50\n",
            if day == 3 { "".into() } else { day.to_string() }
        )
    });
    let desk = Desk::with(&[(
        "A.csv",
        &format!("date,high,low,close,volume,shares\n{}", String::from_iter(rows)),
    )]);
    assert!(desk.column("adv20").contains("01 1\n2020-01-02 1.5\n2020-01-03 1.5\n"));
    assert!(desk.column("adv20").ends_with("2020-01-22 13\n"));
    assert!(desk.column("vwap").ends_with(" 3\n") && desk.column("cap").ends_with(" 100\n"));
    assert!(desk.warnings().contains("no vwap"));
}
