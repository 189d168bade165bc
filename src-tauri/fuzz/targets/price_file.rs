//! A text file of prices is imported just as its preview says, or refused with nothing stored.

#![no_main]

use alpha_base::Problem;
use alpha_base::cancel::Cancel;
use alpha_prices::{Choices, HoldOut, Import, Prices, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (file, prices) = (folder.path().join("ACME.csv"), Prices::at(folder.path().join("store")));
    std::fs::write(&file, bytes).expect("write the file");
    let import = Import {
        name: "set".parse().expect("a name"),
        sources: vec![Source::path(file)],
        choices: Choices::default(),
        hold_out: Some(HoldOut::NONE),
        by: "Fuzzer".into(),
    };
    let preview = prices.preview("set", &import.sources, &import.choices, true).expect("a preview");
    match prices.import(&import, &|_| {}, &Cancel::default()) {
        Err(error) => {
            assert_eq!(preview.obstacle.map(|it| it.problem), Some(Problem::of(&error)));
            assert!(prices.list().expect("the list of sets").is_empty());
        }
        Ok(saved) => {
            let (outline, version) = (preview.outline.expect("an outline"), saved.set.newest());
            assert_eq!(outline.warnings, version.warnings);
            let columns = Vec::from_iter(version.columns.iter().map(|column| &column.name));
            let panel = prices.newest("set").and_then(|set| set.load(&columns)).expect("a panel");
            let (days, symbols) = (panel.dates(), panel.symbols().len());
            assert_eq!(
                (outline.first_day, outline.last_day, outline.days, outline.symbols),
                (days[0], days[days.len() - 1], days.len() as u32, symbols as u32)
            );
            let closes = panel.field("close").expect("the closes");
            for symbol in 0..symbols {
                let all = (0..days.len()).map(|day| closes.row(day)[symbol]);
                let given = Vec::from_iter(all.filter(|close| !close.is_nan()));
                assert!(!given.is_empty() && given.iter().all(|it| it.is_finite()), "{given:?}");
            }
        }
    }
});
