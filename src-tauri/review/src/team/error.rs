//! What a team's rules refuse.

use alpha_base::Problem;

use crate::EditId;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum TeamError {
    #[error("This computer is not in a team")]
    #[diagnostic(
        code(no_team),
        severity(Warning),
        help("Set ALPHA_MCP_TEAM_RECORD, or create a record with `alpha-mcp team init`")
    )]
    Off,

    #[error("There is a team record at {0} already, and it was left as it is")]
    #[diagnostic(
        code(team_exists),
        severity(Warning),
        help("Join it, or run `alpha-mcp team join`")
    )]
    Exists(String),

    #[error("Another sync with the team record is still running")]
    #[diagnostic(code(busy), severity(Warning), help("Try again in a moment"))]
    Busy,

    #[error("Entries were added to the team record, but were gone when it was read again")]
    #[diagnostic(
        code(team_record_failed),
        help("Ask whoever looks after it to restore it from a backup")
    )]
    NotKept,

    #[error("Edit {0} was proposed here, and your team requires a second approver")]
    #[diagnostic(
        code(second_approver_needed),
        severity(Warning),
        help("Send it to a colleague for approval, or run `alpha-mcp review send`")
    )]
    SecondApprover(EditId),

    #[error("Edit {0} was not approved. {1}")]
    #[diagnostic(
        code(rejection_stands),
        severity(Warning),
        help("To approve it all the same, give your reason with --override")
    )]
    RejectionStands(EditId, String),

    #[error("{what} may be on its way to the database, from {holder}'s computer")]
    #[diagnostic(
        code(may_still_land),
        severity(Warning),
        help("Wait until that computer has synced, or add --even-if-sent")
    )]
    MayStillLand { what: String, holder: String },

    #[error("{what} is with {holder}")]
    #[diagnostic(
        code(held_by_colleague),
        severity(Warning),
        help("Wait for their decision, or take it from them with `alpha-mcp review take --over`")
    )]
    Held { what: String, holder: String },

    #[error("No hand-over has the ID {0}")]
    #[diagnostic(
        code(unknown_hand_over),
        severity(Warning),
        help("List the hand-overs with `alpha-mcp review offers`")
    )]
    UnknownHandOver(String),

    #[error("No edit was published or exported, because {why}. {}", cause.message)]
    #[diagnostic(code(team_record_unreachable), help("{}", cause.hint))]
    NeedsTheRecord { why: &'static str, cause: Box<Problem> },
}
