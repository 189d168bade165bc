//! The two outside services of research. Neither is contacted until a person has set it up.

mod brain;
mod http;
mod llm;

pub use brain::{Account, Brain, BrainError, Dataset, Quota, Session};
pub use llm::Llm;
