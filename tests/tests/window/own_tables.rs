//! A database that has nothing to do with funds, with no file edited by hand.

use std::path::PathBuf;

use alpha_tests::{Home, Window, key, programs};
use rusqlite::Connection;
use serde_json::json;

use crate::looks::{inspect, inspect_in_both_themes};
use crate::{CURSOR, DETAILS, ROWS, named};

fn music_shop(home: &Home) -> PathBuf {
    let origin = home.user_folder().join("shop.db");
    let sql = std::fs::read_to_string(programs::in_checkout("tests/fixtures/music-shop.sql"));
    Connection::open(&origin).unwrap().execute_batch(&sql.unwrap()).unwrap();
    origin
}

fn tick(window: &Window, column: &str) {
    window.click(&format!("[data-column={column}] label"), column);
}

#[test]
fn a_music_shop_goes_from_the_wizard_to_a_published_edit_and_a_new_row() {
    let home = Home::new();
    let origin = music_shop(&home);
    let window = Window::open(&home);
    window.press("Connect a database").press("Choose a file");
    window.answer_dialog("Choose the database", &origin).press("Continue").press("Sync now");
    window.sees("h2", "Synced just now").click("label", "Let me write").press("Continue");
    inspect(window.sees("main", "It is a view"), "tables-list");

    window.press("Set up Stock").sees("main", "Tick at least one column");
    tick(&window, "Copies");
    tick(&window, "Counted");
    window
        .click("input[aria-label='Lowest Copies']", "")
        .keys("0")
        .click("label", "Allow new rows");
    inspect_in_both_themes(window.sees("option:checked", "DD/MM/YYYY"), "tables-editor");
    window.press("Save").sees("dialog", "Who is reviewing?").keys("A shopkeeper").keys(key::ENTER);
    window.sees("main", "Copies, Counted · new rows").press("Continue").press("Skip the setup");
    assert!(!window.sees("main", "No proposals yet").texts("nav")[0].contains("Providers"));

    let (key, fields) = (json!({"Shop": "DUB", "AlbumId": 2}), json!({"Copies": 9}));
    let update = json!({"table": "Stock", "key": key, "fields": fields, "sources": ["A count"]});
    home.sidecar().call("update_row", update);
    window.click(ROWS, "Copies").sees(DETAILS, "Stock, key DUB, 2").keys("a");

    window.sees("footer", "1 approved edit").press("Tables").sees("main", "8 rows");
    inspect(&window, "rows");
    window.press("New stock").choose("Shop (required)", "Oslo Harbour").fill("Copies", "-2");
    window.press("Propose").sees("dialog", "Nothing was proposed. Correct Album ID, Copies");
    inspect_in_both_themes(&window, "new-row");
    window.choose("Album ID (required)", "Notturni").fill("Copies", "6").press("Propose");
    inspect(window.sees("main", "This new stock is waiting for approval"), "new-row-page");

    window.press("Review it").sees(CURSOR, "OSL").sees(DETAILS, "cannot be reverted");
    inspect_in_both_themes(&window, "new-row-review");
    window.press("Approve the new stock").sees("footer", "4 approved edits");
    window.press("Publish…").press("Check what will change").sees("main", "This adds 1 new row");
    inspect(&window, "new-row-plan");
    window.press("Publish 4 edits").sees("main", "A sync afterwards found 4 edits");

    let stock = "SELECT group_concat(Shop || AlbumId || ':' || Copies, ' ') FROM Stock
                 WHERE (Shop, AlbumId) IN (VALUES ('DUB', 2), ('OSL', 10))";
    let stock =
        Connection::open(origin).unwrap().query_one(stock, [], |row| row.get::<_, String>(0));
    assert_eq!(stock.unwrap(), "DUB2:9 OSL10:6");
}

#[test]
fn a_person_settles_a_date_format_and_is_told_of_a_colleagues_change() {
    let home = named(Home::new());
    home.set("DB_ORIGIN", music_shop(&home)).run(["sync"]).ok();
    let window = Window::open(&home);
    window.press("Tables").sees("main", "cannot be edited");
    window.press("Choose what can be edited").press("Set up Shop");
    tick(&window, "Opened");
    window.sees("main", "whether the day or the month comes first").resize(860, 540);
    inspect(&window, "small-tables-editor");
    window.choose("How Opened is written", "is 3 April 2015");

    let colleagues = "[tables.Artist]\ncolumns = { Country = 'text' }\n";
    std::fs::write(home.path().join("tables.toml"), colleagues).unwrap();
    window.press("Save").sees("[role=alert]", "have changed since you saw them").press("Show them");
    window.sees_no("[role=alert]").sees_no("[data-column=Opened] select");
    tick(&window, "Opened");
    window.choose("How Opened is written", "is 3 April 2015").press("Save");

    window
        .sees("main", "Country")
        .press("Tables")
        .choose("Table", "Shop")
        .press("LDS")
        .press("Change Opened");
    window.keys("09/31/2018").keys(key::ENTER).sees("dialog [role=alert]", "DD/MM/YYYY");
    window.fill("Opened", "30/09/2018").keys(key::ENTER).sees("tbody", "To review 30/09/2018");
}
