//! Every command line that the manual shows is one that the programs accept.

use std::fs;

use clap::error::ErrorKind;
use clap::{Command, CommandFactory};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use walkdir::WalkDir;

use super::in_checkout;

#[test]
fn every_command_line_in_the_manual_parses() {
    let files = ["README.md", "docs"].into_iter().flat_map(|name| WalkDir::new(in_checkout(name)));
    let files = files.map(|file| file.expect("list the manual").into_path());
    let mut found = Vec::new();
    for page in files.filter(|file| file.extension().is_some_and(|ending| ending == "md")) {
        let markdown = fs::read_to_string(&page).expect("read the page");
        found.extend(faults(&markdown).iter().map(|fault| format!("{}: {fault}", page.display())));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_wrong_command_line_is_found() {
    for (markdown, expected) in [
        ("Run `alpha-mcp review accept`.", 1),
        ("Run `alpha-lab run list --all`.", 1),
        ("Run `sync --everything`.", 1),
        ("Run `alpha-lab run create`, `sync --full` or `git --version`.", 0),
        ("```sh\nalpha-mcp sync # to be safe\nRUN=$(alpha-lab run create)\n```", 1),
        ("```sh\nsource <(alpha-mcp completions csh)\n```", 1),
        ("```sh\nalpha-lab backtest --prices us \"rank(close)\"\n```", 0),
    ] {
        assert_eq!(faults(markdown).len(), expected, "{markdown}");
    }
}

fn faults(markdown: &str) -> Vec<String> {
    let programs = [crate::commands::Cli::command(), crate::lab::Cli::command()];
    let (mut faults, mut events) = (Vec::new(), Parser::new(markdown));
    while let Some(event) = events.next() {
        match event {
            Event::Code(mention) => faults.extend(fault_in_mention(&programs, &mention)),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if &*language == "sh" => {
                let mut script = String::new();
                while let Some(Event::Text(text)) = events.next() {
                    script += &text;
                }
                let script = script.replace("\\\n", " ");
                faults.extend(script.lines().filter_map(|line| fault_in_script(&programs, line)));
            }
            _ => {}
        }
    }
    faults
}

/// A line of a script must be complete. It may stand inside `$(…)` or `<(…)`.
fn fault_in_script(programs: &[Command], line: &str) -> Option<String> {
    let inner = line.split_once("$(").or_else(|| line.split_once("<("));
    let words = shlex::split(inner.map_or(line, |(_, rest)| rest.trim_end_matches(')')))?;
    let (name, words) = words.split_first()?;
    let program = programs.iter().find(|program| program.get_name() == name)?;
    parse(program, words).map(|error| format!("{line}\n{error}"))
}

/// A sentence may leave arguments out, and the program's name too if it gives a flag.
fn fault_in_mention(programs: &[Command], mention: &str) -> Option<String> {
    let words = shlex::split(mention)?;
    let (first, rest) = words.split_first()?;
    let readings = programs.iter().filter_map(|program| match program.get_name() == first {
        true => Some((program, rest)),
        false => (mention.contains(" --") && program.find_subcommand(first).is_some())
            .then_some((program, words.as_slice())),
    });
    let errors = readings.map(|(program, words)| {
        parse(program, words).filter(|error| {
            matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand)
        })
    });
    let error = errors.collect::<Option<Vec<_>>>()?.pop()?;
    Some(format!("{mention}\n{error}"))
}

fn parse(program: &Command, words: &[String]) -> Option<clap::Error> {
    let parsed = program.clone().no_binary_name(true).try_get_matches_from(words);
    parsed.err().filter(clap::Error::use_stderr)
}
