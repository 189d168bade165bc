//! Proposing, for empty cells, the values that a fund's own documents give.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::dossier::{CHECKED, Dossier, Spellings};
use crate::schema::{Record, Subject};
use crate::{Funds, FundsError, Person, Result};

#[derive(Debug, Clone, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum FillScope {
    Fund(i64),
    Provider(String),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, specta::Type)]
pub struct Filled {
    /// The new proposals, and the funds that have one.
    pub edits: u32,
    pub funds: u32,
    /// The funds that have no document.
    pub without_documents: u32,
    /// The documents of which some or all could not be read.
    pub unreadable: u32,
}

impl Funds {
    /// It waits for the documents to be read.
    pub fn fill_from_documents(&self, by: &Person, scope: FillScope) -> Result<Filled> {
        // A snapshot is not held while documents are read, since it would hold up a sync.
        let dossiers: Vec<_> = self
            .records(scope)?
            .into_iter()
            .map(|(key, record)| (key, Dossier::of(self, &record)))
            .collect();
        let mut filled = Filled::default();
        for (key, dossier) in dossiers {
            dossier.hurry(self, Duration::MAX);
            let mut unreadable = dossier.unreadable();
            unreadable.dedup_by(|a, b| a.file == b.file);
            filled.unreadable += unreadable.len() as u32;
            if dossier.entries().is_empty() {
                filled.without_documents += u32::from(unreadable.is_empty());
                continue;
            }
            let edits = self.propose_for_empty_cells(by, key, &self.given_values(&dossier)?)?;
            filled.edits += edits;
            filled.funds += u32::from(edits > 0);
        }
        Ok(filled)
    }

    fn records(&self, scope: FillScope) -> Result<Vec<(i64, Record)>> {
        match scope {
            FillScope::Fund(key) => Ok(vec![(key, self.fund_record(key)?)]),
            FillScope::Provider(name) => {
                let funds = self.fund_records(Some(&name))?;
                if funds.is_empty() { Err(FundsError::NoFunds(name)) } else { Ok(funds) }
            }
        }
    }

    /// Each is a column, its value and its source.
    fn given_values(&self, dossier: &Dossier) -> Result<Vec<(&'static str, String, String)>> {
        let snapshot = self.replica.read()?;
        let table = Subject::Fund.table(&snapshot)?;
        let spellings = Spellings::new(&snapshot, &table);
        let given = CHECKED.into_iter().filter_map(|(column, field)| {
            let given = dossier.sole_value(field, &spellings)?;
            // A CINS is a CUSIP that begins with a letter, and documents call both "CUSIP".
            let other_column =
                if given.value.starts_with(char::is_alphabetic) { "CUSIP" } else { "CINS" };
            (column != other_column).then(|| (column, given.value, given.sighting.reference()))
        });
        Ok(given.collect())
    }
}
