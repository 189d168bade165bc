//! Running the script in the `sqlite3` shell on the origin's host, and reading how far it got.

use alpha_replica::{Cancel, RemoteDatabase, ShellRun};

use super::Skipped;
use crate::script::Script;
use crate::{EditId, Result, ReviewError};

const STEP: &str = "alpha-desk step ";
const COMMITTING: &str = "alpha-desk committing";
const COMMITTED: &str = "alpha-desk committed";

pub(super) fn run(
    origin: &RemoteDatabase,
    script: &Script,
    cancel: &Cancel,
) -> Result<Vec<Skipped>> {
    let run = origin.run(&with_markers(script), cancel)?;
    let printed = |marker: &str| run.stdout.lines().any(|line| line == marker);
    let ShellRun { stdout, refusal, ending } = &run;
    if printed(COMMITTED) {
        let ids = stdout.lines().filter_map(|line| line.parse().ok().map(EditId));
        return Ok(script.skipped(&Vec::from_iter(ids)));
    }
    // The shell's own error before the commit means that it has rolled everything back.
    let Some(cause) = refusal
        .clone()
        .filter(|cause| !printed(COMMITTING) || cause.contains("database is locked"))
    else {
        return Err(ReviewError::OutcomeUnknown {
            place: origin.to_string(),
            cause: ending.clone(),
        });
    };
    let last_step =
        stdout.lines().rev().find_map(|line| line.strip_prefix(STEP)?.parse::<usize>().ok());
    Err(match last_step.and_then(|step| script.steps.get(step)) {
        Some(step) if !printed(COMMITTING) => {
            ReviewError::EditRefused { edit: step.describe(), cause }
        }
        _ => ReviewError::ApplyFailed { place: origin.to_string(), cause },
    })
}

fn with_markers(script: &Script) -> String {
    let say = |marker: &str| format!("SELECT '{marker}';");
    let steps = script.steps.iter().enumerate();
    let steps =
        steps.flat_map(|(number, step)| [vec![say(&format!("{STEP}{number}"))], step.statements()]);
    let closing = [Script::list_skipped_ids(), say(COMMITTING), "COMMIT;".into(), say(COMMITTED)];
    script
        .opening()
        .into_iter()
        .chain(steps.flatten())
        .chain(closing)
        .map(|line| line + "\n")
        .collect()
}
