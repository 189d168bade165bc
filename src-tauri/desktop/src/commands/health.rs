//! The findings about stored values.

use std::time::Duration;

use alpha_app::{BatchOutcome, Desk, FindingRef, HealthFilter, HealthPage, HealthReport, Problem};
use tauri::AppHandle;

use super::{on_desk, reviewer};

#[tauri::command]
#[specta::specta]
pub(crate) async fn data_health(
    app: AppHandle,
    filter: HealthFilter,
    limit: usize,
) -> Result<HealthPage, Problem> {
    on_desk(app, move |desk, _| Ok(report(desk)?.page(&filter, limit))).await
}

/// All that match `filter`, or `only` one of them.
#[tauri::command]
#[specta::specta]
pub(crate) async fn fix_findings(
    app: AppHandle,
    filter: HealthFilter,
    only: Option<FindingRef>,
) -> Result<BatchOutcome, Problem> {
    on_desk(app, move |desk, _| {
        let mut findings = report(desk)?.matching(&filter);
        findings.retain(|finding| only.as_ref().is_none_or(|only| only.is(finding)));
        Ok(desk.review().health().fix(&reviewer(desk)?, &findings)?)
    })
    .await
}

/// With no reason, it brings the finding back.
#[tauri::command]
#[specta::specta]
pub(crate) async fn dismiss_finding(
    app: AppHandle,
    finding: FindingRef,
    reason: Option<String>,
) -> Result<(), Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().health().dismiss(&reviewer(desk)?, &finding, reason.as_deref())?)
    })
    .await
}

/// It waits for no document, since the page is told when one has been read.
fn report(desk: &Desk) -> Result<HealthReport, Problem> {
    Ok(desk.review().health().report(None, None, Duration::ZERO)?)
}
