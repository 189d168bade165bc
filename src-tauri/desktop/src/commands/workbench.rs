//! The Workbench: local backtests of one expression at a time, and the earlier tries.

use std::collections::HashMap;
use std::sync::Mutex;

use alpha_app::research::{
    BacktestOutcome, BacktestSet, Backtests, Finding, OperatorHelp, SettingsForm, TrialId,
    TrialPage, TrialQuery, TrialReport,
};
use alpha_app::{Cancel, Problem, lock, research};
use serde::Deserialize;
use tauri::{AppHandle, Manager};

use super::on_desk;

/// The page's own name for one backtest. Commands may overtake each other, and with it a cancel
/// that arrives first still finds its mark.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize, specta::Type)]
pub(crate) struct BacktestTicket(String);

#[derive(Default)]
pub(crate) struct Backtesting(Mutex<HashMap<BacktestTicket, Cancel>>);

#[tauri::command]
#[specta::specta]
pub(crate) async fn backtest_sets(app: AppHandle) -> Result<Vec<BacktestSet>, Problem> {
    on_desk(app, |desk, _| Ok(desk.lab().backtests().sets()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn operators() -> Vec<OperatorHelp> {
    OperatorHelp::all()
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn check_expression(
    app: AppHandle,
    prices: String,
    expression: String,
    settings: SettingsForm,
) -> Result<Vec<Finding>, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.lab().backtests().check(&prices, &expression, &settings)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn backtest(
    app: AppHandle,
    ticket: BacktestTicket,
    prices: String,
    expression: String,
    settings: SettingsForm,
) -> Result<BacktestOutcome, Problem> {
    cancellable(app, ticket, move |backtests, cancel| {
        backtests.one(&prices, &expression, &settings, cancel)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn trial_report(
    app: AppHandle,
    ticket: BacktestTicket,
    trial: TrialId,
) -> Result<TrialReport, Problem> {
    cancellable(app, ticket, move |backtests, cancel| backtests.reopen(trial, cancel)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn cancel_backtest(app: AppHandle, ticket: BacktestTicket) {
    app.state::<Backtesting>().cancel_of(ticket).cancel();
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn trial_page(app: AppHandle, query: TrialQuery) -> Result<TrialPage, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().trials().page(&query)?)).await
}

async fn cancellable<T: Send + 'static>(
    app: AppHandle,
    ticket: BacktestTicket,
    work: impl FnOnce(Backtests, &Cancel) -> research::Result<T> + Send + 'static,
) -> Result<T, Problem> {
    on_desk(app, move |desk, app| {
        let backtesting = app.state::<Backtesting>();
        let outcome = work(desk.lab().backtests(), &backtesting.cancel_of(ticket.clone()));
        lock(&backtesting.0).remove(&ticket);
        Ok(outcome?)
    })
    .await
}

impl Backtesting {
    fn cancel_of(&self, ticket: BacktestTicket) -> Cancel {
        lock(&self.0).entry(ticket).or_default().clone()
    }
}
