//! What a provider's review costs an assistant: in batches, and a fund at a time.

use alpha_tests::Home;
use serde_json::{Value, json};

use crate::client::{Client, texts};
use crate::data;

const TABLE: &str = "FundsDataSets";
const PROVIDER: &str = "Acme";

/// It counts the characters of the arguments and of the answers.
struct Assistant {
    client: Client,
    calls: usize,
    written: usize,
    read: usize,
}

pub(crate) fn run(scale: u32) {
    let funds = 100 * scale;
    let [batched, singly] = [in_batches, one_at_a_time].map(|review| {
        let home = provider_with(funds);
        let mut assistant =
            Assistant { client: Client::of_sidecar(&home), calls: 0, written: 0, read: 0 };
        assistant.call(
            "get_row",
            json!({"table": "PromptProviderFunds", "key": PROVIDER, "key_column": "Name"}),
        );
        assistant.call("list_edits", json!({"provider": PROVIDER}));
        assistant.call("chatgpt_response_schema", json!({}));
        review(&mut assistant);
        assistant.call("finish_provider_review", json!({"provider": PROVIDER}));
        let mut edits = Vec::from_iter(
            home.edits().iter().map(|edit| format!("{} {}", edit["key"], edit["column"])),
        );
        edits.sort();
        (assistant, edits)
    });
    assert!(batched.1 == singly.1 && batched.1.len() > 4 * funds as usize);
    let line = |what: &str, cost: fn(&Assistant) -> usize| {
        let [ours, theirs] = [&batched.0, &singly.0].map(cost);
        println!(
            "| A review of {funds} funds: {what} | {ours} | {theirs} | {:.2} |",
            theirs as f64 / ours as f64
        );
    };
    line("calls", |one| one.calls);
    line("characters read", |one| one.read);
    line("characters read and written", |one| one.read + one.written);
}

fn provider_with(funds: u32) -> Home {
    let home = data::unsynced_funds(60 + funds);
    home.at_origin(&format!(
        "INSERT INTO PromptProviderFunds (Name) VALUES ('{PROVIDER}');
         UPDATE {TABLE} SET FundProvider = '{PROVIDER}', DataSet = NULL, ISIN = NULL, CUSIP = NULL, SEDOL = NULL, FIGI = NULL,
           ChatGPTResponse = NULL WHERE ID > 60"
    ));
    home.run(["sync"]).ok();
    home
}

/// As the prompt says.
fn in_batches(assistant: &mut Assistant) {
    while let batch = assistant.call("list_work", json!({"table": TABLE, "group": PROVIDER}))
        && batch["untouched"] != 0
    {
        let rows =
            batch["result"].as_array().unwrap().iter().map(|fund| proposal("key", &fund["key"]));
        let result =
            assistant.call("update_rows", json!({"table": TABLE, "rows": Value::from_iter(rows)}));
        assert_eq!(result["failed"], json!([]));
    }
}

/// The least that the tools for one fund need, to learn what `list_work` says.
fn one_at_a_time(assistant: &mut Assistant) {
    let columns = [
        "ID",
        "FundTicker",
        "FundName",
        "ISIN",
        "InceptionDate",
        "FundDomicile",
        "AssetClass",
        "FundUrl",
        "Processed",
    ];
    let mut offset = json!(0);
    while !offset.is_null() {
        let asked = json!({"table": TABLE, "column": "FundProvider", "value": PROVIDER, "columns": columns, "offset": offset});
        let mut page = assistant.call("find_rows", asked);
        for fund in page["result"].as_array().unwrap() {
            assistant.call("list_materials", json!({"fund_id": fund["ID"]}));
            assistant.call("update_fund", proposal("fund_id", &fund["ID"]));
        }
        offset = page["next_offset"].take();
    }
}

fn proposal(key_name: &str, key: &Value) -> Value {
    let url = format!("https://example.com/funds/{key}");
    let summary =
        "The fund tracks a broad index of developed-market shares, by holding all of them.";
    let response = json!({"Summary": summary, "Replication": "Physical", "Distribution": "Accumulating", "Risks": ["Market"]});
    let fields = json!({"IndexName": format!("Index {key}"), "FundUrl": url, "ChatGPTResponse": response, "Processed": 1});
    json!({key_name: key, "fields": fields, "sources": [url]})
}

impl Assistant {
    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let (_, answer) =
            self.client.ask("tools/call", json!({"name": tool, "arguments": arguments}));
        let text = texts(&answer).concat();
        self.calls += 1;
        self.written += arguments.to_string().chars().count();
        self.read += text.chars().count();
        serde_json::from_str(&text).unwrap_or_default()
    }
}
