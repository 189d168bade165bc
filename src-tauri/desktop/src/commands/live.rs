//! What the form for a live run reads from BRAIN's catalogue.

use std::sync::{Arc, Mutex};

use alpha_app::research::{Cell, DatasetChoices, Metadata};
use alpha_app::{Cancel, Dataset, Problem, lock};
use tauri::{AppHandle, Manager};

use super::on_desk;
use crate::error::ShellError;
use crate::events::{self, FieldsRead};
use crate::latest_work::LatestWork;

/// The metadata that the form shows, which is what its run will freeze.
#[derive(Default)]
pub(crate) struct Browsed {
    reading: LatestWork,
    shown: Mutex<Option<(Cell, Arc<Metadata>)>>,
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn cells(app: AppHandle) -> Result<Vec<Cell>, Problem> {
    on_desk(app, |desk, _| Ok(desk.brain(&Cancel::default())?.cells()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn datasets(app: AppHandle, cell: Cell) -> Result<Vec<Dataset>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.brain(&Cancel::default())?.datasets(&cell)?)).await
}

/// It calls off the reading of any other dataset.
#[tauri::command]
#[specta::specta]
pub(crate) async fn dataset_choices(
    app: AppHandle,
    dataset: String,
    cell: Cell,
) -> Result<DatasetChoices, Problem> {
    let cancel = app.state::<Browsed>().reading.supersede();
    on_desk(app, move |desk, app| {
        let show = |done, total| events::send(app, FieldsRead { done, total });
        let (cell, metadata) = desk.brain(&cancel)?.metadata(&dataset, &cell, &show)?;
        let choices = DatasetChoices::of(&metadata, &cell);
        if !cancel.is_cancelled() {
            *lock(&app.state::<Browsed>().shown) = Some((cell, metadata.into()));
        }
        Ok(choices)
    })
    .await
}

impl Browsed {
    pub(super) fn metadata(&self, dataset: &str, cell: &Cell) -> Result<Arc<Metadata>, ShellError> {
        match &*lock(&self.shown) {
            Some((own, metadata)) if own == cell && metadata.dataset_id == dataset => {
                Ok(metadata.clone())
            }
            _ => Err(ShellError::NotBrowsed),
        }
    }
}
