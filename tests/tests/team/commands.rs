//! The team's commands: alone, out of order, twice and offline, and what they print.

use std::fs;

use alpha_tests::{Home, Host, Output, VWCE, VWCE_ISIN, assert_has};
use expect_test::expect;
use serde_json::json;

use crate::{json_of, run, table};

#[test]
fn a_person_who_works_alone_sees_no_team_and_is_told_so() {
    let home = Home::demo_without_proposals();
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    for line in [
        "team leave",
        "team profile",
        "team rules --second-approver on",
        "review send --all",
        "review take --all",
        "review offers",
    ] {
        run(&home, line).refused("not in a team");
    }
    home.assert_transcript(expect![[r#"
        $ alpha-mcp team sync
        ! error: This computer is not in a team
        !
        ! hint: Set ALPHA_MCP_TEAM_RECORD, or create a record with `alpha-mcp team init`
        [exit 1]
        $ alpha-mcp team join
        ! error: There is no team record at <home>/origin/Global.team.db
        !
        ! hint: Check ALPHA_MCP_TEAM_RECORD, or create the record with `alpha-mcp team init`
        [exit 1]
        $ alpha-mcp status
        Origin      <home>/origin/Global.db (sample data)
        Replica     <home>/Global.db (<size>)
        Synced      <a while> ago
        Edits       1 proposed
        $ alpha-mcp history --key 23
        <time>  Proposed by test-client  VWCE, ISIN: IE00BK5BQT80
    "#]]);
    assert_eq!(home.status()["team"], json!(null));
}

#[test]
fn a_record_beside_the_origin_is_found_with_its_profile_and_its_rule() {
    let (first, second) = (Home::demo_without_proposals(), Home::new());
    let id = first.set("REVIEWER", "Jo").propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let profile = "[tables.Tickers.columns]\nSector = \"text\"\n";
    first.write("../home/tables.toml", profile);
    first.assert_transcript(expect![[r#"
        $ alpha-mcp team init --second-approver
        Created the team record at <home>/origin/Global.team.db. Entries sent: 4; received: 0
        Colleagues see this computer's edits and decisions, the earlier ones too.
        A document is uploaded only when you send or publish an edit that rests on it.
        $ alpha-mcp team init
        ! error: There is a team record at <home>/origin/Global.team.db already, and it was left as it is
        !
        ! hint: Join it, or run `alpha-mcp team join`
        [exit 1]
    "#]]);

    second.set("REVIEWER", "Sam").set("DB_ORIGIN", first.origin());
    second.assert_transcript_with(
        &[("<host>", &first.path().to_string_lossy())],
        expect![[r#"
            $ alpha-mcp team join
            Joined the team at <host>/origin/Global.team.db. Entries sent: 1; received: 4
            Colleagues see this computer's edits and decisions, the earlier ones too.
            A document is uploaded only when you send or publish an edit that rests on it.
            ! The team's table profile differs from this computer's; see `alpha-mcp team profile`
            $ alpha-mcp team profile
            Tickers: Sector
            ! To use it, add --accept
        "#]],
    );
    assert_eq!(json_of(&second, "team join")["sent"], 0);
    let accepted = || fs::read_to_string(second.path().join("tables.toml")).ok();
    assert_eq!(accepted(), None);
    run(&second, "team profile --accept").ok();
    assert_eq!(accepted().unwrap(), profile);
    assert_has(&run(&second, "status").ok().stdout, "requires a second approver");

    run(&second, "team rules --second-approver off").ok();
    run(&first, "sync").ok();
    first.approve(&id);
    run(&second, "team leave").ok();
    assert_eq!(second.status()["team"], json!(null));
}

#[test]
fn a_record_that_only_the_environment_names_works_and_cannot_be_left() {
    let (host, home) = (Host::new(), Home::demo());
    let in_the_team = |line: &str| {
        Output::of(home.command(line.split(' ')).env("ALPHA_MCP_TEAM_RECORD", host.record()))
    };
    in_the_team("team init").ok();
    in_the_team("review send 1").ok();
    for line in ["team leave", "team init other.db"] {
        in_the_team(line).refused("environment");
    }
    assert_eq!(in_the_team("review list --json").ok().json()[0]["holder"], "the team");
    assert!(!home.working_folder().join("other.db").exists());
}

#[test]
fn work_goes_on_offline_and_the_status_says_what_waits() {
    let host = Host::new();
    let [sender, taker] = ["Jo", "Sam"].map(|name| host.colleague(name));
    run(&sender, "team init").ok();
    let away = host.folder().with_file_name("away");
    fs::rename(host.folder(), &away).unwrap();
    sender.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let sample = host.sample.path().to_string_lossy();
    sender.assert_transcript_with(
        &[("<host>", &sample)],
        expect![[r#"
            $ alpha-mcp review send --provider Vanguard
            The next sync will send 1 edit, with 0 documents
            Vanguard: VWCE
              1@2  ISIN  [proposed]
                  - (null)
                  + IE00BK5BQT80
                  the next sync offers it to: the team
                  evidence: no readable document
                  source: https://example.com/factsheet.pdf
                  proposed by test-client, <time>
            ! warning: Could not use the team record at <host>/team/team.db: its folder cannot be found.
            $ alpha-mcp review send 1
            ! error: Edit 1 is already on offer, or with a colleague; nothing was sent
            !
            ! hint: Wait for their decision, or take it back first
            [exit 1]
            $ alpha-mcp review take 1
            ! error: Could not use the team record at <host>/team/team.db: its folder cannot be found
            !
            ! hint: Free some space if its drive is full. Otherwise check that the drive is connected, and that your account may change that file and its folder
            [exit 1]
            $ alpha-mcp status
            Origin      <host>/origin/Global.db
            Replica     <home>/Global.db (<size>)
            Synced      <a while> ago
            Edits       1 with colleagues
            Team        <host>/team/team.db
            Reached     <a while> ago
                        Could not use the team record at <host>/team/team.db: its folder cannot be found
                        hint: Free some space if its drive is full. Otherwise check that the drive is connected, and that your account may change that file and its folder
            To send     2 entries: run `alpha-mcp team sync`
        "#]],
    );
    sender.approve(&sender.propose(9, json!({"IndexName": "Never shared"})));
    for line in ["publish --dry-run", "publish"] {
        assert_has(&run(&sender, line).ok().stderr, "newer rejections by colleagues are unknown");
    }
    assert_eq!(host.sample.origin_cell(9, "IndexName"), Some("Never shared".to_owned()));

    fs::rename(away, host.folder()).unwrap();
    run(&sender, "sync").ok();
    assert_eq!(table(&json!([sender.status()["team"]]), &["unsent", "failure"]), ["0|null"]);
    assert_has(&run(&taker, "team sync").ok().stdout, "1 edit offered to you");
}

#[test]
fn an_edit_that_a_colleague_holds_is_taken_or_overruled_only_when_a_person_says_so() {
    let host = Host::new();
    let [sender, taker] = ["Jo", "Sam"].map(|name| host.colleague(name));
    run(&sender, "team init").ok();
    sender.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    run(&sender, "review send --all --note Urgent").ok();
    run(&taker, "review take 1").refused("alpha-mcp review offers");
    let hand_over = table(&json_of(&taker, "review offers"), &["id"]).remove(0);
    assert_has(
        &run(&taker, &format!("review take {hand_over}")).ok().stdout,
        "note from Jo: Urgent",
    );
    taker.approve("1");
    assert_has(&run(&taker, "pending").ok().stdout, VWCE_ISIN);

    run(&sender, "review take 1").refused("--over");
    run(&sender, "review take 1 --over").refused("--even-if-sent");
    run(&sender, "review take 1 --over --even-if-sent").ok();
    run(&sender, "review reject 1 --reviewer Jo --reason Misread").ok();
    assert_eq!(json_of(&taker, "publish")["sent"], 0);

    let again = taker.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let approval = format!("review approve {again} --reviewer Sam");
    run(&taker, &approval).refused("Jo rejected this value before: “Misread”");
    run(&taker, &format!("{approval} --override Checked")).ok();
    assert_eq!(json_of(&taker, "publish")["landed"], 1);
    assert_has(
        &table(&json_of(&sender, "history"), &["what", "reason"]).join(" "),
        "Approved|Checked",
    );
}

#[test]
fn an_entry_changes_no_setting_and_steers_no_terminal() {
    let host = Host::new();
    let [sender, home] = ["Jo", "Sam"].map(|name| host.colleague(name));
    run(&sender, "team init").ok();
    sender.propose(VWCE, json!({"IndexName": "PLANT"}));
    run(&sender, "review send --all --note PLANT").ok();
    let plant = r#"UPDATE entries SET body = replace(replace(body, 'PLANT', ?1), 'VWCE","title', ?1 || '","title');"#;
    host.open_record().execute(plant, [r"A\u001b[2K\r\u202eB"]).unwrap();
    let newer = "INSERT INTO entries (id, home, kind, body) VALUES ('id', 'home', 'setting' || char(27), 'ALPHA_MCP_SSH=sh')";
    host.open_record().execute(newer, []).unwrap();

    let settings = fs::read(home.path().join(".env")).unwrap();
    for (line, shown) in [
        ("team sync", "Entry 5 of the team record was skipped"),
        ("status", "Entry 5 of the team record was skipped"),
        ("review offers", r"A\u{1b}[2K\r\u{202e}B  offered by Jo"),
        ("history", r"IndexName: A\u{1b}"),
        ("review take --all", r"A\u{1b}"),
    ] {
        let Output { stdout, stderr, .. } = run(&home, line).ok();
        let text = stdout + &stderr;
        assert_has(&text, shown);
        assert!(!text.contains(['\u{1b}', '\r', '\u{202e}']), "{text:?}");
    }
    assert_eq!(fs::read(home.path().join(".env")).unwrap(), settings);
}

#[test]
fn edits_in_a_file_are_confirmed_by_the_documents_that_came_with_them() {
    let (researcher, home) = (Home::demo(), Home::with_origin(""));
    let file = home.working_folder().join("edits.json");
    let export = ["review", "export", "--with-documents", "--reviewer", "Jo"];
    Output::of(researcher.command(export).arg(&file)).ok();
    home.set("DB_ORIGIN", researcher.origin()).run(["sync"]).ok();
    assert_has(&run(&home, "review import edits.json").ok().stdout, "6 documents came with them");
    let standings =
        |home| table(&json_of(home, "review list --state proposed"), &["uid", "standing"]);
    assert_eq!(standings(&home), standings(&researcher));
    assert_has(&standings(&home).join(" "), "|confirmed");
    assert_has(&home.edits()[0]["client"], ", sent by Jo");
    assert_eq!(json_of(&home, "review import edits.json")["imported"], 0);
}
