//! Where a label and its value stand.

use alpha_facts::Doubt::*;
use alpha_facts::Field::*;

use super::{Case, ISIN, NAME, OTHER_ISIN, Seen, pages, read, titled};

#[test]
fn the_label_is_to_the_left() {
    titled(
        "
        Net assets            USD 1,200 m        Launch date      25 September 2009
        Holdings as of        31 July 2024       Domicile         Ireland
        Benchmark             MSCI World         SEDOL            B4L60Z9
        Currency              USD                Reuters          SWDA.L",
    )
    .confirms(Launch, "2009-09-25")
    .confirms(Domicile, "Ireland")
    .confirms(Index, "MSCI World Index")
    .confirms(Sedol, "B4L60Z9")
    .confirms(Ric, "SWDA.L")
    .doubts(Launch, "2024-07-31", OtherLabel)
    .doubts(Closure, "2009-09-25", OtherLabel)
    .sees(Launch, "2009-09-26", Seen::Nowhere)
    .gives(Launch, Some("2009-09-25"));
}

#[test]
fn the_label_is_above() {
    titled(
        "
        *Fund assets          *Class launch         *Benchmark
        USD 12 m              14 Dec 2021           MSCI Europe Small
                                                    Cap Value
        *Data at              *Domicile
        31 Jan 2024           Luxembourg",
    )
    .confirms(Launch, "2021-12-14")
    .confirms(Domicile, "Luxembourg")
    .confirms(Index, "MSCI Europe Small Cap Value Index")
    .doubts(Index, "MSCI Europe Small", PartOfName)
    .doubts(Launch, "2024-01-31", OtherLabel);
}

#[test]
fn the_label_is_a_caption_beneath() {
    titled(
        "
        ## 25 Sep 2009          ## 31 Jul 2024
        Inception date          Valuation date",
    )
    .confirms(Launch, "2009-09-25")
    .doubts(Launch, "2024-07-31", OtherLabel);
}

#[test]
fn the_label_is_in_a_sentence() {
    titled(
        "
        Past performance is no guide to the future. The fund was launched on
        2 January 1997, and this information is accurate as at 6 February 2015.
        It is subject to the law of 17 December 2010. The fund is domiciled in Luxembourg.",
    )
    .confirms(Launch, "1997-01-02")
    .confirms(Domicile, "Luxembourg")
    .doubts(Launch, "2015-02-06", OtherLabel)
    .doubts(Launch, "2010-12-17", OtherLabel);
}

#[test]
fn a_label_and_a_value_may_each_take_two_lines() {
    titled(
        "
        Launch date of the      17 January 2024
        share class

        Underlying index        J.P. Morgan EM Aggregate
                                Sukuk Capped
        Replication             Physical",
    )
    .confirms(Launch, "2024-01-17")
    .confirms(Index, "JP Morgan EM Aggregate Sukuk Capped Index")
    .doubts(Index, "J.P. Morgan EM Aggregate", PartOfName);
}

#[test]
fn labels_come_in_pairs() {
    titled(
        "
        Fiscal year end / Launch date: 31.12.2023 / 25.09.2009

        Valor / SEDOL / CUSIP        1234567 / B4L60Z9 / 922908769",
    )
    .confirms(Launch, "2009-09-25")
    .confirms(Sedol, "B4L60Z9")
    .confirms(Cusip, "922908769")
    .doubts(Sedol, "1234567", OtherLabel)
    .doubts(Launch, "2023-12-31", OtherLabel);
    titled("Launch date (fund / share class)        02/01/1997 / 22/10/2001")
        .confirms(Launch, "2001-10-22")
        .doubts(Launch, "1997-01-02", Outranked);
}

#[test]
fn dots_and_colons_may_lead_to_the_value() {
    titled(
        "
        Inception Date . . . . . . . . . . . . . . . 25 Sep 2009
        CUSIP..................................922908769
        Domicile        :      Ireland",
    )
    .confirms(Launch, "2009-09-25")
    .confirms(Cusip, "922908769")
    .confirms(Domicile, "Ireland");
}

#[test]
fn a_value_without_a_known_label_is_weaker() {
    titled("Something happened on 25 September 2009 in Ireland, to B4L60Z9.")
        .doubts(Launch, "2009-09-25", NoLabel)
        .doubts(Domicile, "Irlande", NoLabel)
        .doubts(Sedol, "B4L60Z9", NoLabel)
        .gives(Launch, None);
}

#[test]
fn a_code_counts_only_whole() {
    titled("ISIN: IE00 B4L5 Y983").confirms(Isin, ISIN).sees(Sedol, "B4L5Y98", Seen::Nowhere);
    titled("Reuters: SWDA.L        iNAV Reuters: SWDAIV.DE")
        .sees(Ric, "SWDA.LN", Seen::Nowhere)
        .doubts(Ric, "SWDAIV.DE", OtherLabel);
}

#[test]
fn a_fact_may_be_about_someone_else() {
    titled(
        "
        Management company LEI: 549300QS4Q1IT6XCA514

        Fund LEI: EEXSPYGY7X8YAH8ZJF49

        The manager is authorised in France. Funds domiciled in Germany pay tax.

        Strategy inception      1 March 2001
        Index launch date       31 March 1986
        Team start date         5 May 2005
        Waiver start date       6 June 2006",
    )
    .confirms(Lei, "EEXSPYGY7X8YAH8ZJF49")
    .doubts(Lei, "549300QS4Q1IT6XCA514", SomeoneElses)
    .doubts(Domicile, "France", SomeoneElses)
    .doubts(Domicile, "Germany", SomeoneElses)
    .doubts(Launch, "2001-03-01", SomeoneElses)
    .doubts(Launch, "1986-03-31", SomeoneElses)
    .doubts(Launch, "2005-05-05", SomeoneElses)
    .doubts(Launch, "2006-06-06", UnknownSubject);
}

#[test]
fn a_heading_says_whom_its_table_is_about() {
    titled(
        "
        ## Fund facts                          ## Index facts
        Launch date     25 Sep 2009            Launch date     31 Mar 1986
        Reuters         SWDA.L                 Reuters         MIWO.PI",
    )
    .confirms(Launch, "2009-09-25")
    .confirms(Ric, "SWDA.L")
    .doubts(Launch, "1986-03-31", SomeoneElses)
    .doubts(Ric, "MIWO.PI", SomeoneElses);
}

#[test]
fn two_facts_that_disagree_confirm_nothing() {
    pages(&format!("# {NAME}\nLaunch date: 25 Sep 2009\n---\nLaunch date: 26 Sep 2009"))
        .doubts(Launch, "2009-09-25", Disputed)
        .gives(Launch, None);
}

#[test]
fn a_web_page_gives_facts_from_its_tables_lists_and_text() {
    let html = format!(
        "<nav>ISIN {OTHER_ISIN}</nav><h1>{NAME}</h1><p>It tracks the <b>MSCI World</b> Index<sup>1</sup>.</p>
        <dl><dt>Domicile<dd>Ireland<dt>As of<dd>31 Jul 2024</dl>
        <div><span class=a>CUSIP</span><span class=b>922908769</span></div>
        <table><tr><th>Ticker<th>ISIN<th>Inception date<tr><td>ACME<td>{ISIN}<td>June 8, 2020</table>"
    );
    let document = read("a.html", html.as_bytes());
    assert!(
        document.facts_on(1).any(|fact| (&*fact.label, &*fact.value) == ("ISIN", ISIN)),
        "{:#?}",
        document.pages[0].text
    );
    Case::of(vec![document])
        .confirms(Isin, ISIN)
        .confirms(Index, "MSCI World")
        .confirms(Domicile, "IE")
        .confirms(Cusip, "922908769")
        .confirms(Launch, "2020-06-08")
        .doubts(Launch, "2024-07-31", OtherLabel);
}
