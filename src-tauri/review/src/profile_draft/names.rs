//! The words in a table's or a column's name.

use crate::words::words_in_name;

fn words(name: &str) -> Vec<String> {
    words_in_name(name).iter().map(|word| word.to_lowercase()).collect()
}

/// The last word says what a column holds: `IsinSource` holds no ISIN.
pub(super) fn ends_with_word(name: &str, wanted: &[&str]) -> bool {
    words(name).last().is_some_and(|last| wanted.contains(&&**last))
}

pub(super) fn starts_with_word(name: &str, wanted: &[&str]) -> bool {
    words(name).first().is_some_and(|first| wanted.contains(&&**first))
}

/// What one of the things is called that this name stands for: "invoice line" for `InvoiceLines`,
/// and "artist" for `ArtistId`.
pub(crate) fn noun_of(name: &str) -> Option<String> {
    let mut words = words(name);
    if words.len() > 1 {
        words.pop_if(|last| last == "id");
    }
    let last = words.pop()?;
    let ends = |endings: &[&str]| endings.iter().any(|ending| last.ends_with(ending));
    words.push(if last.len() < 4 || ends(&["ss", "us", "is", "series", "species", "news"]) {
        last
    } else if ends(&["ies"]) && !ends(&["movies"]) {
        format!("{}y", &last[..last.len() - 3])
    } else if ends(&["sses", "xes", "ches", "shes"]) {
        last[..last.len() - 2].into()
    } else {
        last.strip_suffix('s').unwrap_or(&last).into()
    });
    Some(words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_the_word_for_one_of_its_things() {
        let names = ["InvoiceLines", "ArtistId", "COUNTRIES", "tax_classes", "Status", "ETFSeries"];
        assert_eq!(
            names.map(|name| noun_of(name).unwrap()),
            ["invoice line", "artist", "country", "tax class", "status", "etf series"]
        );
        assert_eq!(noun_of("__"), None);
    }
}
