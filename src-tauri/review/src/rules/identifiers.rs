//! The shapes and check digits of security identifiers. Input is already in upper case.
//!
//! A valid check digit shows that a code was typed correctly, not that it is this fund's.

/// Why a code is not valid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    Shape,
    CheckDigit,
}

type Checked = Result<(), Flaw>;

pub(super) fn isin(code: &str) -> Checked {
    require(fits(code, &[(2, letter), (9, alphanumeric), (1, digit)]), Flaw::Shape)?;
    require(isin::validate(code).is_ok(), Flaw::CheckDigit)
}

/// Also a CINS, which is a CUSIP that starts with a region's letter.
pub(super) fn cusip(code: &str) -> Checked {
    let issue = |byte| alphanumeric(byte) || b"*@#".contains(&byte);
    require(fits(code, &[(8, issue), (1, digit)]), Flaw::Shape)?;
    ends_with_complement(code, doubled_digit_sum)
}

pub(super) fn sedol(code: &str) -> Checked {
    let shape = fits(code, &[(7, digit)])
        || fits(code, &[(1, consonant), (5, consonant_or_digit), (1, digit)]);
    require(shape, Flaw::Shape)?;
    ends_with_complement(code, |place, value| value * [1, 3, 1, 7, 3, 9][place])
}

pub(super) fn lei(code: &str) -> Checked {
    require(fits(code, &[(18, alphanumeric), (2, digit)]), Flaw::Shape)?;
    require(lei::validate(code), Flaw::CheckDigit)
}

pub(super) fn figi(code: &str) -> Checked {
    const LOOKS_LIKE_AN_ISIN: [&str; 7] = ["BS", "BM", "GG", "GB", "GH", "KY", "VG"];
    let shape = fits(
        code,
        &[(2, consonant), (1, |byte| byte == b'G'), (8, consonant_or_digit), (1, digit)],
    );
    require(shape && !LOOKS_LIKE_AN_ISIN.contains(&&code[..2]), Flaw::Shape)?;
    ends_with_complement(code, doubled_digit_sum)
}

pub(super) fn mic(code: &str) -> Checked {
    require(fits(code, &[(4, alphanumeric)]), Flaw::Shape)
}

/// Whether a valid ISIN starts with a country's code, or one that numbering agencies also use.
pub(super) fn has_known_prefix(isin: &str) -> bool {
    const BEYOND_ISO_3166: [&str; 14] =
        ["AN", "CS", "EU", "EZ", "QS", "QT", "XA", "XB", "XC", "XD", "XF", "XK", "XS", "XT"];
    let prefix = &isin[..2];
    BEYOND_ISO_3166.contains(&prefix) || isocountry::CountryCode::for_alpha2(prefix).is_ok()
}

/// So many characters of one class.
type Run = (usize, fn(u8) -> bool);

fn fits(code: &str, runs: &[Run]) -> bool {
    let classes = runs.iter().flat_map(|&(length, class)| std::iter::repeat_n(class, length));
    code.len() == classes.clone().count()
        && code.bytes().zip(classes).all(|(byte, class)| class(byte))
}

/// Checks that the last digit brings the sum of `term(place, value)` to a multiple of ten.
fn ends_with_complement(code: &str, term: fn(usize, u32) -> u32) -> Checked {
    let value = |c: char| match c {
        '*' => 36,
        '@' => 37,
        '#' => 38,
        _ => c.to_digit(36).unwrap_or_default(),
    };
    let (body, check) = code.split_at(code.len() - 1);
    let terms = body.chars().enumerate().map(|(place, c)| term(place, value(c)));
    require(terms.chain(check.chars().map(value)).sum::<u32>() % 10 == 0, Flaw::CheckDigit)
}

fn doubled_digit_sum(place: usize, value: u32) -> u32 {
    let value = if place % 2 == 1 { value * 2 } else { value };
    value / 10 + value % 10
}

fn require(holds: bool, otherwise: Flaw) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn digit(byte: u8) -> bool {
    byte.is_ascii_digit()
}

fn letter(byte: u8) -> bool {
    byte.is_ascii_uppercase()
}

fn alphanumeric(byte: u8) -> bool {
    letter(byte) || digit(byte)
}

fn consonant(byte: u8) -> bool {
    letter(byte) && !b"AEIOU".contains(&byte)
}

fn consonant_or_digit(byte: u8) -> bool {
    consonant(byte) || digit(byte)
}
