//! From a folder of notes to an approved card.

use std::fs;

use alpha_tests::lab::card;
use alpha_tests::{Home, Output, assert_has};
use serde_json::json;

use crate::each;

/// Takes the inventory of a folder with only this note, and extracts from it.
fn extract(home: &Home, note: &str) -> Output {
    home.write("notes/note.md", note);
    let inventory = home.lab("corpus inventory notes").ok().json();
    home.lab(&format!("corpus extract {}", inventory["source_ids"][0].as_str().unwrap()))
}

#[test]
fn the_inventory_keeps_locators_but_no_text() {
    let home = Home::new();
    home.write(
        "notes/a.md",
        "\u{feff}# First\r\nprivate musings\r\n```\r\n# no heading\r\n```\r\n## Second\r\nmore\r\n",
    );
    home.write("notes/deep/b.MARKDOWN", "private musings");
    home.write("notes/keys.md", "# password: hunter2\n");
    home.write("notes/other.txt", "ignored");
    std::os::unix::fs::symlink(
        home.write("outside/c.md", "# Outside").parent().unwrap(),
        home.working_folder().join("notes/link"),
    )
    .unwrap();
    let inventory = home.lab("corpus inventory notes --source-type training").ok();
    assert_eq!(
        (&inventory.json()["inventoried"], &inventory.json()["excluded"]),
        (&json!(3), &json!(1))
    );
    assert_has(&inventory.stderr, "link is a link that leads outside");
    assert_eq!(
        home.lab("corpus inventory notes/ --source-type training").ok().stdout,
        inventory.stdout
    );

    let sql = "SELECT group_concat(title || '/' || heading || '/' || locator, ' ' ORDER BY relative_path, locator)
               FROM source_sections s JOIN source_documents d ON d.id = source_id";
    let sections: String = home.research_ledger().query_one(sql, [], |row| row.get(0)).unwrap();
    assert_eq!(
        sections,
        "First/First/lines:1-5 First/Second/lines:6-7 b/Document/lines:1-1 [REDACTED]/[REDACTED]/lines:1-1"
    );
    let ledger =
        String::from_utf8_lossy(&fs::read(home.path().join("alpha_lab.db")).unwrap()).into_owned();
    assert!(!ledger.contains("musings") && !ledger.contains("hunter2"));
}

#[test]
fn extraction_is_refused_with_its_cause_and_takes_all_or_nothing() {
    let (home, good) = (Home::new(), card("MC-A", "1", "Raise decay"));
    for (note, cause) in [
        (format!("**API key**: abc\n{good}"), "CREDENTIAL_OR_ACCOUNT_DATA_DETECTED"),
        (format!("{good}```fastexpr\nrank(x)\n```"), "COMPLETE_ALPHA_EXPRESSION_DETECTED"),
        (format!("alpha_expression = rank(x)\n{good}"), "COMPLETE_ALPHA_EXPRESSION_DETECTED"),
        ("# Only prose".into(), "no method-card fence"),
        (
            good.clone() + &card("MC-B", "1", ""),
            "line 14, allowed_repair_actions needs at least one item",
        ),
        (good.replace("unverified", "official"), "inventoried as unverified"),
        (good.replace("title", "name"), "name is not a key"),
        (good.replace("MC-A", "-x y"), "card_id must be"),
    ] {
        extract(&home, &note).refused(cause);
    }
    let source = home.lab("corpus inventory notes").ok().json()["source_ids"][0].take();
    home.write("notes/note.md", good);
    home.lab(&format!("corpus extract {}", source.as_str().unwrap())).refused("changed since");
    assert_eq!(home.lab("cards list").ok().json(), json!([]));
}

#[test]
fn a_named_person_approves_the_highest_version_which_then_cannot_change() {
    let home = Home::new();
    let claiming = |version| {
        card("MC-A", version, "Raise decay")
            .replace("title:", "status: approved\nreviewer: Nobody\ntitle:")
    };
    assert_eq!(
        extract(&home, &(claiming("10") + &claiming("9"))).ok().json(),
        json!(["MC-A", "MC-A"])
    );
    assert_eq!(home.lab("cards search decay").ok().json(), json!([]));
    assert_eq!(home.lab("cards approve MC-A").code, 2);
    Output::of(home.lab_command("cards approve MC-A --reviewer").arg(" "))
        .refused("reviewer's name");
    let approved =
        json!({"card_id": "MC-A", "reviewer": "Reviewer", "status": "approved", "version": "10"});
    assert_eq!(home.lab("cards approve MC-A --reviewer Reviewer").ok().json(), approved);

    extract(&home, &(claiming("10") + &card("MC-A", "9", "Smooth it"))).ok();
    extract(&home, &card("MC-A", "10", "Smooth it")).refused("cannot change");
    let listed = home.lab("cards list").ok().json();
    assert_eq!(each(listed.as_array().unwrap(), "reviewer"), json!([null, "Reviewer"]));
    assert_eq!(home.lab("cards retire MC-A --reviewer Other").ok().json()["status"], "retired");
    assert_eq!(home.lab("cards search decay").ok().json(), json!([]));
    home.lab("cards approve MC-A --reviewer Reviewer").refused("cannot change");
}

#[test]
fn retrieval_gives_the_score_that_is_worked_out_by_hand() {
    let home = Home::new();
    let vector = card("MC-V", "1", "Raise decay").replace("MATRIX", "VECTOR");
    let other_failure = card("MC-W", "1", "Raise decay").replace("HIGH_TURNOVER", "LOW_SHARPE");
    extract(
        &home,
        &[
            card("MC-A", "1", "Smooth it"),
            card("MC-B", "1", "Raise decay decay"),
            vector,
            other_failure,
        ]
        .concat(),
    )
    .ok();
    for id in ["A", "B", "V", "W"] {
        home.lab(&format!("cards approve MC-{id} --reviewer Reviewer")).ok();
    }
    // Both cards are as long, so a term that occurs once scores its idf: ln 1.2 in both, ln 2 in one.
    let shared = 2.0 * 1.2_f64.ln() + 5.0 + 1.0;
    let hits = home.lab("cards search DECAY --failure-code high_turnover").ok().json();
    assert_eq!(each(hits.as_array().unwrap(), "card_id"), json!(["MC-B", "MC-A"]));
    for (hit, expected) in hits.as_array().unwrap().iter().zip([shared + 2_f64.ln(), shared]) {
        assert!((hit["score"].as_f64().unwrap() - expected).abs() < 1e-8, "{hit}");
    }
    assert_eq!(
        each(home.lab("cards search").ok().json().as_array().unwrap(), "card_id"),
        json!(["MC-A", "MC-B", "MC-W"])
    );
}
