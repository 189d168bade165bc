//! A decision's reason codes, in plain words.

pub(crate) fn sentences(codes: &[String], detail: Option<&str>) -> String {
    codes.iter().map(|code| in_words(code)).chain(detail).collect::<Vec<_>>().join(" ")
}

pub(crate) fn in_words(code: &str) -> &str {
    match code {
        "VALIDATION_STARTED" => "Checking began.",
        "STRUCTURALLY_VALID" => "It is valid.",
        "DUPLICATE_REUSED" => "It was proposed again, and not simulated twice.",
        "QUEUE_CAPACITY_AVAILABLE" => "Queued.",
        "SIMULATION_STARTED" => "Its simulation began.",
        "SIMULATION_COMPLETED" => "Its simulation gave a result.",
        "BOUNDED_RETRY_SCHEDULED" | "RESUME_RETRY" => "Queued for another attempt.",
        "BOUNDED_RETRY_STARTED" => "Another attempt began.",
        "INFRASTRUCTURE_RETRIES_EXHAUSTED" => {
            "Every attempt failed, which is no verdict on the idea."
        }
        "INFRASTRUCTURE_ERROR_NOT_RESEARCH_FAILURE" | "EXECUTION_FAILURE_NOT_RESEARCH_VERDICT" => {
            "That is no verdict on the idea."
        }
        "ROUTING_STARTED" => "Routing began.",
        "ROUTING_STRONG" => "Sharpe and fitness meet the strong thresholds.",
        "ROUTING_WEAK" => "It meets only a weak threshold.",
        "METRICS_BELOW_ROUTING_FLOOR" => "It meets no threshold.",
        "TURNOVER_ABOVE_ROUTING_CEILING" => "Its turnover is above the ceiling.",
        "NO_COMPLETED_RESULT" => "Its result has no metrics.",
        "AUTHENTICATION" => "The session was refused.",
        "HUMAN_VERIFICATION_REQUIRED" => "The service asked for an identity check.",
        "AUTHORIZATION" => "The account may not do this.",
        "RATE_LIMIT" => "The service asked for fewer requests.",
        "TIMEOUT" => "It timed out.",
        "NETWORK" => "The network failed.",
        "CANCELLED" => "Its simulation was cancelled.",
        "INVALID_EXPRESSION" => "The service refused the expression.",
        "INVALID_FIELD" => "The service refused a field.",
        "INVALID_OPERATOR" => "The service refused an operator.",
        "INVALID_SETTING" => "The service refused a setting.",
        "PLATFORM_TERMINAL_FAILURE" => "Its simulation failed.",
        "PLATFORM_ALL_PASS_CONFIRMED" => "It passed every platform check.",
        "PLATFORM_CHECK_FAILED" => "It failed a platform check.",
        "PLATFORM_CHECK_UNRESOLVED" => "The platform's checks neither passed nor failed it.",
        "PLATFORM_CHECK_UNANSWERED" => "A platform check got no answer, which changes nothing.",
        "RESENT_BY_A_PERSON" => "A person had its request sent again.",
        "MOVED_TO_ANOTHER_RUN" => "It was moved to another run, untried.",
        "REPAIR_PLANNED" => "The model proposed a repair.",
        "REPAIR_DECLINED" => "The model saw no repair worth trying.",
        "REPAIR_REPLY_REJECTED" => "The model's repair could not be used.",
        "REPAIR_SKIPPED_NO_APPROVED_CARD" => {
            "No repair was asked for, since no approved card fits."
        }
        "REPAIR_SKIPPED_AT_LIMIT" => "No repair was asked for, because of a limit.",
        other => other,
    }
}
