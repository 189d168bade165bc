//! The five research tools, in both servers.

use alpha_tests::{Home, Sidecar, assert_has, lab, programs};
use serde_json::{Value, json};

use crate::{each, with_run};

fn server(home: &Home, variables: &[(&str, &str)]) -> Sidecar {
    let mut command = home.isolated(programs::binary("alpha-lab-mcp"));
    command.env("ALPHA_MCP_HOME", home.path()).envs(variables.iter().copied());
    let mut server = Sidecar::spawn(command);
    assert_eq!(server.handshake("2025-11-25")["serverInfo"]["name"], "alpha-research-orchestrator");
    server
}

fn tools(server: &mut Sidecar) -> Vec<Value> {
    serde_json::from_value(server.request("tools/list", json!({}))["result"]["tools"].take())
        .unwrap()
}

#[test]
fn there_are_exactly_five_with_true_annotations() {
    let home = Home::new();
    let five = tools(&mut server(&home, &[]));
    assert_eq!(
        each(&five, "name"),
        json!([
            "alpha_run_status",
            "alpha_run_report",
            "alpha_method_cards_list",
            "alpha_replay_execute",
            "alpha_run_stop"
        ])
    );
    for (tool, reads) in five.iter().zip([true, true, true, false, false]) {
        let hints = ["readOnlyHint", "idempotentHint", "destructiveHint", "openWorldHint"]
            .map(|hint| tool["annotations"][hint].clone());
        assert_eq!(hints, [reads, reads, false, false]);
    }
    assert!(tools(&mut home.sidecar()).ends_with(&five));
}

#[test]
fn each_result_has_exactly_the_keys_of_its_schema() {
    for is_sidecar in [true, false] {
        let (home, run) = with_run(3, 0);
        let mut server = if is_sidecar { home.sidecar() } else { server(&home, &[]) };
        let listed = tools(&mut server);
        let mut call = |name: &str| {
            let result = server.call(name, json!({"run_id": run}));
            let schema = &listed.iter().find(|tool| tool["name"] == name).unwrap()["outputSchema"];
            let keys = |object: &Value| {
                object
                    .as_object()
                    .unwrap()
                    .keys()
                    .cloned()
                    .collect::<std::collections::BTreeSet<_>>()
            };
            assert_eq!(keys(&result), keys(&schema["properties"]));
            result
        };
        assert_eq!(
            call("alpha_run_stop"),
            json!({"run_id": run, "status": "STOPPED", "stop_reason": "MCP_REQUESTED_STOP"})
        );
        let executed = call("alpha_replay_execute");
        assert_eq!(
            json!([
                executed["status"],
                executed["adapter_mode"],
                executed["automatic_submission_available"]
            ]),
            json!(["COMPLETED", "replay", false])
        );
        assert_eq!(call("alpha_run_status"), executed);
        assert_eq!(
            call("alpha_run_report")["markdown"],
            home.lab(&format!("report {run}")).ok().stdout
        );
        assert_eq!(
            server.refused("alpha_run_stop", json!({"run_id": run}))["code"],
            "run_completed"
        );
        assert_has(
            &server.refused("alpha_run_status", json!({"run_id": "token=abc123"}))["message"],
            "token=[REDACTED]",
        );
        assert_has(
            &server.refused("alpha_method_cards_list", json!({"status": "new"}))["message"],
            "one of draft",
        );
    }
}

#[test]
fn the_settings_name_the_ledger_and_the_fixture() {
    let home = Home::new();
    home.write("fixture.json", lab::fixture(2, 0).to_string());
    let run = json!({"run_id": home.create_run("--db own.db")});
    let (path, url) = ("ALPHA_LAB_MCP_DATABASE_PATH", "ALPHA_LAB_DATABASE_URL");
    let code = |variables: &[_]| {
        server(&home, variables).refused("alpha_replay_execute", run.clone())["code"].take()
    };
    assert_eq!(code(&[]), "unknown_run");
    assert_eq!(code(&[(url, "sqlite:///own.db")]), "no_fixture");
    assert_eq!(code(&[(url, "postgresql://db")]), "invalid_setting");
    assert_eq!(code(&[(url, "sqlite:///own.db"), (path, "typo.db")]), "no_ledger");
    assert!(!home.working_folder().join("typo.db").exists());
    let mut ready =
        server(&home, &[(path, "own.db"), ("ALPHA_LAB_MCP_REPLAY_FIXTURE", "fixture.json")]);
    assert_eq!(ready.call("alpha_replay_execute", run)["simulation_attempts"], 2);
}
