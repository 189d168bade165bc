//! CSV whose text stays text in a spreadsheet.

use std::borrow::Cow;

/// With a byte order mark, without which Excel does not read UTF-8.
pub fn csv<Row: IntoIterator<Item: AsRef<str>>>(
    header: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(Vec::from("\u{feff}"));
    let written = csv.write_record(header).and_then(|()| {
        rows.into_iter().try_for_each(|row| {
            csv.write_record(row.into_iter().map(|cell| cell.as_ref().to_owned()))
        })
    });
    written
        .ok()
        .and_then(|()| String::from_utf8(csv.into_inner().ok()?).ok())
        .expect("text that is written to memory")
}

/// An apostrophe keeps a spreadsheet from running a formula, or from making a number or a date of
/// `037833100`, `46090E103` or `2010.05.19`.
pub fn as_text(cell: &str) -> Cow<'_, str> {
    let start = cell.trim_start();
    let is_formula = start.starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    let is_numeric = start.contains(|c: char| c.is_ascii_digit())
        && start.chars().all(|c| !c.is_alphabetic() || c.eq_ignore_ascii_case(&'e'));
    if is_formula || is_numeric { format!("'{cell}").into() } else { cell.into() }
}

/// Undoes [`as_text`].
pub fn from_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| as_text(text) == cell).unwrap_or(cell)
}
