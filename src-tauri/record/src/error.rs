//! Why the record could not be used. Each error holds the record's address.

use alpha_base::Problem;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum RecordError {
    #[error("There is no team record at {0}")]
    #[diagnostic(
        code(no_team_record),
        severity(Warning),
        help("Check ALPHA_MCP_TEAM_RECORD, or create the record with `alpha-mcp team init`")
    )]
    Missing(String),

    #[error("{0} is not a team record, and was left untouched")]
    #[diagnostic(code(team_record_foreign), help("Choose another place for the team's record"))]
    Foreign(String),

    #[error("The team record at {0} was written by a newer Alpha Desk, and was left untouched")]
    #[diagnostic(code(team_record_newer), help("Update Alpha Desk"))]
    Newer(String),

    #[error("Could not reach the team record at {0}. {cause}", cause = .1.message)]
    #[diagnostic(code(team_record_unreachable), help("{}", .1.hint))]
    Unreachable(String, Box<Problem>),

    #[error("Could not use the team record at {0}: {1}")]
    #[diagnostic(
        code(team_record_failed),
        help(
            "Free some space if its drive is full. Otherwise check that the drive is connected, and that your account may change that file and its folder"
        )
    )]
    Failed(String, String),
}
