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
pub const HUMAN: &str = "HUMAN_REQUESTED_STOP";
pub const MCP: &str = "MCP_REQUESTED_STOP";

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
        HUMAN => "A person stopped it.",
        MCP => "An assistant stopped it.",
        own => own,
    }
}
