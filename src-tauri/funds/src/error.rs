//! What can go wrong with funds in particular, each with its code and next step.

use alpha_replica::read::ReadError;
use alpha_review::ReviewError;

use crate::FUNDS;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum FundsError {
    #[error("There is no fund with {0}")]
    #[diagnostic(
        code(unknown_fund),
        severity(Warning),
        help("Find the fund's ID with find_rows on FundsDataSets")
    )]
    UnknownFund(String),

    #[error("No fund has a ChatGPTResponse yet, so the keys that it needs are unknown")]
    #[diagnostic(
        code(no_response_schema),
        severity(Warning),
        help("Leave ChatGPTResponse out until a person has stored one at the origin")
    )]
    NoResponseSchema,

    #[error("No provider is named {name:?}")]
    #[diagnostic(code(unknown_provider), severity(Warning), help("The nearest names are: {}", alike.join(", ")))]
    NoSuchProvider { name: String, alike: Vec<String> },

    #[error("Several providers are named {name:?}, with the IDs [{}]", keys.join(", "))]
    #[diagnostic(
        code(repeated_provider),
        severity(Warning),
        help("Ask a person to rename all but one at the origin")
    )]
    RepeatedProvider { name: String, keys: Vec<String> },

    #[error(transparent)]
    #[diagnostic(transparent)]
    Review(ReviewError),
}

impl From<ReviewError> for FundsError {
    fn from(error: ReviewError) -> Self {
        match error {
            ReviewError::UnknownRow { table, key, .. } if table.eq_ignore_ascii_case(FUNDS) => {
                Self::UnknownFund(key)
            }
            error => Self::Review(error),
        }
    }
}

impl From<ReadError> for FundsError {
    fn from(error: ReadError) -> Self {
        Self::Review(error.into())
    }
}
