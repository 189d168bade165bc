//! Method cards, and the folder of notes that they come from.

use alpha_app::Problem;
use alpha_app::research::{
    Card, CardChoice, CardContent, CardHit, CardId, CardQuery, CardsImported, Inventory, SourceId,
    SourceType,
};
use tauri::AppHandle;

use super::{on_desk, reviewer};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub(crate) async fn cards(app: AppHandle) -> Result<Vec<Card>, Problem> {
    on_desk(app, |desk, _| Ok(desk.lab().cards().list(None)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn search_cards(
    app: AppHandle,
    query: CardQuery,
) -> Result<Vec<CardHit>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().cards().search(&query)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn approve_card(app: AppHandle, card: CardChoice) -> Result<Card, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().cards().approve(&card, reviewer(desk)?.name())?))
        .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn retire_card(app: AppHandle, card: CardChoice) -> Result<Vec<Card>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().cards().retire(&card, reviewer(desk)?.name())?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn take_inventory(
    app: AppHandle,
    source_type: SourceType,
) -> Result<Option<Inventory>, Problem> {
    on_desk(app, move |desk, app| {
        let folder = dialogs::folder(app, "Choose a folder of notes");
        Ok(folder.map(|folder| desk.lab().corpus().inventory(&folder, source_type)).transpose()?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn extract_cards(
    app: AppHandle,
    source: SourceId,
) -> Result<Vec<CardId>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().corpus().extract(&source)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn import_cards(app: AppHandle) -> Result<Option<CardsImported>, Problem> {
    on_desk(app, |desk, app| {
        let file = dialogs::open(app, "Choose the old alpha_lab.db");
        Ok(file.map(|file| desk.lab().cards().import(&file)).transpose()?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn write_card(
    app: AppHandle,
    id: CardId,
    content: CardContent,
    replaces: Option<String>,
) -> Result<Card, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().cards().write(&id, content, replaces.as_deref())?))
        .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn add_starter_cards(app: AppHandle) -> Result<Vec<CardId>, Problem> {
    on_desk(app, |desk, _| Ok(desk.lab().cards().add_starters()?)).await
}
