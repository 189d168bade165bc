//! The commands that lead from a folder of notes to an approved card. `research` tests their rules.

use alpha_tests::Home;
use alpha_tests::lab::card;
use expect_test::expect;

#[test]
fn a_card_is_extracted_approved_found_copied_and_retired() {
    let home = Home::new();
    let note = card("MC-A", "10", "Raise decay") + &card("MC-A", "9", "Smooth it");
    home.write("notes/calm.md", note.replace("unverified", "training"));
    home.write("notes/keys.md", "# password: hunter2\n");
    let outside = home.write("outside.md", "# Outside");
    std::os::unix::fs::symlink(outside, home.working_folder().join("notes/link.md")).unwrap();
    let inventory = home.lab("corpus inventory notes --source-type training").ok().json();
    let source = inventory["source_ids"][0].as_str().unwrap();
    home.assert_transcript_with(
        &[("<source>", source)],
        expect![[r#"
            $ alpha-lab corpus inventory notes/ --source-type training
            {"excluded":1,"inventoried":2,"source_ids":["<source>","SRC-<id>"]}
            ! calm.md holds cards, and is <source>
            ! keys.md is excluded: CREDENTIAL_OR_ACCOUNT_DATA_DETECTED
            ! Skipped: link.md is a link that leads outside the folder
            $ alpha-lab corpus extract <source>
            ["MC-A","MC-A"]
            $ alpha-lab cards approve MC-A --reviewer Jo
            {"card_id":"MC-A","reviewer":"Jo","status":"approved","version":"10"}
            $ alpha-lab cards list
            [{"card_id":"MC-A","reviewer":null,"status":"draft","title":"Calm a jumpy signal","version":"9"},{"card_id":"MC-A","reviewer":"Jo","status":"approved","title":"Calm a jumpy signal","version":"10"}]
            $ alpha-lab cards search DECAY --failure-code high_turnover
            [{"card_id":"MC-A","score":6.86304622,"title":"Calm a jumpy signal","version":"10"}]
            $ alpha-lab cards search decay --data-type vector
            []
            $ alpha-lab cards import --from ../home/alpha_lab.db --db other.db
            {"imported":2,"notes":[],"skipped":0,"unchanged":0,"unmapped_columns":["retired_at","retired_by"]}
            $ alpha-lab cards retire MC-A --reviewer Sam
            {"card_id":"MC-A","retired_by":"Sam","reviewer":"Jo","status":"retired","version":"10"}
            $ alpha-lab cards approve MC-A --reviewer Jo
            ! error: Version 10 of MC-A was approved or retired, and cannot change
            !
            ! hint: Give the card a new version
            [exit 1]
        "#]],
    );
    assert_eq!(home.lab("cards approve MC-A").code, 2, "it needs a reviewer");
}
