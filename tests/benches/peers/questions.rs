//! Ten ordinary questions, put to the sidecar, to DBHub and to the Toolbox.

use serde_json::{Value, json};

use crate::client::{Client, texts};
use crate::data;
use crate::figures::{Figures, turns};

const FUNDS: u32 = 4009;
const ROUNDS: usize = 21;

/// The sample's repeated funds get ISINs of their own, and then the gaps and twins of a real table.
const AS_IN_USE: &str = "
    UPDATE FundsDataSets SET ISIN = printf('XS%010d', iif(ID % 200 = 7, ID - 1, ID)), FundClosed = ID % 17 = 0,
        InceptionDate = printf('%d.%02d.15', 1996 + ID % 29, 1 + ID % 12);
    UPDATE FundsDataSets SET ISIN = iif(ID % 3, NULL, '') WHERE ID % 10 = 3 AND ID < 3880;
    UPDATE PromptProviderFunds SET LastReviewDate = iif(ID % 3, printf('%d.06.01', 2023 + ID % 4), NULL)";

const QUESTIONS: [(&str, &str); 10] = [
    (
        "Which funds lack an ISIN?",
        "SELECT ID, FundTicker FROM FundsDataSets WHERE coalesce(ISIN, '') = '' ORDER BY ID",
    ),
    (
        "How many lack each code?",
        "SELECT sum(coalesce(ISIN, '') = '') AS isin, sum(LEI IS NULL) AS lei, sum(FIGI IS NULL) AS figi FROM FundsDataSets",
    ),
    (
        "How many funds has each provider?",
        "SELECT FundProvider, count(*) AS funds FROM FundsDataSets GROUP BY 1 ORDER BY 2 DESC, 1",
    ),
    (
        "Which were launched since 2024?",
        "SELECT FundTicker, FundProvider, InceptionDate FROM FundsDataSets WHERE InceptionDate >= '2024' ORDER BY ID",
    ),
    (
        "How many were launched in each year?",
        "SELECT substr(InceptionDate, 1, 4) AS year, count(*) AS funds FROM FundsDataSets GROUP BY 1 ORDER BY 1",
    ),
    (
        "Which ISINs are duplicated?",
        "SELECT ISIN, group_concat(FundTicker) AS funds FROM FundsDataSets WHERE ISIN != '' GROUP BY 1 HAVING count(*) > 1 ORDER BY 1",
    ),
    (
        "Which Irish funds are closed?",
        "SELECT FundTicker, FundName FROM FundsDataSets WHERE FundDomicile = 'Ireland' AND FundClosed ORDER BY ID",
    ),
    (
        "Which providers are overdue?",
        "SELECT Name, LastReviewDate FROM PromptProviderFunds WHERE coalesce(LastReviewDate, '') < '2026' ORDER BY ID",
    ),
    (
        "How many of their funds are unprocessed?",
        "SELECT Name, count(*) AS funds FROM PromptProviderFunds JOIN FundsDataSets ON FundProvider = Name WHERE coalesce(LastReviewDate, '') < '2026' AND NOT Processed GROUP BY 1 ORDER BY 1",
    ),
    (
        "What are the ten oldest funds?",
        "SELECT FundTicker, FundName, InceptionDate FROM FundsDataSets ORDER BY InceptionDate, ID LIMIT 10",
    ),
];

/// It has one size, since the answers would outgrow a page at ten times that.
pub(crate) fn run(scale: u32) {
    if scale > 1 {
        return;
    }
    let home = data::unsynced_funds(FUNDS);
    home.at_origin(AS_IN_USE);
    home.run(["sync"]).ok();
    let mut clients =
        [Client::of_sidecar, Client::of_dbhub, Client::of_toolbox].map(|start| start(&home));
    for (question, sql) in QUESTIONS {
        let (mut times, mut answers) = (<[Figures; 3]>::default(), <[Vec<String>; 3]>::default());
        for turn in (0..ROUNDS).flat_map(|round| turns(round, 3)) {
            let call = json!({"name": if turn == 0 { "query" } else { "execute_sql" }, "arguments": {"sql": sql}});
            let (micros, answer) = clients[turn].ask("tools/call", call);
            times[turn].add(micros / 1e3);
            answers[turn] = texts(&answer);
        }
        let rows = agreed_rows(&answers);
        let [ours, dbhub, toolbox] = [0, 1, 2].map(|turn| {
            format!(
                "{} characters, {:.1} ms",
                answers[turn].concat().chars().count(),
                times[turn].median()
            )
        });
        println!(
            "| {question} {rows} rows, in one call | {ours} | DBHub: {dbhub}; Toolbox: {toolbox} | |"
        );
    }
}

/// Fails unless one call to each gave the same, whole answer.
fn agreed_rows([ours, dbhub, toolbox]: &[Vec<String>; 3]) -> usize {
    let parsed = |text: &String| serde_json::from_str::<Value>(text).unwrap();
    let (ours, dbhub) = (parsed(&ours[0]), parsed(&dbhub[0]));
    let columns = ours["columns"].as_array().unwrap();
    let cells = |row: &Value| {
        Value::from_iter(columns.iter().map(|name| row[name.as_str().unwrap()].clone()))
    };
    let of_dbhub = dbhub["data"]["statements"][0]["rows"].as_array().unwrap().iter().map(cells);
    assert_eq!(ours["truncated"], false);
    assert_eq!(ours["rows"], Value::from_iter(of_dbhub));
    // The Toolbox parses text that is JSON, as a year is, so only its rows are counted.
    assert_eq!(ours["rows"].as_array().unwrap().len(), toolbox.len());
    toolbox.len()
}
