//! Finding a file's row of headings, and the column that each of them means.

use super::file::Line;

pub(super) const ROWS_ABOVE_THE_HEADER: usize = 50;

/// The place of the line that names the most of `columns`, and how many it names.
pub(super) fn find(lines: &[Line], columns: &[String]) -> Option<(usize, usize)> {
    let named = |line: &Line| {
        line.cells.iter().filter(|cell| column_of(&cell.text(), columns).is_some()).count()
    };
    let counts = lines.iter().take(ROWS_ABOVE_THE_HEADER).map(named).enumerate();
    counts.filter(|&(_, found)| found > 0).rev().max_by_key(|&(_, found)| found)
}

/// "Inception date" and `INCEPTION_DATE` both mean `InceptionDate`.
pub(super) fn column_of<'a>(heading: &str, columns: &'a [String]) -> Option<&'a String> {
    let letters =
        |name: &str| String::from_iter(name.to_lowercase().chars().filter(|c| c.is_alphanumeric()));
    let loosely = || {
        let heading = Some(letters(heading)).filter(|letters| !letters.is_empty())?;
        let mut alike = columns.iter().filter(|column| letters(column) == heading);
        alike.next().filter(|_| alike.next().is_none())
    };
    columns.iter().find(|column| column.eq_ignore_ascii_case(heading)).or_else(loosely)
}
