//! Keeping a connection between reads, since opening one costs ten times what a lookup does.
//!
//! A kept connection holds the file, so it is given up as soon as a sync asks to replace that.

use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use alpha_base::mutex::lock;

use super::connection::Open;
use crate::Replica;

const TERM: Duration = Duration::from_mins(1);
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// A place for one idle connection. A thread owns the place, and closes it by ending.
#[derive(Debug, Default, Clone)]
pub(crate) struct Lease(Weak<Mutex<Option<Open>>>);

impl Lease {
    /// This lease, or a new one if it has ended.
    pub(super) fn renewed(&mut self, replica: &Replica) -> Self {
        if self.0.strong_count() == 0 {
            let (place, replica) = (Arc::default(), Replica::new(replica.path()));
            self.0 = Arc::downgrade(&place);
            thread::spawn(move || {
                let began = Instant::now();
                while began.elapsed() < TERM
                    && Arc::weak_count(&place) > 0
                    && replica.is_unclaimed(Duration::ZERO)
                {
                    thread::sleep(LOOK_EVERY);
                }
            });
        }
        self.clone()
    }

    pub(super) fn holds_one(&self) -> bool {
        self.0.upgrade().is_some_and(|place| lock(&place).is_some())
    }

    pub(super) fn take(&self) -> Option<Open> {
        lock(&*self.0.upgrade()?).take()
    }

    pub(super) fn keep(&self, open: Open) {
        if let Some(place) = self.0.upgrade() {
            *lock(&place) = Some(open);
        }
    }
}
