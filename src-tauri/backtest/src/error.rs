//! Why a sound expression may still give no result, and how a run is stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use alpha_fastexpr::{Finding, Severity, Topic};
use jiff::civil::Date;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the backtest was cancelled")]
    Cancelled,
    /// In bytes.
    #[error(
        "on these prices the expression would need {} MB of memory at once, and the limit is {} MB",
        needed.div_ceil(1 << 20),
        budget >> 20
    )]
    OverBudget { needed: usize, budget: usize },
    #[error("the field {0} was not loaded with these prices")]
    MissingField(String),
    /// With the panel's own first and last days.
    #[error(
        "there is no day to measure in that period; the prices at hand run from {first} to {last}"
    )]
    NoDays { first: Date, last: Date },
}

/// Stops a run from another thread, within a few days' worth of work. Clones share the flag.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Error {
    /// For showing it among the findings of an expression.
    pub fn finding(&self) -> Finding {
        let topic = match self {
            Self::Cancelled | Self::OverBudget { .. } => Topic::Expression,
            Self::MissingField(_) => Topic::Field,
            Self::NoDays { .. } => Topic::Setting,
        };
        Finding::new(Severity::Error, topic, "", &(0..0), self.to_string())
    }
}

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
