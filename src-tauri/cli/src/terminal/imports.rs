//! What an import of edits did.

use alpha_app::{Imported, Problem};

use super::Report;
use super::words::count;

pub(crate) fn report(imported: &Imported) -> Result<Report, Problem> {
    let mut report = Report::new(imported)?;
    let (new, known) = (count(imported.imported, "edit"), count(imported.unchanged, "value"));
    report.line(format!("Imported {new} for review; {known} needed no edit"));
    if imported.documents > 0 {
        report.line(format!("{} came with them", count(imported.documents, "document")));
    }
    imported.refused.iter().for_each(|why| report.line(format!("Left out {why}")));
    imported.clashes.iter().for_each(|clash| report.line(format!("Look at {clash}")));
    if let Some(original) = &imported.original {
        report.line(format!("The original is kept as {}", original.display()));
    }
    Ok(report)
}
