//! Why a run stopped. A person may also give a reason of their own.

pub const DISTINCT: &str = "MAXIMUM_DISTINCT_CANDIDATES_REACHED";
pub const RESULT_ROWS: &str = "MAXIMUM_SIMULATION_RESULT_ROWS_REACHED";
pub const PENDING: &str = "MAXIMUM_PENDING_CANDIDATES_REACHED";
pub const LLM_REQUESTS: &str = "MAXIMUM_LLM_REQUESTS_REACHED";
pub const WALL_CLOCK: &str = "MAXIMUM_WALL_CLOCK_REACHED";
pub const INITIAL: &str = "INITIAL_CANDIDATE_LIMIT_REACHED";
pub const GENERATIONS: &str = "MAXIMUM_GENERATIONS_REACHED";
pub const CHILDREN: &str = "CHILDREN_PER_PARENT_LIMIT_REACHED";
pub const REPAIRS: &str = "STRUCTURAL_REPAIR_LIMIT_REACHED";
pub const UNRESOLVED_PENDING: &str = "UNRESOLVED_PENDING_SIMULATION";
pub const UNRESOLVED_UNKNOWN: &str = "UNRESOLVED_UNKNOWN_SIMULATION";
pub const UNFINISHED: &str = "UNFINISHED_CANDIDATES_REMAIN";
pub const UNRESOLVED_CHECK: &str = "UNRESOLVED_PENDING_PLATFORM_CHECK";
pub const SLOTS_FULL: &str = "SIMULATION_SLOTS_FULL";
pub const SESSION: &str = "AUTHENTICATION_REQUIRED";
pub const IDENTITY: &str = "HUMAN_VERIFICATION_REQUIRED";
pub const ACCOUNT: &str = "ACCOUNT_UNAVAILABLE";
pub const FORBIDDEN: &str = "SIMULATION_NOT_PERMITTED";
pub const QUOTA: &str = "DAILY_SIMULATION_LIMIT_EXCEEDED";
pub const NETWORK: &str = "NETWORK_UNAVAILABLE";
pub const SERVICE: &str = "SERVICE_UNAVAILABLE";
pub const MODEL: &str = "MODEL_UNAVAILABLE";
pub const QUIT: &str = "APP_CLOSED";
pub const HUMAN: &str = "HUMAN_REQUESTED_STOP";
pub const MCP: &str = "MCP_REQUESTED_STOP";

/// Those that are tested before each proposal.
pub(crate) const OF_A_PROPOSAL: &[&str] =
    &[DISTINCT, RESULT_ROWS, PENDING, LLM_REQUESTS, WALL_CLOCK];

/// Whether the cause lies with the service or the way to it, and may pass.
pub fn is_pause(reason: &str) -> bool {
    [SESSION, IDENTITY, ACCOUNT, QUOTA, NETWORK, SERVICE, QUIT].contains(&reason)
}

pub fn in_words(reason: &str) -> &str {
    match reason {
        DISTINCT => "It has as many distinct candidates as its limit allows.",
        RESULT_ROWS => "It has made as many simulation attempts as its limit allows.",
        PENDING => "As many simulations are pending as its limit allows.",
        LLM_REQUESTS => "It has made as many model requests as its limit allows.",
        WALL_CLOCK => "It has used up its time.",
        INITIAL => "More proposals were offered than its limit takes.",
        GENERATIONS => "A proposal went past the last generation allowed.",
        CHILDREN => "A parent has as many children as its limit allows.",
        REPAIRS => "An invalid candidate has been repaired as often as its limit allows.",
        UNRESOLVED_PENDING => "A simulation is still running. Resume to look again.",
        UNRESOLVED_UNKNOWN => "The outcome of a simulation is not known. Resume to look again.",
        UNFINISHED => {
            "Some candidates could not be simulated. A replay has results only for its own expressions."
        }
        UNRESOLVED_CHECK => "The platform is still checking a candidate. Resume to look again.",
        SLOTS_FULL => "All of the account's simulation slots are in use. Resume to try again.",
        SESSION => "BRAIN needs you to sign in. No candidate has lost anything.",
        IDENTITY => "BRAIN wants an identity check. No candidate has lost anything.",
        ACCOUNT => "BRAIN has locked or limited the account. No candidate has lost anything.",
        FORBIDDEN => {
            "BRAIN refused to start a simulation for this account. Every candidate is kept. Check on the \
             platform that the account may simulate this dataset and these settings, then resume."
        }
        QUOTA => "Today's simulations are spent. The quota returns at midnight in New York.",
        NETWORK => "BRAIN could not be reached. No candidate has lost anything.",
        SERVICE => "BRAIN is not answering properly. No candidate has lost anything.",
        MODEL => "Repairs are waiting for the model, which could not be used.",
        QUIT => "The app was closed while it ran.",
        HUMAN => "A person stopped it.",
        MCP => "An assistant stopped it.",
        own => own,
    }
}
