//! The files in a folder.

use std::io;
use std::path::{Path, PathBuf};

use alpha_base::files::IoContext;
use walkdir::{DirEntry, WalkDir};

use crate::import::notes::Notes;
use crate::{PricesError, Result};

pub const EXTENSIONS: [&str; 7] = ["csv", "tsv", "txt", "xlsx", "xlsm", "parquet", "pq"];
const MAX_FILES: usize = 50_000;

/// A file stands for itself. A folder gives its tables at any depth, in the order of their names.
pub(in crate::import) fn find_files(path: &Path, notes: &mut Notes) -> Result<Vec<PathBuf>> {
    if !path.metadata().doing("read", path)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let name = |entry: &DirEntry| entry.file_name().to_string_lossy().to_lowercase();
    // Excel keeps a file that begins with `~$` beside each one that is open.
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !name(entry).starts_with(['.', '~']);
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for (seen, entry) in entries.filter_entry(is_shown).enumerate() {
        let entry = entry.map_err(io::Error::from).doing("read", path)?;
        if seen > MAX_FILES {
            return Err(PricesError::OverLimit(format!(
                "{} holds more than {MAX_FILES} files",
                path.display()
            )));
        }
        let name = name(&entry);
        let is_table = name.rsplit_once('.').is_some_and(|(_, end)| EXTENSIONS.contains(&end));
        let is_about = ["readme", "license", "licence"].iter().any(|word| name.starts_with(word));
        match entry.file_type().is_file() {
            true if is_table && !is_about => files.push(entry.into_path()),
            true => notes.other_files.add(|| entry.file_name().to_string_lossy().into()),
            false => {}
        }
    }
    Ok(files)
}
