//! The form for a live run, from the catalogue to the frozen contract.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use alpha_app::research::{
    Added, Allowed, Budget, Cell, Checker, Contract, DataType, Field, RunName, Settings, Snapshot,
    Thresholds,
};
use alpha_app::{Cancel, Dataset, Problem, lock};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tauri::{AppHandle, Manager};

use super::drafts::Draft;
use super::on_desk;
use crate::error::ShellError;
use crate::events::{self, FieldsRead};

/// The settings that the form offers.
const OFFERED: [&str; 5] =
    ["neutralization", "decay", "truncation", "pasteurization", "nanHandling"];

/// The snapshot that the form shows, which is the one that its run will freeze.
#[derive(Default)]
pub(crate) struct Browsed {
    reading: Mutex<Cancel>,
    snapshot: Mutex<Option<Arc<(Cell, Snapshot)>>>,
}

#[derive(Serialize, specta::Type)]
pub(crate) struct Catalogue {
    fields: Vec<Field>,
    settings: Vec<SettingChoice>,
    partial: bool,
}

#[derive(Serialize, specta::Type)]
struct SettingChoice {
    key: &'static str,
    usual: String,
    /// None for a number.
    choices: Option<Vec<String>>,
}

#[derive(Deserialize, specta::Type)]
pub(crate) struct LiveForm {
    dataset: String,
    cell: Cell,
    data_type: DataType,
    settings: BTreeMap<String, String>,
    thresholds: Thresholds,
    budget: Budget,
    check: bool,
    repair: bool,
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
pub(crate) async fn catalogue(
    app: AppHandle,
    dataset: String,
    cell: Cell,
) -> Result<Catalogue, Problem> {
    let cancel = Cancel::default();
    std::mem::replace(&mut *lock(&app.state::<Browsed>().reading), cancel.clone()).cancel();
    on_desk(app, move |desk, app| {
        let show = |done, total| events::send(app, FieldsRead { done, total });
        let (cell, snapshot) = desk.brain(&cancel)?.snapshot(&dataset, &cell, &show)?;
        let usual = snapshot.complete(&Settings::new(), &cell, &Settings::new());
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        let settings = OFFERED.map(|key| {
            let choices = match snapshot.settings.get(key) {
                Some(Allowed::Choices(choices)) => Some(choices.iter().map(text).collect()),
                _ => None,
            };
            SettingChoice { key, usual: text(&usual[key]), choices }
        });
        let catalogue = Catalogue {
            fields: snapshot.fields().collect(),
            settings: settings.into(),
            partial: snapshot.partial,
        };
        if !cancel.is_cancelled() {
            *lock(&app.state::<Browsed>().snapshot) = Some(Arc::new((cell, snapshot)));
        }
        Ok(catalogue)
    })
    .await
}

/// Returns the run's ID, and what became of the candidates.
#[tauri::command]
#[specta::specta]
pub(crate) async fn create_live_run(
    app: AppHandle,
    name: String,
    form: LiveForm,
    draft: Draft,
) -> Result<(String, Added), Problem> {
    on_desk(app, move |desk, app| {
        let (contract, snapshot) = form.contract(app)?;
        let list = draft.list(app, &Checker::of(contract.clone(), &snapshot))?;
        let name = RunName::new(&name)?;
        let run = desk.lab().create_live_run(contract, &snapshot)?;
        desk.lab().name_run(&run, &name)?;
        Ok((run.clone(), desk.lab().add_candidates(&run, list)?))
    })
    .await
}

impl LiveForm {
    pub(super) fn contract(self, app: &AppHandle) -> Result<(Contract, Snapshot), Problem> {
        let browsed = lock(&app.state::<Browsed>().snapshot).clone();
        let browsed = browsed
            .filter(|browsed| browsed.0 == self.cell && browsed.1.dataset_id == self.dataset);
        let (cell, snapshot) = Arc::unwrap_or_clone(browsed.ok_or(ShellError::NotBrowsed)?);
        let typed = |(key, text): (String, String)| {
            (key, text.trim().replace(',', ".").parse().map_or(Value::String(text), Value::Number))
        };
        let contract = Contract {
            data_type: self.data_type,
            defaults: self.settings.into_iter().map(typed).collect(),
            check_strong: self.check,
            repair: self.repair,
            ..Contract::new(&self.dataset, cell)
        };
        contract.check_defaults(&snapshot)?;
        Ok((contract.with_presets(self.thresholds, self.budget), snapshot))
    }
}
