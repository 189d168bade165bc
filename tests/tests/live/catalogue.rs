use alpha_tests::assert_has;
use alpha_tests::lab::each;
use serde_json::json;

use crate::{finish, run_of, signed_in};

#[test]
fn a_run_freezes_its_dataset_prices_operators_and_settings_by_content() {
    let (home, brain) = signed_in("");
    let runs = [home.create_run("--adapter live"), home.create_run("--adapter live")];
    let snapshots = runs.each_ref().map(|run| {
        let report = home.lab(&format!("report {run}")).ok().stdout;
        report.lines().filter(|line| line.contains("live-")).map(String::from).collect::<Vec<_>>()
    });
    assert_eq!((snapshots[0].len(), &snapshots[0]), (3, &snapshots[1]));

    let with = |neutralization| json!({"expression": "rank(close)", "settings": {"neutralization": neutralization}});
    let list = json!([{"expression": "rank(toy_119 / close)"}, {"expression": "rank(vast_1)"}, {"expression": "combo_a(close)"}, with("COUNTRY"), with("CROWDING")]);
    home.write("list.json", list.to_string());
    home.lab(&format!("candidates add {} --file list.json", runs[0])).ok();
    assert_eq!(finish(&home, &runs[0]), "COMPLETED");
    let candidates = home.candidates(&runs[0]);
    assert_eq!(
        each(&candidates[1..], "state"),
        json!(["INVALID", "INVALID", "INVALID", "TERMINAL_ERROR"])
    );
    assert_has(&candidates[4]["fate"], "refused a setting");
    assert_eq!(brain.simulated(), ["rank(toy_119 / close)"]);
}

#[test]
fn what_the_catalogue_lacks_is_named_and_what_it_cannot_list_is_not_rejected() {
    let (home, _brain) = signed_in("");
    let create = |dataset, universe| {
        home.lab(&format!("run create --adapter live --dataset {dataset} --region usa --universe {universe} --delay 1"))
    };
    create("typo", "TOP3000").refused("a dataset typo");
    create("toy", "TOP7").refused("USA / TOP500");
    let created = create("vast", "top3000").ok();
    assert_has(&created.stderr, "would not list every field");
    let run = created.stdout.trim();
    home.write("list.txt", "rank(vast_10400)");
    home.lab(&format!("candidates add {run} --file list.txt")).ok();
    finish(&home, run);
    assert_eq!(home.candidates(run)[0]["state"], "READY_FOR_PLATFORM_CHECK");
    assert_has(
        &home.lab("datasets --region USA --universe TOP3000 --delay 1").ok().stdout,
        "120 fields  Invented",
    );
}

#[test]
fn the_doctor_only_reads_and_names_an_assumption_that_fails() {
    let (home, brain) = signed_in("");
    finish(&home, &run_of(&home, [0], ""));
    let (posts, report) = (brain.count("POST"), home.lab("doctor --json").ok().json());
    let unproven =
        report["checks"].as_array().unwrap().iter().filter(|line| line["health"] != "ok");
    assert_eq!(unproven.map(|line| &line["name"]).collect::<Vec<_>>(), ["Simulating", "Model"]);
    assert_eq!(brain.count("POST"), posts);

    home.set_lab("BRAIN_OPERATORS_PATH", "/moved");
    let report = home.lab("doctor");
    assert_eq!(report.code, 1);
    assert_has(&report.stdout, "404");
}
