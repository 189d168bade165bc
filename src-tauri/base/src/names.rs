//! The one order in which names are listed: accents and case do not count, and numbers go by value.

use std::cmp::Ordering;

/// Names with the same [key](sort_key) are ordered by their bytes.
pub fn compare(a: &str, b: &str) -> Ordering {
    if a == b {
        return Ordering::Equal;
    }
    sort_key(a).cmp(&sort_key(b)).then(a.cmp(b))
}

/// ASCII text whose byte order is the order of names, so that SQL can sort by it. Ledgers store
/// these keys, so a change to their form needs a migration.
pub fn sort_key(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_ascii_lowercase();
    let (mut key, mut rest) = (String::with_capacity(plain.len() + 4), plain.as_str());
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        key.push_str(&rest[..start]);
        push_number(&mut key, &rest[start..rest.len() - after.len()]);
        rest = after;
    }
    key + rest
}

/// The count of digits comes first, so that a longer number sorts later. A count of nine or more
/// starts with a 9 for each nine.
fn push_number(key: &mut String, digits: &str) {
    let digits = digits.trim_start_matches('0');
    key.extend(std::iter::repeat_n('9', digits.len() / 9));
    key.push(char::from(b'0' + (digits.len() % 9) as u8));
    key.push_str(digits);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(in_order: &[&str]) {
        assert!(in_order.is_sorted_by(|a, b| sort_key(a) < sort_key(b)), "{in_order:?}");
        assert!(in_order.is_sorted_by(|a, b| compare(a, b).is_lt()), "{in_order:?}");
    }

    #[test]
    fn names_are_in_order_whatever_their_case_accents_and_numbers() {
        check(&["abrdn", "Échiquier", "fund 9", "Fund 10", "Ørsted", "Pictet", "Zürcher"]);
        check(&["", "21Shares", "A", "A 1", "A1", "A1 B", "A1B", "A02", "AB"]);
        check(&["0.9", "1", "1.0", "1.2", "1.10", "1.10.1", "2"]);
    }

    #[test]
    fn numbers_of_any_length_go_by_value() {
        let numbers: Vec<_> = (0..40)
            .flat_map(|more| [format!("1{}z", "0".repeat(more)), format!("9{}a", "9".repeat(more))])
            .collect();
        check(&numbers.iter().map(String::as_str).collect::<Vec<_>>());
    }

    #[test]
    fn spellings_of_one_name_share_a_key_and_still_have_an_order() {
        assert_eq!([sort_key("Été 007"), sort_key("ete 7")], ["ete 17"; 2]);
        assert!(compare("Ete 7", "ete 7").is_lt());
    }
}
