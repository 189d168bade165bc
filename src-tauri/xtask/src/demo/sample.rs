//! The demo's home, made afresh for each run and cut off from the user's own settings.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::assistant::Assistant;
use crate::project::Project;
use crate::step;

pub(super) const REVIEWER: &str = "Demo reviewer";
const SIGNAL: &str = "rank(-ts_sum(returns, 5))";
const ORIGIN: &str = "home/origin/Global.db";

pub(super) struct Sample<'a> {
    project: &'a Project,
    folder: PathBuf,
}

impl<'a> Sample<'a> {
    /// Builds the origin, syncs it, and has an MCP client propose the sample edits.
    pub(super) fn create(project: &'a Project, folder: &str) -> Result<Self> {
        step(&format!("Making a fresh sample home in {folder}"));
        let sample = Self { project, folder: project.path(folder) };
        project.sh.remove_path(&sample.folder)?;
        project.sh.create_dir(sample.folder.join("user"))?;
        let made = sample.json(&["demo", "home", "--no-proposals"])?;
        println!("The origin, {folder}/{ORIGIN}, holds {} real funds.", made["funds"]);

        step("Syncing the replica");
        sample.show(&["sync"])?;

        step("An MCP client starts the sidecar and proposes edits");
        let mut assistant = Assistant::connect(sample.command("alpha-mcp"))?;
        for proposal in made["proposals"].as_array().context("no sample proposals")? {
            let result = assistant.call("update_fund", proposal)?;
            let updated = result["updated"].as_object().context("no `updated` in the result")?;
            let columns: Vec<_> = updated.keys().map(String::as_str).collect();
            let fund = result["fund"].as_str().unwrap_or_default();
            println!("update_fund {fund}: {}", columns.join(", "));
        }
        assistant.hang_up()?;

        step("A colleague changes one of those cells at the origin, and mistypes a few others");
        sample.show(&["demo", "home", "--colleague"])?;
        sample.show(&["sync"])?;

        step("Synthetic research is added: a replay, and prices with a local run on them");
        sample.show(&["demo", "home", "--research"])?;
        sample.show(&["lab", "run", "list"])?;

        step("An expression is backtested on the synthetic prices");
        sample.show(&["lab", "backtest", "--prices", "synthetic-sample", SIGNAL])?;
        Ok(sample)
    }

    /// One of our programs, on the sample home, with a scratch `HOME` and nothing else.
    pub(super) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.project.binary(program));
        command.env_clear().env("HOME", self.folder.join("user")).current_dir(&self.folder);
        // Windows programs cannot start without this one.
        command.envs(env::var_os("SystemRoot").map(|value| ("SystemRoot", value)));
        command.arg("--home").arg(self.home()).stdin(Stdio::null());
        command
    }

    /// Runs `alpha-mcp` in view of the user.
    pub(super) fn show(&self, args: &[&str]) -> Result<()> {
        let typed = args.iter().map(|arg| quoted(arg)).collect::<Vec<_>>().join(" ");
        println!("$ alpha-mcp {typed}");
        ensure!(self.command("alpha-mcp").args(args).status()?.success(), "`{typed}` failed");
        Ok(())
    }

    pub(super) fn json(&self, args: &[&str]) -> Result<Value> {
        let mut command = self.command("alpha-mcp");
        let output = command.args(args).arg("--json").stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "`alpha-mcp {}` failed", args.join(" "));
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    pub(super) fn apply_to_origin(&self) -> Result<()> {
        self.show(&["pending", "apply", "--to", ORIGIN, "--reviewer", REVIEWER])
    }

    /// How to run `alpha-mcp` on this home from the root of the checkout.
    pub(super) fn invocation(&self) -> String {
        let root = self.project.sh.current_dir();
        let short =
            |path: &Path| quoted(&path.strip_prefix(&root).unwrap_or(path).to_string_lossy());
        format!("{} --home {}", short(&self.project.binary("alpha-mcp")), short(&self.home()))
    }

    fn home(&self) -> PathBuf {
        self.folder.join("home")
    }
}

fn quoted(word: &str) -> String {
    if word.contains(' ') { format!("\"{word}\"") } else { word.to_owned() }
}
