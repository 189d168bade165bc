//! Whose document it is.

use alpha_facts::Doubt::*;
use alpha_facts::Field::*;
use alpha_facts::{Doubt, Genre};
use alpha_typeset::pdf;

use super::{Case, ISIN, LABELS, NAME, OTHER_ISIN, Seen, pages, read};

fn under(title: &str) -> Case {
    pages(&format!("{title}\n\nLaunch date: 25 Sep 2009\n\nIssued by Acme Limited."))
}

#[track_caller]
fn check(case: Case, doubt: Option<Doubt>) {
    case.sees(Launch, "2009-09-25", doubt.map_or(Seen::Confirmed, Seen::Doubted));
}

#[test]
fn the_title_has_the_words_of_the_name() {
    for (title, name) in [
        ("# ACME WORLD EQUITY UCITS ETF (USD) Acc", NAME),
        ("# Acme World\n# Equity UCITS ETF", NAME),
        ("# Fact sheet: Acme World Equity UCITS ETF | ACME", NAME),
        ("# World Equity UCITS ETF", NAME),
        ("# Acme US Small Cap Fund", "Acme US Small Cap"),
        ("# Acme Bond EUR Fund", "Acme Bond EUR"),
        (
            "## Acme US Equity Fund\n\n## CHARGES FOR THIS FUND\n\nIt holds a portfolio of US Equity.",
            "Acme US Equity Fund",
        ),
        ("# Acme World\n## Equity UCITS ETF", NAME),
        ("# Acme® U.S. Multi-Asset Fund", "Acme US Multi Asset"),
        ("# Acme Funds - Europe Dynamic Fund", "Acme Europe Dynamic C (acc) - EUR"),
        (
            "# Global Bond\na sub-fund of Acme Investment Selection Fund",
            "Acme Investment Selection Fund - Global Bond",
        ),
        ("# Acme Investment Selection Fund\n## Global Bond", "Acme ISF Global Bond"),
        ("# Acme Growth Fund Investor Shares", "Acme Growth Fund"),
        (
            "# Key Information Document\n\n## Product\nAcme World Equity UCITS ETF (the \"Fund\"), USD Dist, is a sub-fund of Acme Select Fund.",
            NAME,
        ),
        ("# Key Information Document\n\nName of product:      Acme World Equity UCITS ETF", NAME),
    ] {
        check(under(title).named(name), None);
    }
}

#[test]
fn one_word_makes_it_another_funds() {
    for title in [
        "# Acme World Equity ESG UCITS ETF",
        "# Acme EM Equity UCITS ETF",
        "# Acme World Equity\n# ex Japan UCITS ETF",
        "# Acme World Equity Fund",
        "# Rival World Equity UCITS ETF",
        "# Acme World Equity II UCITS ETF",
    ] {
        check(under(title), Some(AnotherFundsDocument));
    }
    check(
        under("# Acme USD Bond UCITS ETF").named("Acme EUR Bond UCITS ETF"),
        Some(AnotherFundsDocument),
    );
}

#[test]
fn a_mere_mention_is_not_enough() {
    let holder = format!(
        "# Acme Balanced Growth Fund\n\nTop holdings      Ticker\n{NAME}       ACME\nAcme Bond UCITS ETF       ACMB"
    );
    check(under(&holder).with_ticker("ACME"), Some(AnotherFundsDocument));
    check(
        under(&format!("# Acme Balanced Growth Fund\n\nSee also the {NAME}.")),
        Some(AnotherFundsDocument),
    );
    check(under(&format!("## {NAME}\n\n## Acme Euro Bond UCITS ETF")), Some(SeveralFunds));
    check(under(&format!("# Prospectus\n\n{NAME}\n\nAcme Euro Bond UCITS ETF")), Some(Prospectus));
}

#[test]
fn where_the_title_is_a_picture_the_only_name_on_the_page_stands_in() {
    let with = |top: &str, legend: &str| {
        under(&format!("{top}\n\nISIN: {ISIN}{}{legend}", "\n".repeat(40)))
    };
    let sections = "## Objective      ## Risks\n@500 0 0 40 40 800 cm /Image Do";
    check(with(sections, NAME), None);
    check(with(sections, &format!("{NAME}          Acme Euro Bond")), Some(AnotherFundsDocument));
    check(with("# Steady Income", NAME), Some(AnotherFundsDocument));
}

#[test]
fn another_share_class_has_its_own_document() {
    let other = Some(AnotherClassesDocument);
    check(under(&format!("# {NAME} (Dist)")).named(&format!("{NAME} Acc")), other);
    check(under(&format!("# {NAME}\nClass I EUR Acc")).named(&format!("{NAME} A EUR Acc")), other);
    check(under(&format!("# {NAME} EUR Hedged")).named(&format!("{NAME} EUR")), other);
    check(under(&format!("# {NAME}\nISIN: {OTHER_ISIN}")).with_isin(ISIN), other);
    check(under(&format!("# {NAME}\nTicker: ACMD")).with_ticker("ACME"), other);
}

#[test]
fn the_isin_or_the_ticker_outlasts_a_new_name() {
    let renamed = "# Acme Planet Equity UCITS ETF";
    check(under(&format!("{renamed}\n{ISIN}")).with_isin(ISIN), None);
    under(&format!("{renamed}\nACMW"))
        .with_ticker("ACMW")
        .confirms(Name, "Acme Planet Equity UCITS ETF")
        .doubts(Name, "Acme Planet Equity", PartOfName)
        .gives(Name, Some("Acme Planet Equity UCITS ETF"));
}

#[test]
fn the_umbrellas_name_is_not_the_funds() {
    under(&format!("# {NAME}\n\nA sub-fund of Acme Global Investors Fund")).doubts(
        Name,
        "Acme Global Investors Fund",
        OtherLabel,
    );
}

#[test]
fn the_heading_gives_the_genre_and_then_the_files_name() {
    for (sketch, file, expected) in [
        ("# Key Information Document\nRead the prospectus too.", "factsheet.pdf", Genre::Kid),
        ("# Base prospectus\nForm of final terms", "a.pdf", Genre::Prospectus),
        (
            "# Acme ETF\nPlease read the whole of the prospectus first",
            "ie00bk5bqt80_priipskid_de.pdf",
            Genre::Kid,
        ),
        ("# Acme ETF for a skid", "a.pdf", Genre::Other),
        (&format!("# Fact sheet of all funds{}", "\n---".repeat(30)), "a.pdf", Genre::Other),
    ] {
        assert_eq!(read(file, &pdf(sketch)).genre(file, &LABELS), expected, "{sketch}");
    }
}
