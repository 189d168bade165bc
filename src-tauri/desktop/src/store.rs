//! The window's own preferences. What the sidecar shares is in the settings file instead.

use std::sync::Arc;

use alpha_app::{Home, Problem};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tauri::{AppHandle, Manager, Wry};
use tauri_plugin_store::{Store, StoreExt};

use crate::error::ShellError;

pub(crate) fn get<T: DeserializeOwned>(app: &AppHandle, key: &str) -> Option<T> {
    serde_json::from_value(open(app).ok()?.get(key)?).ok()
}

pub(crate) fn set(app: &AppHandle, key: &str, value: impl Serialize) -> Result<(), Problem> {
    let store = open(app)?;
    store.set(key, serde_json::json!(value));
    Ok(store.save().map_err(ShellError::from)?)
}

fn open(app: &AppHandle) -> Result<Arc<Store<Wry>>, Problem> {
    let file = app.state::<Home>().folders()?.config.join("window.json");
    Ok(app.store(file).map_err(ShellError::from)?)
}
