//! The rows that need work next.

use alpha_review::WorkRow;
use serde_json::json;

use crate::scene::{REJECT, Scene};

fn work(scene: &Scene) -> Vec<String> {
    let line = |WorkRow { names, lacks, findings, .. }| {
        format!("{}: {} ({})", names.label, lacks.join(" "), findings.len())
    };
    let list = scene.review.work().list("Artist", None, &[], 0, 10).unwrap();
    list.rows.into_iter().map(line).collect()
}

#[test]
fn what_is_proposed_is_left_out_and_what_is_rejected_comes_back() {
    let scene = Scene::shop();
    scene.at_origin(
        "INSERT INTO Artist VALUES (2, 'Abba', NULL, 'wrong'), (3, 'Blur', 'UK', 'US0378331005'), (4, 'Can', '', '')",
    );
    scene.sync();
    assert_eq!(
        work(&scene),
        ["The Kettles: Bond (0)", "Abba: Country (1)", "Can: Country Bond (0)"]
    );

    let bond = scene.update("Artist", json!(1), json!({"Bond": "IE00BK5BQT80"})).edits[0].id;
    scene.update("Artist", json!(2), json!({"Bond": "IE00B4L5Y983"}));
    assert_eq!(work(&scene), ["Can: Country Bond (0)", "Abba: Country (0)"]);

    scene.decide(REJECT, bond);
    assert!(work(&scene).contains(&"The Kettles: Bond (0)".into()));
}
