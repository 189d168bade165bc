//! Method cards, and the folder of notes that they come from.

use alpha_app::Problem;
use alpha_app::research::{
    Card, CardChoice, CardContent, CardHit, CardQuery, CardsImported, Inventory, SourceType,
};
use tauri::AppHandle;

use super::{on_desk, reviewer};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub(crate) async fn cards(app: AppHandle) -> Result<Vec<Card>, Problem> {
    on_desk(app, |desk, _| Ok(desk.lab().cards(None)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn search_cards(
    app: AppHandle,
    query: CardQuery,
) -> Result<Vec<CardHit>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().search_cards(&query)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn approve_card(app: AppHandle, card: CardChoice) -> Result<Card, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().approve_card(&card, reviewer(desk)?.name())?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn retire_card(app: AppHandle, card: CardChoice) -> Result<Vec<Card>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().retire_card(&card, reviewer(desk)?.name())?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn take_inventory(
    app: AppHandle,
    source_type: SourceType,
) -> Result<Option<Inventory>, Problem> {
    on_desk(app, move |desk, app| {
        let folder = dialogs::folder(app, "Choose a folder of notes");
        Ok(folder.map(|folder| desk.lab().inventory(&folder, source_type)).transpose()?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn extract_cards(app: AppHandle, source: String) -> Result<Vec<String>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().extract_cards(&source)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn import_cards(app: AppHandle) -> Result<Option<CardsImported>, Problem> {
    on_desk(app, |desk, app| {
        let file = dialogs::open(app, "Choose the old alpha_lab.db");
        Ok(file.map(|file| desk.lab().import_cards(&file)).transpose()?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn write_card(
    app: AppHandle,
    id: String,
    content: CardContent,
    replaces: Option<String>,
) -> Result<Card, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().write_card(&id, content, replaces.as_deref())?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn add_starter_cards(app: AppHandle) -> Result<Vec<String>, Problem> {
    on_desk(app, |desk, _| Ok(desk.lab().add_starter_cards()?)).await
}
