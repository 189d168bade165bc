//! Lets one command of the page cancel the work that another has started.

use std::sync::Mutex;

use alpha_app::{Cancel, lock};

#[derive(Default)]
pub(crate) struct LatestWork(Mutex<Cancel>);

impl LatestWork {
    /// Earlier work goes on, but can no longer be cancelled.
    pub(crate) fn begin(&self) -> Cancel {
        self.replace().1
    }

    /// Like [`Self::begin`], and it cancels the earlier work.
    pub(crate) fn supersede(&self) -> Cancel {
        let (earlier, new) = self.replace();
        earlier.cancel();
        new
    }

    pub(crate) fn cancel(&self) {
        lock(&self.0).cancel();
    }

    fn replace(&self) -> (Cancel, Cancel) {
        let new = Cancel::default();
        (std::mem::replace(&mut *lock(&self.0), new.clone()), new)
    }
}
