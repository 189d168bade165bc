use std::fs;

use alpha_base::Problem;
use alpha_prices::{HoldOut, Prices, Saved, Synthetic};
use jiff::civil::date;
use tempfile::TempDir;

fn store() -> (TempDir, Prices) {
    let folder = tempfile::tempdir().unwrap();
    let prices = Prices::at(folder.path().join("prices"));
    (folder, prices)
}

fn add(prices: &Prices, days: usize, hold_out: Option<HoldOut>) -> Saved {
    prices.add_synthetic(&"Ours".parse().unwrap(), &Synthetic::noise(1, 9, days), hold_out).unwrap()
}

#[test]
fn only_the_named_fields_are_loaded_and_only_up_to_the_seal() {
    let (_folder, prices) = store();
    add(&prices, 100, None);
    let snapshot = prices.newest("ours").unwrap();
    let panel = snapshot.load(&["Close", "sector", "market"]).unwrap();
    assert_eq!((panel.dates().len(), snapshot.sealed_dates().len()), (80, 20));
    assert_eq!(Vec::from_iter(panel.schema().fields()), ["close"]);
    assert_eq!(panel.group("sector").unwrap().labels.len(), 8);
    let whole = Synthetic::noise(1, 9, 100).panel();
    assert_eq!(panel.field("close").unwrap().row(79), whole.field("close").unwrap().row(79));

    let too_late = snapshot.load_through(&["close"], snapshot.sealed_dates()[0]);
    assert_eq!(Problem::from(too_late.unwrap_err()).code, "sealed");
}

#[test]
fn the_seal_and_its_openings_go_with_the_name() {
    let (_folder, prices) = store();
    let first = add(&prices, 100, None).set;
    let opened = prices.newest("Ours").unwrap().open_hold_out(&["close"], "Ana", "a test").unwrap();
    assert_eq!((opened.panel.dates().len(), opened.openings), (100, 1));

    let second = add(&prices, 150, None).set;
    assert_eq!((second.seal, second.openings.len(), second.versions.len()), (first.seal, 1, 2));
    assert_eq!(prices.version("Ours", &first.newest().id).unwrap().sealed_dates().len(), 20);

    let moved = add(&prices, 150, Some(HoldOut::NONE));
    assert_eq!((moved.is_new, moved.set.seal, moved.set.openings.len()), (false, None, 2));
}

#[test]
fn days_that_were_open_once_can_be_loaded_again_after_the_seal_moves_back() {
    let (_folder, prices) = store();
    let seal = add(&prices, 100, None).set.seal.unwrap();
    prices.move_seal("Ours", Some(date(2015, 1, 9)), "Ana").unwrap();
    let snapshot = prices.newest("Ours").unwrap();
    assert_eq!((snapshot.dates().len(), snapshot.openings()), (5, 1));
    assert_eq!(snapshot.load_through(&["close"], seal).unwrap().dates().len(), 80);
    assert!(prices.move_seal("Ours", Some(date(2014, 1, 1)), "Ana").is_err());
}

#[test]
fn a_damaged_file_is_named_and_the_same_prices_mend_it() {
    let (_folder, prices) = store();
    add(&prices, 100, None);
    let load = || {
        let snapshot = prices.newest("Ours")?;
        snapshot.load(&Vec::from_iter(snapshot.version().columns.iter().map(|it| &it.name)))
    };
    for file in prices.folder().join("content").read_dir().unwrap() {
        let path = file.unwrap().path();
        let mut bytes = fs::read(&path).unwrap();
        bytes[5] ^= 1;
        fs::write(&path, bytes).unwrap();
        assert!(load().unwrap_err().to_string().contains(path.to_str().unwrap()));
        assert!(!add(&prices, 100, None).is_new);
        load().unwrap();
    }
}

#[test]
fn a_hidden_set_loses_nothing_and_an_import_brings_it_back() {
    let (_folder, prices) = store();
    let before = add(&prices, 100, None).set;
    prices.set_hidden("ours", true).unwrap();
    assert!(prices.list().unwrap()[0].hidden);
    assert_eq!(prices.newest("Ours").unwrap().load(&["close"]).unwrap().dates().len(), 80);
    assert_eq!(add(&prices, 100, None).set, before);
    assert_eq!(
        Problem::from(prices.set_hidden("Theirs", true).unwrap_err()).code,
        "unknown_prices"
    );
}
