//! Separated text, in blocks that threads can read side by side.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use alpha_base::files::{self, IoContext, MIB};

use super::Blocks;
use crate::{PricesError, Result};

const BLOCK_BYTES: u64 = 4 * MIB;
const MAX_ROW_BYTES: usize = 16 << 20;
const MAX_FILE_BYTES: u64 = 16 << 30;
/// UTF-16 is decoded whole.
const MAX_UTF16_BYTES: u64 = 512 * MIB;
const LINES_TO_JUDGE_BY: usize = 50;

/// Whole rows.
pub(in crate::import) struct Block {
    pub(in crate::import) bytes: Vec<u8>,
    pub(in crate::import) separator: u8,
    pub(super) first_line: u64,
}

pub(in crate::import) struct Rows<'a> {
    reader: csv::Reader<&'a [u8]>,
    row: Row<'a>,
}

pub(in crate::import) struct Row<'a> {
    block: &'a Block,
    cells: csv::ByteRecord,
}

impl Block {
    pub(in crate::import) fn rows(&self) -> Rows<'_> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.separator).has_headers(false).flexible(true);
        let row = Row { block: self, cells: csv::ByteRecord::new() };
        Rows { reader: builder.from_reader(&*self.bytes), row }
    }

    pub(in crate::import) fn is_first(&self) -> bool {
        self.first_line == 1
    }

    pub(in crate::import) fn line_count(&self) -> usize {
        count(&self.bytes, b'\n')
    }

    pub(super) fn next_line(&self) -> u64 {
        self.first_line + self.line_count() as u64
    }
}

impl<'a> Rows<'a> {
    /// Passes over rows whose cells are all empty.
    pub(in crate::import) fn next(&mut self) -> Option<&Row<'a>> {
        // Bytes that are in memory and may have any number of cells cannot fail to be read.
        while self.reader.read_byte_record(&mut self.row.cells).unwrap_or(false) {
            if !self.row.cells.as_slice().trim_ascii_start().is_empty() {
                return Some(&self.row);
            }
        }
        None
    }
}

impl Row<'_> {
    /// Trimmed, and empty if the row is too short to have it.
    #[inline]
    pub(in crate::import) fn cell(&self, column: usize) -> &[u8] {
        let range = self.cells.range(column).unwrap_or_default();
        self.cells.as_slice()[range].trim_ascii()
    }

    pub(in crate::import) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(in crate::import) fn texts(&self) -> Vec<String> {
        self.cells.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_owned()).collect()
    }

    /// It counts the lines before this one, so it is for messages only.
    pub(in crate::import) fn line(&self) -> u64 {
        let (bytes, start) = (&self.block.bytes, self.cells.position().map_or(0, |at| at.byte()));
        let blank = bytes[start as usize..].iter().take_while(|byte| b"\r\n".contains(byte));
        self.block.first_line + count(&bytes[..start as usize + blank.count()], b'\n') as u64
    }
}

pub(super) fn blocks(path: &Path) -> Result<Blocks> {
    let mut file = File::open(path).doing("read", path)?;
    let length = file.metadata().doing("read", path)?.len();
    if length > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 30;
        return Err(PricesError::OverLimit(format!("{} is over {limit} GiB", path.display())));
    }
    let mut start = Vec::new();
    file.by_ref().take(2).read_to_end(&mut start).doing("read", path)?;
    Ok(match start[..] {
        [0xff, 0xfe] | [0xfe, 0xff] => in_memory(files::read_input(path, MAX_UTF16_BYTES)?.into()),
        _ => split(Cursor::new(start).chain(file).take(MAX_FILE_BYTES), length, path),
    })
}

pub(super) fn in_memory(text: Vec<u8>) -> Blocks {
    let length = text.len() as u64;
    split(Cursor::new(text), length, Path::new("a table"))
}

fn split(mut source: impl Read + Send + 'static, length: u64, path: &Path) -> Blocks {
    let (path, mut left_over) = (path.to_owned(), Vec::new());
    let mut next = move || {
        let mut bytes = std::mem::take(&mut left_over);
        loop {
            bytes.reserve(length.min(BLOCK_BYTES) as usize + 1);
            let read = source.by_ref().take(BLOCK_BYTES).read_to_end(&mut bytes)?;
            if !bytes.contains(&b'\n') {
                // An old Mac ends a line with a carriage return alone.
                bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
            }
            if (read as u64) < BLOCK_BYTES {
                return Ok(Some(bytes).filter(|bytes| !bytes.is_empty()));
            }
            if let Some(end) = end_of_last_row(&bytes) {
                left_over = bytes.split_off(end);
                return Ok(Some(bytes));
            }
            if bytes.len() > MAX_ROW_BYTES {
                let fault = format!("it has a line of over {} MiB", MAX_ROW_BYTES >> 20);
                return Err(io::Error::new(io::ErrorKind::FileTooLarge, fault));
            }
        }
    };
    Box::new(std::iter::from_fn(move || {
        next().doing("read", &path).map_err(Into::into).transpose()
    }))
}

/// The last line break that is not inside quotes. A stray quote, as in `5" disk`, would put every
/// later break inside, so only the last few are tried.
fn end_of_last_row(bytes: &[u8]) -> Option<usize> {
    let ends = || (1..=bytes.len()).rev().filter(|&end| bytes[end - 1] == b'\n');
    let quotes = count(bytes, b'"');
    let is_outside = |&end: &usize| (quotes - count(&bytes[end..], b'"')).is_multiple_of(2);
    ends().take(LINES_TO_JUDGE_BY).find(is_outside).or_else(|| ends().next())
}

/// A comma may also be a decimal sign, so any other separator that most lines have comes first.
pub(super) fn separator(bytes: &[u8]) -> u8 {
    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    let lines = Vec::from_iter(lines.take(LINES_TO_JUDGE_BY));
    let lines_with = |separator: u8| {
        let unquoted = |line: &[u8]| {
            line.split(|&byte| byte == b'"').step_by(2).any(|part| part.contains(&separator))
        };
        lines.iter().filter(|line| unquoted(line)).count()
    };
    let commas = lines_with(b',');
    (*b"\t;|").into_iter().find(|&other| 3 * lines_with(other) > 2 * commas).unwrap_or(b',')
}

/// In runs short enough for a byte to hold their sum, which the compiler turns into vector code.
fn count(bytes: &[u8], wanted: u8) -> usize {
    let run =
        |run: &[u8]| run.iter().fold(0u8, |sum, &byte| sum.wrapping_add((byte == wanted).into()));
    bytes.chunks(224).map(|bytes| usize::from(run(bytes))).sum()
}
