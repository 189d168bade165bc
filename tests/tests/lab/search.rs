//! `alpha-lab search`: its output, its kills, and the seal.

use std::process::Stdio;

use alpha_tests::{Home, Model, Output, assert_has, wait};
use serde_json::{Value, json};

const SEARCH: &str = "search --prices walks --trials 300 --seed 7 --json";

/// 400 days: 240 are searched, 80 held back and 80 sealed.
fn with_walks(seed_of: fn(usize) -> u64) -> Home {
    let home = Home::new();
    home.import_walks("walks", 24, 400, seed_of);
    home
}

/// All but what names the run and the version of its prices.
fn findings(mut output: Value) -> Value {
    (output["run_id"], output["local"]["version"]) = (Value::Null, Value::Null);
    output
}

fn newest_run(home: &Home) -> Value {
    home.lab("run list --json").ok().json()[0].clone()
}

fn id_of(run: &Value) -> &str {
    run["run_id"].as_str().unwrap()
}

#[test]
fn it_prints_its_verdict_and_is_a_run_like_any_other() {
    let home = with_walks(|_| 1);
    let settings = r#"--settings {"neutralization":"SECTOR","cost_bps":1}"#;
    let found = home.lab(&format!("{SEARCH} {settings} --fields close,Volume")).ok().json();
    assert_eq!((&found["verdict"], &found["trials"]), (&json!("luck"), &json!(300)));
    assert!((0.0..=1.0).contains(&found["pbo"].as_f64().unwrap()));
    let (run, best) = (id_of(&found), &found["finalists"][0]);
    assert!(best["deflated_sharpe"].as_f64().unwrap() < 0.95);
    assert_eq!(home.lab(&format!("search report {run} --json")).ok().json(), found);

    let to = found["days"]["last_searched"].as_str().unwrap();
    let mut backtest =
        home.lab_command(&format!("backtest --prices walks --to {to} {settings} --json"));
    let alone = Output::of(backtest.arg(best["expression"].as_str().unwrap())).ok().json();
    assert_eq!(alone[0]["metrics"], best["metrics"]);

    let text = home.lab(&format!("search report {run}")).ok().stdout;
    assert!(text.starts_with("Likely luck: "), "{text}");
    assert_has(&text, "local backtests on the price set walks");
    assert_has(&home.lab(&format!("report {run}")).ok().stdout, "## Finalists");
    assert_eq!(
        newest_run(&home)["search"],
        json!({"trials": 300, "budget": 300, "verdict": "luck"})
    );
    assert_has(&home.lab("run list").ok().stdout, "a search of 300 trials, verdict luck");
    let verified = home.lab(&format!("verify {run} --trial 1,300 --json")).ok().json();
    assert_eq!(verified["trials_computed"], 2);
    home.lab(&format!("verify {run} --trial 301")).refused("the search has made 300");
    home.lab(&format!("{SEARCH} --start -rank(clsoe)")).refused("did you mean close?");
}

#[test]
fn neither_threads_nor_kills_change_the_result() {
    let on_threads = |threads: &str| {
        let home = with_walks(|_| 1);
        findings(Output::of(home.lab_command(SEARCH).env("RAYON_NUM_THREADS", threads)).ok().json())
    };
    let whole = on_threads("1");
    assert_eq!(on_threads("5"), whole);

    // Each process is killed in a write to the ledger, a little further on than the last.
    let home = with_walks(|_| 1);
    home.lab("init").ok();
    let killed_at = |write: usize, line: &str| {
        Output::of(&mut home.killing("pwrite64", write, &home.lab_command(line)))
    };
    let (mut output, mut reached) = (killed_at(120, SEARCH), Vec::new());
    while output.code == -1 {
        let run = newest_run(&home);
        home.lab(&format!("verify {}", id_of(&run))).ok();
        reached.push(run["search"]["trials"].as_u64().unwrap());
        let write = 100 + 13 * reached.len();
        output = killed_at(write, &format!("search resume {} --json", id_of(&run)));
    }
    assert!(reached.iter().filter(|trials| (1..300).contains(*trials)).count() > 1, "{reached:?}");
    assert_eq!(findings(output.ok().json()), whole);
    let count = "SELECT count(*) FROM trials";
    assert_eq!(home.research_ledger().query_one(count, [], |row| row.get(0)), Ok(300));
}

#[test]
fn it_has_one_worker_which_another_process_can_stop() {
    let home = with_walks(|_| 1);
    let mut endless = home.lab_command("search --prices walks --trials 1000000 --json");
    let worker = endless.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let has_trials = |run: &Value| run["search"]["trials"].as_u64() > Some(0);
    let run = wait::until("a trial", || Some(newest_run(&home)).filter(has_trials));
    let (run, second) = (id_of(&run), home.lab(&format!("run resume {}", id_of(&run))));
    home.lab(&format!("run stop {run}")).ok();
    let stopped = Output::from(worker.wait_with_output().unwrap()).ok().json();
    second.refused("Another process");
    assert_eq!((&stopped["status"], &stopped["verdict"]), (&json!("STOPPED"), &Value::Null));

    let judged = home.lab(&format!("search finish {run} --json")).ok().json();
    assert_eq!((&judged["status"], &judged["trials"]), (&json!("COMPLETED"), &stopped["trials"]));
    let trials = |list: &Value| {
        let mut numbers =
            Vec::from_iter(list.as_array().unwrap().iter().map(|it| it["trial"].as_u64()));
        numbers.sort();
        numbers
    };
    assert_eq!(trials(&judged["finalists"]), trials(&stopped["best_so_far"]));
}

#[test]
fn changing_the_sealed_days_changes_nothing_before_a_person_opens_them() {
    let homes = [with_walks(|_| 1), with_walks(|day| if day < 320 { 1 } else { 2 })];
    let found = homes.each_ref().map(|home| home.lab(SEARCH).ok().json());
    assert_ne!(found[0]["local"]["version"], found[1]["local"]["version"]);
    assert_eq!(findings(found[0].clone()), findings(found[1].clone()));

    let opened = [0, 1].map(|at| {
        let (home, run) = (&homes[at], id_of(&found[at]));
        let open = format!("search open-hold-out {run} --finalists 2 --reviewer Tester --json");
        home.lab(&open).refused("--yes");
        let mut opened = home.lab(&format!("{open} --yes")).ok().json();
        assert_eq!(
            (&opened["hold_out_openings"], &opened["finalists"][0]["hold_out"]),
            (&json!(1), &Value::Null)
        );
        let for_assistant =
            home.sidecar().call("alpha_run_report", json!({"run_id": run})).to_string();
        assert!(
            for_assistant.contains("opened once") && !for_assistant.contains("On the hold-out")
        );
        opened["finalists"][1]["hold_out"]["metrics"]["sharpe"].take().as_f64().unwrap()
    });
    assert_ne!(opened[0], opened[1]);
}

#[test]
fn the_model_is_asked_once_and_only_with_consent() {
    let home = with_walks(|_| 1);
    let search = "search --prices walks --trials 1 --json --ideas reversals";
    home.lab(search).refused("No model is set up");
    assert_eq!(newest_run(&home), Value::Null);

    let model = Model::named_in(&home);
    model.says([Model::ideas(&["-ts_corr(high, volume, 17)"])]);
    home.lab(search).refused("--yes");
    let found = home.lab(&format!("{search} --yes")).ok().json();
    assert_eq!(found["finalists"][0]["expression"], "-ts_corr(high, volume, 17)");
    home.lab(&format!("verify {} --all-trials", id_of(&found))).ok();
    assert_eq!(model.requests().len(), 1);
}
