//! A working folder's `.env` belongs to whoever wrote that repository, until a person accepts it.

use alpha_tests::Home;
use expect_test::expect;
use serde_json::json;

use crate::error_code;

#[test]
fn it_counts_only_once_trusted_and_only_with_that_content() {
    let home = Home::new();
    home.set("DB_ORIGIN", "/data/ours.db");
    home.write(".env", "ALPHA_MCP_DB_ORIGIN=/data/theirs.db\nOTHER_TOOL=1\n");
    home.assert_transcript(expect![[r#"
        $ alpha-mcp status
        Origin      /data/ours.db
        Replica     <home>/Global.db (not there yet)
        Synced      never
        Edits       none
        ! warning: <work>/.env: ignored ALPHA_MCP_DB_ORIGIN; if you have read that file, run `alpha-mcp trust` in its folder
        $ alpha-mcp trust
        Trusted <work>/.env until its content changes
          ALPHA_MCP_DB_ORIGIN
        $ alpha-mcp status
        Origin      /data/theirs.db
        Replica     <home>/Global.db (not there yet)
        Synced      never
        Edits       none
    "#]]);
    assert_eq!(home.run(["trust", "--json"]).ok().json()["keys"], json!(["ALPHA_MCP_DB_ORIGIN"]));

    home.write(".env", "ALPHA_MCP_DB_ORIGIN=/data/changed.db\n");
    assert_eq!(home.status()["origin"], "/data/ours.db");
}

#[test]
fn with_no_file_there_is_nothing_to_trust() {
    assert_eq!(error_code(&Home::new().run(["trust", "--json"])), "nothing_to_trust");
}
