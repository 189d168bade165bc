//! The guarded script, run by the real `sqlite3` shell.

use alpha_replica::read::Value;
use serde_json::json;

use crate::scene::Scene;

fn awkward_texts() -> Vec<String> {
    let many_lines: Vec<_> = (0..5000).map(|line| format!("Line {line}")).collect();
    let short = [
        "It's \"quoted\", `too`",
        "a; DROP TABLE FundsDataSets; -- b",
        "one\r\ntwo\rthree\n\nfour",
        "📈 Żółć 基金 \u{202e}\u{1b}[2K",
        "first\n.quit\n.shell false\ngo\n/\nlast",
        "/* open comment \\ ? :name @name $name %s",
    ];
    short.map(String::from).into_iter().chain([many_lines.join("\n"), "é".repeat(20_000)]).collect()
}

#[test]
fn awkward_text_survives_as_a_value_a_guard_and_a_note_in_any_encoding() {
    for encoding in ["UTF-8", "UTF-16le", "UTF-16be"] {
        let scene = Scene::with(&format!("PRAGMA encoding = '{encoding}'"), |_| "TEXT");
        // Each text is the next one's `before`.
        for text in awkward_texts() {
            scene.colleague_sets("Notes", Value::Null);
            scene.sync();
            scene.approved("IndexName", &*text);
            scene.approved("Notes", &*text);
            let script = scene.script();
            assert!(script.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')));
            assert!(script.lines().all(|line| line.starts_with("-- ") || line.ends_with(';')));
            for _ in 0..2 {
                assert_eq!(scene.run_in_shell(&script), "");
                let cells = [scene.cell("IndexName"), scene.cell("Notes")];
                assert!(cells.iter().all(|cell| cell.as_text() == Some(&text)), "{encoding}");
            }
            assert_eq!(scene.sync().landed, 2);
        }
    }
}

#[test]
fn whatever_a_cell_holds_can_be_replaced() {
    for before in [
        "x'00ff'",
        "CAST(x'e9' AS TEXT)",
        "0.1",
        "1e300",
        "-9007199254740993",
        "'a' || char(0) || 'b'",
    ] {
        let scene = Scene::with("", |_| "");
        scene.at_origin(&format!("UPDATE FundsDataSets SET IndexName = {before}"));
        scene.sync();
        scene.approved("IndexName", "Ours");
        assert_eq!(scene.run_in_shell(&scene.script()), "", "{before}");
        assert_eq!(scene.cell("IndexName"), "Ours".into());
    }
}

#[test]
fn a_collation_does_not_hide_a_colleagues_change() {
    for (declared, theirs) in [("TEXT COLLATE NOCASE", "OLD"), ("TEXT COLLATE RTRIM", "old ")] {
        let scene = Scene::with("", |_| declared);
        scene.colleague_sets("IndexName", "old");
        scene.sync();
        scene.approved("IndexName", "new");
        scene.colleague_sets("IndexName", theirs);
        assert_eq!(scene.run_in_shell(&scene.script()), "1|FundsDataSets|1|IndexName\n");
        assert_eq!((scene.cell("IndexName"), scene.sync().conflicts), (theirs.into(), 1));
    }
}

#[test]
fn comments_hold_no_data() {
    let scene = Scene::new();
    scene.colleague_sets("FundTickerUnique", "SECRET");
    scene.sync();
    scene.approved("IndexName", json!("SECRET"));
    assert!(!scene.script().lines().any(|line| line.starts_with("--") && line.contains("SECRET")));
}
