//! Publishing through a real sshd and the real `sqlite3` shell.

use std::fs;
use std::process::{Child, Stdio};

use alpha_tests::{Home, Output, Sshd, VWCE, VWCE_ISIN, assert_has, wait};
use serde_json::{Value, json};

use crate::{error_code, with_approval};

fn over_ssh() -> (Home, String, Sshd) {
    let ((home, id), sshd) = (with_approval(), Sshd::start());
    connect(&home, &sshd, &home);
    assert_eq!(home.edit(&id)["attention"]["code"], "other_origin");
    home.approve(&id);
    (home, id, sshd)
}

/// Makes `home` a member of the team whose origin `owner` holds.
fn connect(home: &Home, sshd: &Sshd, owner: &Home) {
    sshd.serve(home, owner.origin());
    home.set("PUBLISH", "on").run(["sync", "--new-origin"]).ok();
}

fn publish(home: &Home) -> Output {
    home.run(["publish", "--json"])
}

fn start_publishing(home: &Home) -> Child {
    home.command(["publish", "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn finish(publishing: Child) -> Output {
    publishing.wait_with_output().unwrap().into()
}

/// Puts a script in the place of the origin's shell.
fn shell(home: &Home, sshd: &Sshd, name: &str, script: &str) {
    home.set("REMOTE_SQLITE3", sshd.script(name, script));
}

fn wait_for_file(sshd: &Sshd, name: &str) {
    wait::until(name, || sshd.file("home").join(name).exists().then_some(()));
}

#[test]
fn it_is_off_until_a_person_turns_it_on() {
    let (home, id) = with_approval();
    assert_eq!(error_code(&publish(&home)), "publishing_off");
    assert_has(&home.run(["publish", "--dry-run"]).ok().stdout, VWCE_ISIN);
    assert_eq!(home.origin_cell::<String>(VWCE, "ISIN"), None);
    assert_has(&home.set("PUBLISH", "Yes").run(["publish"]).ok().stdout, "A sync found 1 there");
    assert_eq!(home.edit(&id)["state"], "landed");
    assert_has(&home.run(["publish"]).ok().stdout, "no approved edits");
}

#[test]
fn awkward_text_reaches_an_awkward_path_whatever_the_accounts_shell_settings() {
    let (home, sshd) = (Home::demo_without_proposals(), Sshd::start());
    let origin = sshd.file("home/it's 100%? #1.db");
    fs::rename(home.origin(), &origin).unwrap();
    fs::write(sshd.file("home/.sqliterc"), ".mode box\n.bail off\n").unwrap();
    sshd.serve(&home, "~/it's 100%? #1.db");
    home.set("PUBLISH", "on").run(["sync", "--new-origin"]).ok();
    home.approve(&home.propose(VWCE, json!({"Notes": "a\r\n.quit\n'📈';".repeat(3000)})));
    let published = publish(&home).ok().json();
    assert_eq!([&published["landed"], &published["warnings"]], [&json!(1), &json!([])]);
}

#[test]
fn a_windows_host_gets_the_quoting_of_cmd() {
    let (home, _, sshd) = over_ssh();
    fs::write(sshd.file("home/login"), r#"case "$SSH_ORIGINAL_COMMAND" in *-bail*) printf %s "$SSH_ORIGINAL_COMMAND" > line;; esac"#).unwrap();
    fs::write(sshd.file("home/NUL"), "").unwrap();
    home.set("REMOTE_SQLITE3", sshd.script("my sqlite3.exe", r#"exec sqlite3 "$@""#));
    assert_eq!(publish(&home).ok().json()["landed"], 1);
    let (program, origin) = (sshd.file("my sqlite3.exe"), home.origin());
    let expected = format!(
        r#""{}" -bail -batch -init NUL "file://{}?mode=rw""#,
        program.display(),
        origin.display()
    );
    assert_eq!(fs::read_to_string(sshd.file("home/line")).unwrap(), expected);
}

#[test]
fn of_two_people_who_publish_at_once_neither_overwrites_the_other() {
    let (first, sshd) = (Home::demo_without_proposals(), Sshd::start());
    let second = Home::demo_without_proposals();
    let people = [(&first, "First"), (&second, "Second")];
    for (home, name) in people {
        connect(home, &sshd, &first);
        home.propose(VWCE, json!({"IndexName": name, "Notes": name}));
        home.run(["review", "approve", "--all", "--reviewer", name]).ok();
        // Both have synced before either writes.
        let meet =
            format!("touch {name}; until [ -e First ] && [ -e Second ]; do sleep 0.02; done");
        shell(home, &sshd, name, &format!(r#"{meet}; exec sqlite3 "$@""#));
    }
    let outcomes =
        people.map(|(home, _)| start_publishing(home)).map(|run| finish(run).ok().json());
    let winner = first.origin_cell::<String>(VWCE, "IndexName").unwrap();
    for ((home, name), outcome) in people.iter().zip(outcomes) {
        let lost = *name != winner;
        assert_eq!(outcome["skipped"].as_array().unwrap().len(), usize::from(lost));
        assert_eq!(
            [&home.edit("1")["state"], &home.edit("2")["state"]],
            [if lost { "conflict" } else { "landed" }, "landed"]
        );
        assert_has(&first.origin_cell::<String>(VWCE, "Notes").unwrap(), name);
    }
}

#[test]
fn a_busy_origin_is_waited_for_and_one_that_stays_busy_costs_nothing() {
    let (home, id, sshd) = over_ssh();
    let colleague = rusqlite::Connection::open(home.origin()).unwrap();
    colleague.execute_batch("BEGIN IMMEDIATE").unwrap();
    shell(&home, &sshd, "impatient", r#"sed -u 's/^.timeout .*/.timeout 50/' | sqlite3 "$@""#);
    let refused = publish(&home);
    assert_eq!(error_code(&refused), "apply_failed");
    assert_has(&refused.stderr, "database is locked");
    assert_eq!(
        [&home.edit(&id)["state"], &home.edit(&id)["sent"]],
        [&json!("approved"), &json!(false)]
    );

    shell(&home, &sshd, "patient", r#"exec strace --output=locks --trace=fcntl sqlite3 "$@""#);
    let mut publishing = start_publishing(&home);
    wait::until("the shell to find the origin locked, and try again", || {
        let locks = fs::read_to_string(sshd.file("home/locks")).ok()?;
        (locks.matches("EAGAIN").count() >= 10).then_some(())
    });
    assert!(publishing.try_wait().unwrap().is_none());
    colleague.execute_batch("COMMIT").unwrap();
    assert_eq!(finish(publishing).ok().json()["landed"], 1);
}

#[test]
fn a_failed_constraint_names_its_edit_and_the_others_can_then_go() {
    let (home, id, _sshd) = over_ssh();
    home.at_origin("CREATE UNIQUE INDEX one_ric ON FundsDataSets (RIC); UPDATE FundsDataSets SET RIC = 'X' WHERE ID = 1");
    let bad = home.propose(VWCE, json!({"RIC": "X"}));
    home.approve(&bad);
    let refused = publish(&home);
    assert_eq!(error_code(&refused), "edit_refused");
    assert_has(&refused.stderr, &format!("edit {bad} (RIC of VWCE): UNIQUE constraint failed"));
    assert_eq!(home.origin_cell::<String>(VWCE, "ISIN"), None);

    home.run(["review", "undo", &bad, "--reviewer", "R"]).ok();
    publish(&home).ok();
    assert_eq!(home.edit(&id)["state"], "landed");
}

/// Cuts the link once the origin's shell has done what `script` lets it.
fn cut_off(home: &Home, sshd: &Sshd, script: &str, meanwhile: impl FnOnce()) -> Output {
    // The script holds the link open until the server's folder is removed.
    let hold = "touch reached; while [ -e reached ]; do sleep 0.05; done";
    shell(home, sshd, "cut", &format!("{script}; {hold}"));
    let publishing = start_publishing(home);
    wait_for_file(sshd, "reached");
    meanwhile();
    sshd.cut_connections();
    finish(publishing)
}

const ANSWER_IS_LOST: &str = r#"sqlite3 "$@" | { read -r ready; echo "$ready"; cat > /dev/null; }"#;

#[test]
fn a_link_cut_before_the_commit_returns_the_edits_to_a_person() {
    let (home, id, sshd) = over_ssh();
    let cut = cut_off(&home, &sshd, r#"sed -u '/^COMMIT/Q' | sqlite3 "$@""#, || {});
    assert_eq!(error_code(&cut), "not_published");
    assert_eq!(home.origin_cell::<String>(VWCE, "ISIN"), None);
    assert_eq!(home.edit(&id)["attention"]["code"], "not_applied");
    assert_eq!(publish(&home).ok().json()["sent"], 0, "nothing is sent again unasked");
}

#[test]
fn a_link_cut_after_the_commit_is_settled_by_the_sync() {
    let (home, id, sshd) = over_ssh();
    assert_has(
        &cut_off(&home, &sshd, ANSWER_IS_LOST, || {}).ok().stderr,
        "a sync shows that the edits arrived",
    );
    assert_eq!(home.edit(&id)["state"], "landed");
}

#[test]
fn while_the_host_stays_away_the_outcome_is_unknown() {
    let (home, id, sshd) = over_ssh();
    let keys = fs::read(sshd.file("authorized_keys")).unwrap();
    let cut = cut_off(&home, &sshd, ANSWER_IS_LOST, || {
        fs::write(sshd.file("authorized_keys"), "").unwrap()
    });
    assert_eq!(error_code(&cut), "outcome_unknown");
    assert_eq!(
        [&home.edit(&id)["state"], &home.edit(&id)["sent"]],
        [&json!("approved"), &json!(true)]
    );
    fs::write(sshd.file("authorized_keys"), keys).unwrap();
    assert_eq!(home.run(["sync", "--json"]).ok().json()["landed"], 1);
}

#[test]
fn a_missing_shell_or_file_sends_and_creates_nothing() {
    let (home, id, sshd) = over_ssh();
    home.set("REMOTE_SQLITE3", "/nowhere/sqlite3");
    assert_eq!(error_code(&publish(&home)), "remote_shell_missing");

    shell(
        &home,
        &sshd,
        "late",
        &format!(r#"mv {} away.db; exec sqlite3 "$@""#, home.origin().display()),
    );
    assert_has(&publish(&home).stderr, "unable to open database");
    assert!(!home.origin().exists());
    assert_eq!(home.edit(&id)["sent"], Value::Bool(false));
}
