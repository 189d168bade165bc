//! A run, or more candidates for one, while a person is still filling in the form.

use std::sync::{Arc, Mutex};

use alpha_app::research::{
    Added, CandidateList, Cell, Fixture, Lab, ListCheck, LiveForm, LocalForm, NewRun, ReplayForm,
    ResearchError, RunId, RunName, Thresholds, ThresholdsChoice, sample,
};
use alpha_app::{Draft, Problem, lock};
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Manager};

use super::live::Browsed;
use super::on_desk;
use crate::dialogs;

/// Slow enough to watch, and to stop.
const SAMPLE_PACE_MS: u32 = 30;

/// What the person has picked in a file dialog. It stays here, since the page never names a file.
#[derive(Default)]
pub(crate) struct Picked {
    fixture: Mutex<Option<Arc<Fixture>>>,
    list: Mutex<CandidateList>,
}

#[derive(Serialize, specta::Type)]
pub(crate) struct PickedFile {
    name: String,
    candidates: usize,
}

#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DraftFor {
    Run(RunId),
    New(RunForm),
}

#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RunForm {
    Replay(ReplayForm),
    Live(LiveForm),
    Local(LocalForm),
}

/// With the cell that its results are from, which is `cell` as far as it does not say.
#[tauri::command]
#[specta::specta]
pub(crate) async fn pick_fixture(
    app: AppHandle,
    sample: bool,
    cell: Cell,
) -> Result<Option<(PickedFile, Cell)>, Problem> {
    on_desk(app, move |_, app| {
        let fixture = match sample {
            true => sample::fixture().paced(SAMPLE_PACE_MS),
            false => match dialogs::open(app, "Choose a replay fixture") {
                Some(file) => Fixture::read(&file)?,
                None => return Ok(None),
            },
        };
        let picked = PickedFile {
            name: fixture.metadata.dataset_id.clone(),
            candidates: fixture.candidates.len(),
        };
        let cell = fixture.cell(&cell);
        *lock(&app.state::<Picked>().fixture) = Some(fixture.into());
        Ok(Some((picked, cell)))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn pick_list(app: AppHandle) -> Result<Option<PickedFile>, Problem> {
    on_desk(app, |_, app| {
        let Some(file) = dialogs::open(app, "Import candidates") else { return Ok(None) };
        let list = CandidateList::read(&file)?;
        let picked = PickedFile {
            name: file.file_name().unwrap_or_default().to_string_lossy().into(),
            candidates: list.len(),
        };
        *lock(&app.state::<Picked>().list) = list;
        Ok(Some(picked))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn thresholds() -> Vec<ThresholdsChoice> {
    Thresholds::choices()
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn check_draft(
    app: AppHandle,
    target: DraftFor,
    draft: Draft,
) -> Result<ListCheck, Problem> {
    on_desk(app, move |desk, app| {
        let checker = match target {
            DraftFor::Run(run) => desk.lab().candidates().checker(&run)?,
            DraftFor::New(form) => form.into_run(desk.lab(), app)?.checker(),
        };
        let list = draft.list(desk.lab(), &picked_list(app), &checker)?;
        Ok(desk.lab().candidates().summarise(&checker, &list)?)
    })
    .await
}

/// Returns the run's ID, and what became of the candidates.
#[tauri::command]
#[specta::specta]
pub(crate) async fn create_run(
    app: AppHandle,
    name: String,
    form: RunForm,
    draft: Draft,
) -> Result<(RunId, Added), Problem> {
    on_desk(app, move |desk, app| {
        let (new, name) = (form.into_run(desk.lab(), app)?, RunName::new(&name)?);
        let candidates = draft.list(desk.lab(), &picked_list(app), &new.checker())?;
        Ok(desk.lab().runs().create(NewRun { name, candidates, ..new })?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn add_candidates(
    app: AppHandle,
    run: RunId,
    draft: Draft,
) -> Result<Added, Problem> {
    on_desk(app, move |desk, app| {
        let candidates = desk.lab().candidates();
        Ok(candidates
            .add(&run, draft.list(desk.lab(), &picked_list(app), &candidates.checker(&run)?)?)?)
    })
    .await
}

fn picked_list(app: &AppHandle) -> CandidateList {
    lock(&app.state::<Picked>().list).clone()
}

impl RunForm {
    /// With the fixture or the dataset that the form has shown.
    fn into_run(self, lab: &Lab, app: &AppHandle) -> Result<NewRun, Problem> {
        match self {
            Self::Replay(form) => {
                let fixture = lock(&app.state::<Picked>().fixture).clone();
                Ok(form.into_run(fixture.ok_or(ResearchError::NoFixture)?))
            }
            Self::Local(form) => Ok(form.into_run(lab)?),
            Self::Live(form) => {
                let metadata = app.state::<Browsed>().metadata(&form.dataset, &form.cell)?;
                Ok(form.into_run(metadata)?)
            }
        }
    }
}
