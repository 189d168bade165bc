//! `alpha-mcp setup`, `remove` and `clients`. One client's trouble does not hold up the others.

use std::path::PathBuf;

use alpha_app::{Home, Key, Problem, Registration, RegistrationState};
use serde_json::json;

use crate::terminal::{self, Report, ask};

#[derive(clap::Args)]
pub(super) struct Setup {
    /// The team's database: [USER@]HOST:PATH, or a file
    #[arg(long)]
    origin: Option<String>,
    /// Where sqlite3_rsync is on the origin's host
    #[arg(long, value_name = "PATH")]
    remote_exe: Option<String>,
    /// Has no effect; it is accepted so that older scripts keep working
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// Also put alpha-mcp, alpha-lab and alpha-lab-mcp on your PATH
    #[arg(long)]
    path: bool,
    /// The client's settings file, if it is not in the usual place
    #[arg(long, requires = "only")]
    file: Option<PathBuf>,
    #[command(flatten)]
    choice: Choice,
}

#[derive(clap::Args)]
pub(super) struct Remove {
    /// Also delete the replica, your settings and your secrets, but keep documents and ledgers
    #[arg(long, conflicts_with = "only")]
    purge: bool,
    #[command(flatten)]
    choice: Choice,
}

#[derive(clap::Args)]
struct Choice {
    /// Change only this client's settings
    #[arg(long, value_name = "ID", ignore_case = true, value_parser = alpha_app::CLIENTS.iter().map(|client| client.id).collect::<Vec<_>>())]
    only: Option<String>,
    /// Do not ask before changing a server named alpha that someone else added or edited
    #[arg(long)]
    force: bool,
}

impl Setup {
    pub(super) fn run(self, home: &Home) -> Result<Report, Problem> {
        let origin = self.origin.as_deref().map(alpha_app::spelt_out).transpose()?;
        let given =
            [(Key::DbOrigin, origin), (Key::RemoteExe, self.remote_exe), (Key::Git, self.git)];
        let given: Vec<_> =
            given.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
        if !given.is_empty() {
            home.leave_sample_for(given)?;
        }
        terminal::warn(&home.desk()?.settings().warnings);
        let mut clients = self.choice.clients(home)?;
        if let Some(file) = self.file {
            clients.truncate(1);
            (clients[0].config_file, clients[0].state) =
                (std::path::absolute(&file).unwrap_or(file), RegistrationState::Absent);
        }
        let mut report =
            self.choice.for_each(home, &clients, "Register Alpha Desk there?", |one, force| {
                home.connect(one.id, &one.config_file, force)?;
                Ok(format!("registered in {}. {}", one.config_file.display(), one.restart))
            })?;
        if self.path {
            home.set_on_path(true)?;
            report.line("The commands are on your PATH from your next login");
        }
        if clients.is_empty() {
            report.remark(
                "No AI client was found. Open yours once and run this again, or name it with --only",
            );
        } else if home.assistants()?.iter().any(|one| one.registered) {
            report.remark("Then ask your assistant: List the tables in alpha.");
        }
        Ok(report)
    }
}

impl Remove {
    pub(super) fn run(self, home: &Home) -> Result<Report, Problem> {
        let mut clients = self.choice.clients(home)?;
        clients.retain(|one| one.state != RegistrationState::Absent);
        let mut report = self.choice.for_each(home, &clients, "Remove it?", |one, force| {
            home.disconnect(one.id, &one.config_file, force)?;
            Ok(format!("removed from {}", one.config_file.display()))
        })?;
        if self.choice.only.is_none() {
            home.remove_sidecar()?;
        }
        if self.purge {
            let purged = home.purge()?;
            purged
                .deleted
                .iter()
                .for_each(|path| report.line(format!("Deleted {}", path.display())));
            purged
                .kept
                .iter()
                .for_each(|(path, what)| report.line(format!("Kept {}: {what}", path.display())));
            report.add("purged", json!(purged));
        }
        Ok(report.or_if_empty("No AI client had an entry to remove"))
    }
}

impl Choice {
    fn clients(&self, home: &Home) -> Result<Vec<Registration>, Problem> {
        let is_chosen = |one: &Registration| {
            self.only.as_ref().map_or(one.found, |id| id.eq_ignore_ascii_case(one.id))
        };
        Ok(home.assistants()?.into_iter().filter(is_chosen).collect())
    }

    /// An entry that is rightly left alone is no failure.
    fn for_each(
        &self,
        home: &Home,
        clients: &[Registration],
        question: &str,
        act: impl Fn(&Registration, bool) -> Result<String, Problem>,
    ) -> Result<Report, Problem> {
        let outcomes: Vec<_> = clients
            .iter()
            .map(|one| {
                let is_confirmed =
                    |why| ask::confirm(&format!("{}: {why}. {question}", one.name)).is_ok();
                (one, act(one, self.force || one.state.objection().is_some_and(is_confirmed)))
            })
            .collect();
        let mut report = Report::new(json!({"clients": home.assistants()?}))?;
        for (one, outcome) in outcomes {
            match outcome {
                Ok(done) => report.line(format!("{}: {done}", one.name)),
                Err(left) if left.refusal => {
                    report.remark(format!("{}: {}. {}", one.name, left.message, left.hint))
                }
                Err(failed) => {
                    report.fail(format!("{}: {}. {}", one.name, failed.message, failed.hint))
                }
            }
        }
        Ok(report)
    }
}

pub(super) fn list(home: &Home) -> Result<Report, Problem> {
    let clients = home.assistants()?;
    let mut report = Report::new(&clients)?;
    for one in &clients {
        let state = match one.state {
            _ if !one.found => "not found",
            RegistrationState::Registered if one.reached_at.is_some() => "connected",
            RegistrationState::Registered => "registered",
            RegistrationState::Absent => "not registered",
            RegistrationState::Disabled => "switched off",
            RegistrationState::Outdated => "other folders",
            RegistrationState::Removed => "entry removed",
            RegistrationState::Changed => "entry changed",
            RegistrationState::PythonTool => "Python tool",
            RegistrationState::Foreign => "another alpha",
            RegistrationState::Unreadable => "unreadable",
        };
        report.line(format!("{:<15} {state:<15} {}", one.id, one.config_file.display()));
        one.problem.iter().for_each(|problem| report.remark(&problem.message));
    }
    Ok(report)
}
