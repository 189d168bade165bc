//! A caller's own SELECT.
//!
//! It runs in a child process. One step of SQLite can outlast any deadline, and its limit on memory
//! is for a whole process, so only there do both limits hold without touching other work.

mod child;
mod guard;
mod suggestion;
#[cfg(test)]
mod tests;

use std::process::Command;
use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::{Limits, Stopped};
use alpha_base::process::{Process, own_program};
use serde::{Deserialize, Serialize};

pub use self::child::serve_query_if_asked;
use crate::Replica;

pub const TIME_LIMIT: Duration = Duration::from_secs(10);
const MEMORY_LIMIT_MB: u32 = 256;
const MAX_SQL_BYTES: usize = 100_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Query {
    pub sql: String,
    pub limit: usize,
    pub offset: u64,
    /// The most that the rows may take as JSON. The first row is cut to fit.
    pub max_chars: usize,
    /// The only tables and views that may be read, if not all may.
    pub permitted: Option<Vec<String>>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct QueryPage {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<serde_json::Value>>,
    pub next_offset: Option<u64>,
    /// The columns of the only row, of which just the start is given.
    pub cut_columns: Vec<String>,
    pub tables_read: Vec<String>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic, Serialize, Deserialize)]
pub enum QueryError {
    #[error("The query is wrong: {fault}")]
    #[diagnostic(code(bad_query), severity(Warning), help("{advice}"))]
    Wrong { fault: String, advice: String },

    #[error("The query was refused, because {0}")]
    #[diagnostic(
        code(query_refused),
        severity(Warning),
        help("Send one SELECT statement that reads the listed tables and views")
    )]
    Refused(String),

    #[error("The query was stopped, because it needed over {MEMORY_LIMIT_MB} MB of memory")]
    #[diagnostic(
        code(out_of_memory),
        severity(Warning),
        help("Sort or group fewer rows and columns, or add a LIMIT")
    )]
    OutOfMemory,

    #[error("The query was stopped, because it ran for {} seconds", .0.as_secs())]
    #[diagnostic(code(timed_out), help("Narrow it, and check that each join has its condition"))]
    TimedOut(Duration),

    #[error("The query could not be run: {0}")]
    #[diagnostic(code(database_error), help("Try again, and report this message if it comes back"))]
    Failed(String),
}

impl Replica {
    /// It ends at [`TIME_LIMIT`], or sooner if `limits` say so, and so does its hold on the replica.
    pub fn query(&self, query: &Query, limits: &Limits) -> Result<QueryPage, Problem> {
        if query.sql.len() > MAX_SQL_BYTES {
            return Err(
                QueryError::Refused(format!("it is over {MAX_SQL_BYTES} bytes long")).into()
            );
        }
        // A replica that is missing or damaged is reported as it is for any lookup.
        self.read()?.table_names()?;

        let failed = |error: &dyn std::error::Error| QueryError::Failed(error.to_string());
        let mut command = Command::new(own_program().map_err(|error| failed(&error))?);
        let limits = Limits::new(limits.cancel(), limits.remaining().min(TIME_LIMIT));
        let mut child = Process::spawn(command.arg(child::FLAG).arg(self.path()), &limits)
            .map_err(|error| failed(&error))?;
        child.send(serde_json::json!(query).to_string().into());
        child.end_input();
        let stopped = |why| match why {
            Stopped::TimedOut(after) => Problem::from(QueryError::TimedOut(after)),
            cancelled => cancelled.into(),
        };
        let answer = child.take(usize::MAX).map_err(stopped)?;
        match serde_json::from_slice::<Result<QueryPage, QueryError>>(answer) {
            Ok(answer) => Ok(answer?),
            Err(_) => Err(QueryError::Failed(child.exit().map_err(stopped)?.summary()).into()),
        }
    }
}
