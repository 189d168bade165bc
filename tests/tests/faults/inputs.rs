//! Every file that people make: as Windows saves it, and far past its limit.

use std::fs;

use alpha_tests::lab::{self, CELL};
use alpha_tests::{Brain, Home, Output, programs};
use serde_json::{Value, json};

use crate::request::Request;

const CAPPED: [&str; 3] = ["prlimit", "--data=600000000", "--cpu=10"];

/// Checks that each way of saving `text` gives what the clean file does, and returns that.
#[track_caller]
fn however_saved(name: &str, text: &str, read: impl Fn(&Home) -> Value) -> Value {
    let windows = format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
    let forms: [Vec<u8>; 5] = [
        text.into(),
        windows[3..].into(),
        windows.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let [clean, others @ ..] = forms.map(|bytes| {
        let home = Home::new();
        home.write(name, bytes);
        read(&home)
    });
    others.iter().for_each(|other| assert_eq!(*other, clean, "{name}"));
    clean
}

#[test]
fn notepads_ways_of_saving_change_nothing() {
    let fixture = format!("{:#}", lab::fixture(6, 0));
    let replay = |home: &Home, flags: &str| {
        let run = home.create_run(&format!("--fixture fixture.json {flags}"));
        home.lab(&format!("run execute {run}")).ok();
        lab::each(&home.candidates(&run), "state")
    };
    let states = however_saved("fixture.json", &fixture, |home| replay(home, ""));
    assert_eq!(states.as_array().unwrap().len(), 6);

    for (name, flag) in [
        ("limits", "--limit-policy"),
        ("routing", "--routing-policy"),
        ("error-taxonomy", "--error-taxonomy"),
    ] {
        let policy = fs::read_to_string(programs::in_checkout(&format!(
            "src-tauri/research/policies/{name}.v1.yaml"
        )))
        .unwrap();
        let found = however_saved("policy.yaml", &policy, |home| {
            home.write("fixture.json", &fixture);
            replay(home, &format!("{flag} policy.yaml"))
        });
        assert_eq!(found, states);
    }

    let listed = however_saved("list.csv", "Expression;Claim\nrank(px);Prix élevé\n", |home| {
        home.lab("expr check --file list.csv --json").ok().json()
    });
    alpha_tests::assert_has(&listed, "rank(px)");

    assert_eq!(
        however_saved("../home/.env", "# Mine\nALPHA_MCP_REVIEWER=Zoë\n", |home| {
            home.status()["reviewer"].take()
        }),
        "Zoë"
    );

    let prompt = however_saved(
        "../home/prompts/scan.md",
        "+++\ndescription = 'Scan'\n+++\nÉtape 1\nÉtape 2\n",
        |home| {
            home.sidecar().request("prompts/get", json!({"name": "scan"}))["result"]["messages"][0]
                ["content"]["text"]
                .take()
        },
    );
    assert_eq!(prompt, "Étape 1\nÉtape 2");

    let cards = however_saved(
        "notes/note.md",
        &format!("# Notes\n{}", lab::card("MC-A", "1", "Raise décay")),
        |home| {
            let source = home.lab("corpus inventory notes").ok().json()["source_ids"][0].take();
            home.lab(&format!("corpus extract {}", source.as_str().unwrap())).ok();
            home.lab("cards list").ok().stdout.contains("MC-A").into()
        },
    );
    assert_eq!(cards, true);
}

#[test]
fn a_letter_in_windows_old_encoding_is_pointed_out_and_never_guessed() {
    let home = Home::new();
    home.write("list.csv", b"expression,claim\r\nrank(px),Prix \xe9lev\xe9\r\n");
    home.lab("expr check --file list.csv").refused("line 2 is not saved as UTF-8");
    home.write("../home/.env", b"# Zo\xeb's\r\nALPHA_MCP_REVIEWER=Zo\xeb\r\n");
    alpha_tests::assert_has(
        &home.run(["status"]).ok().stderr,
        "ALPHA_MCP_REVIEWER has a letter that could not be read",
    );
}

#[test]
fn a_file_with_no_end_or_a_bomb_is_refused_under_a_cap_on_memory_and_time() {
    let home = Home::demo_without_proposals().with_keychain();
    let (_brain, run) = (Brain::named_in(&home), home.create_replay(3, 0));
    home.write("one.txt", "rank(px)");
    home.write("deep.json", "[".repeat(1_000_000));
    home.write("deep.txt", "(".repeat(60_000));
    home.write("many.txt", "a\n".repeat(20_000_000));
    home.write("many.csv", format!("expression\n{}", "a\n".repeat(20_000_000)));
    home.write("many.json", format!("[{}{{}}]", "{},".repeat(20_000_000)));
    home.write("slots.txt", format!("rank({})", ["<1,2,3>"; 60].join("+")));
    home.write("wide.txt", "px + ".repeat(4800) + &["<0,1,2,3,4,5,6,7,8,9>"; 5].join("+"));
    let laughs = (1..12).map(|level| {
        format!("a{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(","))
    });
    home.write("laughs.yaml", format!("a0: &a0 [x]\n{}", String::from_iter(laughs)));

    for (line, cause) in [
        ("review import /dev/zero", "limit of 64 MiB"),
        ("lab account import /dev/zero", "limit of 4 MiB"),
        ("lab run create CELL --fixture /dev/zero", "limit of 128 MiB"),
        ("lab run create CELL --limit-policy /dev/zero", "limit of 1 MiB"),
        ("lab run create CELL --limit-policy laughs.yaml", "laughs.yaml"),
        ("lab run create CELL --fixture deep.json", "deep.json"),
        ("lab candidates add RUN --file /dev/zero", "limit of 64 MiB"),
        ("lab candidates add RUN --file many.txt", "100000"),
        ("lab candidates add RUN --file many.csv", "100000"),
        ("lab candidates add RUN --file many.json", "100000"),
        ("lab candidates add RUN --file deep.json", "recursion limit"),
        ("lab candidates add RUN --templates slots.txt", "100000"),
        ("lab candidates add RUN --templates wide.txt", "limit of 64 MiB"),
        ("lab expr check --file one.txt --fields /dev/zero", "limit of 128 MiB"),
        ("lab expr check --file deep.txt", "cannot be used"),
    ] {
        let command = home.command(line.replace("CELL", CELL).replace("RUN", &run).split(' '));
        Output::of(&mut home.wrapped(&CAPPED, &command)).refused(cause);
    }

    let mut sign_in =
        home.wrapped(&CAPPED, &home.lab_command("account sign-in --email a@example.com"));
    Output::of(sign_in.stdin(fs::File::open("/dev/zero").unwrap())).refused("limit of 4 KiB");

    let update = json!({"fund_id": 1, "fields": {"Notes": "x".repeat(2 << 20)}});
    alpha_tests::assert_has(
        &Request::tool(&home, "update_fund", update).under(&home, &CAPPED).said,
        "1048576",
    );
    assert_eq!(home.edits().len(), 0);
}
