//! A doctor's findings, one a line.

use alpha_app::{Checkup, Health, Problem};
use serde_json::json;

use super::Report;
use super::words::count;

pub(crate) fn report(checks: &[Checkup]) -> Result<Report, Problem> {
    let failed = checks.iter().filter(|check| check.health == Health::Failed).count();
    let mut report = Report::new(json!({"ok": failed == 0, "checks": checks}))?;
    for Checkup { name, health, detail, fix, .. } in checks {
        report.line(format!("{health:<8} {name}: {detail}"));
        fix.iter().for_each(|fix| report.line(format!("{:<8} {fix}", "")));
    }
    if failed > 0 {
        report.fail(format!("{} failed", count(failed, "check")));
    }
    Ok(report)
}
