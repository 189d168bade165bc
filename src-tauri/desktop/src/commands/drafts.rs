//! A run, or more candidates for one, while a person is still filling in the form.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use alpha_app::research::{
    Added, CandidateList, Cell, Checker, Fixture, ListCheck, ResearchError, RunName, sample,
};
use alpha_app::{Problem, lock};
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Manager};

use super::live::LiveForm;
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
pub(crate) struct ReplayForm {
    cell: Cell,
    most: NonZeroU32,
}

#[derive(Deserialize, specta::Type)]
pub(crate) struct Draft {
    /// One expression a line.
    text: String,
    /// The lines have slots to fill.
    templates: bool,
    /// The list that was picked last goes with them.
    with_file: bool,
}

#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DraftFor {
    Run(String),
    NewReplay(ReplayForm),
    NewLive(LiveForm),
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
pub(crate) async fn check_draft(
    app: AppHandle,
    target: DraftFor,
    draft: Draft,
) -> Result<ListCheck, Problem> {
    on_desk(app, move |desk, app| {
        let checker = match target {
            DraftFor::Run(run) => desk.lab().checker(&run)?,
            DraftFor::NewReplay(ReplayForm { cell, most }) => {
                let fixture = fixture(app)?;
                Checker::of(fixture.contract(cell, most), &fixture.metadata)
            }
            DraftFor::NewLive(form) => {
                form.contract(app).map(|(contract, snapshot)| Checker::of(contract, &snapshot))?
            }
        };
        Ok(checker.summarise(&draft.list(app, &checker)?))
    })
    .await
}

/// Returns the run's ID, and what became of the candidates.
#[tauri::command]
#[specta::specta]
pub(crate) async fn create_replay(
    app: AppHandle,
    name: String,
    form: ReplayForm,
    draft: Draft,
) -> Result<(String, Added), Problem> {
    on_desk(app, move |desk, app| {
        let (fixture, name) = (fixture(app)?, RunName::new(&name)?);
        let contract = fixture.contract(form.cell, form.most);
        let list = draft.list(app, &Checker::of(contract.clone(), &fixture.metadata))?;
        let run = desk.lab().create_run(contract, Some(&fixture))?;
        desk.lab().name_run(&run, &name)?;
        Ok((run.clone(), desk.lab().add_candidates(&run, list)?))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn add_candidates(
    app: AppHandle,
    run: String,
    draft: Draft,
) -> Result<Added, Problem> {
    on_desk(app, move |desk, app| {
        Ok(desk.lab().add_candidates(&run, draft.list(app, &desk.lab().checker(&run)?)?)?)
    })
    .await
}

impl Draft {
    pub(super) fn list(
        &self,
        app: &AppHandle,
        checker: &Checker,
    ) -> Result<CandidateList, Problem> {
        let mut list = CandidateList::of_lines(&self.text)?;
        if self.with_file {
            list.append(lock(&app.state::<Picked>().list).clone());
        }
        Ok(if self.templates { checker.expand(&list, &BTreeMap::new())? } else { list })
    }
}

fn fixture(app: &AppHandle) -> Result<Arc<Fixture>, ResearchError> {
    lock(&app.state::<Picked>().fixture).clone().ok_or(ResearchError::NoFixture)
}
