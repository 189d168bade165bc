//! The statistics of overfitting, after Bailey and López de Prado.

mod overfitting;
mod sharpe;

pub use overfitting::{Block, probability_of_overfitting};
pub use sharpe::{Moments, expected_maximum, independent_trials, sharpe_of_luck};
