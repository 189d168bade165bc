//! What live runs remember of each other, of submitted alphas, and of local runs.

use alpha_tests::assert_has;
use alpha_tests::brain::idea;
use alpha_tests::lab::each;
use serde_json::{Value, json};

use crate::{finish, run_of, signed_in};

#[test]
fn a_reused_result_spends_no_quota_and_can_still_be_checked() {
    let (home, brain) = signed_in("");
    let first = run_of(&home, [0, 5, 8], "");
    finish(&home, &first);
    let second = home.create_run("--adapter live --check");
    let added = home.lab(&format!("candidates add {second} --file ideas.txt --reuse")).ok().json();
    assert_eq!(added["reused"], 2, "a failure is no result");
    assert_eq!(finish(&home, &second), "COMPLETED");
    assert_eq!(brain.simulated(), [0, 5, 8, 8].map(idea));
    let reused = &home.candidates(&second)[0];
    assert_eq!(reused["state"], "READY_FOR_HUMAN_REVIEW");
    assert_eq!(reused["reused_from"]["run_id"], first);

    let elsewhere =
        "run create --adapter live --dataset toy --region USA --universe TOP500 --delay 1";
    let elsewhere = home.lab(elsewhere).ok().stdout;
    let added = home.lab(&format!("candidates add {elsewhere} --file ideas.txt --reuse"));
    assert_eq!(added.ok().json()["reused"], 0);
}

#[test]
fn the_best_of_each_bet_is_compared_with_the_submitted_alphas() {
    let (home, brain) = signed_in("");
    let run = run_of(&home, [0, 1], "");
    home.lab(&format!("candidates add {run} --templates ideas.txt --sweep decay=<2,3>")).ok();
    finish(&home, &run);
    let listed = |flags: &str| -> Vec<Value> {
        serde_json::from_value(home.lab(&format!("short-list --json {flags}")).ok().json()).unwrap()
    };
    assert_eq!(listed("--best").len(), 6, "without their PnL, none can be grouped");

    brain.service().simulations.submitted = vec![idea(7), idea(1)];
    let best = listed("--best --compare");
    assert_eq!(each(&best, "expression"), json!([idea(0), idea(1)]));
    let comparisons = each(&best, "submitted");
    assert_eq!(each(comparisons.as_array().unwrap(), "is_same_bet"), json!([false, true]));
    assert_eq!((listed("").len(), brain.simulated().len()), (6, 6));

    brain.service().refusals.push(("GET /alphas/", 403));
    home.lab("short-list --compare").refused("403");
    let kept = home.lab("short-list").ok().stdout;
    assert_has(&kept, "The same bet as the submitted alpha sUb2 (correlation 0.93)");
}

#[test]
fn local_survivors_become_a_live_run_that_waits_for_a_person() {
    let (home, brain) = signed_in("");
    let home = home.with_sample_prices();
    let local = home.lab("run create --adapter local --dataset synthetic-sample").ok().stdout;
    let local = local.trim();
    home.write("ideas.txt", "rank(-ts_delta(close, 10))\nrank(ts_delta(close, 10))");
    home.lab(&format!("candidates add {local} --templates ideas.txt --sweep decay=1;cost_bps=0.1"))
        .ok();
    home.lab(&format!("run execute {local}")).ok();

    let cell = "--region USA --universe TOP3000 --delay 1";
    let live = home.lab(&format!("run try-on-brain {local} {cell}")).ok().stdout;
    let live = live.trim();
    assert_eq!(home.lab(&format!("run status {live}")).ok().json()["status"], "CREATED");
    assert_eq!(brain.simulated(), [""; 0]);

    assert_eq!(finish(&home, live), "COMPLETED");
    assert_eq!(brain.simulated(), ["rank(-ts_delta(close, 10))"]);
    let sent = brain.service().simulations.all[0].settings.clone();
    let settings =
        ["decay", "neutralization", "universe", "fill", "cost_bps"].map(|key| &sent[key]);
    assert_eq!(json!(settings), json!([1, "MARKET", "TOP3000", null, null]));
    let report = home.lab(&format!("report {live}")).ok().stdout;
    assert_has(&report, &format!("No. 1 of `{local}` | the synthetic price set synthetic-sample"));
}
