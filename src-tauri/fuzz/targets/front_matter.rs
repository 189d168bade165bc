//! A prompt that parses has a name that is safe as a folder's, and renders.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(prompt) = alpha_clients::Prompt::parse("stem", text) {
        assert!(!prompt.name.is_empty() && !prompt.name.contains(['/', '\\', '.']));
        let given = prompt.arguments.iter().map(|one| (one.name.clone(), "{{x}}".into())).collect();
        prompt.render(&given, &jiff::Zoned::default()).expect("every argument is given");
    }
});
