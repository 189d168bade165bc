//! A script is read, or refused by one of its lines.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(fault) = alpha_funds::fuzz_python_sql(text) {
        let line = fault.split(' ').nth(1).and_then(|line| line.parse().ok());
        assert!((1..=text.lines().count()).contains(&line.expect("a line's number")), "{fault}");
    }
});
