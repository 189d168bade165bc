//! Any text is checked without a panic, and a comment or outer spaces never change its identity.

#![no_main]

use std::sync::LazyLock;

use alpha_fastexpr::{Catalogue, Fields, MAX_BYTES, Operators, Template, canonical, check};

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue {
    operators: Some(Operators::new([
        ("f", "f(x, d, std=4)"),
        ("group_f", "group_f(x, group)"),
        ("vec_f", "vec_f(x)"),
    ])),
    fields: Some(Fields::new([("m", "MATRIX"), ("v", "VECTOR"), ("g", "GROUP")])),
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for finding in check(text, &CATALOGUE) {
        assert!((1..=text.split('\n').count()).contains(&(finding.line as usize)), "{finding:?}");
    }
    let padded = format!("# a comment\n {text}\n");
    if let Some(identity) = canonical(text).filter(|_| padded.len() <= MAX_BYTES) {
        assert_eq!(canonical(&padded), Some(identity));
    }
    let values = ["m".to_owned(), "v".to_owned()];
    if let Ok(template) = Template::new(text, |_| &values) {
        assert_eq!(template.expand().take(3).count() as u64, template.count().min(3));
    }
    // The platform's definitions are parsed too.
    Operators::new([("f", text)]);
});
