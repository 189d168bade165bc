//! Locking a mutex without having to handle poisoning.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex whose content a panic cannot leave half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
