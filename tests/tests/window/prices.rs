//! Importing prices, and the Prices screen.

use std::fmt::Write;
use std::fs::{self, File};

use alpha_tests::{Home, Window};
use jiff::Span;
use jiff::civil::{Weekday, date};
use serde_json::{Value, json};

use crate::looks::{inspect, inspect_in_both_themes, inspect_in_small_window};
use crate::named;

const WIDE: &str =
    "Date,AAA,BBB,LOW\n2021-02-01,1,2,3\n2021-02-02,1.1,2.1,3.1\n2021-02-03,1.2,2.2,3\n";

fn sets(home: &Home) -> Value {
    home.lab("prices list --json").ok().json()
}

fn open_prices(home: &Home) -> Window<'_> {
    let window = Window::open(home);
    window.click("nav button", "Prices").sees("h1", "Prices");
    window
}

/// The button is there all along, but is off until the preview has come.
fn import(window: &Window) {
    window
        .sees("main", "The set will have")
        .click("main button[data-look=primary]:enabled", "Import");
}

/// A hundred days in Yahoo's layout, starting `late` days late.
fn yahoo(late: usize, close: impl Fn(usize) -> f64) -> String {
    let days = date(2021, 2, 1).series(Span::new().days(1));
    let days = days.filter(|day| !matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday));
    let mut file = String::from("Date,Open,High,Low,Close,Adj Close,Volume\n");
    for (number, day) in days.enumerate().take(100).skip(late) {
        let close = close(number);
        writeln!(file, "{day},{close},{},{},{close},{close},120000", close + 1.0, close - 1.0)
            .unwrap();
    }
    file
}

#[test]
fn a_dropped_folder_is_previewed_imported_and_given_further_files() {
    let home = named(Home::new());
    let folder = home.user_folder().join("US stocks");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("AAA.csv"), yahoo(0, |day| if day < 50 { 100.0 } else { 50.0 })).unwrap();
    fs::write(folder.join("BBB.csv"), yahoo(0, |day| 20.0 + (day % 7) as f64)).unwrap();
    fs::write(folder.join("CCC.csv"), yahoo(20, |day| 30.0 + (day % 3) as f64)).unwrap();

    let window = open_prices(&home);
    inspect(window.sees("main", "No prices yet"), "prices-empty");
    window.drag(&[&folder]).release();
    window.sees("main", "3 symbols over 100 days").sees("h3", "AAA.csv and 2 more files");
    window.click("summary", "unadjusted splits").sees("details", "AAA on 2021-04-12: -50%");
    inspect_in_both_themes(&window, "prices-preview");
    assert_eq!(sets(&home), json!([]));
    import(&window);
    window.sees("main h2", "US stocks").sees("main", "The days after 21 May 2021 are sealed");

    let further = [
        home.write_own("sectors.csv", "Symbol,Name,Sector\nAAA,A,Tech\nBBB,B,Tech\nCCC,C,Energy\n"),
        home.write_own("index.csv", "Symbol,From,To\nAAA,2020-01-01,2021-05-01\nBBB,2020-01-01,\n"),
        home.write_own("accounts.csv", "Symbol,Period End,Net Income\nAAA,2020-12-31,5\n"),
    ];
    window.drag(&further).release();
    inspect(
        window.sees("main h2", "Add to a price set").sees("main", "The set will have"),
        "prices-further",
    );
    import(&window);
    window.sees("main", "Saved a new version");
    for name in ["sector", "membership", "net_income"] {
        window.sees("main dd", name);
    }
    window.press("Move the seal").fill("Seal the days after", "2021-06-01").press("Move it");
    window.sees_no("dialog").sees("main", "opened once").sees("td", "Test reviewer");
    inspect_in_both_themes(window.scroll_to("main h2"), "prices");

    window
        .press("Open in the Workbench")
        .sees("h1", "Workbench")
        .sees("option:checked", "US stocks");
    window.drag(&[&folder]).release();
    import(&window);
    window.sees("main", "Nothing has changed");
    assert_eq!(sets(&home)[0]["versions"].as_array().unwrap().len(), 2);
    inspect_in_small_window(window.resize(900, 600), "Prices");
}

#[test]
fn what_a_file_leaves_open_is_asked_and_a_bad_file_is_named() {
    let home = Home::new();
    let german = "Datum;Schlusskurs;Umsatz\n01.02.2021;1.234;3.000\n02.02.2021;1.240;4.000\n";
    let window = open_prices(&home);
    window.press("Choose files").answer_dialog("Import prices", &home.write_own("SAP.csv", german));
    window.press("The comma, as in 1.234,5").sees("main", "Which day is \"01.02.2021\"?");
    inspect_in_both_themes(&window, "prices-question");
    window.press("1 February 2021").sees("[role=alert]", "no column is known to be the close");
    window.choose("Column Schlusskurs", "Close").choose("Column Umsatz", "Volume");
    import(&window);
    window.sees("main", "1 symbol over 2 days, from 1 Feb 2021").sees("main dd", "volume");

    window.drag(&[home.write_own("bad.csv", WIDE.replace("2.1", "<b>two</b>"))]).release();
    inspect(window.sees("[role=alert]", "bad.csv, line 3: \"<b>two</b>\""), "prices-bad-file");
    window.press("Remove bad.csv").sees_no("[role=alert]");
    window.drag(&[home.write_own("closes.csv", WIDE)]).release();
    inspect(
        window.sees("main", "3 symbols over 3 days").fill("Name of the set", "Wide"),
        "prices-wide",
    );
    import(&window);
    window.sees("main h2", "Wide");
}

#[test]
fn an_import_can_be_stopped_and_one_by_another_process_shows_at_once() {
    let home = Home::new();
    let window = open_prices(&home);
    home.lab("prices sample").ok();
    inspect(
        window.sees("main", "These prices are synthetic").sees("figure", "Sealed"),
        "prices-sample",
    );

    // While another import holds the store, this one cannot end before it is stopped.
    let held = File::open(home.path().join("prices/lock")).unwrap();
    held.lock().unwrap();
    window.drag(&[home.write_own("closes.csv", WIDE)]).release();
    import(&window);
    inspect(window.sees("dialog", "Checking the prices"), "prices-progress");
    window.press("Stop").sees_no("dialog");
    held.unlock().unwrap();
    assert_eq!(sets(&home).as_array().unwrap().len(), 1);
    import(&window);
    window.sees("main h2", "closes");
}

#[test]
fn a_table_of_the_database_is_imported() {
    let home = Home::demo_without_proposals();
    let rows = "CREATE TABLE Quotes (Ticker, Day, Close); INSERT INTO Quotes VALUES
                ('A', '2021-02-01', 1.5), ('A', '2021-02-02', 2), ('B', '2021-02-02', 3)";
    rusqlite::Connection::open(home.origin()).unwrap().execute_batch(rows).unwrap();
    home.run(["sync"]).ok();
    home.lab("prices sample").ok();
    let window = open_prices(&home);
    window.press("Import prices").press("From the database").sees("option:checked", "Quotes");
    inspect(&window, "prices-database");
    window.press("Preview");
    import(&window);
    window.sees("main h2", "Quotes").sees("main", "2 symbols over 2 days");
}

#[test]
fn a_hidden_set_is_not_offered_until_it_is_used_again() {
    let home = Home::new().with_sample_prices();
    let window = open_prices(&home);
    inspect(window.press("Hide this set").sees("main", "This set is hidden"), "prices-hidden");
    window.press("Workbench").sees("main", "A backtest needs daily prices");
    window.press("Prices").press("Show 1 hidden set").press("Use it again");
    window.press("Open in the Workbench").sees("main", "0 trials on");
}
