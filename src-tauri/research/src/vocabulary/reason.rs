//! A decision's reason codes, and each in plain words.

use super::ErrorClass;
use super::named::named;

named! {
    "SCREAMING_SNAKE_CASE",
    /// Stored events hold these, so none may be removed or renamed.
    enum ReasonCode {
        ValidationStarted, StructurallyValid, DuplicateReused, QueueCapacityAvailable,
        SimulationStarted, SimulationCompleted, BoundedRetryScheduled, ResumeRetry,
        BoundedRetryStarted, InfrastructureRetriesExhausted, InfrastructureErrorNotResearchFailure,
        ExecutionFailureNotResearchVerdict, RoutingStarted, RoutingStrong, RoutingWeak,
        MetricsBelowRoutingFloor, TurnoverAboveRoutingCeiling, NoCompletedResult, Authentication,
        HumanVerificationRequired, Authorization, RateLimit, Timeout, Network, Cancelled,
        InvalidExpression, InvalidField, InvalidOperator, InvalidSetting, PlatformTerminalFailure,
        Pending, Unknown, PlatformAllPassConfirmed, PlatformCheckFailed, PlatformCheckUnresolved,
        PlatformCheckUnanswered, ResentByAPerson, MovedToAnotherRun, RepairPlanned, RepairDeclined,
        RepairReplyRejected, RepairSkippedNoApprovedCard, RepairSkippedAtLimit, ResultReused,
    }
}

impl ReasonCode {
    pub(crate) fn sentences(codes: &[Self], detail: Option<&str>) -> String {
        codes.iter().map(|code| code.in_words()).chain(detail).collect::<Vec<_>>().join(" ")
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::ValidationStarted => "Checking began.",
            Self::StructurallyValid => "It is valid.",
            Self::DuplicateReused => "It was proposed again, and not simulated twice.",
            Self::QueueCapacityAvailable => "Queued.",
            Self::SimulationStarted => "Its simulation began.",
            Self::SimulationCompleted => "Its simulation gave a result.",
            Self::ResultReused => "It took an earlier result, and was not simulated again.",
            Self::BoundedRetryScheduled | Self::ResumeRetry => "Queued for another attempt.",
            Self::BoundedRetryStarted => "Another attempt began.",
            Self::InfrastructureRetriesExhausted => {
                "Every attempt failed, which says nothing about the idea."
            }
            Self::InfrastructureErrorNotResearchFailure
            | Self::ExecutionFailureNotResearchVerdict => "That says nothing about the idea.",
            Self::RoutingStarted => "Its result is being compared with the thresholds.",
            Self::RoutingStrong => "It meets the thresholds.",
            Self::RoutingWeak => "It is promising, but not strong.",
            Self::MetricsBelowRoutingFloor => "Its Sharpe and fitness are too low.",
            Self::TurnoverAboveRoutingCeiling => "Its turnover is too high.",
            Self::NoCompletedResult => "Its result has no metrics.",
            Self::Authentication => "The session was refused.",
            Self::HumanVerificationRequired => "The service asked for an identity check.",
            Self::Authorization => "The account may not do this.",
            Self::RateLimit => "The service asked for fewer requests.",
            Self::Timeout => "It timed out.",
            Self::Network => "The network failed.",
            Self::Cancelled => "Its simulation was cancelled.",
            Self::InvalidExpression => "The service refused the expression.",
            Self::InvalidField => "The service refused a field.",
            Self::InvalidOperator => "The service refused an operator.",
            Self::InvalidSetting => "The service refused a setting.",
            Self::PlatformTerminalFailure => "Its simulation failed.",
            Self::Pending => "Its simulation had not ended.",
            Self::Unknown => "The outcome of its simulation is not known.",
            Self::PlatformAllPassConfirmed => "It passed every platform check.",
            Self::PlatformCheckFailed => "It failed a platform check.",
            Self::PlatformCheckUnresolved => "The platform's checks neither passed nor failed it.",
            Self::PlatformCheckUnanswered => {
                "A platform check got no answer, which changes nothing."
            }
            Self::ResentByAPerson => "A person had its request sent again.",
            Self::MovedToAnotherRun => "It was moved to another run, untried.",
            Self::RepairPlanned => "The model proposed a repair.",
            Self::RepairDeclined => "The model saw no repair worth trying.",
            Self::RepairReplyRejected => "The model's repair could not be used.",
            Self::RepairSkippedNoApprovedCard => {
                "No repair was asked for, since no approved card fits."
            }
            Self::RepairSkippedAtLimit => "No repair was asked for, because of a limit.",
        }
    }
}

impl From<ErrorClass> for ReasonCode {
    fn from(class: ErrorClass) -> Self {
        match class {
            ErrorClass::Authentication => Self::Authentication,
            ErrorClass::HumanVerificationRequired => Self::HumanVerificationRequired,
            ErrorClass::RateLimit => Self::RateLimit,
            ErrorClass::Timeout => Self::Timeout,
            ErrorClass::Network => Self::Network,
            ErrorClass::Authorization => Self::Authorization,
            ErrorClass::Cancelled => Self::Cancelled,
            ErrorClass::InvalidExpression => Self::InvalidExpression,
            ErrorClass::InvalidField => Self::InvalidField,
            ErrorClass::InvalidOperator => Self::InvalidOperator,
            ErrorClass::InvalidSetting => Self::InvalidSetting,
            ErrorClass::PlatformTerminalFailure => Self::PlatformTerminalFailure,
            ErrorClass::Pending => Self::Pending,
            ErrorClass::Unknown => Self::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn an_error_class_is_spelt_the_same_as_a_reason() {
        for &class in ErrorClass::VARIANTS {
            assert_eq!(ReasonCode::from(class).to_string(), class.to_string());
        }
    }
}
