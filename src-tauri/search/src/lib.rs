//! Searches for trading signals, and says whether what it found is luck. No I/O.
//!
//! A [`Search`] is asked for candidates and told their outcomes, a batch at a time. All that it does
//! follows from its [`Plan`] and those outcomes, so telling them again restores it exactly.
//! [`judge`] then tests its finalists on days that it never saw.

mod days;
mod judgement;
mod outcome;
mod population;
mod search;
mod stability;
pub mod statistics;
mod templates;
mod tree;
mod variation;

pub use days::{Days, TooFewDays};
pub use judgement::{Counts, Finalist, Judgement, Test, Verdict, judge};
pub use outcome::Outcome;
pub use search::{Candidate, Leader, Plan, Record, SEARCH_VERSION, Search};
pub use stability::{Neighbour, Stability, YearSharpe};
