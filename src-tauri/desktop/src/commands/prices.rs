//! The Prices screen.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use alpha_app::prices::{
    Choices, HoldOut, Obstacle, Preview, PriceSet, Saved, SetName, TableKind, VersionId,
};
use alpha_app::{PriceImport, PriceOrigin, Problem, lock};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Manager, State};

use super::filing::Intake;
use super::{on_desk, reviewer};
use crate::error::ShellError;
use crate::events::{self, PricesProgressed};
use crate::latest_work::LatestWork;

#[derive(Default)]
pub(crate) struct Importing {
    /// Every path that has been picked. The page knows each by its place here.
    picked: Mutex<Vec<PathBuf>>,
    work: LatestWork,
}

#[derive(Serialize, specta::Type)]
pub(crate) struct PickedPrices {
    files: Vec<(u32, String)>,
    /// For a new set.
    name: SetName,
}

#[derive(Deserialize, specta::Type)]
#[serde(tag = "from", rename_all = "snake_case")]
pub(crate) enum PriceSource {
    File { id: u32 },
    Table { name: String },
    Query { sql: String },
}

#[derive(Deserialize, specta::Type)]
pub(crate) struct PriceForm {
    name: String,
    sources: Vec<(PriceSource, Option<TableKind>)>,
    choices: Choices,
}

#[derive(Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum PriceOutcome {
    Saved {
        saved: Saved,
    },
    /// A large import may come upon a question that its preview did not.
    Stopped {
        obstacle: Obstacle,
    },
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn list_prices(app: AppHandle) -> Result<Vec<PriceSet>, Problem> {
    on_desk(app, |desk, _| Ok(desk.lab().prices().list()?)).await
}

/// Each day, with the number of symbols that have a close.
#[tauri::command]
#[specta::specta]
pub(crate) async fn price_coverage(
    app: AppHandle,
    name: String,
    version: VersionId,
) -> Result<Vec<(Date, u32)>, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.lab().prices().version(&name, &version)?.coverage().collect())
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn add_sample_prices(app: AppHandle) -> Result<Saved, Problem> {
    on_desk(app, |desk, _| Ok(desk.lab().prices().add_sample()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn move_seal(
    app: AppHandle,
    name: String,
    seal: Option<Date>,
) -> Result<PriceSet, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.lab().prices().move_seal(&name, seal, reviewer(desk)?.name())?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn hide_prices(
    app: AppHandle,
    name: String,
    hidden: bool,
) -> Result<PriceSet, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().prices().set_hidden(&name, hidden)?)).await
}

/// Gives nothing if the person closes the dialog.
#[tauri::command]
#[specta::specta]
pub(crate) async fn pick_prices(
    app: AppHandle,
    from: Intake,
) -> Result<Option<PickedPrices>, Problem> {
    on_desk(app, move |_, app| {
        let Some(mut paths) = from.paths(app, "Import prices")? else { return Ok(None) };
        paths.sort();
        let text = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().into_owned()
        };
        let name = SetName::like(&text(match &paths[..] {
            [one] => one.file_stem(),
            several => several.first().and_then(|path| path.parent()).and_then(Path::file_name),
        }));
        let importing = app.state::<Importing>();
        let mut picked = lock(&importing.picked);
        let files =
            (picked.len() as u32..).zip(paths.iter().map(|path| text(path.file_name()))).collect();
        picked.extend(paths);
        Ok(Some(PickedPrices { files, name }))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn preview_prices(app: AppHandle, form: PriceForm) -> Result<Preview, Problem> {
    on_desk(app, move |desk, app| desk.preview_prices(&form.into_import(app, None)?)).await
}

/// `hold_out` is for a new set, so that no import from the window moves a seal.
#[tauri::command]
#[specta::specta]
pub(crate) async fn import_prices(
    app: AppHandle,
    form: PriceForm,
    hold_out: f64,
) -> Result<PriceOutcome, Problem> {
    let cancel = app.state::<Importing>().work.begin();
    on_desk(app, move |desk, app| {
        let is_new = desk.lab().prices().get(&form.name).is_err();
        let import = form.into_import(app, Some(HoldOut::new(hold_out)?).filter(|_| is_new))?;
        let by = desk.settings().reviewer.clone().unwrap_or_default();
        let show = |now| events::send(app, PricesProgressed(now));
        Ok(match desk.import_prices(&import, &by, &show, &cancel) {
            Ok(saved) => PriceOutcome::Saved { saved },
            Err(obstacle) => PriceOutcome::Stopped { obstacle },
        })
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn cancel_price_import(importing: State<Importing>) {
    importing.work.cancel();
}

impl PriceForm {
    fn into_import(
        self,
        app: &AppHandle,
        hold_out: Option<HoldOut>,
    ) -> Result<PriceImport, ShellError> {
        let importing = app.state::<Importing>();
        let picked = lock(&importing.picked);
        let origin = |(source, kind)| {
            let origin = match source {
                PriceSource::File { id } => PriceOrigin::Path(picked.get(id as usize)?.clone()),
                PriceSource::Table { name } => PriceOrigin::Table(name),
                PriceSource::Query { sql } => PriceOrigin::Query(sql),
            };
            Some((origin, kind))
        };
        let origins = self.sources.into_iter().map(origin).collect::<Option<_>>();
        let origins = origins.ok_or(ShellError::NoPreview)?;
        Ok(PriceImport { name: self.name, origins, choices: self.choices, hold_out })
    }
}
