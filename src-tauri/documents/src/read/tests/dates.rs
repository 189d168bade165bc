//! The spellings of dates, and which date is the launch.

use alpha_facts::Doubt::*;
use alpha_facts::Field::*;

use super::{Seen, titled};

#[test]
fn a_date_may_be_spelt_in_many_ways() {
    for spelling in [
        "2024-01-17",
        "2024.01.17",
        "17.01.2024",
        "17. 1. 2024",
        "17/01/24",
        "1/17/2024",
        "17 January 2024",
        "17th of January, 2024",
        "Jan. 17, 2024",
        "17-Jan-24",
        "17/Jan/2024",
        "17.Jan..2024",
        "17. Jänner 2024",
        "17 de enero de 2024",
        "17 gennaio 2024",
        "17 janv. 2024",
        "17 januari 2024",
    ] {
        titled(&format!("Launch date      {spelling}")).confirms(Launch, "2024-01-17");
    }
}

#[test]
fn the_order_of_day_and_month_comes_from_other_dates_and_then_the_jurisdiction() {
    let with = |other: &str| titled(&format!("Launch date: 08/06/2020\n\n{other}"));
    with("As of 31/01/2026").confirms(Launch, "2020-06-08").sees(
        Launch,
        "2020-08-06",
        Seen::Nowhere,
    );
    with("As of 01/31/2026").confirms(Launch, "2020-08-06");
    with("").confirms(Launch, "2020-06-08");

    let plain = |other: &str| {
        super::pages(&format!("# Acme World ETF\n\nLaunch date: 08/06/2020\n\n{other}"))
            .named("Acme World ETF")
    };
    plain("Not FDIC insured. Member FINRA.").confirms(Launch, "2020-08-06");
    plain("Der Fonds ist nicht garantiert.").confirms(Launch, "2020-06-08");
    plain("")
        .doubts(Launch, "2020-06-08", DayOrMonth)
        .doubts(Launch, "2020-08-06", DayOrMonth)
        .gives(Launch, None);
}

#[test]
fn the_launch_of_the_class_outranks_that_of_the_fund() {
    for class in [
        "The share class was launched on 22/10/2001.",
        "This class started to issue shares on 22 October 2001.",
        "First NAV date: 22.10.2001",
    ] {
        titled(&format!("The fund was launched on 02/01/1997.\n\n{class}"))
            .confirms(Launch, "2001-10-22")
            .doubts(Launch, "1997-01-02", Outranked);
    }
}

#[test]
fn a_year_alone_outranks_but_gives_no_value() {
    titled("The fund was launched on 2 January 1997. The class was launched in 2001.")
        .doubts(Launch, "1997-01-02", Outranked)
        .gives(Launch, None);
    titled("The fund was launched on 2 January 1997. The class was launched in 1997.")
        .confirms(Launch, "1997-01-02");
    titled("The fund was launched on 2 January 1997 and the share class on 22 October 2001.")
        .confirms(Launch, "2001-10-22")
        .doubts(Launch, "1997-01-02", Outranked);
}

#[test]
fn a_class_that_is_dated_in_unknown_words_keeps_the_funds_launch_from_being_confirmed() {
    titled("The fund was launched on 2 January 1997. This class went live on 22 October 2001.")
        .doubts(Launch, "1997-01-02", Outranked)
        .doubts(Launch, "2001-10-22", NoLabel);
    titled("The fund was launched on 2 January 1997. Its shares are priced as of 22 October 2001.")
        .confirms(Launch, "1997-01-02");
}

#[test]
fn the_start_of_a_period_or_a_listing_is_no_launch() {
    titled("Return since inception (01/10/2013)\n\nListing date      01/03/2022\n\nBenchmark inception: 31/12/1998")
        .doubts(Launch, "2013-10-01", OtherLabel)
        .doubts(Launch, "2022-03-01", OtherLabel)
        .doubts(Launch, "1998-12-31", SomeoneElses);
}

#[test]
fn a_closure_has_its_own_labels() {
    titled("The fund was liquidated on 15 March 2023. Data as of 31 March 2023.")
        .confirms(Closure, "2023-03-15")
        .doubts(Closure, "2023-03-31", OtherLabel)
        .doubts(Launch, "2023-03-15", OtherLabel);
}
