//! Every source as separated text, a block of whole rows at a time.
//!
//! Workbooks, Parquet files and queries are written out as text too, so one reader serves them all.

mod files;
mod parquet;
mod table;
mod text;
mod workbook;

use std::path::Path;

pub use self::files::EXTENSIONS;
pub(super) use self::files::find_files;
pub use self::table::Table;
pub(super) use self::text::{Block, Row};
use crate::{PricesError, Result};

type Blocks = Box<dyn Iterator<Item = Result<Vec<u8>>> + Send>;

/// One table of a source, of which the first block has been read.
pub(super) struct Sheet {
    pub(super) origin: Origin,
    pub(super) first: Block,
    rest: Blocks,
}

#[derive(Debug, Clone)]
pub(super) struct Origin {
    /// For messages.
    pub(super) name: String,
    /// What its symbol or its field may be called, where no cell says.
    pub(super) stem: String,
    /// Its numbers and dates were written here, so their spelling is known.
    pub(super) is_typed: bool,
    /// Other sheets of its workbook may hold the prices.
    pub(super) is_optional: bool,
    /// Its share of the whole import's bytes is this, times the size of a block.
    pub(super) weight: f64,
}

impl Sheet {
    pub(super) fn open(path: &Path) -> Result<Vec<Self>> {
        let text = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().into_owned()
        };
        let origin = Origin::new(text(path.file_name()), text(path.file_stem()));
        match &*text(path.extension()).to_lowercase() {
            "xlsx" | "xlsm" => workbook::sheets(path, &origin),
            "parquet" | "pq" => Ok(vec![parquet::sheet(path, origin)?]),
            "xls" | "xlsb" | "ods" | "numbers" => {
                Err(origin.bad("it is in a format that cannot be read", "Save it as .xlsx or .csv"))
            }
            "zip" | "gz" | "tgz" | "7z" | "bz2" | "xz" | "zst" | "tar" => {
                Err(origin.bad("it is an archive", "Unpack it, and import the files in it"))
            }
            _ => Ok(vec![Self::new(text::blocks(path)?, origin)?]),
        }
    }

    fn new(mut blocks: Blocks, origin: Origin) -> Result<Self> {
        let bytes = blocks.next().transpose()?.unwrap_or_default();
        let separator = if origin.is_typed { b',' } else { text::separator(&bytes) };
        Ok(Self { origin, first: Block { bytes, separator, first_line: 1 }, rest: blocks })
    }

    pub(super) fn blocks(self) -> impl Iterator<Item = Result<Block>> + Send {
        let (separator, mut line) = (self.first.separator, self.first.next_line());
        let rest = self.rest.map(move |bytes| {
            let block = Block { bytes: bytes?, separator, first_line: line };
            line = block.next_line();
            Ok(block)
        });
        std::iter::once(Ok(self.first)).chain(rest)
    }
}

impl Origin {
    fn new(name: String, stem: String) -> Self {
        Self { name, stem, is_typed: false, is_optional: false, weight: 1.0 }
    }

    pub(super) fn bad(&self, fault: impl Into<String>, advice: impl Into<String>) -> PricesError {
        PricesError::BadFile {
            place: self.name.clone(),
            fault: fault.into(),
            advice: advice.into(),
        }
    }

    pub(super) fn bad_line(&self, line: u64, fault: impl Into<String>) -> PricesError {
        PricesError::BadFile {
            place: self.place(line),
            fault: fault.into(),
            advice: "Correct or remove that line, and import again. Nothing has been changed"
                .into(),
        }
    }

    pub(super) fn place(&self, line: u64) -> String {
        format!("{}, line {line}", self.name)
    }
}
