//! Numbers as people write them.

use serde::{Deserialize, Serialize};

use super::{is_gap, plain};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename = "PriceDecimalSign", rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum DecimalSign {
    Point,
    Comma,
}

const POWERS: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

impl DecimalSign {
    /// NaN for a gap, and nothing for what is not a number.
    #[inline]
    pub(in crate::import) fn read(self, cell: &[u8]) -> Option<f64> {
        self.read_digits(cell).or_else(|| self.read_any(cell))
    }

    fn mark(self) -> u8 {
        if self == Self::Point { b'.' } else { b',' }
    }

    /// Nearly every cell is a few digits with at most one sign, for which one division is exact.
    #[inline]
    fn read_digits(self, cell: &[u8]) -> Option<f64> {
        if cell.is_empty() {
            return Some(f64::NAN);
        }
        if cell.len() >= POWERS.len() || !cell[0].is_ascii_digit() {
            return self.read_long(cell);
        }
        let append = |digits: i64, &byte: &u8| {
            byte.is_ascii_digit().then(|| digits * 10 + i64::from(byte - b'0'))
        };
        let (mut bytes, mark) = (cell.iter(), self.mark());
        let whole = bytes.by_ref().take_while(|&&byte| byte != mark).try_fold(0, append)?;
        let power = POWERS[bytes.len()];
        Some(bytes.try_fold(whole, append)? as f64 / power)
    }

    fn read_long(self, cell: &[u8]) -> Option<f64> {
        let number = (self == Self::Point).then(|| fast_float2::parse(cell).ok())?;
        number.filter(|number: &f64| number.is_finite())
    }

    /// With a currency's sign, marks between thousands, brackets for a loss, `%`, or `K`, `M` or `B`.
    #[cold]
    fn read_any(self, cell: &[u8]) -> Option<f64> {
        let text = plain(cell)?;
        if is_gap(&text) {
            return Some(f64::NAN);
        }
        let text = text.replace('−', "-").replace(['$', '€', '£', '¥', '₹'], "");
        let text = text.trim();
        let loss = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        let (text, sign) = match loss.or_else(|| text.strip_prefix('-')) {
            Some(text) => (text, -1.0),
            None => (text.strip_prefix('+').unwrap_or(text), 1.0),
        };
        let units = [('%', 0.01), ('K', 1e3), ('M', 1e6), ('B', 1e9)];
        let with_unit =
            units.iter().find_map(|&(unit, size)| Some((text.strip_suffix(unit)?, size)));
        let (text, unit) = with_unit.unwrap_or((text, 1.0));
        let (whole, rest) =
            text.trim().split_once(char::from(self.mark())).unwrap_or((text.trim(), ""));
        let number = match whole.split_once(['e', 'E']) {
            Some((digits, _)) if rest.is_empty() && is_digits(digits) => whole.into(),
            _ if whole.is_empty() => format!(".{rest}"),
            _ => format!("{}.{rest}", ungrouped(whole)?),
        };
        Some(sign * unit * number.parse::<f64>().ok().filter(|number| number.is_finite())?)
    }

    /// The sign that a cell shows. `1.234` and `1,234` could have either, and give `Err`.
    pub(in crate::import) fn shown_by(cell: &[u8]) -> Result<Option<Self>, ()> {
        match (Self::Point.read(cell), Self::Comma.read(cell)) {
            (Some(_), None) => Ok(Some(Self::Point)),
            (None, Some(_)) => Ok(Some(Self::Comma)),
            (Some(a), Some(b)) if a != b && !a.is_nan() => Err(()),
            _ => Ok(None),
        }
    }
}

#[inline]
pub(in crate::import) fn is_percentage(cell: &[u8]) -> bool {
    cell.last().is_some_and(|last| !last.is_ascii_digit())
        && str::from_utf8(cell).is_ok_and(|text| text.contains(['%', '％']))
}

pub(in crate::import) fn is_number(text: &str) -> bool {
    let signs = [DecimalSign::Point, DecimalSign::Comma];
    signs.iter().any(|sign| sign.read(text.as_bytes()).is_some_and(|number| !number.is_nan()))
}

/// The digits of a code or a date that a spreadsheet has taken for a number: `10 001`, `10001.0`.
pub(super) fn whole_number(text: &str) -> Option<String> {
    // Every symbol comes here once in each block, so the usual ones leave at once.
    if text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    ungrouped(text).or_else(|| {
        let signs = [DecimalSign::Point, DecimalSign::Comma];
        let is_numeric = text.contains(['.', ',']) && text.ends_with(|c: char| c.is_ascii_digit());
        let number = signs.iter().find_map(|sign| sign.read(text.as_bytes()))?;
        (is_numeric && number.fract() == 0.0).then(|| number.to_string())
    })
}

/// Digits, without the marks between their thousands. India groups the higher ones in twos.
fn ungrouped(text: &str) -> Option<String> {
    let Some(mark) = text.chars().find(|c| !c.is_ascii_digit()) else {
        return is_digits(text).then(|| text.into());
    };
    let groups = Vec::from_iter(text.split(mark));
    let [first, middle @ .., last] = &groups[..] else { return None };
    let fits = ".,' ’".contains(mark)
        && groups.iter().all(|group| is_digits(group))
        && first.len() <= 3
        && !first.starts_with('0')
        && middle.iter().all(|group| group.len() == 3 || group.len() == 2 && mark == ',')
        && last.len() == 3;
    fits.then(|| groups.concat())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::DecimalSign::{Comma, Point};

    #[test]
    fn numbers_are_read_by_their_files_sign_or_not_at_all() {
        let cases = [
            ("208.62", Some(208.62), None),
            ("$1,208.62", Some(1208.62), None),
            ("1.208,62 €", None, Some(1208.62)),
            ("1\u{a0}234,5", None, Some(1234.5)),
            ("3.000", Some(3.0), Some(3000.0)),
            ("0,125", None, Some(0.125)),
            ("12,34,567", Some(1_234_567.0), None),
            ("-1,5E+03", None, Some(-1500.0)),
            ("2e3", Some(2000.0), Some(2000.0)),
            ("(12.5)", Some(-12.5), None),
            ("50%", Some(0.5), Some(0.5)),
            ("1.5M", Some(1_500_000.0), None),
            ("１２.５", Some(12.5), None),
            ("about 12", None, None),
            ("1.2.3", None, None),
            ("$", None, None),
        ];
        for (cell, point, comma) in cases {
            assert_eq!(
                (Point.read(cell.as_bytes()), Comma.read(cell.as_bytes())),
                (point, comma),
                "{cell}"
            );
        }
        for gap in ["", "null", "#N/A Requesting Data...", "-inf", "NaN"] {
            assert!(Point.read(gap.as_bytes()).is_some_and(f64::is_nan), "{gap}");
        }
    }

    proptest::proptest! {
        #[test]
        fn the_quick_way_agrees_with_the_standard_library(cell in "[0-9]{1,9}(\\.[0-9]{1,9})?") {
            assert_eq!(Point.read(cell.as_bytes()), cell.parse().ok());
        }
    }
}
