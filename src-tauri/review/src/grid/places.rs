//! The order of the rows of the view that was counted last, kept until the replica changes.

use std::sync::{Arc, Mutex};

use alpha_base::mutex::lock;
use alpha_replica::read::{Places, Snapshot, Table, Version};

use super::GridView;
use crate::Result;

#[derive(Default)]
pub(crate) struct KeptPlaces(Mutex<Option<(Version, GridView, Arc<Places>)>>);

impl KeptPlaces {
    pub(super) fn if_kept(&self, snapshot: &Snapshot, view: &GridView) -> Option<Arc<Places>> {
        let kept = lock(&self.0);
        let (.., places) = kept
            .as_ref()
            .filter(|(version, known, _)| *version == snapshot.version() && known == view)?;
        Some(Arc::clone(places))
    }

    /// `None` where the rows have no rowids.
    pub(super) fn of(
        &self,
        snapshot: &Snapshot,
        table: &Table,
        view: &GridView,
    ) -> Result<Option<Arc<Places>>> {
        if let Some(places) = self.if_kept(snapshot, view) {
            return Ok(Some(places));
        }
        let places =
            snapshot.places(table, &view.filter(table, None)?, view.order(table)?)?.map(Arc::new);
        *lock(&self.0) = places.clone().map(|places| (snapshot.version(), view.clone(), places));
        Ok(places)
    }
}
