//! Records a release. `cargo xtask record-release` runs this with that release's programs.

use std::path::{Path, PathBuf};
use std::{env, fs};

use alpha_tests::{Home, VWCE, programs};
use serde_json::{Value, json};

use crate::filling::{self, Unfinished};
use crate::steps::{self, Desk, SITE, call, run};
use crate::{ANSWERS, HOME, INTERFACE, answers, archive, interface};

#[test]
#[ignore = "run by `cargo xtask record-release`"]
fn record() {
    let source = PathBuf::from(env::var_os("ALPHA_TEST_RELEASE").expect("the release's source"));
    let folder = programs::in_checkout("tests/releases").join(source.file_name().unwrap());
    fs::create_dir_all(&folder).unwrap();
    write_lines(&folder.join(INTERFACE), interface::describe(&source.join(".env.example")));

    let (home, unfinished) = filling::fill();
    let steps =
        [reading(&home), reviewing(), assisting(), researching(&home, &unfinished)].concat();
    archive::pack(home, &folder.join(HOME));

    // Whatever differs on a much later day depends on the clock or on chance.
    let (now, mut later) = (Desk::open(&folder.join(HOME)), Desk::open(&folder.join(HOME)));
    later.clock = Some("+34567890");
    let answer = |step| answers::common(&now.take(step), &later.take(step), unsteady_keys(step));
    let lines = steps.iter().map(|step| json!({"step": step, "answer": answer(step)}));
    write_lines(&folder.join(ANSWERS), lines);
}

fn unsteady_keys(step: &Value) -> &'static [&'static str] {
    match steps::name(step).split(' ').collect::<Vec<_>>()[..] {
        [_, "sync", ..] | ["sync_db"] => {
            &["seconds", "sent_bytes", "received_bytes", "speedup", "pages_updated"]
        }
        [_, "status", ..] => &["age_seconds", "stale"],
        // These have answered without waiting for documents to be read.
        [_, "review", "approve" | "reject" | "undo", ..] | [_, "publish", ..] => {
            &["evidence", "standing"]
        }
        // These depend on the computer, and on how often BRAIN had to be asked.
        [_, "clients", ..] => &["found"],
        ["list_materials"] => &["modified"],
        [_, "verify" | "platform-check", ..] => &["events", "request_attempts"],
        _ => &[],
    }
}

fn write_lines(file: &Path, lines: impl IntoIterator<Item = Value>) {
    fs::write(file, lines.into_iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
}

/// Everything that the home holds, before any of it changes.
fn reading(home: &Home) -> Vec<Value> {
    let mut lines: Vec<String> = [
        "alpha-mcp status --json",
        "alpha-mcp review list --json",
        "alpha-mcp pending --json",
        "alpha-lab init --json",
        "alpha-lab run list --json",
        "alpha-lab short-list --json",
        "alpha-lab cards list --json",
        "alpha-lab cards search jumpy --json",
    ]
    .map(Into::into)
    .into();
    if filling::has_prices(home) {
        let local = ["prices list", "library list --limit 5", "backtest --prices own rank(close)"];
        lines.extend(local.map(|line| format!("alpha-lab {line} --json")));
    }
    for listed in home.lab("run list --json").ok().json().as_array().unwrap() {
        let id = listed["run_id"].as_str().unwrap();
        lines.push(format!("alpha-lab run status {id}"));
        for command in ["candidates list", "verify", "report"] {
            lines.push(format!("alpha-lab {command} {id} --json"));
        }
    }
    lines.iter().map(run).collect()
}

fn reviewing() -> Vec<Value> {
    let lines = [
        "sync",
        "review import from-ben.json",
        "review import own-edits.json",
        "review reject --provider Bitwise --reviewer Cleo --reason Doubtful",
        "review undo 1 --reviewer Cleo",
        "review approve 999 --reviewer Cleo",
        "review export again.json",
        "publish --dry-run",
        "publish",
        "review approve --provider Vanguard --reviewer Cleo",
        "pending copy --to copy.db",
        "pending apply --to copy.db",
        "review list",
        "pending --clear",
        "clients",
        "export-skills codex",
    ];
    let commands = lines.iter().map(|line| run(format!("alpha-mcp {line} --json")));
    commands.chain([json!({"read": "Global.db.audit.jsonl"})]).collect()
}

fn assisting() -> Vec<Value> {
    let (table, columns) = ("FundsDataSets", ["ID", "ISIN", "IndexName", "FundType", "Notes"]);
    let vanguard =
        json!({"table": table, "column": "FundProvider", "value": "Vanguard", "columns": columns});
    vec![
        call("sync_db", json!({})),
        call("list_tables", json!({})),
        call("get_row", json!({"table": table, "key": "33"})),
        call("get_row", json!({"table": table, "key": "35"})),
        call("get_row", json!({"table": "Absent", "key": "1"})),
        call("find_rows", vanguard),
        call(
            "search_rows",
            json!({"table": table, "text": "world", "columns": columns, "limit": 2}),
        ),
        call("list_edits", json!({"state": "rejected"})),
        call("list_materials", json!({"fund_id": VWCE})),
        call("save_material", json!({"fund_id": VWCE, "url": format!("{SITE}/kid.pdf")})),
        call("update_fund", json!({"fund_id": 34, "fields": {"FundName": "A wrong name"}})),
        call("update_fund", json!({"fund_id": 34, "fields": {"ISIN": "IE0000000000"}})),
        call("chatgpt_response_schema", json!({})),
        call("finish_provider_review", json!({"provider": "Vanguard"})),
        call("get_prompt", json!({"name": "bonds"})),
    ]
}

fn researching(home: &Home, Unfinished { replay, stopped, live }: &Unfinished) -> Vec<Value> {
    let strong = home.candidates(live).remove(0);
    let lines = [
        format!("run execute {replay} --fixture recorded.json"),
        format!("candidates list {replay} --json"),
        format!("run execute {live} --wait"),
        format!("platform-check {}", strong["id"].as_str().unwrap()),
        format!("verify {live} --json"),
        format!("run export {live} --to again.json --json"),
        format!("candidates add {stopped} --file ideas.txt --json"),
        "datasets --region USA --universe TOP3000 --delay 1 --json".into(),
        "expr check --file ideas.txt --json".into(),
        "corpus inventory notes".into(),
        "cards approve MC-DRAFT --reviewer Cleo".into(),
        "cards retire MC-KEPT".into(),
        "cards starters --json".into(),
    ];
    let tools = ["alpha_run_stop", "alpha_replay_execute", "alpha_run_status", "alpha_run_report"];
    let calls = tools.map(|tool| (tool, json!({"run_id": stopped})));
    let calls = calls.into_iter().chain([("alpha_method_cards_list", json!({}))]).map(
        |(tool, arguments)| json!({"server": "alpha-lab-mcp", "tool": tool, "arguments": arguments}),
    );
    lines.iter().map(|line| run(format!("alpha-lab {line}"))).chain(calls).collect()
}
