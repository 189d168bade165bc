//! Files that are dropped on the window. The page says what they are for, but never names one.

use std::path::PathBuf;
use std::sync::Mutex;

use alpha_app::lock;
use tauri::{DragDropEvent, Manager, Window, WindowEvent};

use crate::error::ShellError;
use crate::events::{self, Dragged};

/// The paths of the last drop. They serve once.
#[derive(Default)]
pub(crate) struct Dropped(Mutex<Option<Vec<PathBuf>>>);

impl Dropped {
    pub(crate) fn take(&self) -> Result<Vec<PathBuf>, ShellError> {
        lock(&self.0).take().ok_or(ShellError::NothingDropped)
    }
}

pub(crate) fn receive(window: &Window, event: &WindowEvent) {
    let WindowEvent::DragDrop(event) = event else { return };
    // A link that is dragged from a browser arrives as a path that is no file's.
    let are_files = |paths: &[PathBuf]| paths.iter().any(|path| path.is_absolute());
    let news = match event {
        DragDropEvent::Enter { paths, .. } if are_files(paths) => Dragged::Over,
        DragDropEvent::Drop { paths, .. } if are_files(paths) => {
            *lock(&window.state::<Dropped>().0) = Some(paths.clone());
            Dragged::Dropped
        }
        DragDropEvent::Leave => Dragged::Away,
        _ => return,
    };
    events::send(window.app_handle(), news);
}
