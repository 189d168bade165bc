//! What takes a pass over a whole table, kept until the replica changes.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use alpha_base::mutex::lock;
use alpha_replica::read::{Snapshot, Version};

use crate::Result;

#[derive(Default)]
pub(crate) struct Memo(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    version: Option<Version>,
    values: HashMap<(TypeId, Vec<String>), Arc<dyn Any + Send + Sync>>,
}

impl Memo {
    /// `names` are the table and the columns that `work_out` reads.
    pub(crate) fn get<T: Any + Send + Sync>(
        &self,
        snapshot: &Snapshot,
        names: &[&str],
        work_out: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let mut kept = lock(&self.0);
        if kept.version.replace(snapshot.version()) != Some(snapshot.version()) {
            kept.values.clear();
        }
        let place = (TypeId::of::<T>(), names.iter().map(|&name| name.to_owned()).collect());
        if let Some(Ok(known)) = kept.values.get(&place).cloned().map(Arc::downcast) {
            return Ok(known);
        }
        let value = Arc::new(work_out()?);
        kept.values.insert(place, value.clone());
        Ok(value)
    }
}
