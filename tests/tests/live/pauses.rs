//! What interrupts a live run, and that none of it costs a retry or a second simulation.

use alpha_tests::brain::{Fault, PASSWORD, idea};
use alpha_tests::lab::each;
use alpha_tests::{assert_has, wait};
use serde_json::json;

use crate::{finish, run_of, signed_in, summary};

const CREATE: &str = "POST /simulations";
const POLL: &str = "GET /simulations/";

#[test]
fn without_wait_it_polls_once_and_returns() {
    let (home, brain) = signed_in("");
    let run = run_of(&home, [0, 1], "");
    let first = home.lab(&format!("run execute {run}")).ok().json();
    assert_eq!(
        (&first["stop_reason"], brain.count(POLL)),
        (&json!("UNRESOLVED_PENDING_SIMULATION"), 2)
    );
    wait::until("the results", || {
        (home.lab(&format!("run resume {run}")).ok().json()["status"] == "COMPLETED").then_some(())
    });
    assert_eq!(brain.count(CREATE), 2);
}

#[test]
fn the_session_the_network_and_the_quota_each_pause_the_run_at_no_cost() {
    let (home, brain) = signed_in("");
    home.write_limits(&[("transient_retries_per_external_request", 0)]);
    let run = run_of(&home, [0, 10, 20, 30, 40], "--limit-policy limits.yaml");

    brain.next(POLL, Fault::SessionExpires);
    assert_eq!(finish(&home, &run), "AUTHENTICATION_REQUIRED");
    home.sign_in(PASSWORD, "").ok();

    brain.service().is_down = true;
    assert_eq!(finish(&home, &run), "NETWORK_UNAVAILABLE");
    brain.service().is_down = false;

    brain.service().simulations.quota = 4;
    // The second refusal blames the slots.
    for _ in 0..2 {
        assert_eq!(finish(&home, &run), "DAILY_SIMULATION_LIMIT_EXCEEDED");
    }
    assert_eq!(summary(&home, &run)["survivors"], 4);
    assert_eq!(home.lab("account status --json").ok().json()["quota"]["remaining"], 0);

    brain.service().simulations.quota = 100;
    assert_eq!(finish(&home, &run), "COMPLETED");
    let summary = summary(&home, &run);
    assert_eq!(
        (&summary["survivors"], &summary["simulation_attempts"], brain.simulated().len()),
        (&json!(5), &json!(5), 5)
    );
}

#[test]
fn a_forbidden_start_waits_for_a_person_and_keeps_every_candidate() {
    let (home, brain) = signed_in("");
    home.write_limits(&[
        ("transient_retries_per_external_request", 0),
        ("maximum_simulation_result_rows", 3),
    ]);
    let run = run_of(&home, [0, 10, 20], "--limit-policy limits.yaml");
    brain.service().refusals.push((CREATE, 403));
    for refused in 1..=4 {
        assert_eq!(
            (&*finish(&home, &run), brain.count(CREATE)),
            ("SIMULATION_NOT_PERMITTED", refused)
        );
    }
    assert_eq!(summary(&home, &run)["unfinished"], 3);
    assert_has(&home.candidates(&run)[0]["fate"].to_string(), "has not started");
    home.lab(&format!("run export {run} --to paused.json")).ok();
    let replay = home.create_run("--fixture paused.json");
    assert_eq!(finish(&home, &replay), "UNFINISHED_CANDIDATES_REMAIN");
    brain.service().refusals.clear();
    assert_eq!(
        (&*finish(&home, &run), &summary(&home, &run)["survivors"]),
        ("COMPLETED", &json!(3))
    );
}

#[test]
fn a_poll_or_a_check_that_keeps_failing_holds_up_no_other_candidate() {
    let (home, brain) = signed_in("");
    // The first leaves no alpha to find, and the second does.
    let run = run_of(&home, [8, 0, 10, 20, 30], "--check");
    brain.service().refusals = vec![
        ("GET /simulations/sim0", 500),
        ("GET /simulations/sim1", 403),
        ("GET /alphas/aB3d0002/check", 500),
    ];
    assert_eq!(finish(&home, &run), "UNRESOLVED_UNKNOWN_SIMULATION");
    let passed = "READY_FOR_HUMAN_REVIEW";
    assert_eq!(
        each(&home.candidates(&run), "state"),
        json!(["SIMULATING", passed, "READY_FOR_PLATFORM_CHECK", passed, passed])
    );
    brain.service().refusals.clear();
    assert_eq!((&*finish(&home, &run), brain.simulated().len()), ("COMPLETED", 5));
}

#[test]
fn when_nothing_can_be_read_the_run_pauses_and_puts_nothing_in_doubt() {
    let (home, brain) = signed_in("");
    let run = run_of(&home, [0], "");
    brain.service().refusals = vec![(POLL, 503), ("GET /users/", 503)];
    assert_eq!(
        (&*finish(&home, &run), &summary(&home, &run)["in_doubt"]),
        ("SERVICE_UNAVAILABLE", &json!(0))
    );
}

#[test]
fn a_lost_answer_is_found_again_and_a_failed_poll_creates_nothing() {
    let (home, brain) = signed_in("");
    for (number, fault) in [(0, Fault::AnswerDropped), (10, Fault::BadGateway)] {
        let run = run_of(&home, [number, number + 1], "");
        brain.next(CREATE, fault.clone());
        brain.next(POLL, fault);
        brain.next(POLL, Fault::RateLimited);
        assert_eq!(
            (&*finish(&home, &run), &summary(&home, &run)["survivors"]),
            ("COMPLETED", &json!(2))
        );
    }
    assert_eq!(brain.count(CREATE), 4);
}

#[test]
fn one_that_cannot_be_found_waits_for_a_person() {
    let (home, brain) = signed_in("");
    for (how, end) in [("--give-up", "TERMINAL_ERROR"), ("--resend", "READY_FOR_PLATFORM_CHECK")] {
        let run = run_of(&home, [0], "");
        brain.next(CREATE, Fault::RequestDropped);
        for _ in 0..2 {
            let stopped = home.lab(&format!("run resume {run}")).ok();
            assert_eq!(stopped.json()["stop_reason"], "UNRESOLVED_UNKNOWN_SIMULATION");
            assert_has(&stopped.stderr, "run resolve");
        }
        assert_eq!(brain.simulated(), [""; 0]);
        home.lab(&format!("run resolve {run} {how}")).ok();
        assert_eq!(
            (&*finish(&home, &run), &home.candidates(&run)[0]["state"]),
            ("COMPLETED", &json!(end))
        );
    }
}

#[test]
fn a_copy_takes_the_untried_candidates_so_that_none_is_simulated_twice() {
    let (home, brain) = signed_in("");
    brain.service().simulations.looks_to_end = 0;
    home.write_limits(&[("maximum_simulation_result_rows", 2)]);
    let run = run_of(&home, 0..5, "--limit-policy limits.yaml");
    assert_eq!(finish(&home, &run), "MAXIMUM_SIMULATION_RESULT_ROWS_REACHED");
    let copy = home.lab(&format!("run copy {run}")).ok().stdout.trim().to_owned();
    assert_eq!(each(&home.candidates(&copy), "expression"), json!([2, 3, 4].map(idea)));
    assert_eq!([finish(&home, &copy), finish(&home, &run)], ["COMPLETED"; 2]);
    assert_eq!(brain.simulated(), [0, 1, 2, 3, 4].map(idea));
}
