//! The few failures that belong to this front end, and the JSON form of any failure.

use std::io;

use alpha_app::Problem;
use serde_json::{Value, json};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub(crate) enum CliError {
    #[error("Could not write the output: {0}")]
    #[diagnostic(code(output_failed), help("Check the file or disk that the output goes to"))]
    Output(io::Error),

    #[error("The result cannot be written as JSON: {0}")]
    #[diagnostic(code(not_json), help("Keep the data in a folder whose path is valid Unicode"))]
    Json(#[from] serde_json::Error),

    #[error("Could not start: {0}")]
    #[diagnostic(code(start_failed), help("Close some programs, then try again"))]
    Start(io::Error),

    #[error("The work stopped unexpectedly: {0}")]
    #[diagnostic(code(unexpected), help("Try again, and report this message if it comes back"))]
    Crashed(#[from] tokio::task::JoinError),

    #[error("The call was not done within {0} seconds. It goes on, and may still take effect")]
    #[diagnostic(
        code(still_running),
        help("Look with list_edits, list_materials or alpha_run_status before you repeat it")
    )]
    StillRunning(u64),

    #[error("Nothing was proposed, because earlier proposals took all of this call's time")]
    #[diagnostic(code(busy), help("Send it again once those have been answered"))]
    NotBegun,

    #[error("The MCP client and this server could not connect: {0}")]
    #[diagnostic(code(mcp_failed), help("Restart the client; `alpha-mcp --help` lists commands"))]
    Connect(String),

    #[error("Could not read the answer: {0}")]
    #[diagnostic(code(input_failed), help("Run this in a terminal"))]
    Input(io::Error),

    #[error("Nothing was done, since it was not confirmed")]
    #[diagnostic(
        code(unconfirmed),
        severity(Warning),
        help("Answer y in a terminal, or add --yes")
    )]
    Unconfirmed,

    #[error("There is no name to record this decision under")]
    #[diagnostic(code(no_reviewer), severity(Warning), help("Add --reviewer NAME"))]
    NoReviewer,
}

/// How a failure looks both under `--json` and as a tool's result.
pub(crate) fn as_json(problem: &Problem) -> Value {
    json!({ "error": problem })
}

pub(crate) fn to_json(result: impl serde::Serialize) -> Result<Value, Problem> {
    Ok(serde_json::to_value(result).map_err(CliError::from)?)
}

/// Cuts an object, or each object of a list, down to these keys.
pub(crate) fn keep_keys(json: &mut Value, keys: &[&str]) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| keep_keys(item, keys)),
        Value::Object(object) => object.retain(|key, _| keys.contains(&key.as_str())),
        _ => {}
    }
}
