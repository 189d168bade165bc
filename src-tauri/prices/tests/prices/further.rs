//! Groups, membership and accounts.

use alpha_prices::{Choices, TableKind};
use expect_test::expect;

use crate::Desk;

const PRICES: (&str, &str) =
    ("close.csv", "date,A,B\n2020-03-27,1,2\n2020-03-30,1,2\n2020-03-31,1,2\n2020-04-01,1,2\n");

#[test]
fn groups_may_change_over_time_and_may_be_codes() {
    let desk = Desk::with(&[PRICES]);
    let dated = "ticker,name,from,to,sector\na,Alpha,2000-01-01,2020-03-30,Old\nA,Alpha,2020-03-31,,New\nZ,Zeta,,,New\n";
    desk.import(&[("sectors.csv", dated)]).unwrap();
    let mut codes = desk.sources(&[("codes.csv", "Kürzel,Branche\nA,10\nB,20\n")]).remove(0);
    codes.kind = Some(TableKind::Groups);
    desk.import_with(vec![codes], Choices::default()).unwrap();
    expect![[r#"
        sector: A, B
        2020-03-27 Old -
        2020-03-30 Old -
        2020-03-31 New -
        2020-04-01 New -
        branche: A, B
        2020-03-27 10 20
        2020-03-30 10 20
        2020-03-31 10 20
        2020-04-01 10 20
    "#]]
    .assert_eq(&(desk.column("sector") + &desk.column("branche")));
}

#[test]
fn membership_comes_as_spells_as_flags_or_as_lists() {
    let files = [
        "symbol,start,end\nA,2019-01-01,2020-03-30\nA,2019-06-01,2019-07-01\nB,2020-03-30,\n",
        "symbol,date,member\nA,2019-01-01,1\nB,2020-03-28,yes\nA,2020-03-31,0\n",
        "date,symbol\n2019-01-01,A\n2020-03-30,A\n2020-03-30,B\n2020-03-31,B\n",
    ];
    for file in files {
        let desk = Desk::with(&[PRICES, ("index.csv", file)]);
        let expected = "2020-03-27 1 -\n2020-03-30 1 1\n2020-03-31 - 1\n2020-04-01 - 1\n";
        assert_eq!(desk.column("membership"), format!("membership: A, B\n{expected}"), "{file}");
        assert!(!desk.warnings().contains("Survivorship"));
    }
}

#[test]
fn accounts_count_from_their_filing_or_90_days_after_their_period() {
    let accounts = "Ticker,Period Ending,Filing Date,Net Income,Shares Outstanding\n\
                    A,2019-09-30,2019-11-01,5,100\nA,2019-12-31,2020-03-31,6,\nA,2019-06-30,2020-04-01,4,90\n\
                    B,2019-12-31,,(7),300\n";
    let desk = Desk::with(&[PRICES, ("accounts.csv", accounts)]);
    expect![[r#"
        net_income: A, B
        2020-03-27 5 -
        2020-03-30 5 -7
        2020-03-31 6 -7
        2020-04-01 6 -7
        cap: A, B
        2020-03-27 100 -
        2020-03-30 100 600
        2020-03-31 100 600
        2020-04-01 100 600
    "#]]
    .assert_eq(&(desk.column("net_income") + &desk.column("cap")));
}

#[test]
fn a_further_file_needs_prices_with_its_symbols() {
    let (desk, sectors) = (Desk::new(), ("sectors.csv", "symbol,sector\nX,Tech\n"));
    assert!(desk.import(&[sectors]).unwrap_err().message.contains("but no prices"));
    assert!(
        desk.import(&[PRICES, sectors])
            .unwrap_err()
            .message
            .contains("it has X, and the prices have A")
    );
}
