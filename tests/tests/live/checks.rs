//! Results, platform checks, the short list and the replay of it all.

use alpha_tests::assert_has;
use alpha_tests::brain::USER;
use alpha_tests::lab::each;
use serde_json::json;

use crate::{finish, run_of, signed_in};

#[test]
fn each_kind_of_result_ends_where_it_should_and_only_an_all_pass_is_promoted() {
    let (home, brain) = signed_in("");
    let run = run_of(&home, 0..10, "--check");
    assert_eq!(finish(&home, &run), "COMPLETED");
    let (all, waiting) = (home.candidates(&run), "READY_FOR_PLATFORM_CHECK");
    assert_eq!(
        each(&all, "state"),
        json!([
            "READY_FOR_HUMAN_REVIEW",
            waiting,
            "ARCHIVED",
            waiting,
            waiting,
            "ARCHIVED",
            "ARCHIVED",
            "ARCHIVED",
            "TERMINAL_ERROR",
            "TERMINAL_ERROR"
        ])
    );
    assert_eq!(
        (&all[5]["metrics"]["sharpe"], &all[6]["metrics"]["fitness"]),
        (&json!(0.3), &json!(null))
    );
    assert_eq!(all[0]["metrics"]["extra"]["novelty"], "kept");
    assert_eq!(all[9]["reason_codes"][0], "INVALID_FIELD");
    assert!(all[9]["fate"].as_str().unwrap().ends_with("\"margin\"."), "{}", all[9]);

    let listed = home.lab("short-list --json").ok().json();
    let listed = listed.as_array().unwrap();
    assert_eq!(each(listed, "list"), json!(["passed", "warnings", "unresolved", "unresolved"]));
    let last: Vec<_> = listed.iter().map(|one| one["checks"][3].clone()).collect();
    assert_eq!(each(&last, "status"), json!(["PASS", "WARNING", "PENDING", "ERROR"]));
    assert_eq!((&last[1]["limit"], &last[3]["extra"]["result"]), (&json!("RAM"), &json!("MAYBE")));

    let simulations = &brain.service().simulations;
    assert_eq!(
        (simulations.all.len(), simulations.most_at_once, simulations.early_polls),
        (10, 3, 0)
    );
    assert!((1..=3).contains(&simulations.refused_for_slots), "{}", simulations.refused_for_slots);
}

#[test]
fn platform_check_prints_its_old_keys_and_takes_only_a_strong_candidate() {
    let (home, _brain) = signed_in("");
    let run = run_of(&home, [0, 5], "");
    finish(&home, &run);
    assert_eq!(home.lab("short-list --json").ok().json()[0]["list"], "unchecked");
    let check = |at: usize| {
        home.lab(&format!("platform-check {}", home.candidates(&run)[at]["id"].as_str().unwrap()))
    };
    let checked = check(0).ok().json();
    let keys: Vec<_> = checked.as_object().unwrap().keys().collect();
    assert_eq!(
        keys,
        ["automatic_submission", "candidate_id", "candidate_status", "checks", "request_attempts"]
    );
    assert_eq!(
        (&checked["automatic_submission"], &checked["candidate_status"]),
        (&json!(false), &json!("READY_FOR_HUMAN_REVIEW"))
    );
    check(1).refused("ARCHIVED");
    home.lab(&format!("verify {run}")).ok();
}

#[test]
fn an_exported_run_names_no_account_and_replays_to_the_same_states_and_metrics() {
    let (home, brain) = signed_in("");
    home.write_limits(&[("maximum_distinct_candidates", 12)]);
    let run = run_of(&home, 0..12, "--limit-policy limits.yaml");
    home.write("more.txt", "rank(nonsense)\nrank(");
    home.lab(&format!("candidates add {run} --file more.txt")).ok();
    finish(&home, &run);
    home.lab(&format!("run export {run} --to fixture.json")).ok();
    let fixture = std::fs::read_to_string(home.working_folder().join("fixture.json")).unwrap();
    assert!(![USER, "aB3d", "sim0", "127.0.0.1"].iter().any(|name| fixture.contains(name)));

    let requests = brain.count("");
    let replay = home.create_run("--fixture fixture.json");
    assert_eq!(finish(&home, &replay), "COMPLETED");
    for key in ["expression", "fingerprint", "state", "metrics", "reason_codes"] {
        assert_eq!(each(&home.candidates(&replay), key), each(&home.candidates(&run), key));
    }
    assert_eq!(brain.count(""), requests);
    let strong = home.candidates(&replay)[0]["id"].take();
    home.lab(&format!("platform-check {}", strong.as_str().unwrap())).refused("live");
}

#[test]
fn two_runs_may_share_an_alpha_and_an_assistant_can_start_neither() {
    let (home, brain) = signed_in("");
    let runs = [0, 0].map(|idea| run_of(&home, [idea], ""));
    let requests = brain.count("");
    let answer = home.sidecar().refused("alpha_replay_execute", json!({"run_id": runs[0]}));
    assert_has(&answer.to_string().to_lowercase(), "replay");
    assert_eq!(brain.count(""), requests);
    for run in &runs {
        assert_eq!(finish(&home, run), "COMPLETED");
        assert_eq!(home.candidates(run)[0]["alpha_id"], "aB3d0000");
    }
}
