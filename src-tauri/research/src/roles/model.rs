//! The boundary between the roles and a language model.

use alpha_base::settings::PROXY_HINT;
use serde::{Deserialize, Serialize};

pub trait Model {
    fn name(&self) -> &str;

    fn temperature(&self) -> f64;

    /// One completion, in JSON mode where the server has one. It is never paid for twice.
    fn complete(&self, system: &str, user: &str) -> Result<Reply, ModelError>;
}

pub struct Reply {
    /// As the server names it.
    pub model: Option<String>,
    pub tokens: Tokens,
    pub text: String,
    pub unusable: Option<Unusable>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Tokens {
    pub prompt: Option<u32>,
    pub completion: Option<u32>,
    pub total: Option<u32>,
}

#[derive(Debug, Clone, Copy, strum::Display)]
pub enum Unusable {
    #[strum(to_string = "the model refused to answer")]
    Refused,
    #[strum(to_string = "it was cut off at the model's limit on length")]
    CutOff,
}

/// The ledger keeps the message. What the server said may quote the request, so it is only in the hint.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ModelError {
    #[error("No model is set up")]
    #[diagnostic(
        code(no_model),
        severity(Warning),
        help("Name one under Connections, or set ALPHA_LAB_LLM_MODEL")
    )]
    NotConfigured,

    #[error("OpenAI's endpoint needs an API key, and none is set")]
    #[diagnostic(
        code(no_model_key),
        severity(Warning),
        help("Enter the key under Connections, or set ALPHA_LAB_LLM_API_KEY")
    )]
    NoKey,

    #[error("The model's server at {host} could not be reached")]
    #[diagnostic(
        code(model_unreachable),
        help("Check the address and the network ({cause}). {PROXY_HINT}")
    )]
    Unreachable { host: String, cause: String },

    #[error("The model did not answer within {0} seconds")]
    #[diagnostic(
        code(model_timed_out),
        help("Ask for fewer ideas, or raise ALPHA_LAB_LLM_TIMEOUT_SECONDS")
    )]
    TimedOut(f64),

    #[error("The model's server refused the API key ({0})")]
    #[diagnostic(
        code(model_key_refused),
        help("Enter the key under Connections, or set ALPHA_LAB_LLM_API_KEY")
    )]
    KeyRefused(u16),

    #[error("The model's server has reached a rate or spending limit (429)")]
    #[diagnostic(
        code(model_rate_limited),
        help("Wait, or check the account's credit. It said: {said}")
    )]
    RateLimited { said: String },

    #[error("The model does not accept the parameter {name}")]
    #[diagnostic(code(model_parameter_rejected), help("{advice}. It said: {said}"))]
    Parameter { name: &'static str, advice: &'static str, said: String },

    #[error("The model's server gave no completion ({status})")]
    #[diagnostic(
        code(model_failed),
        help("Check the address and the model's name. It said: {said}")
    )]
    Failed { status: u16, said: String },
}
