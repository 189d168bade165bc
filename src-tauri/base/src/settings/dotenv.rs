//! Reads and writes `.env` text in python-dotenv's grammar, which users' files are written in.
//!
//! The Rust crates for this treat an unquoted backslash as an escape, which breaks `Z:\DataSets`.

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) const MAX_FILE_BYTES: u64 = 256 * 1024;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Parsed {
    pub values: BTreeMap<String, String>,
    /// Numbers of the lines that are neither a setting, a comment nor blank.
    pub unreadable_lines: Vec<usize>,
}

/// `${NAME}` is looked up in `environment`, and then among the file's earlier lines.
pub(super) fn parse(text: &str, environment: &BTreeMap<String, String>) -> Parsed {
    let mut parsed = Parsed::default();
    for (span, binding) in statements(text) {
        match binding {
            Some((key, value)) => {
                let known = |name: &str| environment.get(name).or(parsed.values.get(name)).cloned();
                let value = expand(&value, known);
                parsed.values.insert(key.into(), value);
            }
            None => parsed.unreadable_lines.push(text[..span.start].matches('\n').count() + 1),
        }
    }
    parsed
}

/// `text` with `key` set to `value`, and everything else as it was.
pub(super) fn with_value(text: &str, key: &str, value: &str) -> String {
    let escaped = value
        .replace('\\', r"\\")
        .replace('"', "\\\"")
        .replace('\n', r"\n")
        .replace('\r', r"\r")
        // The grammar has no escape for `${`, but a nameless variable gives its default.
        .replace("${", "${:-$}{");
    let line = format!("{key}=\"{escaped}\"");
    let binds_key = |binding: &Binding| binding.as_ref().is_some_and(|(name, _)| *name == key);
    match statements(text).filter(|(_, binding)| binds_key(binding)).last() {
        Some((span, _)) => [&text[..span.start], &line, &text[span.end..]].concat(),
        None => {
            let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
            [text, gap, &line, newline].concat()
        }
    }
}

/// A key and its unexpanded value, or `None` for a line that could not be read.
type Binding<'a> = Option<(&'a str, String)>;

const BLANK: [char; 2] = [' ', '\t'];

/// Each statement with its place in the text, leaving out any comment after it.
fn statements(text: &str) -> impl Iterator<Item = (Range<usize>, Binding<'_>)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        while rest.starts_with('#') {
            rest = split_line(rest).1.trim_start();
        }
        if rest.is_empty() {
            return None;
        }
        let start = text.len() - rest.len();
        let (binding, after) = match assignment(rest) {
            Some((key, value, after)) => (Some((key, value)), after),
            None => (None, split_line(rest).1),
        };
        rest = split_line(after).1;
        Some((start..text.len() - after.len(), binding))
    })
}

fn assignment(text: &str) -> Option<(&str, String, &str)> {
    let text = text.strip_prefix("export").filter(|rest| rest.starts_with(BLANK)).unwrap_or(text);
    let equals = split_line(text).0.find('=')?;
    let key = text[..equals].trim().trim_matches('\'');
    if key.is_empty() || key.contains(|c: char| c.is_whitespace() || c == '#') {
        return None;
    }
    let text = &text[equals + 1..];
    let (value, rest) = match text.trim_start_matches(BLANK).split_at_checked(1) {
        Some(("\"", body)) => quoted(body, '"')?,
        Some(("'", body)) => quoted(body, '\'')?,
        _ => {
            let line = split_line(text).0;
            let comment = line.match_indices('#').find(|(at, _)| line[..*at].ends_with(BLANK));
            let value = comment.map_or(line, |(at, _)| &line[..at]).trim_end();
            (value.trim_start().to_owned(), &text[value.len()..])
        }
    };
    let trailing = split_line(rest).0.trim();
    (trailing.is_empty() || trailing.starts_with('#')).then_some((key, value, rest))
}

/// Decodes up to the closing quote, and returns what follows it.
fn quoted(body: &str, quote: char) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut chars = body.chars();
    loop {
        match chars.next()? {
            c if c == quote => return Some((value, chars.as_str())),
            '\\' => match (quote, chars.next()?) {
                (_, c @ ('\\' | '\'')) | ('"', c @ '"') => value.push(c),
                ('"', 'a') => value.push('\x07'),
                ('"', 'b') => value.push('\x08'),
                ('"', 'f') => value.push('\x0c'),
                ('"', 'n') => value.push('\n'),
                ('"', 'r') => value.push('\r'),
                ('"', 't') => value.push('\t'),
                ('"', 'v') => value.push('\x0b'),
                (_, unknown) => value.extend(['\\', unknown]),
            },
            c => value.push(c),
        }
    }
}

/// Lines that each double the one before would otherwise fill the memory.
const MAX_EXPANDED_BYTES: usize = 32 * 1024;

fn expand(mut text: &str, known: impl Fn(&str) -> Option<String>) -> String {
    let mut expanded = String::new();
    while expanded.len() < MAX_EXPANDED_BYTES
        && let Some((before, rest)) = text.split_once("${")
        && let Some((variable, after)) = rest.split_once('}')
    {
        let (name, default) = variable.split_once(":-").unwrap_or((variable, ""));
        expanded += before;
        expanded += known(name).as_deref().unwrap_or(default);
        text = after;
    }
    expanded + text
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Parsed {
        parse(text, &BTreeMap::from([("USER".into(), "desk".into())]))
    }

    #[test]
    fn values_read_as_python_dotenv_reads_them() {
        for (text, expected) in [
            ("K=v", "v"),
            ("  export K = two words  \r\n", "two words"),
            ("K=v # note", "v"),
            ("K=a#b", "a#b"),
            ("K= # note", ""),
            (r"K=Z:\DataSets\new", r"Z:\DataSets\new"),
            (r#"K="a\tb\\c\D\"" # note"#, "a\tb\\c\\D\""),
            (r"K='a\tb\'c'", r"a\tb'c"),
            ("K=\"two\nlines\"", "two\nlines"),
            ("K=1\n# K=3\nK=2", "2"),
            ("A=x\nK='${A}/${USER}/${NONE:-d}/${NONE}/$USER'", "x/desk/d//$USER"),
            ("K=é", "é"),
        ] {
            let parsed = read(text);
            assert_eq!(parsed.values["K"], expected, "{text}");
            assert_eq!(parsed.unreadable_lines, [0; 0], "{text}");
        }
    }

    #[test]
    fn an_unreadable_line_is_named_and_the_others_count() {
        let parsed = read("A=1\nsome words\nB=\"open\nC=3\n");
        assert_eq!(parsed.unreadable_lines, [2, 3]);
        assert_eq!(parsed.values.keys().collect::<Vec<_>>(), ["A", "C"]);
    }

    #[test]
    fn expansion_is_bounded() {
        let doubling = format!("K=x\n{}", "K=${K}${K}\n".repeat(80));
        assert!(read(&doubling).values["K"].len() < 4 * MAX_EXPANDED_BYTES);
    }

    #[test]
    fn a_written_value_reads_back_whole() {
        for value in [r"Z:\tools\new\", "it's \"so\" # really", "${USER}", "two\r\nlines", "é😀"]
        {
            assert_eq!(read(&with_value("", "K", value)).values["K"], value);
        }
    }

    #[test]
    fn writing_keeps_the_rest_of_the_file() {
        let text = "# mine\r\nK=old # why\r\nB=2";
        assert_eq!(with_value(text, "K", "new"), "# mine\r\nK=\"new\" # why\r\nB=2");
        assert_eq!(with_value(text, "C", "3"), format!("{text}\r\nC=\"3\"\r\n"));
    }
}
