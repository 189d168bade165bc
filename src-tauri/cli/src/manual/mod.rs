//! Keeps the manual true to the code. `UPDATE_EXPECT=1` makes these tests write the generated pages.

mod command_lines;
mod commands;
mod tools;

use std::path::{Path, PathBuf};

fn in_checkout(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(relative)
}

#[track_caller]
fn assert_current(page: &str, markdown: &str) {
    let page = in_checkout("docs/reference").join(page);
    expect_test::expect_file![page].assert_eq(&format!("{}\n", markdown.trim_end()));
}

/// Nothing, if there are no rows.
fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let line = |cells: [String; N]| {
        format!("| {} |\n", cells.map(|cell| cell.replace('|', r"\|")).join(" | "))
    };
    let rows: String = rows.map(line).collect();
    if rows.is_empty() {
        return rows;
    }
    format!("{}|{}\n{rows}\n", line(header.map(Into::into)), "---|".repeat(N))
}

/// A help text as Markdown, with a full stop. Outside code, `<field>` would be taken for HTML.
fn sentence(help: &str) -> String {
    let parts = help.trim_end_matches('.').split('`').enumerate();
    let parts = parts.map(|(n, part)| match n % 2 {
        0 => part.replace('<', r"\<").replace('*', r"\*"),
        _ => part.into(),
    });
    parts.collect::<Vec<_>>().join("`") + "."
}

fn code_list(words: impl IntoIterator<Item: std::fmt::Display>) -> String {
    words.into_iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}
