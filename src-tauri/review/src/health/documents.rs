//! Stored values that the row's own documents contradict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use alpha_facts::Field;
use alpha_replica::read::Filter;

use super::{Fault, HealthCode, HealthFinding};
use crate::evidence::Dossier;
use crate::table::{Editable, Record};
use crate::words::{excerpt, is_same_name};
use crate::{EvidenceOutcome, Result, Review};

/// A contradiction takes the place of any other finding about its cell, since it brings the right
/// value. Returns the number of rows whose documents are still being read.
pub(super) fn add_contradictions(
    review: &Review,
    editable: &Editable,
    group: Option<&str>,
    patience: Duration,
    findings: &mut Vec<HealthFinding>,
) -> Result<u32> {
    let started = Instant::now();
    let records = with_documents(review, editable, group)?;
    let dossiers = Vec::from_iter(
        records
            .iter()
            .map(|record| Dossier::of(review, editable, &editable.key_of(record), record)),
    );
    let (mut contradicted, mut unread_rows) = (Vec::new(), 0);
    for (record, dossier) in records.iter().zip(dossiers) {
        // A snapshot is not held while documents are read, since it would hold up a sync.
        dossier.wait_for_reading(patience.saturating_sub(started.elapsed()));
        let snapshot = review.replica.read()?;
        for column in editable.profile.columns.iter().filter(|column| column.means.is_some()) {
            let held = Some(record.get(&column.name)).filter(|held| !held.is_blank());
            let Some(evidence) =
                held.and_then(|held| dossier.evidence(&snapshot, column, held, false))
            else {
                continue;
            };
            match (evidence.outcome, evidence.otherwise) {
                (EvidenceOutcome::Reading, _) => {
                    unread_rows += 1;
                    break;
                }
                (EvidenceOutcome::SaysOtherwise, Some(other))
                    if editable.profile.takes(column, &other.value)
                        && !(column.means == Some(Field::Name)
                            && may_name_one_fund(
                                &record.get(&column.name).to_string(),
                                &other.value,
                            )) =>
                {
                    let source = other.sighting.reference();
                    let message =
                        format!("Its own document gives “{}” ({source}).", excerpt(&other.value));
                    let fault = Fault::new(HealthCode::ContradictedByDocuments, message)
                        .with_fix(other.value);
                    let finding = HealthFinding::new(editable, record, &column.name, fault);
                    contradicted.push(HealthFinding { source: Some(source), ..finding });
                }
                _ => {}
            }
        }
    }
    let cells =
        HashSet::<_>::from_iter(contradicted.iter().map(|one| (&one.key_spelling, &one.column)));
    findings.retain(|other| !cells.contains(&(&other.key_spelling, &other.column)));
    findings.extend(contradicted);
    Ok(unread_rows)
}

fn with_documents(
    review: &Review,
    editable: &Editable,
    group: Option<&str>,
) -> Result<Vec<Record>> {
    let meant = editable.profile.columns.iter().filter(|column| column.means.is_some());
    let meant = Vec::from_iter(meant.map(|column| &*column.name));
    let mut records = Vec::new();
    if meant.is_empty() {
        return Ok(records);
    }
    let names = [meant, editable.naming_columns()].concat();
    Record::each(
        &review.replica.read()?,
        &editable.table,
        &names,
        &Filter::all(),
        |record| -> Result<()> {
            if group.is_none_or(|name| is_same_name(name, &editable.names(&record).group))
                && review
                    .documents()
                    .folder_of(editable, &editable.key_of(&record), &record)
                    .path()
                    .is_dir()
            {
                records.push(record);
            }
            Ok(())
        },
    )?;
    Ok(records)
}

/// A fund has several right names, with its umbrella or its share class and without, so only one
/// that has next to nothing in common with the stored one contradicts it.
fn may_name_one_fund(stored: &str, printed: &str) -> bool {
    let words = |name: &str| {
        let words = name.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
        let is_telling = |word: &String| !["", "fund", "funds", "etf", "ucits"].contains(&&**word);
        HashSet::<_>::from_iter(words.filter(is_telling))
    };
    let (stored, printed) = (words(stored), words(printed));
    stored.intersection(&printed).count() >= stored.len().min(printed.len()).min(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_classs_name_does_not_contradict_its_funds() {
        assert!(may_name_one_fund("Acme Funds - Nordic Growth Fund", "AC Nordic Growth C (acc)"));
        assert!(!may_name_one_fund("Acme Nordic Growth UCITS ETF", "Acme Gold UCITS ETF"));
    }
}
