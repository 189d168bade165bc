//! What holds for every command: exit codes, the two streams, and what may reach a terminal.

use std::fs::File;
use std::io;

use alpha_tests::{Home, Output, VWCE, assert_has};
use serde_json::json;

use crate::{error_code, with_approval};

#[test]
fn wrong_usage_exits_with_2_and_prints_no_data() {
    let home = Home::new();
    for line in [
        "frobnicate",
        "sync --fast",
        "review",
        "review list --state done",
        "review approve 1",
        "review approve --reviewer R",
        "review approve 1 --all --reviewer R",
        "review approve --all --provider P --reviewer R",
        "review reject one --reviewer R",
        "review reject 1@ --reviewer R",
        "review undo --all --reviewer R",
        "review send",
        "review take",
        "review take 1 --all",
        "team rules",
        "pending apply",
        "pending --clear apply --to x.db",
        "demo",
    ] {
        let output = home.run(line.split(' '));
        assert_eq!((output.code, output.stdout.as_str()), (2, ""), "{line}");
        assert_has(&output.stderr, "--help");
    }
}

#[test]
fn a_failure_is_an_error_and_a_hint_on_stderr() {
    let home = Home::new();
    let plain = home.run(["sync"]);
    assert_eq!((plain.code, plain.stdout.as_str()), (1, ""));

    let as_json = home.run(["sync", "--json"]);
    assert_eq!(error_code(&as_json), "no_origin");
    let text = |key: &str| as_json.json()["error"][key].as_str().unwrap().to_owned();
    assert_eq!(plain.stderr, format!("error: {}\n\nhint: {}\n", text("message"), text("hint")));
}

#[test]
fn a_models_text_cannot_steer_the_terminal() {
    let home = Home::demo_without_proposals();
    let hostile = "A\u{1b}[2K\rB\u{202e}C\u{9b}D\u{e0041}E\n  99@1  ISIN  [approved]";
    let arguments = json!({"fund_id": VWCE, "fields": {"Notes": hostile}, "sources": [hostile]});
    home.sidecar().call("update_fund", arguments);

    let plain = home.run(["review", "list"]).ok().stdout;
    assert_has(&plain, r"source: A\u{1b}[2K\rB\u{202e}C\u{9b}D\u{e0041}E\n  99@1");
    assert!(!plain.lines().any(|line| line.trim_start().starts_with("99@1")), "{plain}");

    let as_json = home.run(["review", "list", "--json"]).ok();
    assert_eq!(as_json.json()[0]["sources"], json!([hostile]));

    let refusal = home.run(["review", "approve", "--reviewer", "R", "--provider", hostile]);
    for text in [plain, as_json.stdout, refusal.stderr] {
        assert!(!text.contains(['\u{1b}', '\r', '\u{202e}', '\u{9b}', '\u{e0041}']), "{text:?}");
    }
}

#[test]
fn a_reader_that_has_left_is_no_failure() {
    let (home, _) = with_approval();
    for line in ["review list", "review list --json", "pending", "status", "sync"] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = home.command(line.split(' '));
        Output::of(command.stdout(writer.try_clone().unwrap()).stderr(writer)).ok();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_script_that_could_not_be_saved_is_a_failure() {
    let (home, _) = with_approval();
    let full_disk = File::options().write(true).open("/dev/full").unwrap();
    let output = Output::of(home.command(["pending"]).stdout(full_disk));
    assert_eq!(output.code, 1);
    assert_has(&output.stderr, "error: Could not write the output: No space left");
}

#[test]
fn bash_completes_both_commands() {
    let home = Home::new();
    for (name, script, typed, completed) in [
        ("alpha-mcp", home.run(["completions", "bash"]), "publ", "publish"),
        ("alpha-lab", home.lab("completions Bash"), "veri", "verify"),
    ] {
        home.write("script", script.ok().stdout);
        let complete = r#". ./script; COMP_WORDS=($0 $1); COMP_CWORD=1; $(complete -p $0 | grep -o ' _[^ ]*') $0 $1 $0; echo $COMPREPLY"#;
        assert_eq!(
            alpha_tests::Output::of(home.isolated("bash").args(["-c", complete, name, typed]))
                .ok()
                .stdout
                .trim(),
            completed
        );
    }
}
