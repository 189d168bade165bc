use alpha_base::Problem;
use serde_json::json;

use super::*;

const SCHEMA: &str = "
    CREATE TABLE Fund (Id INTEGER PRIMARY KEY, Ticker TEXT, Provider TEXT);
    INSERT INTO Fund VALUES (1, 'VWCE', 'Vanguard'), (2, 'SWDA', 'iShares'), (3, 'VUSA', 'Vanguard');
    CREATE TABLE Salary (Name TEXT PRIMARY KEY, Pay INTEGER) WITHOUT ROWID;
    CREATE INDEX by_pay ON Salary (Pay);
    INSERT INTO Salary VALUES ('A', 100);
    CREATE VIEW Tickers AS SELECT Ticker FROM Fund;
    CREATE VIEW Unlisted AS SELECT Ticker FROM Fund;
    CREATE VIEW Pay AS SELECT Pay FROM Salary;
    CREATE VIRTUAL TABLE Notes USING fts5(Body);
    INSERT INTO Notes VALUES ('a closed fund');
    CREATE VIRTUAL TABLE Secrets USING fts5(Secret);
    INSERT INTO Secrets VALUES ('a merger');";

fn asking(sql: &str) -> Query {
    let permitted = ["fund", "Tickers", "Pay", "Notes"].map(String::from).into();
    Query { sql: sql.into(), limit: 1000, offset: 0, max_chars: 10_000, permitted: Some(permitted) }
}

fn run(query: &Query) -> Result<QueryPage, Problem> {
    let folder = tempfile::tempdir().unwrap();
    let replica = Replica::new(folder.path().join("Global.db"));
    rusqlite::Connection::open(replica.path()).unwrap().execute_batch(SCHEMA).unwrap();
    Ok(child::answer(&mut replica.read().unwrap(), query)?)
}

#[test]
fn joins_views_recursion_and_text_search_are_answered() {
    for (sql, rows) in [
        (
            "SELECT Provider, count(*) FROM Fund GROUP BY 1 ORDER BY 2; -- done",
            json!([["iShares", 1], ["Vanguard", 2]]),
        ),
        ("SELECT Id FROM Tickers JOIN Fund USING (Ticker) WHERE Ticker = 'SWDA'", json!([[2]])),
        (
            "WITH RECURSIVE n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n WHERE i < 9) SELECT count(*) FROM n",
            json!([[9]]),
        ),
        (
            "SELECT value, NULL, x'00ff' FROM json_each('[0.5]')",
            json!([[0.5, null, {"base64": "AP8="}]]),
        ),
        ("SELECT Body FROM Notes('closed')", json!([["a closed fund"]])),
    ] {
        assert_eq!(json!(run(&asking(sql)).expect(sql).rows), rows, "{sql}");
    }
    assert_eq!(run(&asking("SELECT * FROM Tickers")).unwrap().tables_read, ["Fund", "Tickers"]);
}

#[test]
fn nothing_but_one_select_runs() {
    for sql in [
        "DELETE FROM Fund RETURNING Id",
        "WITH one AS (SELECT 1) UPDATE Fund SET Ticker = ''",
        "CREATE TEMP TABLE copy AS SELECT 1",
        "ATTACH ':memory:' AS other",
        "VACUUM INTO 'copy.db'",
        "PRAGMA data_version",
        "SELECT * FROM pragma_table_info('Salary')",
        "EXPLAIN SELECT 1",
        "COMMIT",
        "SELECT 1; SELECT 2",
        "SELECT load_extension('x')",
        "SELECT ?",
        " ",
    ] {
        let query = Query { permitted: None, ..asking(sql) };
        assert_eq!(run(&query).expect_err(sql).code, "query_refused", "{sql}");
    }
}

#[test]
fn the_files_pages_are_out_of_reach() {
    for sql in [
        "SELECT data FROM sqlite_dbpage",
        "SELECT data FROM (SELECT NULL AS data) FULL JOIN sqlite_dbpage USING (data)",
        "SELECT name FROM dbstat",
    ] {
        let refusal = run(&Query { permitted: None, ..asking(sql) }).expect_err(sql);
        assert!(refusal.message.contains("no such table"), "{refusal}");
    }
}

#[test]
fn a_table_that_is_not_permitted_cannot_be_read_by_any_route() {
    for (sql, fault) in [
        ("SELECT Pay FROM main.salary", "no such table: Salary"),
        ("SELECT count(*) FROM Salary", "no such table"),
        ("SELECT Id FROM Fund WHERE EXISTS (SELECT 1 FROM Salary WHERE Pay > 50)", "no such table"),
        ("WITH Fund AS (SELECT * FROM Salary) SELECT * FROM Fund", "no such table"),
        ("SELECT 1 FROM (SELECT 100 AS Pay) NATURAL JOIN Salary", "no such table"),
        ("SELECT Pay FROM (SELECT 0 AS Pay) FULL JOIN Salary USING (Pay)", "no such table"),
        (
            "SELECT Secret FROM (SELECT 0 AS Secret) FULL JOIN Secrets USING (Secret)",
            "no such table",
        ),
        ("SELECT count(*) FROM Unlisted", "no such table: Unlisted"),
        ("SELECT * FROM Pay", "the view Pay reads a table that may not be read"),
        ("SELECT sql FROM sqlite_schema", "SQLite's own"),
        ("SELECT sql FROM (SELECT '' AS sql) FULL JOIN sqlite_schema USING (sql)", "SQLite's own"),
    ] {
        let refusal = run(&asking(sql)).expect_err(sql);
        assert!(
            refusal.message.contains(fault) && !refusal.hint.contains("Salary"),
            "{sql}: {refusal}"
        );
    }
}

#[test]
fn a_slip_is_answered_with_the_nearest_name() {
    for (sql, nearest) in [
        ("SELECT * FROM Funds", "tables are: Fund,"),
        ("SELECT f.Provder FROM Fund f", "columns are: Fund.Provider,"),
        (r#"SELECT "Provder" FROM Fund"#, "columns are: Fund.Provider,"),
    ] {
        let refusal = run(&asking(sql)).expect_err(sql);
        assert!(refusal.code == "bad_query" && refusal.hint.contains(nearest), "{refusal}");
    }
}

#[test]
fn a_page_ends_at_its_limit_or_its_size_and_says_where_to_go_on() {
    let ids = asking("SELECT Id FROM Fund");
    for (query, rows, next) in [
        (Query { limit: 1, offset: 1, ..ids.clone() }, json!([[2]]), Some(2)),
        (Query { limit: 2, offset: 1, ..ids.clone() }, json!([[2], [3]]), None),
        (Query { max_chars: 9, ..ids.clone() }, json!([[1], [2]]), Some(2)),
    ] {
        let page = run(&query).unwrap();
        assert_eq!((json!(page.rows), page.next_offset), (rows, next));
    }
    let page = run(&asking("SELECT Ticker, printf('%.*c', 50000, 'é') AS Long FROM Fund")).unwrap();
    assert_eq!((&page.cut_columns[..], page.next_offset), (&["Long".to_owned()][..], Some(1)));
    assert!(page.rows[0][0] == "VWCE" && json!(page.rows).to_string().chars().count() < 10_000);
}
