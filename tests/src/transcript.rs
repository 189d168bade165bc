//! Snapshots of commands: what is typed, both streams and the exit code.

use std::sync::LazyLock;

use expect_test::Expect;
use regex::Regex;

use crate::{Home, Output};

/// What differs from one run to the next, and what is shown in its place.
static MASKS: LazyLock<[(Regex, &str); 5]> = LazyLock::new(|| {
    [
        (r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d(\.\d+)?Z?)?", "<time>"),
        (r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{20,}\b", "<id>"),
        (r"\d+ (second|minute)s? ago", "<a while> ago"),
        (r" in \d+(\.\d+)? ?s(econds?)?\b", " in <a while>"),
        (r"\d+(\.\d+)? [kM]B", "<size>"),
    ]
    .map(|(pattern, mask)| (Regex::new(pattern).expect("a pattern"), mask))
});

impl Home {
    /// Runs each line of the snapshot that starts with `$`, and compares what follows it: stdout,
    /// then stderr with `!` before each line, then the exit code unless that is 0.
    /// `UPDATE_EXPECT=1` writes the snapshot again.
    #[track_caller]
    pub fn assert_transcript(&self, expected: Expect) {
        self.assert_transcript_with(&[], expected);
    }

    /// The same, where each name stands for its value, in the commands and in what they print.
    #[track_caller]
    pub fn assert_transcript_with(&self, names: &[(&str, &str)], expected: Expect) {
        let mut shown = String::new();
        for line in expected.data().lines().filter_map(|line| line.trim().strip_prefix("$ ")) {
            let typed =
                names.iter().fold(line.into(), |it: String, (name, value)| it.replace(name, value));
            let Output { code, stdout, stderr } = self.run_typed(&typed);
            shown += &format!("$ {line}\n{}", self.masked(&stdout, names));
            for line in self.masked(&stderr, names).lines() {
                shown += &format!("{}\n", format!("! {line}").trim_end());
            }
            if code != 0 {
                shown += &format!("[exit {code}]\n");
            }
        }
        assert!(!shown.is_empty(), "the snapshot has no command");
        expected.assert_eq(&shown);
    }

    fn run_typed(&self, line: &str) -> Output {
        let words = shlex::split(line).expect("a command line");
        match &*words[0] {
            "alpha-mcp" => self.run(&words[1..]),
            "alpha-lab" => Output::of(self.lab_command("").args(&words[1..])),
            other => panic!("a transcript cannot run {other}"),
        }
    }

    fn masked(&self, text: &str, names: &[(&str, &str)]) -> String {
        let mut text =
            names.iter().fold(text.to_owned(), |it, (name, value)| it.replace(value, name));
        for (folder, mask) in [
            (self.path().into(), "<home>"),
            (self.working_folder(), "<work>"),
            (self.user_folder(), "~"),
        ] {
            text = text.replace(&*folder.to_string_lossy(), mask);
        }
        if cfg!(windows) {
            text = text.replace('\\', "/");
        }
        MASKS.iter().fold(text, |text, (pattern, mask)| pattern.replace_all(&text, *mask).into())
    }
}
