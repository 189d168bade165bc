//! Through `sshd`, with the stock `sqlite3` and `sqlite3_rsync` on the host.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Stdio;

use alpha_tests::{Home, Host, Output, Sshd, VWCE, VWCE_ISIN, assert_has, programs};
use serde_json::json;

use crate::{json_of, run, table};

#[test]
fn an_edit_goes_from_its_proposal_to_a_colleagues_revert() {
    let host = Host::new();
    let [junior, senior, third] = ["Jo", "Sam", "Tia"].map(|name| host.colleague_over_ssh(name));
    run(&junior, "team init --second-approver").ok();
    let kid = fs::read(programs::in_checkout("tests/fixtures/documents/kid-chromium.pdf")).unwrap();
    let stored = "../home/Materials/Vanguard/VWCE/Materials/kid.pdf";
    junior.write(stored, &kid);
    junior.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    junior.propose(24, json!({"FundUrl": "https://example.com/wrong"}));
    run(&junior, "review approve --all --reviewer Jo").refused("second approver");

    let note = "');\n.shell touch planted\n$(touch planted)";
    junior.run(["review", "send", "--all", "--to", "Sam", "--note", note]).ok();
    assert_eq!(json_of(&junior, "review list --state proposed"), json!([]));
    assert_eq!(json_of(&third, "review take --all")["edits"], json!([]));

    // This home has never synced, nor joined.
    run(&senior, "review take --all").ok();
    let taken = json_of(&senior, "review list --state proposed");
    assert_eq!(
        table(&taken, &["column", "proposer", "standing"]),
        ["ISIN|Jo|confirmed", "FundUrl|Jo|unchecked"]
    );
    assert_eq!(taken[0]["handling"]["offer"]["reason"], note);
    assert!(!host.sshd.file("home/planted").exists());
    assert!(fs::read(senior.working_folder().join(stored)).unwrap() == kid);
    run(&senior, "review reject 2 --reviewer Sam --reason Misread").ok();
    run(&senior, "review approve 1 --reviewer Sam").ok();
    assert_eq!(json_of(&senior, "publish")["landed"], 1);
    assert_eq!(host.sample.origin_cell(VWCE, "ISIN"), Some(VWCE_ISIN.to_owned()));

    run(&junior, "team sync").ok();
    assert_eq!(table(&json_of(&junior, "review list"), &["state"]), ["landed", "rejected"]);
    assert_eq!(junior.edit("2")["decision"]["reason"], "Misread");

    run(&third, "sync").ok();
    let history = json_of(&third, "history --table FundsDataSets --key 23");
    assert_eq!(
        table(&history, &["what", "by", "person"]),
        [
            "Landed|sync|Sam",
            "Sent|Sam|Sam",
            "Approved|Sam|Sam",
            "Taken|Sam|Sam",
            "Sent to Sam|Jo|Jo",
            "Proposed|test-client|Jo"
        ]
    );
    let expected = format!(r#"ISIN|{VWCE_ISIN}|null|["https://example.com/factsheet.pdf"]"#);
    assert_eq!(table(&history, &["column", "after", "reason", "sources"])[0], expected);
    assert_eq!(table(&json!([history[0]["document"]]), &["file", "page"]), ["kid.pdf|2"]);
    assert!(!third.working_folder().join(stored).exists());

    let batch = &json_of(&third, "review batches")[0]["id"];
    run(&third, &format!("review revert {batch} --reviewer Tia")).ok();
    let reverse = json_of(&third, "review list");
    assert_eq!(
        table(&reverse, &["before", "after", "state"]),
        [format!("{VWCE_ISIN}|null|proposed")]
    );

    host.sample.at_origin("UPDATE FundsDataSets SET ISIN = 'By hand' WHERE ID = 23");
    run(&senior, "sync").ok();
    let history = table(&json_of(&senior, "history --key 23"), &["what", "after", "person"]);
    assert_eq!(history[0], "Changed outside Alpha Desk|By hand|null");
    assert!(history.contains(&"Proposed|null|Tia".into()), "{history:?}");
}

#[test]
fn of_eight_homes_that_claim_at_once_one_gets_each_row() {
    let host = Host::new();
    let sender = host.colleague_over_ssh("Sender");
    run(&sender, "team init").ok();
    for fund in [9, 10, 11] {
        sender.propose(fund, json!({"IndexName": "An index", "FundName": "A fund"}));
    }
    run(&sender, "review send --all").ok();

    let homes =
        Vec::from_iter((1..=8).map(|number| host.colleague_over_ssh(&format!("Taker {number}"))));
    let start = |home: &Home| {
        let mut take = home.command(["review", "take", "--all"]);
        take.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for claim in Vec::from_iter(homes.iter().map(start)) {
        Output::from(claim.wait_with_output().unwrap()).ok();
    }

    let mut held = Vec::new();
    for (home, number) in homes.iter().zip(1..) {
        let edits = table(&json_of(home, "review list"), &["uid", "state"]);
        held.extend(edits.iter().map(|edit| format!("{edit}|Taker {number}")));
    }
    run(&sender, "team sync").ok();
    let mut as_the_sender_knows =
        table(&json_of(&sender, "review list"), &["uid", "state", "holder"]);
    held.sort();
    as_the_sender_knows.sort();
    assert_eq!((held.len(), held), (6, as_the_sender_knows));
}

#[test]
fn a_record_that_is_restored_or_lost_gets_back_all_that_it_had() {
    let host = Host::new();
    let [sender, first, second] = ["Jo", "Sam", "Tia"].map(|name| host.colleague_over_ssh(name));
    run(&sender, "team init").ok();
    sender.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    run(&sender, "review send --all").ok();
    let backup = sender.working_folder().join("backup.db");
    host.open_record().execute("VACUUM INTO ?", [backup.to_str()]).unwrap();
    let lose_everything = || {
        fs::remove_dir_all(host.folder()).unwrap();
        fs::create_dir(host.folder()).unwrap();
    };
    run(&first, "review take --all").ok();
    let before = host.entries();

    lose_everything();
    fs::copy(backup, host.record()).unwrap();
    run(&second, "review take --all").ok();
    assert_has(&run(&first, "team sync").ok().stderr, "Tia now holds 1");
    run(&first, "review approve 1 --reviewer Sam").refused("colleague");
    let restored = host.entries();
    assert!(before.iter().all(|entry| restored.contains(entry)), "{before:?} {restored:?}");

    lose_everything();
    assert_has(&run(&first, "team sync").ok().stderr, "made again");
    assert_eq!(host.entries(), restored);
    run(&second, "review approve 1 --reviewer Tia").ok();
    assert_eq!(json_of(&second, "publish")["landed"], 1);
}

#[test]
fn new_entries_are_read_without_the_page_sync_unless_the_host_has_no_shell() {
    let host = Host::new();
    let (writer, reader) = (host.colleague("Jo"), host.colleague_over_ssh("Sam"));
    // As an administrator prepares it, to set its owner and its mode.
    fs::write(host.record(), "").unwrap();
    run(&reader, "team init").ok();
    for (fund, missing, present) in [
        (9, "REMOTE_EXE", ("REMOTE_SQLITE3", "sqlite3".into())),
        (10, "REMOTE_SQLITE3", ("REMOTE_EXE", programs::stock_rsync())),
    ] {
        writer.propose(fund, json!({"IndexName": "An index"}));
        let sent = json_of(&writer, "team sync")["sent"].take();
        reader.set(missing, "/nowhere/program").set(present.0, present.1);
        assert_eq!(json_of(&reader, "team sync")["received"], sent);
    }
}

#[test]
fn whoever_may_write_the_origin_may_write_the_teams_files() {
    let host = Host::new();
    let origin = host.sample.working_folder().join("R&D 100%?.db");
    fs::write(&origin, "").unwrap();
    fs::set_permissions(&origin, Permissions::from_mode(0o660)).unwrap();
    let over_ssh = format!("{}:", Sshd::HOST);
    for (name, prefix) in [("near.db", ""), ("far.db", &*over_ssh)] {
        let (home, record) = (host.colleague_over_ssh("Jo"), host.folder().join(name));
        home.set("DB_ORIGIN", format!("{prefix}{}", origin.display()));
        run(&home, &format!("team init {prefix}{}", record.display())).ok();
        let modes = [record.with_extension("db.documents"), record]
            .map(|file| file.metadata().unwrap().mode() & 0o777);
        assert_eq!(modes, [0o660; 2], "{name}");
    }

    let home = host.colleague_over_ssh("Jo");
    run(&home, &format!("team init {over_ssh}{}/none/team.db", host.folder().display()))
        .refused("its folder");
    fs::remove_file(host.sample.origin()).unwrap();
    run(&home, "team init").ok();
}
