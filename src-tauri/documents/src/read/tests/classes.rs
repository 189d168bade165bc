//! Tables of share classes and listings.

use alpha_facts::Doubt::*;
use alpha_facts::Field::*;

use super::{ISIN, NAME, OTHER_ISIN, pages, titled};

const LISTINGS: &str = "
    ISIN: IE00B4L5Y983

    Exchange       London        London        Xetra
    Ticker         ACME          ACMD          ACME
    SEDOL          B27YCN5       B27Z216       BVFZJ65
    RIC            ACME.L        ACMD.L        ACME.DE";

const CLASSES: &str = "
    Share class      ISIN               Ticker      Launch date
    A USD Acc        IE00B4L5Y983       ACME        25 Sep 2009
    I EUR Dist       IE00B3RBWM25       ACMD        22 May 2012";

#[test]
fn a_listing_counts_if_it_has_the_funds_ticker() {
    titled(LISTINGS)
        .with_ticker("ACME")
        .confirms(Sedol, "B27YCN5")
        .confirms(Sedol, "BVFZJ65")
        .confirms(Ric, "ACME.DE")
        .doubts(Sedol, "B27Z216", AnotherListing)
        .gives(Sedol, None)
        .with_ticker("ACMD")
        .gives(Sedol, Some("B27Z216"))
        .with_ticker("")
        .confirms(Sedol, "B27Z216");
}

#[test]
fn a_row_is_about_the_class_that_it_names() {
    let is_the_second = |case: super::Case| {
        case.confirms(Launch, "2012-05-22").doubts(Launch, "2009-09-25", AnotherClass)
    };
    is_the_second(titled(CLASSES).with_ticker("ACMD")).confirms(Isin, OTHER_ISIN).doubts(
        Isin,
        ISIN,
        AnotherClass,
    );
    is_the_second(titled(CLASSES).with_isin(OTHER_ISIN));
    is_the_second(titled(CLASSES).named(&format!("{NAME} I EUR Dist")));
    titled(CLASSES)
        .doubts(Isin, ISIN, UnknownRow)
        .doubts(Launch, "2012-05-22", UnknownRow)
        .gives(Isin, None);
}

#[test]
fn a_class_may_be_named_by_its_letter_alone() {
    let sheet = "
        # Acme Growth Fund

        *Class        *Ticker       *CUSIP           *Inception
        A             ACMAX         922908769        03/15/1999
        I             ACMIX         922908744        11/30/2005

        Fund inception: 03/15/1999";
    pages(sheet)
        .named("Acme Growth Fund")
        .with_ticker("ACMIX")
        .confirms(Cusip, "922908744")
        .confirms(Launch, "2005-11-30")
        .doubts(Launch, "1999-03-15", FundsLaunch)
        .with_ticker("")
        .doubts(Launch, "1999-03-15", UnknownRow)
        .named("Acme Growth Fund Class I")
        .confirms(Cusip, "922908744");
}

#[test]
fn a_label_may_name_the_class() {
    let prospectus = "
        # Acme Growth Fund
        Ticker: Class A - ACMAX; Class I - ACMIX

        Class A inception: March 15, 1999
        Class I inception: November 30, 2005";
    pages(prospectus)
        .named("Acme Growth Fund")
        .with_ticker("ACMIX")
        .confirms(Launch, "2005-11-30")
        .doubts(Launch, "1999-03-15", AnotherClass);
}

#[test]
fn the_title_says_which_class_the_document_is_about() {
    titled("Class A USD Acc\n\nClass A was launched on 25 Sep 2009. Class B was launched on 22 May 2012.")
        .confirms(Launch, "2009-09-25")
        .doubts(Launch, "2012-05-22", AnotherClass);
}

#[test]
fn the_funds_launch_confirms_only_where_no_other_class_is_named() {
    let with = |more: &str| {
        pages(&format!("# {NAME}\n{ISIN}\n\nThe fund was launched on 25 Sep 2009.\n---\n{more}"))
    };
    with("").confirms(Launch, "2009-09-25");
    with(&format!("ISIN\n{ISIN}\n{OTHER_ISIN}"))
        .doubts(Launch, "2009-09-25", FundsLaunch)
        .gives(Launch, None);
}

#[test]
fn the_only_isin_of_the_title_needs_no_label_and_outranks_a_table() {
    pages(&format!("# {NAME}\nClass A ({ISIN})\n---\nISIN\n{OTHER_ISIN}\n{ISIN}"))
        .confirms(Isin, ISIN)
        .doubts(Isin, OTHER_ISIN, AnotherClass);
    titled(&format!("{ISIN} or {OTHER_ISIN}")).doubts(Isin, ISIN, NoLabel);
    titled(&format!("ISIN: {ISIN}\n\nOther share classes: {OTHER_ISIN}"))
        .confirms(Isin, ISIN)
        .doubts(Isin, OTHER_ISIN, OtherLabel);
    titled(&format!("ISIN of the master fund: {ISIN}")).doubts(Isin, ISIN, SomeoneElses);
}
