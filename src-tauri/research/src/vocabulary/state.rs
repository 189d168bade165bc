//! A candidate's states, and the gates that move it between them.

use strum::VariantArray;

use super::named::named;

named! {
    "SCREAMING_SNAKE_CASE",
    enum CandidateState {
        Proposed, Validating, Ready, Queued, Simulating, RetryableError, Completed, Triaged,
        /// Local routing chose it. That says nothing of what the platform will say.
        ReadyForPlatformCheck,
        ReadyForHumanReview, Archived, Invalid, TerminalError,
        /// It was added before the run had metadata, whose defaults then made it another's twin.
        Duplicate,
    }
    enum Gate {
        G1StructuralValidity, G2Deduplication, G3ExecutionValidity, G4EarlyRouting, G5SearchControl,
        G6PlatformReadiness,
    }
}

#[derive(PartialEq)]
enum Phase {
    Untried,
    UnderWay,
    Surviving,
    Ended,
}

impl CandidateState {
    /// The gate that decides this move. There is none for a move that is not allowed.
    pub(crate) fn gate_to(self, next: Self) -> Option<Gate> {
        use CandidateState::*;
        Some(match (self, next) {
            (Proposed, Validating) | (Validating, Ready | Invalid) => Gate::G1StructuralValidity,
            (Proposed, Duplicate) => Gate::G2Deduplication,
            (Ready, Queued) | (Ready | Queued, Archived) => Gate::G5SearchControl,
            (Ready, Completed)
            | (Queued, Simulating)
            | (Simulating, Completed | RetryableError | TerminalError)
            | (RetryableError, Queued | TerminalError) => Gate::G3ExecutionValidity,
            (Completed, Triaged) | (Triaged, ReadyForPlatformCheck | Archived) => {
                Gate::G4EarlyRouting
            }
            (ReadyForPlatformCheck, ReadyForHumanReview | Archived)
            | (ReadyForHumanReview, ReadyForPlatformCheck | Archived)
            | (Archived, ReadyForPlatformCheck | ReadyForHumanReview) => Gate::G6PlatformReadiness,
            _ => return None,
        })
    }

    /// An execution has more to do with it.
    pub fn is_unfinished(self) -> bool {
        matches!(self.phase(), Phase::Untried | Phase::UnderWay)
    }

    pub fn survives(self) -> bool {
        self.phase() == Phase::Surviving
    }

    pub(crate) fn is_untried(self) -> bool {
        self.phase() == Phase::Untried
    }

    /// The states that meet a test, as a list for SQL's `IN`.
    pub(crate) fn sql_list(is_wanted: impl Fn(Self) -> bool) -> String {
        let wanted = Self::VARIANTS.iter().filter(|state| is_wanted(**state));
        format!("({})", wanted.map(|state| format!("'{state}'")).collect::<Vec<_>>().join(", "))
    }

    fn phase(self) -> Phase {
        use CandidateState::*;
        match self {
            Proposed | Validating | Ready | Queued => Phase::Untried,
            Simulating | RetryableError | Completed | Triaged => Phase::UnderWay,
            ReadyForPlatformCheck | ReadyForHumanReview => Phase::Surviving,
            Archived | Invalid | TerminalError | Duplicate => Phase::Ended,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_is_unfinished_if_a_gate_before_the_platforms_can_move_it() {
        for &state in CandidateState::VARIANTS {
            let mut gates = CandidateState::VARIANTS.iter().filter_map(|&next| state.gate_to(next));
            assert_eq!(state.is_unfinished(), gates.any(|gate| gate != Gate::G6PlatformReadiness));
        }
    }
}
