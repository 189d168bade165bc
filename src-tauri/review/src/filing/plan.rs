//! Sorting a heap of downloads to a group's rows by ISIN: first a preview, then the copying.

use std::path::PathBuf;

use alpha_documents::{Folder, Incoming};
use alpha_facts::Field;
use alpha_replica::Cancel;
use serde::{Deserialize, Serialize};

use super::walk::{self, Found};
use super::{AddedFile, Addition};
use crate::{Filing, Names, Result, ReviewError, RowDocuments, RowKey};

/// What a preview showed. It holds the paths, so it never leaves Rust.
pub struct FilingPlan {
    pub preview: FilingPreview,
    /// For each file of the preview, with the digest that it had then.
    sources: Vec<(Found, String)>,
    homes: Vec<Home>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct FilingPreview {
    pub files: Vec<PlannedFile>,
    /// How many of the group's rows no file can match, since the origin has no ISIN for them.
    pub rows_without_isin: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct PlannedFile {
    pub file: String,
    pub destination: Destination,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Destination {
    /// Its own ISIN is that of these rows, which are listings of one share class.
    Matched {
        rows: Vec<MatchedRow>,
    },
    /// It has these rows' ISINs among others, as a prospectus does, so a person must choose.
    Unsure {
        rows: Vec<MatchedRow>,
    },
    /// None of its ISINs is one of the group's.
    Unmatched {
        own_isin: Option<String>,
        isins: usize,
    },
    Unreadable {
        reason: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct MatchedRow {
    pub key: RowKey,
    pub label: String,
    pub name: String,
    pub isin: String,
    pub has_it_already: bool,
}

/// A file, by its position in the preview, and one of the rows that were offered for it.
#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct Placement {
    pub file: usize,
    pub row: RowKey,
}

struct Home {
    row: MatchedRow,
    folder: Folder,
}

impl Filing<'_> {
    /// Copies nothing. Gives `None` once cancelled. `progress` hears how many of how many are read.
    pub fn plan(
        self,
        table: &str,
        group: &str,
        chosen: &[PathBuf],
        progress: &dyn Fn(usize, usize),
        cancel: &Cancel,
    ) -> Result<Option<FilingPlan>> {
        let (homes, found) = (self.homes(table, group)?, walk::files_in(chosen)?);
        let (total, mut files, mut sources) = (found.len(), Vec::new(), Vec::new());
        for found in found {
            if cancel.is_cancelled() {
                return Ok(None);
            }
            progress(files.len(), total);
            let (destination, sha256) = self
                .destination(&found, &homes)
                .unwrap_or_else(|reason| (Destination::Unreadable { reason }, String::new()));
            files.push(PlannedFile { file: found.name.clone(), destination });
            sources.push((found, sha256));
        }
        let rows_without_isin = homes.iter().filter(|home| home.row.isin.is_empty()).count();
        Ok(Some(FilingPlan { preview: FilingPreview { files, rows_without_isin }, sources, homes }))
    }

    /// Gives a result for each placement. A file that has changed since the preview is refused.
    pub fn carry_out(self, plan: &FilingPlan, placements: &[Placement]) -> Result<Vec<AddedFile>> {
        let offered: Option<Vec<_>> = placements.iter().map(|at| plan.offered(at)).collect();
        let not_offered = || ReviewError::BadArgument("The preview did not offer that row".into());
        let add = |((found, sha256), folder): (&(Found, String), &Folder)| {
            let is_same = |file: Incoming| {
                let changed = || "It has changed since the preview".to_owned();
                Some(file).filter(|file| file.sha256() == sha256).ok_or_else(changed)
            };
            let file = found.read(self.review.settings.documents.max_bytes).and_then(is_same);
            AddedFile { file: found.name.clone(), outcome: Addition::of(file, folder) }
        };
        let added = offered.ok_or_else(not_offered)?.into_iter().map(add).collect();
        self.review.library.announce_arrival()?;
        Ok(added)
    }

    /// Only the origin's ISINs count: a wrong proposal must not fetch the document that confirms it.
    fn homes(self, table: &str, group: &str) -> Result<Vec<Home>> {
        let home = |row: RowDocuments| {
            let isin = row.editable.profile.column_meaning(Field::Isin).map(|column| &column.name);
            let isin = row.record.first_of(isin).unwrap_or_default().trim().to_ascii_uppercase();
            let Names { label, title, .. } = row.names;
            let name = title.unwrap_or_default();
            Home {
                folder: row.folder,
                row: MatchedRow { key: row.key, label, name, isin, has_it_already: false },
            }
        };
        Ok(self.review.documents().of_group(table, Some(group))?.into_iter().map(home).collect())
    }

    /// With the file's digest. The error is a sentence for a person.
    fn destination(self, found: &Found, homes: &[Home]) -> Result<(Destination, String), String> {
        let file = found.read(self.review.settings.documents.max_bytes)?;
        let entry =
            self.review.library.read(found.path.as_ref()?).map_err(|error| error.to_string())?;
        let unreadable = |reason| format!("It cannot be read, because {reason}");
        let document = entry.require_document().map_err(unreadable)?;
        // A folder that cannot be listed shows its fault when the file is copied.
        let matched = |home: &Home| MatchedRow {
            has_it_already: matches!(home.folder.twin_of(&file), Ok(Some(_))),
            ..home.row.clone()
        };
        let holders = |isins: &[&str]| -> Vec<_> {
            homes.iter().filter(|home| isins.contains(&&*home.row.isin)).map(matched).collect()
        };
        let isins: Vec<_> = document.isins().iter().map(String::as_str).collect();
        let own = if let [only] = isins[..] { Some(only) } else { document.own_isin() };
        let destination = match (holders(own.as_slice()), holders(&isins)) {
            (rows, _) if !rows.is_empty() => Destination::Matched { rows },
            (_, rows) if !rows.is_empty() => Destination::Unsure { rows },
            _ => match document.pages.iter().find_map(|page| page.flaw) {
                Some(flaw) if isins.is_empty() => {
                    return Err(format!(
                        "No ISIN was found, but a page was not read, because {flaw}"
                    ));
                }
                _ => Destination::Unmatched { own_isin: own.map(Into::into), isins: isins.len() },
            },
        };
        Ok((destination, file.sha256().into()))
    }
}

impl FilingPlan {
    fn offered(&self, Placement { file, row }: &Placement) -> Option<(&(Found, String), &Folder)> {
        let (Destination::Matched { rows } | Destination::Unsure { rows }) =
            &self.preview.files.get(*file)?.destination
        else {
            return None;
        };
        let key = &rows.iter().find(|offered| offered.key == *row)?.key;
        let home = self.homes.iter().find(|home| home.row.key == *key)?;
        Some((&self.sources[*file], &home.folder))
    }
}
