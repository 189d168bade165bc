//! Publishing touches only what the reviewer saw, whatever the origin's schema does.

use alpha_replica::read::Value;
use alpha_review::State::*;
use alpha_review::{Attention, EditId, FindingCode, Seen, Verdict};
use serde_json::json;

use crate::scene::{REJECT, Scene, reviewer};

const ISIN: &str = "IE00B4L5Y983";

fn with_type(name: &'static str, declared: &'static str) -> Scene {
    Scene::with("", |column| if column == name { declared } else { "TEXT" })
}

fn approved_for(scene: &Scene, fund: i64, column: &str, value: Option<&str>) -> EditId {
    let id =
        scene.try_update(json!({"fund_id": fund, "fields": {column: value}})).unwrap().edits[0].id;
    scene.decide(Verdict::Approve, id);
    id
}

fn count(scene: &Scene, table: &str) -> u32 {
    scene
        .origin()
        .query_one(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))
        .unwrap()
}

#[test]
fn a_value_that_would_replace_another_row_is_a_conflict() {
    let scene = with_type("ISIN", "TEXT COLLATE NOCASE UNIQUE ON CONFLICT REPLACE");
    let id = scene.approved("ISIN", ISIN);
    scene.at_origin(&format!("UPDATE FundsDataSets SET ISIN = lower('{ISIN}') WHERE ID = 2"));
    assert_eq!(scene.run_in_shell(&scene.script()), format!("{id}|FundsDataSets|1|ISIN\n"));
    assert_eq!(count(&scene, "FundsDataSets"), 2);

    assert_eq!((scene.sync().conflicts, scene.attention(id)), (1, Some(Attention::ValueTaken)));
    scene.decide(Verdict::Approve, id);
    assert_eq!((scene.apply().applied, count(&scene, "FundsDataSets")), (0, 2));
}

#[test]
fn a_unique_value_can_still_move_and_a_trigger_keeps_its_own_conflict_clause() {
    let scene = with_type("ISIN", "TEXT UNIQUE ON CONFLICT REPLACE");
    scene.at_origin(&format!(
        "UPDATE FundsDataSets SET ISIN = '{ISIN}' WHERE ID = 2;
         CREATE TABLE Touched (Provider UNIQUE);
         CREATE TRIGGER touch AFTER UPDATE ON FundsDataSets BEGIN INSERT OR IGNORE INTO Touched VALUES (new.FundProvider); END"
    ));
    scene.sync();
    approved_for(&scene, 2, "ISIN", None);
    scene.approved("ISIN", ISIN);
    assert_eq!((scene.sync().conflicts, scene.apply().applied), (0, 2));
    assert_eq!(
        (scene.cell("ISIN"), count(&scene, "FundsDataSets"), count(&scene, "Touched")),
        (ISIN.into(), 2, 1)
    );
}

#[test]
fn with_no_ticker_the_provider_and_the_name_tell_a_fund() {
    let scene = Scene::new();
    scene.at_origin("UPDATE FundsDataSets SET FundTicker = NULL, FundTickerUnique = '', FundName = 'Fund ' || ID");
    scene.sync();
    scene.approved("FundName", "Renamed");
    scene.approved("IndexName", "Ours");
    let script = scene.script();
    assert_eq!([scene.run_in_shell(&script), scene.run_in_shell(&script)], ["", ""]);
    assert_eq!(scene.sync().landed, 2);

    let id = scene.approved("MIC", "XLON");
    scene.colleague_sets("FundName", "A fund that took the ID");
    assert_eq!(scene.apply().applied, 0);
    scene.sync();
    assert_eq!(scene.attention(id), Some(Attention::RowChanged));

    scene.at_origin("UPDATE FundsDataSets SET FundName = 'Twin'");
    scene.sync();
    assert_eq!(
        scene.try_update(json!({"fund_id": 1, "fields": {"MIC": "XETR"}})).unwrap_err().code,
        "ambiguous_row"
    );
}

#[test]
fn a_column_that_is_gone_is_named_and_holds_back_only_its_own_edits() {
    let scene = Scene::new();
    scene.colleague_sets("MIC", "XLON");
    scene.sync();
    let (clear, other) =
        (approved_for(&scene, 1, "MIC", None), scene.approved("IndexName", "Ours"));
    scene.at_origin("ALTER TABLE FundsDataSets RENAME MIC TO Exchange");
    assert_eq!(scene.sync().landed, 0);
    assert_eq!(
        scene.edit(clear).attention.unwrap().message,
        "The team's database no longer has a column named MIC."
    );
    assert_eq!(scene.try_decide(Verdict::Approve, clear).unwrap_err().code, "not_open");
    scene.apply();
    scene.sync();
    assert_eq!([clear, other].map(|id| scene.edit(id).state), [Conflict, Landed]);
}

#[test]
fn a_trigger_does_not_trip_the_later_guards() {
    let scene = Scene::new();
    scene.at_origin(
        r#"UPDATE FundsDataSets SET ChatGPTResponse = '{"a": 1}';
           CREATE TRIGGER stamp AFTER UPDATE OF IndexName ON FundsDataSets
           BEGIN UPDATE FundsDataSets SET ChatGPTLastUpdate = 'just now' WHERE ID = new.ID; END"#,
    );
    scene.sync();
    scene.approved("IndexName", "Ours");
    scene.approved("ChatGPTResponse", json!({"a": 2}));
    assert_eq!(scene.run_in_shell(&scene.script()), "");
    assert_eq!(scene.sync().landed, 3);
}

#[test]
fn a_generated_column_is_neither_edited_nor_taken_for_the_rows_identity() {
    let scene = with_type("RIC", "TEXT AS (FundTicker || '.L')");
    scene.at_origin(
        "ALTER TABLE FundsDataSets DROP FundTickerUnique;
         ALTER TABLE FundsDataSets ADD FundTickerUnique AS (FundTicker || ':' || coalesce(MIC, ''))",
    );
    scene.sync();
    let refusal = scene.try_update(json!({"fund_id": 1, "fields": {"RIC": "ONE.L"}})).unwrap_err();
    assert!(refusal.message.contains("works this column out"), "{}", refusal.message);
    scene.approved("MIC", "XLON");
    scene.approved("IndexName", "Ours");
    assert_eq!((scene.apply().applied, scene.sync().landed), (2, 2));
}

#[test]
fn a_table_may_lack_the_provider_and_the_unique_ticker() {
    let scene = Scene::new();
    scene.at_origin("ALTER TABLE FundsDataSets DROP FundProvider; ALTER TABLE FundsDataSets DROP FundTickerUnique");
    scene.sync();
    scene.approved("IndexName", "Ours");
    assert_eq!((scene.apply().applied, scene.sync().landed), (1, 1));
}

#[test]
fn a_value_that_breaks_a_foreign_key_is_warned_of() {
    let scene = Scene::with(
        "CREATE TABLE Exchanges (Code TEXT PRIMARY KEY); INSERT INTO Exchanges VALUES ('XLON')",
        |column| {
            if column == "MIC" { "TEXT REFERENCES Exchanges" } else { "TEXT" }
        },
    );
    let codes = |mic| {
        Vec::from_iter(
            scene.edit(scene.propose("MIC", mic)).findings.into_iter().map(|finding| finding.code),
        )
    };
    assert_eq!([codes("XLON"), codes("XETR")], [vec![], vec![FindingCode::BreaksForeignKey]]);
}

#[test]
fn an_index_with_an_unknown_collation_does_not_hide_the_tables() {
    let scene = Scene::new();
    scene.at_origin(
        "CREATE INDEX by_ticker ON FundsDataSets (FundTicker COLLATE NOCASE);
         PRAGMA writable_schema = ON;
         UPDATE sqlite_schema SET sql = replace(sql, 'NOCASE', 'FRENCH') WHERE name = 'by_ticker';
         PRAGMA schema_version = 99",
    );
    scene.sync();
    assert_eq!(scene.review.rows().summary("FundsDataSets").unwrap().rows, Some(2));
}

#[test]
fn a_person_can_say_that_a_renamed_row_is_the_same() {
    let scene = Scene::new();
    let old = scene.approved("IndexName", "Ours");
    scene.colleague_sets("FundTickerUnique", "NEW");
    scene.sync();
    let new = scene.approved("MIC", "XLON");
    let edit = scene.edit(old);
    assert_eq!(edit.row_now.as_deref(), Some("NEW, Acme"));

    let confirm = |shown| {
        scene.review.decisions().confirm_same_row(
            &reviewer(),
            Seen { id: old, revision: Some(edit.revision) },
            shown,
        )
    };
    assert!(confirm("OTHER, Acme").is_err());
    assert_eq!(confirm("NEW, Acme").unwrap().len(), 2);
    assert_eq!((scene.edit(old).state, scene.edit(old).names.label), (Conflict, "NEW".into()));
    scene.decide(Verdict::Approve, old);
    scene.apply();
    scene.sync();
    assert_eq!([old, new].map(|id| scene.edit(id).state), [Landed, Landed]);
}

#[test]
fn taking_theirs_also_stops_an_approved_repeat_of_ours() {
    let scene = Scene::new();
    let conflict = scene.approved("IndexName", "Ours");
    scene.colleague_sets("IndexName", "Theirs");
    scene.sync();
    scene.approved("IndexName", "Ours");
    scene.decide(REJECT, conflict);
    scene.apply();
    assert_eq!(
        (scene.states(), scene.cell("IndexName")),
        (vec![Rejected, Rejected], Value::from("Theirs"))
    );
}
