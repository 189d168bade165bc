//! The warnings of exchanges with the team record that no person started, kept until they are read.

use std::sync::Mutex;

use alpha_app::{HomeChange, lock};
use tauri::{AppHandle, Manager};

use crate::events::{self, Changed};

const MOST_KEPT: usize = 50;

#[derive(Default)]
pub(crate) struct TeamNotices(Mutex<Vec<String>>);

impl TeamNotices {
    pub(crate) fn all(&self) -> Vec<String> {
        lock(&self.0).clone()
    }

    pub(crate) fn dismiss(&self, read: &[String]) {
        lock(&self.0).retain(|notice| !read.contains(notice));
    }
}

pub(crate) fn add(app: &AppHandle, warnings: Vec<String>) {
    let notices = app.state::<TeamNotices>();
    let mut kept = lock(&notices.0);
    let mut has_news = false;
    for warning in warnings {
        if !kept.contains(&warning) {
            kept.insert(0, warning);
            has_news = true;
        }
    }
    kept.truncate(MOST_KEPT);
    drop(kept);
    if has_news {
        events::send(app, Changed(vec![HomeChange::Team]));
    }
}
