//! Joining a team, what it sets for everyone, and reaching its record.

use alpha_app::{
    Cancel, GroupReview, Home, Problem, ProfileVersion, Rules, TeamDetails, TeamSynced,
};
use serde::Serialize;
use tauri::{AppHandle, Manager, State};

use super::{on_desk, on_home, reviewer};
use crate::store;
use crate::syncs::Syncs;
use crate::team_notices::TeamNotices;

/// The address of the record that this person does not want to be offered.
const DECLINED: &str = "declined_team";

/// The place beside the origin. The page names no other, since it may choose no path.
#[derive(Serialize, specta::Type)]
pub(crate) struct TeamPlace {
    address: String,
    has_record: bool,
    is_declined: bool,
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn find_team(app: AppHandle) -> Result<TeamPlace, Problem> {
    on_desk(app, |desk, app| {
        let team = desk.review().team();
        let address = team.address()?;
        let look = |cancel: &Cancel| team.is_at(&address, cancel);
        Ok(TeamPlace {
            has_record: app.state::<Syncs>().in_the_background(look)?,
            is_declined: store::get::<String>(app, DECLINED).as_ref() == Some(&address),
            address,
        })
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn decline_team(app: AppHandle) -> Result<(), Problem> {
    on_desk(app, |desk, app| store::set(app, DECLINED, desk.review().team().address()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn has_former_team(app: AppHandle) -> Result<bool, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().team().has_former_team()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn create_team(app: AppHandle, rules: Rules) -> Result<TeamSynced, Problem> {
    reaching(app, move |home, cancel| {
        home.create_team(&reviewer(&home.desk()?)?, None, rules, cancel)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn join_team(app: AppHandle) -> Result<TeamSynced, Problem> {
    reaching(app, |home, cancel| home.join_team(&reviewer(&home.desk()?)?, None, cancel)).await
}

/// Returns warnings. Whoever has left is not asked to join again.
#[tauri::command]
#[specta::specta]
pub(crate) async fn leave_team(app: AppHandle) -> Result<Vec<String>, Problem> {
    on_home(app, |home, app| {
        let (desk, notices) = (home.desk()?, app.state::<TeamNotices>());
        let by = reviewer(&desk)?;
        if let Some(record) = &desk.settings().team_record {
            store::set(app, DECLINED, record.clone())?;
        }
        let warnings = app.state::<Syncs>().with_the_team(|cancel| home.leave_team(&by, cancel))?;
        notices.dismiss(&notices.all());
        Ok(warnings)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn sync_team(app: AppHandle) -> Result<TeamSynced, Problem> {
    reaching(app, |home, cancel| Ok(home.desk()?.review().team().sync(cancel)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn cancel_team_work(syncs: State<Syncs>) {
    syncs.cancel_the_teams();
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn team_details(app: AppHandle) -> Result<TeamDetails, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().team().details()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn set_team_rules(app: AppHandle, rules: Rules) -> Result<TeamSynced, Problem> {
    reaching(app, move |home, cancel| {
        let desk = home.desk()?;
        Ok(desk.review().team().set_rules(&reviewer(&desk)?, rules, cancel)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn share_profile(app: AppHandle) -> Result<(), Problem> {
    on_desk(app, |desk, _| Ok(desk.review().team().share_profile(&reviewer(desk)?)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn accept_profile(app: AppHandle, seen: ProfileVersion) -> Result<(), Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().team().accept_profile(&seen)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn team_reviews(app: AppHandle) -> Result<Vec<GroupReview>, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().team().reviews()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn announce_review(
    app: AppHandle,
    group: String,
    is_done: bool,
) -> Result<(), Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().team().announce_review(&reviewer(desk)?, &group, is_done)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn team_notices(notices: State<TeamNotices>) -> Vec<String> {
    notices.all()
}

#[tauri::command]
#[specta::specta]
pub(crate) fn dismiss_team_notices(notices: State<TeamNotices>, read: Vec<String>) {
    notices.dismiss(&read);
}

/// Runs work that waits for the record, with Cancel working.
pub(super) async fn reaching<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Home, &Cancel) -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    on_home(app, |home, app| app.state::<Syncs>().with_the_team(|cancel| work(home, cancel))).await
}
