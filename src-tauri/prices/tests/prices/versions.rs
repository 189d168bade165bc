//! Importing into a set that exists.

use alpha_prices::{Choices, Merge};

use crate::Desk;

const OLD: (&str, &str) = ("old.csv", "date,A,B\n2020-01-06,1,10\n2020-01-07,2,20\n");
const NEWER: (&str, &str) = ("new.csv", "date,A,C\n2020-01-08,3,5\n");
const WHOLE: (&str, &str) =
    ("all.csv", "date,A,B,C\n2020-01-06,1,10,\n2020-01-07,2,20,\n2020-01-08,3,,5\n");
const SECTORS: (&str, &str) = ("sectors.csv", "symbol,sector\nA,Tech\nC,Energy\n");

#[test]
fn the_same_content_makes_no_second_version() {
    let desk = Desk::with(&[OLD, SECTORS]);
    for files in [&[OLD][..], &[SECTORS], &[SECTORS, OLD]] {
        let saved = desk.import(files).unwrap();
        assert_eq!((saved.is_new, saved.set.versions.len()), (false, 1));
    }
}

#[test]
fn newer_days_alone_give_the_version_that_the_whole_history_does() {
    let desk = Desk::with(&[OLD, SECTORS]);
    let extended = desk.import(&[NEWER]).unwrap().set;
    assert_eq!(extended.versions.len(), 2);
    assert_eq!(
        extended.newest().id,
        *Desk::with(&[WHOLE, SECTORS]).prices.newest("set").unwrap().id()
    );
    assert!(desk.column("returns").ends_with("2020-01-08 0.5 - -\n"));
    assert!(desk.column("sector").ends_with("2020-01-08 Tech - Energy\n"));
    let first = desk.prices.version("set", &extended.versions[0].id).unwrap();
    assert_eq!(first.load(&["close"]).unwrap().field("close").unwrap().row(1), [2.0, 20.0]);
    assert!(!desk.import(&[NEWER]).unwrap().is_new);
}

#[test]
fn other_files_replace_the_prices_unless_they_are_to_be_added() {
    let (desk, other) = (Desk::with(&[OLD]), ("D.csv", "date,close\n2020-01-06,4\n"));
    desk.import_with(
        desk.sources(&[other]),
        Choices { merge: Some(Merge::Add), ..Choices::default() },
    )
    .unwrap();
    assert_eq!(desk.column("close"), "close: A, B, D\n2020-01-06 1 10 4\n2020-01-07 2 20 -\n");
    desk.import(&[other]).unwrap();
    assert_eq!(desk.column("close"), "close: D\n2020-01-06 4\n");
    assert!(desk.warnings().contains("lack 2 symbols that it had. [\"A\", \"B\"]"));
}

#[test]
fn newer_days_that_were_adjusted_afresh_are_warned_of() {
    let desk = Desk::with(&[OLD]);
    desk.import(&[("new.csv", "date,A,B\n2020-01-07,1.9,20\n2020-01-08,2,21\n")]).unwrap();
    assert!(desk.warnings().contains("[\"A on 2020-01-07: 2 is now 1.9\"]"));
}

#[test]
fn a_synthetic_set_takes_no_files() {
    let (desk, recipe) = (Desk::new(), alpha_prices::Synthetic::noise(1, 3, 10));
    desk.prices.add_synthetic(&"SET".parse().unwrap(), &recipe, None).unwrap();
    assert!(desk.import(&[OLD]).unwrap_err().message.contains("is synthetic"));
}
