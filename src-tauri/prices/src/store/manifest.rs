//! A version's files. Each is named by the hash of its bytes, and is checked whenever it is read.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use alpha_base::files::{self, IoContext, drafts};
use jiff::civil::Date;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{Column, Content, Values};
use crate::name::hash;
use crate::{ColumnKind, PricesError, Result, VersionId};

// Grids are saved as they lie in memory.
const _: () = assert!(cfg!(target_endian = "little"));

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) dates: Vec<Date>,
    pub(super) symbols: Vec<String>,
    /// How many symbols have a close on each day.
    pub(super) coverage: Vec<u32>,
    columns: BTreeMap<String, Stored>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Stored {
    kind: ColumnKind,
    hash: String,
}

impl Manifest {
    /// Writes the files that are not there yet. Versions share the columns that they have in common.
    ///
    /// Waiting for the disk takes longer than the rest of an import, so the grids of a set's first
    /// version are left to the system. If a power cut spoils one, its hash shows it, and the same
    /// files mend it. A later version may be made of more than its files, and is waited for.
    pub(super) fn write(folder: &Path, content: &Content, is_first: bool) -> Result<VersionId> {
        let store = |(name, column): (&String, &Column)| {
            let bytes = match &column.values {
                Values::Grid(values) => Cow::Borrowed(bytemuck::cast_slice(values)),
                Values::Steps(steps) => postcard::to_stdvec(steps).expect("plain data").into(),
            };
            let hash = hash(&bytes);
            let waits = !is_first || matches!(column.values, Values::Steps(_));
            write_once(&folder.join(&hash), &bytes, waits)?;
            Ok((name.clone(), Stored { kind: column.kind, hash }))
        };
        let closes = |row: &[f32]| row.iter().filter(|close| !close.is_nan()).count() as u32;
        let days = content.grid("close").unwrap_or_default().chunks(content.symbols.len());
        let manifest = Self {
            dates: content.dates.clone(),
            symbols: content.symbols.clone(),
            coverage: days.map(closes).collect(),
            columns: content.columns.par_iter().map(store).collect::<Result<_>>()?,
        };
        let bytes = serde_json::to_vec(&manifest).expect("plain data");
        let id = VersionId::of(&bytes);
        write_once(&folder.join(id.as_str()), &bytes, true)?;
        Ok(id)
    }

    pub(super) fn read(folder: &Path, id: &VersionId) -> Result<Self> {
        let path = folder.join(id.as_str());
        serde_json::from_slice(&read_whole(&path)?)
            .map_err(|fault| PricesError::damaged(path, fault))
    }

    /// Every day of the columns that are wanted.
    pub(super) fn content(
        &self,
        folder: &Path,
        is_wanted: impl Fn(&str, ColumnKind) -> bool,
    ) -> Result<Content> {
        let wanted = self.columns.iter().filter(|(name, stored)| is_wanted(name, stored.kind));
        let read = |(name, stored): (&String, &Stored)| {
            let values = self.values(&folder.join(&stored.hash), stored.kind)?;
            Ok((name.clone(), Column { kind: stored.kind, values }))
        };
        Ok(Content {
            dates: self.dates.clone(),
            symbols: self.symbols.clone(),
            columns: Vec::from_iter(wanted).into_par_iter().map(read).collect::<Result<_>>()?,
        })
    }

    fn values(&self, path: &Path, kind: ColumnKind) -> Result<Values> {
        if !matches!(kind, ColumnKind::Daily | ColumnKind::Derived) {
            let steps = postcard::from_bytes(&read_whole(path)?);
            return steps.map(Values::Steps).map_err(|fault| PricesError::damaged(path, fault));
        }
        let mut values = vec![0f32; self.dates.len() * self.symbols.len()];
        let bytes = bytemuck::cast_slice_mut(&mut values);
        let mut file = File::open(path).doing("read", path)?;
        if file.metadata().doing("read", path)?.len() != bytes.len() as u64 {
            return Err(PricesError::damaged(path, "it has the wrong length"));
        }
        file.read_exact(bytes).doing("read", path)?;
        require_sound(path, bytes)?;
        Ok(Values::Grid(values))
    }
}

/// A file that is there but damaged is written again, so importing the same prices mends a set.
fn write_once(path: &Path, bytes: &[u8], waits_for_disk: bool) -> Result<()> {
    if fs::read(path).is_ok_and(|there| there == bytes) {
        return Ok(());
    }
    if waits_for_disk {
        return Ok(files::write_atomically(path, bytes)?);
    }
    let mut draft = drafts::file_in(files::create_parent(path)?).doing("write", path)?;
    let written = draft.write_all(bytes).and_then(|()| drafts::put_in_place(draft, path));
    Ok(written.doing("write", path)?)
}

fn read_whole(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).doing("read", path)?;
    require_sound(path, &bytes)?;
    Ok(bytes)
}

fn require_sound(path: &Path, bytes: &[u8]) -> Result<()> {
    match path.ends_with(hash(bytes)) {
        true => Ok(()),
        false => Err(PricesError::damaged(path, "it has changed since it was saved")),
    }
}
