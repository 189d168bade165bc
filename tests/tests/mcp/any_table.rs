//! The tools for any table, through the real sidecar.

use std::fs;

use alpha_tests::{Home, Site, assert_has, document};
use serde_json::{Value, json};

use crate::each;

const LISTINGS: &str = "
    CREATE TABLE Instrument (
        Venue TEXT, Code TEXT, Title TEXT NOT NULL, Isin TEXT, Launched TEXT, Status TEXT,
        PRIMARY KEY (Venue, Code)) WITHOUT ROWID;
    INSERT INTO Instrument VALUES
        ('XETR', 'VWCE', 'Vanguard FTSE All-World UCITS ETF (USD) Accumulating', NULL, NULL, 'open');
    CREATE TABLE Salary (Name TEXT PRIMARY KEY, Pay);";

const PROFILE: &str = r#"
[tables.Instrument]
label = "Title"
new_rows = true
[tables.Instrument.columns]
Title = "text"
Isin = "isin"
Launched = { rule = "date", format = "%Y-%m-%d", means = "inception" }
Status = { rule = "choice", values = ["open", "closed"], by = "person" }
[tables.Salary]
new_rows = true
columns = { Pay = "number" }
"#;

fn with_listings() -> Home {
    let home = Home::with_origin(LISTINGS);
    fs::write(home.path().join("tables.toml"), PROFILE).unwrap();
    home
}

fn publish_all(home: &Home) {
    home.run(["review", "approve", "--all", "--reviewer", "Reviewer"]).ok();
    home.set("PUBLISH", "on").run(["publish"]).ok();
}

#[test]
fn a_table_is_described_with_its_key_rules_and_samples() {
    let described =
        with_listings().sidecar().call("describe_table", json!({"table": "instrument"}));
    assert_eq!(
        [&described["key"], &described["new_rows"]],
        [&json!(["Venue", "Code"]), &json!(true)]
    );
    let columns = &described["columns"];
    assert_eq!(each(columns, "required"), json!([true, true, true, false, false, false]));
    assert_eq!(columns[4]["rule"]["expected"], "a calendar day as YYYY-MM-DD");
    assert_eq!(
        [&columns[5]["rule"]["person_only"], &columns[5]["samples"]],
        [&json!(true), &json!(["open"])]
    );
}

#[test]
fn a_row_with_a_composite_key_has_documents_and_evidence_and_is_published() {
    let home = with_listings();
    let site = Site::allowed_in(&home);
    let url = site.serve("/kid.pdf", "application/pdf", document("kid-chromium.pdf"));
    let (mut sidecar, key) = (home.sidecar(), json!({"Venue": "XETR", "Code": "VWCE"}));
    sidecar.call("save_material", json!({"table": "Instrument", "key": key, "url": url}));
    let fields = json!({"Isin": "IE00BK5BQT80", "Launched": "2019-07-23"});
    let update = json!({"table": "Instrument", "key": key, "fields": fields, "sources": [url]});
    let result = sidecar.call("update_row", update);
    assert_eq!((&result["key"], result.get("fund")), (&key, None));
    assert_eq!(each(&result["edits"], "outcome"), json!(["confirmed", "confirmed"]));

    publish_all(&home);
    let listed = sidecar.call("list_edits", json!({"table": "Instrument", "key": key.to_string()}));
    assert_eq!(each(&listed["result"], "state"), json!(["landed", "landed"]));
    let row = sidecar.call("get_row", json!({"table": "Instrument", "key": key}));
    assert_eq!([&row["row"]["Launched"], &row["edits"]], [&json!("2019-07-23"), &json!([])]);
    let audit = fs::read_to_string(home.path().join("Global.db.audit.jsonl")).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&audit).unwrap()["ID"], key);
}

#[test]
fn a_new_fund_is_known_by_its_edits_id_until_it_lands() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let fields = json!({"FundProvider": "Vanguard", "FundTicker": "VNEW", "FundTickerUnique": "VNEW", "FundName": "A launch"});
    let add = |fields: &Value| json!({"table": "FundsDataSets", "fields": fields});
    let mut with_folder = fields.clone();
    with_folder["DataSet"] = json!("Z:\\Elsewhere");
    assert_has(
        &sidecar.refused("add_row", add(&with_folder))["message"],
        "DataSet: cannot be edited by an assistant",
    );

    let key = sidecar.call("add_row", add(&fields))["key"].take();
    sidecar.call("update_fund", json!({"fund_id": key, "fields": {"MIC": "XETR"}}));
    let found = sidecar.call("search_rows", json!({"table": "FundsDataSets", "text": "vnew"}));
    assert_eq!(each(&found["result"], "MIC"), json!(["XETR"]));

    publish_all(&home);
    let listed = sidecar.call("list_edits", json!({"fund_id": key}));
    assert_eq!(each(&listed["result"], "key"), json!([61, 61, 61, 61, 61]));
    assert_eq!(home.origin_cell::<String>(61, "MIC").unwrap(), "XETR");
    assert_eq!(sidecar.refused("add_row", add(&fields))["code"], "row_exists");
}

#[test]
fn the_fund_tools_stay_listed_and_say_what_the_database_lacks() {
    let home = with_listings();
    let mut sidecar = home.sidecar();
    let tools = sidecar.request("tools/list", json!({}))["result"]["tools"].take();
    assert_eq!(each(&tools, "name"), json!(crate::TOOLS));
    let refusal = sidecar.refused("update_fund", json!({"fund_id": 1, "fields": {"MIC": "XETR"}}));
    assert_has(&refusal["message"], "FundsDataSets");
}
