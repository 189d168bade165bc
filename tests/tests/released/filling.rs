//! Fills a home with some of everything that a release stores. Add to it when a release stores more.

use alpha_tests::brain::idea;
use alpha_tests::lab::{CELL, card, fixture};
use alpha_tests::{Home, Model, VWCE, VWCE_ISIN};
use serde_json::json;

use crate::steps::{Desk, SITE, call};

/// The fund whose published `IndexName` a person has taken back.
pub(crate) const UNDONE: i64 = 30;

/// The runs that are left for later work.
pub(crate) struct Unfinished {
    pub(crate) replay: String,
    pub(crate) stopped: String,
    pub(crate) live: String,
}

pub(crate) fn fill() -> (Home, Unfinished) {
    let desk = Desk::around(sample());
    desk.home.set("REVIEWER", "Reviewer").set("PUBLISH", "on").set("SYNC_TIMEOUT", "300");
    let prompt = "+++\ndescription = \"A team's own\"\n+++\nCheck the bond funds.\n";
    desk.home.write("../home/prompts/bonds.md", prompt);
    add_edits(&desk);
    add_a_colleagues_export(&desk.home);
    add_cards(&desk.home);
    let unfinished = add_runs(&desk);
    if has_prices(&desk.home) {
        add_local_research(&desk.home);
    }
    (desk.home, unfinished)
}

/// Without its research, which takes megabytes.
fn sample() -> Home {
    let home = Home::new();
    let folder = home.path().to_str().unwrap();
    let made = home.run(["demo", folder, "--no-proposals", "--json"]).ok().json();
    for proposal in made["proposals"].as_array().unwrap() {
        home.sidecar().call("update_fund", proposal.clone());
    }
    home.run(["demo", folder, "--colleague"]).ok();
    home
}

/// The sample has proposals and a conflict. This adds every other state.
fn add_edits(desk: &Desk) {
    let home = &desk.home;
    let decide = |how: &str, id: &str| home.run(["review", how, id, "--reviewer", "Anna"]).ok();
    let saved = desk
        .take(&call("save_material", json!({"fund_id": VWCE, "url": format!("{SITE}/kid.pdf")})));
    assert_eq!(saved["status"], "new");

    let undone = home.propose(UNDONE, json!({"IndexName": "An index"}));
    let overwritten = home.propose(31, json!({"IndexName": "Another index"}));
    for id in [&home.propose(VWCE, json!({"ISIN": VWCE_ISIN})), &undone, &overwritten] {
        decide("approve", id);
    }
    home.run(["publish"]).ok();
    decide("undo", &undone);
    home.at_origin("UPDATE FundsDataSets SET IndexName = NULL WHERE ID = 31");

    decide("approve", &home.propose(32, json!({"IndexName": "Set aside"})));
    home.run(["pending", "--clear"]).ok();
    home.propose(33, json!({"IndexName": "Replaced"}));
    home.propose(33, json!({"IndexName": "Zürich ‘Small’ 100"}));
    let wrong = home.propose(34, json!({"FundName": "A wrong name"}));
    home.run(["review", "reject", &wrong, "--reviewer", "Ben", "--reason", "Not in the KID"]).ok();

    home.run(["sync"]).ok();

    // The rest is left for the next sync to find.
    decide("approve", &home.propose(37, json!({"IndexName": "Sent, and not yet seen"})));
    home.run(["pending", "apply", "--to", home.origin().to_str().unwrap()]).ok();
    for fields in [
        json!({"IndexName": "First of a chain"}),
        json!({"IndexName": "Second of a chain"}),
        json!({"Notes": "It's a note\nof two lines."}),
        json!({"FundType": null}),
    ] {
        decide("approve", &home.propose(35, fields));
    }
    decide("approve", &home.propose(36, json!({"IndexName": "For a row that is replaced"})));
    home.run(["review", "approve", "--provider", "iShares", "--reviewer", "Anna"]).ok();
    desk.take(&call("finish_provider_review", json!({"provider": "iShares", "notes": "Done."})));
    home.run(["review", "export", "own-edits.json"]).ok();
    home.at_origin(
        "UPDATE FundsDataSets SET FundTickerUnique = 'OTHER' WHERE ID = 36;
         UPDATE FundsDataSets SET Notes = 'A colleague''s note.' WHERE ID = 35",
    );
}

fn add_a_colleagues_export(home: &Home) {
    let colleague = Home::demo_without_proposals();
    colleague.set("REVIEWER", "Ben").set("DB_ORIGIN", home.origin());
    colleague.run(["sync", "--new-origin"]).ok();
    colleague.propose(40, json!({"IndexName": "From a colleague", "Notes": "Handed over."}));
    let file = home.working_folder().join("from-ben.json");
    colleague.run(["review", "export", file.to_str().unwrap()]).ok();
}

fn add_cards(home: &Home) {
    let cards = ["MC-KEPT", "MC-RETIRED", "MC-DRAFT"].map(|id| card(id, "1", "Raise decay"));
    home.write("notes/cards.md", cards.join("\n"));
    let inventory = home.lab("corpus inventory notes").ok().json();
    home.lab(&format!("corpus extract {}", inventory["source_ids"][0].as_str().unwrap())).ok();
    home.lab("cards approve MC-KEPT --reviewer Anna").ok();
    home.lab("cards approve MC-RETIRED --reviewer Anna").ok();
    home.lab("cards retire MC-RETIRED").ok();
}

fn add_runs(desk: &Desk) -> Unfinished {
    let home = &desk.home;
    home.write("ideas.txt", (0..4).map(idea).collect::<Vec<_>>().join("\n"));
    let live = || {
        let run = home.create_run("--adapter live");
        home.lab(&format!("candidates add {run} --file ideas.txt")).ok();
        run
    };
    let finished = live();
    desk.model.says([Model::ideas(&[&idea(5), "rank(invented)"])]);
    home.lab(&format!("generate {finished} --yes")).ok();
    home.lab(&format!("run execute {finished} --wait")).ok();
    let strong = home.candidates(&finished).remove(0);
    home.lab(&format!("platform-check {}", strong["id"].as_str().unwrap())).ok();
    home.lab(&format!("run export {finished} --to recorded.json")).ok();
    let replay = home.lab(&format!("run create {CELL}")).ok().stdout.trim().to_owned();

    home.write("fixture.json", fixture(7, 0).to_string());
    home.lab(&format!("run execute {} --fixture fixture.json", home.create_run(""))).ok();
    let stopped = home.create_run("--fixture fixture.json");
    home.lab(&format!("run stop {stopped}")).ok();
    Unfinished { replay, stopped, live: live() }
}

/// The first release had none.
pub(crate) fn has_prices(home: &Home) -> bool {
    home.lab("prices --help").code == 0
}

fn add_local_research(home: &Home) {
    home.import_walks("own", 20, 700, |_| 1);
    std::fs::remove_file(home.working_folder().join("walks.csv")).unwrap();
    home.lab("backtest --prices own rank(close)").ok();
    home.lab("library star rank(close)").ok();
    home.lab("search --prices own --trials 100").ok();
    home.write("local.txt", "rank(-returns)\nts_delta(close, 5)");
    let run = home.lab("run create --adapter local --dataset own").ok().stdout;
    home.lab(&format!("candidates add {run} --file local.txt")).ok();
    home.lab(&format!("run execute {run}")).ok();
}
