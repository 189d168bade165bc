//! CSV whose text stays text in a spreadsheet.

use std::borrow::Cow;

/// With a byte order mark, without which Excel does not read UTF-8.
pub fn csv<Row: IntoIterator<Item: AsRef<str>>>(
    header: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let header = Vec::from_iter(header.iter().map(|&name| name.to_owned()));
    let owned = |row: Row| Vec::from_iter(row.into_iter().map(|cell| cell.as_ref().to_owned()));
    format!(
        "\u{feff}{}",
        separated(b',', std::iter::once(header).chain(rows.into_iter().map(owned)))
    )
}

/// As a spreadsheet takes it from the clipboard.
pub fn block(rows: impl Iterator<Item = Vec<String>>) -> String {
    separated(b'\t', rows)
}

fn separated(separator: u8, mut rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut csv =
        csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.try_for_each(|row| csv.write_record(row))
        .ok()
        .and_then(|()| String::from_utf8(csv.into_inner().ok()?).ok())
        .expect("text that is written to memory")
}

/// An apostrophe keeps a spreadsheet from running a formula, or from making a number, a date or a
/// truth value of `037833100`, `46090E103`, `2010.05.19`, `MAR1` or `True`.
pub fn as_text(cell: &str) -> Cow<'_, str> {
    // Text that only looks marked gets a mark too, or reading it back would drop its apostrophe.
    let bare = cell.trim_start_matches('\'');
    let start = bare.trim_start();
    let is_formula = start.starts_with(['=', '+', '-', '@']) || bare.starts_with(['\t', '\r']);
    let mut words = start.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_numeric = start.contains(|c: char| c.is_ascii_digit()) && words.all(goes_with_numbers);
    let is_truth = ["true", "false"].iter().any(|word| start.eq_ignore_ascii_case(word));
    if is_formula || is_numeric || is_truth { format!("'{cell}").into() } else { cell.into() }
}

fn goes_with_numbers(word: &str) -> bool {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let word = word.to_lowercase();
    ["e", "am", "pm"].contains(&&*word)
        || word.len() > 2 && MONTHS.split(' ').any(|month| month.starts_with(&word))
}

/// Undoes [`as_text`].
pub fn from_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| as_text(text) == cell).unwrap_or(cell)
}
