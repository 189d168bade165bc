//! The generator and the repair planner.

use alpha_tests::brain::idea;
use alpha_tests::lab::{card, each};
use alpha_tests::{Home, Model, assert_has};
use serde_json::{Value, json};

use crate::{finish, run_of, signed_in};

const KEY: &str = "sk-stand-in-0123456789";

/// Each request's status and tokens.
fn ledger(home: &Home) -> Value {
    let sql = "SELECT json_group_array(json_array(status, total_tokens)) FROM llm_requests";
    home.research_ledger().query_one(sql, [], |row| row.get(0)).unwrap()
}

fn approve_a_card(home: &Home, failure: &str) {
    home.write(
        "notes/calm.md",
        card("MC-CALM", "1", "Raise decay").replace("HIGH_TURNOVER", failure),
    );
    let inventory = home.lab("corpus inventory notes").ok().json();
    home.lab(&format!("corpus extract {}", inventory["source_ids"][0].as_str().unwrap())).ok();
    home.lab("cards approve MC-CALM --version 1 --reviewer Tester").ok();
}

#[test]
fn a_person_sees_what_is_sent_and_the_ideas_meet_the_ordinary_gates() {
    let (home, brain) = signed_in("");
    let run = run_of(&home, [0], "");
    let generate = |flags: &str| home.lab(&format!("generate {run} --query toy_117 {flags}"));
    generate("--yes").refused("No model is set up");

    let model = Model::named_in(&home);
    home.set_lab("LLM_API_KEY", KEY);
    model.says([Model::ideas(&[&idea(0), &idea(1), "rank(invented)"])]);
    let brief = generate("--dry-run --json").ok().json();
    assert_eq!(brief, generate("--dry-run --json").ok().json());
    let context: Value = serde_json::from_str(brief["user"].as_str().unwrap()).unwrap();
    let fields = context["metadata"]["fields"].as_array().unwrap();
    assert_eq!((fields.len(), &fields[0]["id"]), (103, &json!("toy_117")));
    generate("").refused("--yes");
    assert_eq!(model.requests().len(), 0);

    let added = generate("--yes").ok().json();
    assert_eq!((&added["added"], &added["duplicates"]), (&json!(2), &json!(1)));
    let sent = &model.requests()[0];
    assert_eq!(
        each(sent.body["messages"].as_array().unwrap(), "content"),
        json!([brief["system"], brief["user"]])
    );
    assert_eq!(sent.header("authorization"), Some(&*format!("Bearer {KEY}")));

    finish(&home, &run);
    assert_eq!(home.candidates(&run)[2]["state"], "INVALID");
    assert_eq!(
        (brain.simulated(), ledger(&home)),
        ([0, 1].map(idea).into(), json!([["ACCEPTED", 120]]))
    );
    assert_eq!(home.files_with("You suggest trading signals"), [""; 0]);
    assert_eq!(home.files_with(KEY), [home.path().join(".env").to_str().unwrap()]);
}

#[test]
fn a_bad_reply_adds_nothing_and_each_failure_says_what_it_is() {
    let (home, _brain) = signed_in("");
    let (run, model) = (run_of(&home, [0], ""), Model::named_in(&home));
    let generate = || home.lab(&format!("generate {run} --most 2 --yes"));
    let mut cites = Model::ideas(&["rank(close)", "rank(volume)"]);
    cites["proposals"][1]["source_method_card_ids"] = json!(["MC-INVENTED"]);
    for (reply, cause) in [
        (json!("UNSTORED PROSE"), "does not follow the schema"),
        (json!({"proposals": [{"expression": "rank(close)"}]}), "does not follow the schema"),
        (Model::ideas(&["rank(close)", "rank(volume)", "-close"]), "at most 2"),
        (cites, "proposal 2 cites a card"),
    ] {
        model.says([reply]);
        generate().refused(cause);
    }
    let error = |message: &str| json!({"error": {"message": message}});
    for (status, body, cause) in [
        (
            200,
            Model::completion(json!({"message": {"content": null, "refusal": "UNSTORED PROSE"}})),
            "refused to answer",
        ),
        (
            200,
            Model::completion(json!({"finish_reason": "length", "message": {"content": "{"}})),
            "cut off",
        ),
        (400, error("UNSTORED PROSE: temperature must be 1"), "the parameter temperature"),
        (401, error("No"), "refused the API key"),
        (429, error("Slow down"), "rate or spending limit"),
    ] {
        model.answers(status, body);
        generate().refused(cause);
    }
    let (rejected, failed) = (vec![json!(["REJECTED", 120]); 6], vec![json!(["ERROR", null]); 3]);
    assert_eq!(
        (ledger(&home), home.candidates(&run).len()),
        (json!([rejected, failed].concat()), 1)
    );
    assert_eq!(home.files_with("UNSTORED PROSE"), [""; 0]);
    assert_eq!(model.requests()[0].header("authorization"), None);
    home.lab(&format!("verify {run}")).ok();
}

#[test]
fn a_run_repairs_only_with_an_approved_card_and_reports_each_child_against_its_parent() {
    let (home, _brain) = signed_in("");
    let model = Model::named_in(&home);
    model.says([Model::repair(&idea(7), "MC-CALM")]);
    home.lab("cards starters").ok();
    let run = run_of(&home, [7], "--repair");
    assert_has(
        &home.lab(&format!("run execute {run} --wait")).ok().stderr,
        "no approved method card",
    );
    assert_eq!(model.requests().len(), 0);

    approve_a_card(&home, "HIGH_TURNOVER");
    let run = run_of(&home, [0, 7], "--repair --check");
    assert_eq!(finish(&home, &run), "COMPLETED");
    let all = home.candidates(&run);
    assert_eq!(
        (all.len(), &all[2]["parent_candidate_id"], &all[2]["state"]),
        (3, &all[1]["id"], &json!("READY_FOR_HUMAN_REVIEW"))
    );
    assert_has(
        &model.requests()[0].body["messages"][1]["content"].as_str().unwrap(),
        r#""failure_code":"HIGH_TURNOVER""#,
    );
    assert_has(&home.lab(&format!("report {run}")).ok().stdout, "1.10 → 1.60");
}

#[test]
fn repairs_end_at_the_last_generation() {
    let (home, _brain) = signed_in("");
    let model = Model::named_in(&home);
    model.says([2, 12, 22, 32].map(|number| Model::repair(&idea(number + 10), "MC-CALM")));
    approve_a_card(&home, "SELF_CORRELATION");
    let run = run_of(&home, [2], "--repair --check");
    assert_eq!(finish(&home, &run), "COMPLETED");
    assert_eq!(each(&home.candidates(&run), "generation_number"), json!([0, 1, 2, 3]));
    assert_eq!(model.requests().len(), 3);
}

#[test]
fn the_model_goes_through_the_proxy_and_a_failure_points_to_it() {
    let (home, _brain) = signed_in("");
    let (run, proxy) = (run_of(&home, [0], ""), alpha_tests::Site::start());
    // Only the proxy is contacted, and it refuses every tunnel.
    home.set("PROXY", proxy.url("")).set_lab("LLM_MODEL", "stand-in");
    home.set_lab("LLM_BASE_URL", "https://model.invalid/v1");
    home.lab(&format!("generate {run} --yes")).refused("Settings, General, Proxy");
    assert_has(&proxy.requests()[0], "CONNECT model.invalid:443");
}

#[test]
fn a_server_that_refuses_json_mode_or_a_temperature_is_asked_without_it() {
    let json_mode = |error| ("response_format", error);
    let lm_studio = json_mode(json!("'response_format.type' must be 'json_schema' or 'text'"));
    let anthropic =
        json_mode(json!({"message": "response_format.type: Input should be 'json_schema'"}));
    let gpt = ("temperature", json!({"message": "Unsupported value", "param": "temperature"}));
    let claude = ("temperature", json!({"message": "`temperature` is deprecated for this model."}));
    let (home, _brain) = signed_in("");
    for refusals in [vec![lm_studio], vec![gpt], vec![anthropic, claude]] {
        let (model, run) = (Model::named_in(&home), run_of(&home, [0], ""));
        refusals.iter().for_each(|(name, error)| model.refuses(name, error.clone()));
        let is_refused = |name: &str| refusals.iter().any(|(refused, _)| *refused == name);
        let preamble = if is_refused("response_format") { "Here you are:\n" } else { "" };
        model.says([format!("{preamble}{}", Model::ideas(&["rank(volume)"]))]);

        home.lab(&format!("generate {run} --yes")).ok();
        let requests = model.requests();
        assert_eq!((home.candidates(&run).len(), requests.len()), (2, refusals.len() + 1));
        for name in ["temperature", "response_format"] {
            assert_eq!(
                requests[refusals.len()].body.get(name).is_none(),
                is_refused(name),
                "{name}"
            );
        }
    }
}
