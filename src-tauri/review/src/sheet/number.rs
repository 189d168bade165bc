//! Reading a number as people's spreadsheets write it.

/// The numbers that `text` can mean, each as the database writes it: two for `1,234`, whose comma
/// may be a decimal one. `has_decimal_comma` is true where a point may separate thousands.
pub(super) fn meanings(text: &str, has_decimal_comma: bool) -> Vec<String> {
    let text = text.replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "").replace('−', "-");
    let read = |decimal: char, thousands: char| {
        let (whole, fraction) = text
            .split_once(decimal)
            .map_or((&*text, None), |(whole, fraction)| (whole, Some(fraction)));
        let mut groups = whole.trim_start_matches(['-', '+']).split(thousands);
        let (first, rest) = (groups.next()?, Vec::from_iter(groups));
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.iter().all(|group| group.len() == 3);
        let plain = whole.replace(thousands, "")
            + &fraction.map(|fraction| format!(".{fraction}")).unwrap_or_default();
        ((rest.is_empty() || is_grouped) && plain.parse().is_ok_and(f64::is_finite))
            .then_some(plain)
    };
    let with_point = read('.', ',');
    let with_comma =
        read(',', '.').filter(|_| has_decimal_comma || text.contains(',') || with_point.is_none());
    let mut meanings = Vec::from_iter(with_point.into_iter().chain(with_comma));
    meanings.dedup();
    meanings
}

/// Such as `3.78E+07`, which is what a spreadsheet makes of a long code.
pub(super) fn is_scientific(text: &str) -> bool {
    text.split_once(['E', 'e']).is_some_and(|(digits, power)| {
        digits.replace(',', ".").parse::<f64>().is_ok()
            && power.starts_with('+')
            && power.parse::<u32>().is_ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_two_meanings_only_where_its_separator_may_be_either() {
        for (text, has_decimal_comma, numbers) in [
            ("12", false, "12"),
            ("-0,125", false, "-0.125"),
            ("12,5", false, "12.5"),
            ("1.234", false, "1.234"),
            ("1.234", true, "1.234 1234"),
            ("1,234", false, "1234 1.234"),
            ("1,234.50", true, "1234.50"),
            ("1.234,50", false, "1234.50"),
            ("1.234.567", false, "1234567"),
            ("1\u{a0}234,5", true, "1234.5"),
            ("1,2,3", false, ""),
            ("inf", false, ""),
        ] {
            assert_eq!(meanings(text, has_decimal_comma).join(" "), numbers, "{text}");
        }
    }
}
