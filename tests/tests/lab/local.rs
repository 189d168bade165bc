//! Local runs and the library, from the command line.

use alpha_tests::lab::card;
use alpha_tests::{Home, Model, Output, assert_has};
use serde_json::{Value, json};

use crate::each;

const PRICES: &str = "synthetic-sample";

/// A home with the synthetic prices, and a local run on them that has these templates.
fn with_run(flags: &str, templates: Value) -> (Home, String) {
    let home = Home::new().with_sample_prices();
    home.write_limits(&[
        ("maximum_distinct_candidates", 500),
        ("maximum_simulation_result_rows", 500),
    ]);
    home.write("templates.json", templates.to_string());
    let run = another_run(&home, flags);
    (home, run)
}

fn another_run(home: &Home, flags: &str) -> String {
    let create =
        format!("run create --adapter local --dataset {PRICES} --limit-policy limits.yaml");
    let run = home.lab(&format!("{create} {flags}")).ok().stdout.trim().to_owned();
    home.lab(&format!("candidates add {run} --templates templates.json")).ok();
    run
}

fn trials(home: &Home) -> u32 {
    home.research_ledger().query_one("SELECT count(*) FROM trials", [], |row| row.get(0)).unwrap()
}

#[test]
fn it_gives_the_backtest_commands_figures_and_scripts_reuse_nothing_unless_they_ask() {
    let templates = json!([{"expression": "rank(volume/adv20)", "settings": {"decay": "<0,4>"}}]);
    let flags = "--region USA --universe top100 --delay 1 --from 2016-01-04";
    let (home, run) = with_run(flags, templates);
    let ended = home.lab(&format!("run execute {run}")).ok();
    assert_has(
        &ended.stderr,
        "local backtests on the synthetic price set synthetic-sample, 2016-01-04",
    );
    home.lab(&format!("verify {run}")).ok();

    let direct = home.lab(&format!(
        r#"backtest --prices {PRICES} rank(volume/adv20) --universe TOP100 --from 2016-01-04 --settings {{"decay":4}} --json"#
    ));
    let sharpe = direct.ok().json()[0]["metrics"]["sharpe"].as_f64().unwrap();
    assert_eq!(home.candidates(&run)[1]["metrics"]["sharpe"], sharpe);
    assert_eq!(trials(&home), 3);

    let attempts = |reuse| {
        let ended = home.lab(&format!("run execute {} {reuse}", another_run(&home, flags)));
        (ended.ok().json()["simulation_attempts"].as_u64(), trials(&home))
    };
    assert_eq!([attempts(""), attempts("--reuse")], [(Some(2), 5), (Some(0), 5)]);

    home.lab("library star rank(volume/adv20)").ok();
    let page = home.lab("library list --starred --field adv20 --min-sharpe -9 --limit 2 --json");
    let page = page.ok().json();
    assert_eq!((&page["total"], page["rows"].as_array().unwrap().len()), (&json!(7), 2));
}

#[test]
fn what_belongs_to_another_kind_of_run_is_refused() {
    let (home, run) = with_run("", json!(["rank(close)"]));
    home.write("fixture.json", alpha_tests::lab::fixture(1, 0).to_string());
    let create = |flags: &str| home.lab(&format!("run create --dataset {PRICES} {flags}"));
    create("--adapter local --check").refused("needs a live run, and this one is local");
    create("--adapter local --fixture fixture.json").refused("cannot have a fixture");
    create("--region USA --universe ALL --delay 1 --to 2020-01-01").refused("needs a local run");
    for without_a_cell in ["", "--adapter live", "--adapter REPLAY"] {
        assert_has(&create(without_a_cell).stderr, "--region <REGION>");
    }
    home.lab(&format!("run execute {run} --fixture fixture.json")).refused("cannot have a fixture");

    let mut sidecar = home.sidecar();
    let status = sidecar.call("alpha_run_status", json!({"run_id": run}));
    assert_eq!(status["adapter_mode"], "local");
    let refusal = sidecar.refused("alpha_replay_execute", json!({"run_id": run}));
    assert_has(&refusal.to_string(), "This run is local");
}

#[test]
fn each_backtest_is_one_trial_however_often_the_run_is_killed() {
    let windows = (2..62).map(|days| days.to_string()).collect::<Vec<_>>().join(",");
    let (home, run) = with_run("", json!([format!("-ts_rank(close, <{windows}>)")]));
    let mut reached = vec![0];
    for write in [301, 402, 503] {
        let worker = home.lab_command(&format!("run resume {run}"));
        assert_eq!(Output::of(&mut home.killing("pwrite64", write, &worker)).code, -1);
        reached.push(trials(&home));
    }
    reached.push(60);
    assert!(reached.is_sorted_by(|a, b| a < b), "each kill must cut the work short: {reached:?}");
    let ended = home.lab(&format!("run resume {run}")).ok().json();
    assert_eq!(
        (&ended["status"], &ended["simulation_attempts"]),
        (&json!("COMPLETED"), &json!(60))
    );
    home.lab(&format!("verify {run}")).ok();
    assert_eq!(trials(&home), 60);
}

#[test]
fn the_models_ideas_and_repairs_meet_the_same_gates() {
    let busy = json!([{"expression": "rank(volume / adv20)", "settings": {"decay": 4}}]);
    let (home, _) = with_run("", busy);
    let routing = "version: strict\nstrong: {minimum_sharpe: 9, minimum_fitness: 9}\n\
                   weak: {minimum_sharpe: 0, minimum_fitness: 0}\ndiscard: {maximum_turnover: 2}";
    home.write("policies/routing.v1.yaml", routing);
    let model = Model::named_in(&home);
    let run = another_run(&home, "--repair");
    home.write("notes/calm.md", card("MC-CALM", "1", "Raise decay"));
    let inventory = home.lab("corpus inventory notes").ok().json();
    home.lab(&format!("corpus extract {}", inventory["source_ids"][0].as_str().unwrap())).ok();
    home.lab("cards approve MC-CALM --version 1 --reviewer Tester").ok();
    model.says([
        Model::ideas(&["rank(-ts_sum(returns, 5))", "rank(invented)"]),
        Model::repair("rank(volume / adv20)", "MC-CALM"),
    ]);

    home.lab(&format!("generate {run} --yes")).ok();
    let asked = model.requests()[0].body["messages"][1]["content"].to_string();
    for offered in ["adv20", "sector", "ts_delta(x, d)", "SAME_CLOSE"] {
        assert_has(&asked, offered);
    }
    home.lab(&format!("run execute {run}")).ok();
    home.lab(&format!("verify {run}")).ok();
    let all = home.candidates(&run);
    assert_eq!((&all[0]["state"], &all[2]["state"]), (&json!("ARCHIVED"), &json!("INVALID")));
    assert_eq!(each(&all[3..], "parent_candidate_id"), json!([all[0]["id"]]));
    let turnover = |at: usize| all[at]["metrics"]["turnover"].as_f64().unwrap();
    assert!(all[3]["settings"]["decay"] == 12 && turnover(3) < turnover(0) * 0.8);
}
