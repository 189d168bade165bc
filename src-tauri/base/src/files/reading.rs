//! Reading a file, up to a limit.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::error::{FileError, IoContext};

pub const MIB: u64 = 1 << 20;
const MAX_TEXT_BYTES: u64 = 512 * MIB;

/// Reads a file of up to `max_bytes`. A pipe or a device has no size, so reading stops there too.
pub fn read_within(path: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        let file = File::open(path)?;
        if let Some(length) = Some(file.metadata()?.len()).filter(|&length| length <= max_bytes) {
            let mut bytes = Vec::with_capacity(length as usize + 1);
            if file.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 <= max_bytes {
                return Ok(bytes);
            }
        }
        let limit = if max_bytes < MIB {
            format!("{} KiB", max_bytes >> 10)
        } else {
            format!("{} MiB", max_bytes / MIB)
        };
        Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is over the limit of {limit}")))
    };
    read().doing("read", path)
}

/// Reads a text file, or `None` if there is no such file. A byte order mark picks the encoding.
pub fn read_text(path: &Path) -> Result<Option<String>, FileError> {
    match read_within(path, MAX_TEXT_BYTES) {
        Err(error) if error.is_not_found() => Ok(None),
        bytes => Ok(Some(encoding_rs::UTF_8.decode(&bytes?).0.into_owned())),
    }
}

/// Reads a text file that a person has named. A character that cannot be read is refused, not replaced.
pub fn read_input(path: &Path, max_bytes: u64) -> Result<String, FileError> {
    let read = match read_within(path, max_bytes) {
        Err(error) if error.is_not_found() => {
            Err(io::Error::other("there is no such file")).doing("read", path)
        }
        read => read,
    };
    match encoding_rs::UTF_8.decode(&read?) {
        (text, _, false) => Ok(text.into_owned()),
        (text, ..) => {
            let line = 1 + text
                .chars()
                .take_while(|&c| c != char::REPLACEMENT_CHARACTER)
                .filter(|&c| c == '\n')
                .count();
            Err(io::Error::new(
                ErrorKind::InvalidData,
                format!("line {line} is not saved as UTF-8"),
            ))
            .doing("read", path)
        }
    }
}
