//! Two clients that others wrote call the real binary, in the handshake and the discovery style.

use alpha_tests::{Home, Output, VWCE_ISIN, programs};
use serde_json::json;

use crate::{TOOLS, each};

fn inspector(home: &Home, era: &str, args: &[&str]) -> Output {
    let mut command = home.isolated(programs::inspector());
    // For finding Node, wherever it is installed.
    command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.arg("--cli").arg(programs::binary("alpha-mcp"));
    command.arg("-e").arg(format!("ALPHA_MCP_HOME={}", home.path().display()));
    Output::of(command.args(["--protocol-era", era]).args(args)).ok()
}

#[test]
fn the_inspector_finds_nothing_to_criticise() {
    let home = Home::new();
    for era in ["legacy", "modern"] {
        let listed = inspector(&home, era, &["--method", "tools/list", "--strict"]);
        assert_eq!(each(&listed.json()["tools"], "name"), json!(TOOLS));
        assert!(!listed.stderr.to_lowercase().contains("warn"), "{}", listed.stderr);
    }
}

#[test]
fn the_inspector_proposes_an_edit() {
    for era in ["legacy", "modern"] {
        let home = Home::demo_without_proposals();
        let fields = format!("fields={}", json!({"ISIN": VWCE_ISIN}));
        let call = ["--method", "tools/call", "--tool-name", "update_fund"];
        let arguments = ["--tool-arg", "fund_id=23", "--tool-arg", &fields];
        let result = inspector(&home, era, &[call, arguments].concat()).json();
        assert_eq!(result["structuredContent"]["updated"]["ISIN"]["after"], VWCE_ISIN);
        assert_eq!(home.edits()[0]["state"], "proposed");
    }
}

#[test]
fn the_python_sdk_calls_every_tool() {
    for (mode, revision) in [("legacy", "2025-11-25"), ("auto", "2026-07-28")] {
        let home = Home::demo_without_proposals();
        let mut python = home.isolated(programs::python());
        python.arg(programs::in_checkout("tests/interop/sdk_client.py")).arg(mode);
        python.arg(programs::binary("alpha-mcp")).arg("--home").arg(home.path());
        let seen = Output::of(&mut python).ok().json();
        assert_eq!(seen["revision"], revision);
        assert_eq!(seen["server"], "alpha");
        assert_eq!(seen["tools"], json!(TOOLS));

        let results = &seen["results"];
        assert_eq!(results["sync_db"]["pages_updated"], 0);
        alpha_tests::assert_has(&results["list_tables"], "FundsDataSets");
        assert_eq!(results["update_fund"]["pending_edits"], 1);
        assert_eq!(results["get_row"]["row"]["ISIN"], VWCE_ISIN);
        assert_eq!(results["find_rows"]["total"], 1);
        assert!(results["chatgpt_response_schema"]["keys"].is_array());
        assert_eq!(results["alpha_method_cards_list"], json!({"cards": []}));
        assert_eq!(seen["refusal"]["error"]["refusal"], true);
        assert_eq!(home.edits()[0]["client"], "python-sdk");
    }
}
