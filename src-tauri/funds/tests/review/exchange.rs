//! A colleague's edits, handed over in a file.

use std::fs;

use alpha_base::Problem;
use alpha_base::settings::ReviewMode;
use alpha_review::State::Proposed;
use alpha_review::{EditId, FindingCode, Imported, Person};
use serde_json::json;

use crate::scene::{Scene, reviewer};

/// The file of a researcher who has approved an ISIN, and proposed three more values.
fn exported() -> String {
    let researcher = Scene::new();
    researcher.approved("ISIN", "IE00BK5BQT80");
    researcher.propose("IndexName", "Theirs");
    researcher.propose("Notes", "A note");
    researcher.try_update(json!({"fund_id": 2, "fields": {"IndexName": "Gone"}})).unwrap();
    let (by, file) = (Person::in_app("Researcher").unwrap(), researcher.file("edits.json"));
    researcher.review.exchange().export(&by, &file).unwrap();
    fs::read_to_string(file).unwrap()
}

fn import(scene: &Scene, text: &str) -> Result<Imported, Problem> {
    fs::write(scene.file("edits.json"), text).unwrap();
    Ok(scene.review.exchange().import(&reviewer(), &scene.file("edits.json"))?)
}

#[test]
fn a_colleagues_edits_arrive_as_proposals_with_their_sources() {
    let (mut scene, text) = (Scene::new(), exported());
    scene.reopen(|settings| settings.review = ReviewMode::Auto);
    scene.colleague_sets("IndexName", "Newer");
    scene.at_origin(
        "UPDATE FundsDataSets SET FundTicker = 'NEW', FundTickerUnique = 'NEW' WHERE ID = 2",
    );
    scene.sync();

    let refused = import(&scene, &text).unwrap().refused;
    assert!(refused.concat().contains("index name of TWO (ID 2)"), "{refused:?}");
    assert_eq!(scene.states(), [Proposed; 3]);
    let (isin, index) = (scene.edit(EditId(1)), scene.edit(EditId(2)));
    assert_eq!(isin.sources, ["https://example.com/kid.pdf"]);
    assert_eq!(isin.client, "A client, sent by Researcher");
    assert!(index.findings.iter().any(|finding| finding.code == FindingCode::ChangedSinceExport));

    // As a Windows editor would save it, and with a value that was tampered with.
    let resaved = format!("\u{feff}{}", text.replace('\n', "\r\n").replace("BQT80", "BQT81"));
    let again = import(&scene, &resaved).unwrap();
    assert_eq!((again.imported, again.unchanged), (0, 2));
    assert!(again.refused.concat().contains("check digit"), "{:?}", again.refused);
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let (scene, text) = (Scene::new(), exported());
    for (text, fault) in [
        ("a,b", "not a file of edits"),
        (&text[..200], "damaged"),
        (&text.replace("\"version\": 1", "\"version\": 3"), "newer"),
    ] {
        let problem = import(&scene, text).unwrap_err();
        assert!(problem.message.contains(fault), "{problem}");
    }
}
