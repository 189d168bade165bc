//! A `tables.toml` is refused by one of its lines, or gives names that are safe and distinct.

#![no_main]

use std::ptr;

use alpha_review::profile::Profile;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines = 1..=text.split('\n').count();
    let profile = match Profile::parse(text) {
        Ok(profile) => profile,
        Err(mistake) => return assert!(lines.contains(&mistake.line), "{mistake}"),
    };
    // A line break in a name would split a statement of the script.
    let is_sound = |name: &str, line: Option<usize>| {
        !name.contains(char::is_control) && line.is_some_and(|line| lines.contains(&line))
    };
    for table in profile.tables() {
        assert!(is_sound(&table.name, table.line), "{table:?}");
        let found = profile.table(&table.name.to_ascii_uppercase());
        assert!(found.is_some_and(|found| ptr::eq(found, table)), "{table:?}");
        for column in &table.columns {
            assert!(is_sound(&column.name, column.line), "{column:?}");
            let found = table.column(&column.name.to_ascii_uppercase());
            assert!(found.is_some_and(|found| ptr::eq(found, column)), "{column:?}");
            let is_folder = table.documents.folder.as_ref() == Some(&column.name);
            assert!(column.person_only || !is_folder, "an assistant may set {column:?}");
            assert!(!column.rule.expected().is_empty());
        }
        let stamps = table.columns.iter().filter(|column| column.stamps.is_some());
        assert_eq!(table.stamps().len(), stamps.count());
    }
});
