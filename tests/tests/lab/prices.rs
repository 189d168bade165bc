//! `alpha-lab prices`.

use std::fmt::Write;

use alpha_tests::Home;
use expect_test::expect;
use serde_json::json;

/// The first days of a month that begins on a Monday, in which AAA splits on the 4th.
fn days(range: std::ops::RangeInclusive<u8>) -> String {
    let mut file = String::from("Date,AAA,BBB\n");
    range.for_each(|day| {
        writeln!(file, "2021-02-0{day},{},50", if day < 4 { 100 } else { 49 }).unwrap()
    });
    file
}

#[test]
fn an_import_reports_what_it_found_and_newer_days_make_a_version_behind_the_same_seal() {
    let home = Home::new();
    home.write("closes.csv", days(1..=5));
    home.write("sectors.csv", "Symbol,Sector\nAAA,Tech\n");
    home.assert_transcript(expect![[r#"
        $ alpha-lab prices import Ours closes.csv --groups sectors.csv
        Ours: sealed after 2021-02-04, 0 openings
        New version bd559fff: 2 symbols, 5 days from 2021-02-01 to 2021-02-05
        Fields: close, returns
        Groups: market, sector
        warning: No stock ever leaves this set, so it probably holds only those that survived. Survivorship bias makes results look better than they would have been.
        warning: Found 1 jump that may come from unadjusted splits, spin-offs or wrong prices. A backtest takes each for a real return.
            AAA on 2021-02-04: -51%
        warning: sectors.csv leaves out 1 symbol, which will be in none of its groups.
            BBB
        warning: Read each column of closes.csv as one symbol's close.
    "#]]);

    home.write("more.csv", days(8..=9));
    let more = home.lab("prices import ours more.csv --json").ok().json();
    let values = ["symbols", "days", "fields", "groups", "sealed_after"].map(|key| &more[key]);
    assert_eq!(
        json!(values),
        json!([2, 7, ["close", "returns"], ["market", "sector"], "2021-02-04"])
    );
    assert_eq!(more["warnings"][0]["kind"], "survivorship");
    assert_eq!(home.lab("prices import ours more.csv --json").ok().json()["new_version"], false);

    home.lab("prices seal ours --none --reviewer Ana").ok();
    let set = &home.lab("prices list --json").ok().json()[0];
    assert_eq!((&set["name"], &set["versions"][1]["version"]), (&json!("Ours"), &more["version"]));
    assert_eq!((&set["sealed_after"], &set["openings"][0]["by"]), (&json!(null), &json!("Ana")));
}

#[test]
fn flags_answer_what_a_file_leaves_open() {
    let home = Home::new();
    home.write("SAP.csv", "Datum;Schlusskurs\n01.02.2021;1.234\n");
    let mut line = String::from("prices import ours SAP.csv");
    for answer in ["--decimal comma", "--dates day-first", "--column Schlusskurs=close"] {
        home.lab(&line).refused(answer.split(' ').next().unwrap());
        line += &format!(" {answer}");
    }
    assert_eq!(home.lab(&format!("{line} --json")).ok().json()["first_day"], "2021-02-01");
    home.lab("prices import ours missing.csv").refused("missing.csv");
    home.lab("prices import ../ours SAP.csv").refused("cannot be called");
}

#[test]
fn a_table_or_a_query_of_the_replica_is_imported_through_its_guard() {
    let home = Home::demo_without_proposals();
    let origin = rusqlite::Connection::open(home.origin()).unwrap();
    let rows = "CREATE TABLE Quotes (Ticker, Day, Close); INSERT INTO Quotes VALUES
                ('A', '2021-02-01', 1.5), ('A', '2021-02-02', 2), ('B', '2021-02-02', 3)";
    origin.execute_batch(rows).unwrap();
    home.run(["sync"]).ok();
    let import = |flag, value| home.run(["lab", "prices", "import", "db", flag, value, "--json"]);
    assert_eq!(import("--table", "Quotes").ok().json()["symbols"], 2);
    assert_eq!(
        import("--query", "SELECT * FROM Quotes WHERE Ticker = 'A'").ok().json()["symbols"],
        1
    );
    import("--query", "DELETE FROM Quotes").refused("refused");
}
