use std::collections::HashSet;
use std::fs::File;
use std::process::Command;

use alpha_tests::brain::{EMAIL, Fate, PASSWORD, TOKEN_PREFIX, idea};
use alpha_tests::wait;
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::{run_of, signed_in, summary};

const CANDIDATES: usize = 200;
const LOST: &str = "UNRESOLVED_UNKNOWN_SIMULATION";

#[test]
fn through_faults_and_kills_every_candidate_is_accounted_for_and_none_is_created_twice() {
    let (home, brain) = signed_in("--keep");
    home.set_lab("LOG_LEVEL", "DEBUG");
    home.write_limits(&[
        ("maximum_distinct_candidates", 200),
        ("maximum_simulation_result_rows", 600),
        ("maximum_pending_candidates", 60),
    ]);
    let run = run_of(&home, 0..CANDIDATES, "--check --limit-policy limits.yaml");
    let mut random = fastrand::Rng::with_seed(5);
    brain.service().simulations.slots = 8;
    brain.service().chaos = Some(random.fork());

    let log = File::create(home.working_folder().join("log")).unwrap();
    let resume = || home.lab_command(&format!("run resume {run} --wait"));
    let start = |mut worker: Command| {
        worker.stdout(log.try_clone().unwrap()).stderr(log.try_clone().unwrap()).spawn().unwrap()
    };
    let (mut turns, mut kills_in_writes, mut kills_in_requests) = (0, 0, 0);
    while summary(&home, &run)["unfinished"] != summary(&home, &run)["in_doubt"] {
        turns += 1;
        assert!(turns < 500, "{}", summary(&home, &run));
        let (ending, kills) = if turns % 2 == 0 {
            let mut worker = start(home.killing("pwrite64", random.usize(20..800), &resume()));
            (wait::for_exit(&mut worker), &mut kills_in_writes)
        } else {
            let last = brain.count("") + random.usize(1..60);
            brain.service().doomed.replace((start(resume()), last));
            let ending = || brain.service().doomed.as_mut()?.0.try_wait().unwrap();
            (wait::until("the worker to end", ending), &mut kills_in_requests)
        };
        brain.service().doomed = None;
        match ending.code() {
            None => *kills += 1,
            Some(code) => assert_eq!(code, 0),
        }
        if summary(&home, &run)["stop_reason"] == "AUTHENTICATION_REQUIRED" {
            home.sign_in(PASSWORD, "--keep");
        }
    }
    brain.service().chaos = None;
    home.sign_in(PASSWORD, "").ok();
    assert!(start(resume()).wait().unwrap().success());
    let end = summary(&home, &run);
    assert!(end["status"] == "COMPLETED" || end["stop_reason"] == LOST, "{end}");
    home.lab(&format!("verify {run}")).ok();

    let created = brain.simulated();
    assert_eq!(
        created.iter().collect::<HashSet<_>>().len(),
        created.len(),
        "one was created twice"
    );
    let (service, candidates) = (brain.service(), home.candidates(&run));
    assert_eq!(candidates.len(), CANDIDATES);
    for (number, candidate) in candidates.iter().enumerate() {
        let simulation = service.simulations.all.iter().find(|one| one.expression == idea(number));
        let allowed: &[&str] = match simulation.map(|one| one.fate()) {
            // A request that never arrived, or failed unseen, leaves no alpha to find.
            None => &["SIMULATING"],
            Some(Fate::FailsSilently | Fate::Error) => &["SIMULATING", "TERMINAL_ERROR"],
            Some(Fate::PassesChecks) => &["READY_FOR_HUMAN_REVIEW"],
            Some(Fate::CheckWarns | Fate::CheckStaysPending | Fate::CheckHasANewResult) => {
                &["READY_FOR_PLATFORM_CHECK"]
            }
            Some(_) => &["ARCHIVED"],
        };
        assert!(allowed.contains(&candidate["state"].as_str().unwrap()), "{candidate}");
        assert_eq!(
            candidate["alpha_id"].as_str(),
            simulation.filter(|one| one.has_alpha()).map(|one| &*one.alpha)
        );
    }
    assert_eq!(
        (&end["unfinished"], end["simulation_attempts"].as_u64()),
        (&end["in_doubt"], Some(200))
    );

    assert_eq!(home.files_with("BRAIN answered").len(), 1, "the log is empty");
    for secret in [PASSWORD, TOKEN_PREFIX, &BASE64_STANDARD.encode(format!("{EMAIL}:{PASSWORD}"))] {
        assert_eq!(home.files_with(secret), [""; 0]);
    }
    println!(
        "{kills_in_writes} kills in writes, {kills_in_requests} in requests, {} faults, {} created, {} left for a person",
        service.faults_met,
        created.len(),
        end["in_doubt"]
    );
    assert!(kills_in_writes >= 5 && kills_in_requests >= 5);
    assert!(service.faults_met >= 30 && created.len() >= 170);
}
