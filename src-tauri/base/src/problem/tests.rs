use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex::Regex;
use serde_json::json;
use strum::VariantArray;

use super::{Problem, ProblemCode};

fn sources_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| match path.extension() {
            Some(extension) if extension == "rs" => vec![fs::read_to_string(path).unwrap()],
            _ => sources_in(&path),
        })
        .collect()
}

/// The codes that errors have, in any crate: by an attribute, or in a `Diagnostic` written by hand.
fn codes_in_use() -> BTreeSet<String> {
    let attribute = Regex::new(r"(?m)^\s*#\[diagnostic\((?s:[^\]]*?)\bcode\(([^)]+)\)").unwrap();
    let by_hand = Regex::new(r"(?m)^impl (miette::)?Diagnostic for").unwrap();
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().read_dir().unwrap();
    let mut codes = BTreeSet::new();
    for source in crates.flat_map(|folder| sources_in(&folder.unwrap().path().join("src"))) {
        codes.extend(attribute.captures_iter(&source).map(|found| found[1].to_owned()));
        if by_hand.is_match(&source) {
            let is_named = |code: &_| source.contains(&format!("ProblemCode::{code:?},"));
            let named = ProblemCode::VARIANTS.iter().copied().filter(is_named);
            codes.extend(named.map(|code| code.to_string()));
        }
    }
    codes
}

#[test]
fn the_list_of_codes_is_exactly_those_that_errors_have() {
    let listed: BTreeSet<_> = ProblemCode::VARIANTS.iter().map(ToString::to_string).collect();
    let used = codes_in_use();
    let missing: Vec<_> = used.difference(&listed).collect();
    let unused: Vec<_> = listed.difference(&used).collect();
    assert!(missing.is_empty(), "add these to ProblemCode: {missing:?}");
    assert!(unused.is_empty(), "no error has these codes: {unused:?}");
}

#[test]
fn a_code_is_spelt_the_same_in_json_and_is_read_back() {
    for &code in ProblemCode::VARIANTS {
        assert_eq!(json!(code), code.to_string());
        assert_eq!(serde_json::from_value::<ProblemCode>(json!(code)).unwrap(), code);
    }
}

#[test]
fn a_stored_problem_with_an_unknown_code_keeps_its_words() {
    let stored = json!({"code": "newer", "message": "It failed", "hint": "Wait", "refusal": true});
    let Problem { code, message, hint, refusal } = serde_json::from_value(stored).unwrap();
    assert_eq!(
        (code, &*message, &*hint, refusal),
        (ProblemCode::Unexpected, "It failed", "Wait", true)
    );
}
