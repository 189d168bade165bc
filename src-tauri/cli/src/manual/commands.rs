//! A page for each program, from the definitions that also give its `--help`.

use clap::{Arg, Command, CommandFactory};

use super::{assert_current, code_list, sentence, table};

#[test]
fn the_page_of_alpha_mcp_is_current() {
    assert_current("alpha-mcp.md", &page(crate::commands::Cli::command()));
}

#[test]
fn the_page_of_alpha_lab_is_current() {
    assert_current("alpha-lab.md", &page(crate::lab::Cli::command()));
}

fn page(program: Command) -> String {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let contents = program
        .get_subcommands()
        .map(|command| [format!("[`{0}`](#{0})", command.get_name()), about(command)]);
    let (shared, own): (Vec<_>, _) = arguments(&program).partition(|flag| flag.is_global_set());
    format!(
        "# `{name}`\n\n{about}\n\n\
         This page is generated from the program's own help. [Commands](commands.md) says what \
         the commands have in common.\n\n\
         {contents}Every command takes these flags:\n\n{shared}{own}{sections}",
        name = program.get_name(),
        about = about(&program),
        contents = table(["Command", "What it does"], contents),
        shared = flag_table(shared.into_iter()),
        own = match own.is_empty() {
            true => String::new(),
            false => format!("With no command, it also takes:\n\n{}", flag_table(own.into_iter())),
        },
        sections = sections(&program, &[]),
    )
}

/// One for each command under `parent`, whose own words after the program's name are `path`.
fn sections(parent: &Command, path: &[&str]) -> String {
    let section = |command: &Command| {
        let path = [path, &[command.get_name()]].concat();
        let level = "#".repeat(path.len() + 1);
        let opening = format!("{level} `{}`\n\n{}\n\n", path.join(" "), about(command));
        if path == ["lab"] {
            return opening + "[`alpha-lab`](alpha-lab.md) lists its commands.\n\n";
        }
        let call = match command.is_subcommand_required_set() {
            true => String::new(),
            false => {
                let own = arguments(command).filter(|flag| !flag.is_global_set());
                format!("```text\n{}\n```\n\n{}", usage(command), flag_table(own))
            }
        };
        opening + &call + &sections(command, &path)
    };
    parent.get_subcommands().map(section).collect()
}

fn about(command: &Command) -> String {
    let about = command.get_about().unwrap_or_else(|| panic!("`{command}` has no help text"));
    sentence(&about.to_string())
}

/// Only the first form, since each further command has a section of its own.
fn usage(command: &Command) -> String {
    let usage = command.clone().render_usage().to_string();
    usage.lines().take(1).map(|line| line.trim_start_matches("Usage: ")).collect()
}

fn arguments(command: &Command) -> impl Iterator<Item = &Arg> {
    let is_claps_own =
        |flag: &Arg| matches!(flag.get_action(), clap::ArgAction::Help | clap::ArgAction::Version);
    command.get_arguments().filter(move |flag| !is_claps_own(flag))
}

fn flag_table<'a>(flags: impl Iterator<Item = &'a Arg>) -> String {
    table(["Argument", "Meaning"], flags.map(|flag| [spellings(flag), meaning(flag)]))
}

fn spellings(flag: &Arg) -> String {
    let short = flag.get_short().map(|short| format!("-{short}"));
    let aliases = flag.get_visible_aliases().into_iter().flatten().map(|name| format!("--{name}"));
    code_list([flag.to_string()].into_iter().chain(short).chain(aliases))
}

fn meaning(flag: &Arg) -> String {
    let help = flag.get_help().unwrap_or_else(|| panic!("`{flag}` has no help text")).to_string();
    // A default that the parser does not know is written into the help, in clap's style.
    let (help, default) = match help.split_once(" [default: ") {
        Some((help, default)) => (help, default.trim_end_matches(']').to_owned()),
        None if flag.get_action().takes_values() => {
            let values = flag.get_default_values().iter().filter(|value| !value.is_empty());
            (help.as_str(), code_list(values.map(|value| value.display())))
        }
        None => (help.as_str(), String::new()),
    };
    let mut meaning = sentence(help);
    let choices = flag.get_possible_values();
    if !choices.is_empty() && !flag.is_hide_possible_values_set() {
        let choices = code_list(choices.iter().map(|choice| choice.get_name()));
        meaning += &format!(" Choices: {choices}.");
    }
    if !default.is_empty() {
        meaning += &format!(" Default: {}", sentence(&default));
    }
    meaning
}
