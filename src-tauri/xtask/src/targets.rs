//! The parts of the project that can be tested alone, and what each must have built first.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use xshell::Cmd;

use crate::project::Project;
use crate::{install, step};

/// The package whose tests drive whole programs.
pub(crate) const SUITES: &str = "alpha-tests";
/// `setup` copies all three, so every suite gets them.
const COMMANDS: [&str; 3] = ["alpha-mcp", "alpha-lab", "alpha-lab-mcp"];
const APP: &str = "alpha-desk";
const SUITES_WITH_THE_APP: [&str; 2] = ["faults", "window"];
/// Selecting these gives every dependency the features that it has in the whole workspace. None has
/// a library, so `--lib` builds nothing of theirs.
const ALL_FEATURES: &str = "-p alpha-features -p alpha-desk -p alpha-fuzz -p xtask";

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Target {
    Page,
    Suite(String),
    /// With the flags by which cargo selects its tests.
    Crate {
        package: String,
        flags: String,
    },
}

impl Target {
    pub(crate) fn named(project: &Project, name: &str) -> Result<Self> {
        let workspace = project.cargo("metadata --no-deps --format-version 1").read()?;
        let mut all = by_name(&serde_json::from_str(&workspace)?)?;
        all.remove(name).with_context(|| {
            let names = Vec::from_iter(all.into_keys()).join(", ");
            format!("there is no suite or crate named `{name}`. Choose one of: {names}")
        })
    }

    /// Runs the tests whose names contain `filter`, and fails if there is none.
    pub(crate) fn test(&self, project: &Project, filter: Option<&str>) -> Result<()> {
        let flags = match self {
            Self::Page => {
                install::for_page(project)?;
                let filter = filter.map_or(String::new(), |file| format!(" -- {file}"));
                return project.npm("ui", &format!("test{filter}"));
            }
            Self::Suite(suite) => {
                install::for_tests(project)?;
                build_suite(project, suite)?;
                format!("--workspace --test {suite}")
            }
            Self::Crate { package, flags } => {
                install::for_crate_tests(project)?;
                if package == APP {
                    install::for_window(project)?;
                    project.build_ui_if_missing()?;
                }
                flags.clone()
            }
        };
        let tests = || {
            let tests = project.cargo(&format!("test --locked --no-fail-fast {flags} --"));
            match self {
                Self::Suite(suite) => with_programs(tests, suite).args(filter),
                _ => tests.args(filter),
            }
        };
        let count = |tests: Cmd| -> Result<usize> {
            Ok(tests.arg("--list").read()?.lines().filter(|line| line.ends_with(": test")).count())
        };
        let (matching, slow) = (count(tests())?, count(tests().arg("--ignored").ignore_stderr())?);
        match filter {
            Some(filter) if matching == 0 => bail!("no test here has `{filter}` in its name"),
            _ => ensure!(matching > 0, "there are no tests here"),
        }
        ensure!(matching > slow, "only slow tests match: see `cargo xtask slow --help`");
        step("Running the tests");
        Ok(tests().run()?)
    }
}

/// Builds a suite and its programs, and gives the command that runs it with these arguments.
pub(crate) fn suite<'a>(project: &'a Project, suite: &str, args: &str) -> Result<Cmd<'a>> {
    build_suite(project, suite)?;
    let tests = project.cargo(&format!("test --locked --workspace --test {suite} -- {args}"));
    Ok(with_programs(tests, suite))
}

/// Cargo builds no other package's programs for a test.
fn build_suite(project: &Project, suite: &str) -> Result<()> {
    let programs = programs_of(suite);
    if programs.contains(&APP) {
        project.build_ui()?;
    }
    project.build(&format!("--bin {} --test {suite}", programs.join(" --bin ")))
}

fn programs_of(suite: &str) -> Vec<&'static str> {
    COMMANDS.into_iter().chain(SUITES_WITH_THE_APP.contains(&suite).then_some(APP)).collect()
}

/// A test that asks for any other program fails, instead of running an old build of it.
fn with_programs<'a>(tests: Cmd<'a>, suite: &str) -> Cmd<'a> {
    tests.env("ALPHA_TEST_PROGRAMS", programs_of(suite).join(" "))
}

/// A crate goes by its package's name, and also by that without `alpha-` unless a suite has it.
fn by_name(workspace: &Value) -> Result<BTreeMap<String, Target>> {
    let mut all = BTreeMap::from([("ui".to_owned(), Target::Page)]);
    for package in workspace["packages"].as_array().context("no packages")? {
        let name = package["name"].as_str().context("a package has no name")?;
        let tested = |kind: &'static str| {
            let targets = package["targets"].as_array().into_iter().flatten();
            let targets = targets.filter(move |it| it["kind"][0] == kind && it["test"] == true);
            targets.filter_map(|target| target["name"].as_str())
        };
        if name == SUITES {
            all.extend(tested("test").map(|suite| (suite.into(), Target::Suite(suite.into()))));
            continue;
        }
        // Beside a library, a program is only a call to it.
        let own = match (tested("lib").next(), tested("bin").next()) {
            (Some(_), _) => "--lib".to_owned(),
            (None, Some(program)) => format!("--bin {program}"),
            (None, None) => continue,
        };
        let others = String::from_iter(tested("test").map(|test| format!(" --test {test}")));
        let flags = format!("-p {name} {ALL_FEATURES} {own}{others}");
        let target = Target::Crate { package: name.into(), flags };
        all.entry(name.trim_start_matches("alpha-").into()).or_insert(target.clone());
        all.insert(name.into(), target);
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::json;

    use super::*;

    #[test]
    fn a_suite_takes_the_short_name_from_a_crate() {
        let target = |kind, name| json!({"kind": [kind], "name": name, "test": true});
        let cli = json!({"name": "alpha-cli", "targets": [target("lib", "a"), target("bin", "b")]});
        let review = json!({"name": "alpha-review", "targets": [target("lib", "c"), target("test", "tables")]});
        let suites =
            json!({"name": SUITES, "targets": [target("lib", "d"), target("test", "cli")]});
        for packages in [[&cli, &review, &suites], [&suites, &review, &cli]] {
            let all = by_name(&json!({"packages": packages})).unwrap();
            assert_eq!(
                Vec::from_iter(all.keys()),
                ["alpha-cli", "alpha-review", "cli", "review", "ui"]
            );
            assert_eq!(all["cli"], Target::Suite("cli".into()));
            let flags = format!("-p alpha-review {ALL_FEATURES} --lib --test tables");
            assert_eq!(all["review"], Target::Crate { package: "alpha-review".into(), flags });
        }
    }

    #[test]
    fn testing_one_crate_changes_no_dependencys_features() {
        let project = Project::open().unwrap();
        let features = |packages: &str| {
            let tree = format!("tree --locked {packages} --prefix none --format {{p}}:{{f}}");
            let lines = project.cargo(&tree).read().unwrap();
            BTreeSet::from_iter(lines.lines().map(|line| line.trim_end_matches(" (*)").to_owned()))
        };
        let changed = &features(ALL_FEATURES) - &features("--workspace");
        assert!(changed.is_empty(), "tests/features lacks a dependency that affects {changed:#?}");
    }
}
