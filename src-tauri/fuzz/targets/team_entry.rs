//! The first line is an entry's kind, and the rest is its body. An entry is skipped for a reason
//! that fits on one line, or says something that survives being written and read again.

#![no_main]

use alpha_review::fuzz_entry;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (kind, body) = text.split_once('\n').unwrap_or((text, ""));
    match fuzz_entry(kind, body) {
        Ok(written) => {
            assert_eq!(written.0, kind);
            assert_eq!(fuzz_entry(kind, &written.1), Ok(written));
        }
        // The reason goes into a warning, where a second line could pass for a warning of its own.
        Err(reason) => assert!(!reason.contains(char::is_control), "{reason:?}"),
    }
});
