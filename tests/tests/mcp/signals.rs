//! An assistant tests signals on the team's prices, and leaves the rest to a person.

use alpha_tests::{Home, Sidecar, assert_has};
use serde_json::{Value, json};

use crate::{TOOLS, each};

const SAMPLE: &str = "synthetic-sample";
const LAST_UNSEALED: &str = "2019-08-09";
const PLANTED: &str = "rank(volume / adv20)";

fn with_sample() -> (Home, Sidecar) {
    let home = Home::new();
    home.lab("prices sample").ok();
    let sidecar = home.sidecar();
    (home, sidecar)
}

fn column(table: &Value, name: &str) -> Value {
    let at = table["columns"].as_array().unwrap().iter().position(|it| it == name).unwrap();
    table["rows"].as_array().unwrap().iter().map(|row| row[at].clone()).collect()
}

#[test]
fn it_checks_for_free_and_each_backtest_is_a_trial_that_stops_at_the_seal() {
    let (home, mut sidecar) = with_sample();
    let listed = sidecar.call("alpha_price_sets_list", json!({}));
    assert_eq!(listed["price_sets"][0]["last_day"], LAST_UNSEALED);
    assert_has(&listed["price_sets"][0]["fields"], "adv20");
    assert_has(&listed["operators"], "ts_rank(x, d, constant=0)");

    let settings = json!({"to": "2030-01-01"});
    let batch =
        json!({"prices": SAMPLE, "expressions": [PLANTED, "rank(clse)"], "settings": settings});
    let checked = sidecar.call("alpha_expressions_check", batch.clone());
    assert_eq!(column(&checked, "valid"), json!([true, false]));
    assert_eq!(checked["prices"]["trials"], 0);

    let tested = sidecar.call("alpha_backtest", batch);
    assert_has(&column(&tested, "note")[0], &format!("to {LAST_UNSEALED}, SAME_CLOSE"));
    assert_has(&column(&tested, "note")[1], "did you mean close?");
    assert_eq!(
        (&tested["prices"]["trials"], &tested["prices"]["synthetic"]),
        (&json!(1), &json!(true))
    );
    let exact = home.lab(&format!("backtest --prices {SAMPLE} rank(volume/adv20) --json")).json();
    let [rounded, exact] = [&column(&tested, "sharpe")[0], &exact[0]["metrics"]["sharpe"]]
        .map(|sharpe| sharpe.as_f64().unwrap());
    assert!(exact > 1.0 && (rounded - exact).abs() <= 0.005, "{rounded} {exact}");

    let results = sidecar.call("alpha_results_list", json!({"prices": SAMPLE, "order": "newest"}));
    assert_eq!(column(&results, "by"), json!(["command", "assistant"]));
    assert_eq!(column(&results, "settings"), json!([{}, settings]));

    let sealed =
        json!({"prices": SAMPLE, "expressions": PLANTED, "settings": {"from": "2019-08-12"}});
    assert_has(&column(&sidecar.call("alpha_backtest", sealed), "note"), "no day to measure");
}

#[test]
fn in_a_local_run_it_keeps_to_that_runs_limits() {
    let (home, mut sidecar) = with_sample();
    home.write_limits(&[("maximum_distinct_candidates", 2)]);
    let create =
        format!("run create --adapter local --dataset {SAMPLE} --limit-policy limits.yaml");
    let run = home.lab(&create).ok().stdout.trim().to_owned();
    let expressions = [PLANTED, "rank(clse)", "rank(volume/adv20)", "close", "open"];
    let tested = sidecar.call("alpha_backtest", json!({"run_id": run, "expressions": expressions}));

    let sharpes = column(&tested, "sharpe");
    let has_result: Vec<_> = sharpes.as_array().unwrap().iter().map(Value::is_number).collect();
    assert_eq!((has_result, &sharpes[0]), (vec![true, false, true, true, false], &sharpes[2]));
    assert_has(&column(&tested, "note")[4], "maximum_distinct_candidates");
    assert_eq!(tested["run"]["local"]["to"], LAST_UNSEALED);
    assert_eq!(sidecar.call("alpha_price_sets_list", json!({}))["price_sets"][0]["trials"], 2);
    home.lab(&format!("verify {run}")).ok();

    let search = home.lab(&format!("search --prices {SAMPLE} --trials 20 --seed 1 --json")).ok();
    let others = [
        (json!(home.create_replay(1, 0)), "not a local run"),
        (search.json()["run_id"].take(), "This run is a search"),
    ];
    for (run, why) in others {
        let arguments = json!({"run_id": run, "expressions": "close"});
        assert_has(&sidecar.refused("alpha_backtest", arguments)["message"], why);
    }
}

#[test]
fn its_suggestions_wait_in_a_draft_that_only_a_person_starts() {
    let (home, mut sidecar) = with_sample();
    let mut suggest = |arguments| sidecar.try_call("alpha_candidates_suggest", arguments);
    let none = suggest(json!({"prices": SAMPLE, "expressions": ["rank(clse)"]})).unwrap();
    assert_has(&none["note"], "no draft was made");
    let idea = json!({"prices": SAMPLE, "expressions": [PLANTED, "rank("], "claim": "Volume leads.", "settings": {"decay": 2}});
    let draft = suggest(idea).unwrap();
    assert_eq!(column(&draft, "added"), json!([true, false]));
    let run = draft["run"]["run_id"].as_str().unwrap();
    let more = json!({"run_id": run, "expressions": ["-returns"]});
    assert_eq!(suggest(more.clone()).unwrap()["run"]["candidates"], 2);

    assert_has(
        &sidecar.refused("alpha_backtest", more.clone())["message"],
        "for a person to start",
    );
    assert_eq!(sidecar.refused("alpha_replay_execute", json!({"run_id": run}))["code"], "live_run");
    let runs = sidecar.call("alpha_runs_list", json!({}));
    assert_eq!(each(&runs["runs"], "status"), json!(["CREATED"]));

    home.lab(&format!("run execute {run}")).ok();
    home.lab(&format!("verify {run}")).ok();
    let first = &home.candidates(run)[0];
    assert_eq!(
        (&first["mechanism_claim"], &first["settings"]["decay"]),
        (&json!("Volume leads."), &json!(2))
    );
    assert_has(&sidecar.refused("alpha_candidates_suggest", more)["message"], "only a draft");
}

#[test]
fn the_prompt_names_only_tools_that_exist_and_listing_them_opens_nothing() {
    let home = Home::new();
    let mut sidecar = home.sidecar();
    sidecar.request("tools/list", json!({}));
    let request = json!({"name": "signal_research", "arguments": {"idea": "Losers recover"}});
    let text = sidecar.call("get_prompt", request)["result"].take();
    assert_has(&text, "> Losers recover");
    let named: Vec<_> =
        text.as_str().unwrap().split('`').filter(|word| word.starts_with("alpha_")).collect();
    assert!(named.len() >= 5 && named.iter().all(|name| TOOLS.contains(name)), "{named:?}");
    assert!(!home.path().join("alpha_lab.db").exists() && !home.path().join("prices").exists());
}
