//! Which index is the fund's, and where its name ends.

use alpha_facts::Doubt::*;
use alpha_facts::Field::Index;

use super::{Seen, titled};

#[test]
fn a_name_is_matched_whole() {
    titled("Benchmark : MSCI World Islamic Index")
        .confirms(Index, "MSCI World Islamic")
        .doubts(Index, "MSCI World", PartOfName)
        .sees(Index, "MSCI World Islamic Select Index", Seen::Nowhere);
    titled("Benchmark      MSCI World Index ex USA").doubts(Index, "MSCI World Index", PartOfName);
    titled("Benchmark      MSCI World EUR Hedged").doubts(Index, "MSCI World", PartOfName);
}

#[test]
fn marks_and_suffixes_make_no_difference() {
    for (printed, proposed) in [
        ("S&P 500® Index", "S&P 500"),
        ("MSCI Europe Index (Total Return Net)", "MSCI Europe"),
        ("EURO STOXX 50 Net Return EUR", "Euro Stoxx 50 Index"),
        ("100% MSCI Emerging Markets (EM) NR USD", "MSCI Emerging Markets Index"),
        ("MSCI Total Return Net World Index", "MSCI World Index"),
        ("Swiss Performance Index Extra (SPI Extra)", "SPI EXTRA (TR)"),
        ("Bloomberg U.S. Treasury 1-3 Year Index", "Bloomberg US Treasury 1-3 Year"),
        ("iBoxx $ Liquid High Yield Index", "iBoxx USD Liquid High Yield"),
        ("Standard & Poor's 500 Index", "S&P 500 Index"),
        ("Galaxy Clean Water Index", "Galaxy Clean Water"),
        ("Nasdaq-100 Index", "NASDAQ 100"),
    ] {
        titled(&format!("Index      {printed}")).confirms(Index, proposed);
    }
}

#[test]
fn a_sentence_may_name_it() {
    for sentence in [
        "The Fund seeks to track, before fees and expenses, the price and yield of the MSCI World Index, which has 1,400 members.",
        "The Fund seeks results that correspond generally to the performance of the MSCI World Index (the \"Index\").",
        "The Fund invests at least 90% of its assets in the members of the MSCI World Index (the \"Underlying Index\").",
        "The Fund's benchmark, which the manager chose, is the MSCI World Index.",
        "The Fund is based on the MSCI World Index.",
        "The aim is to outperform the MSCI World over five years.",
        "The Fund uses the MSCI World Index as its benchmark.",
    ] {
        titled(sentence).confirms(Index, "MSCI World Index");
    }
}

#[test]
fn a_tracked_index_outranks_a_benchmark() {
    titled("The Fund tracks the CRSP US Large Cap Value Index.\n\nBenchmark      S&P 500 Index")
        .confirms(Index, "CRSP US Large Cap Value Index")
        .doubts(Index, "S&P 500 Index", Outranked);
}

#[test]
fn some_indices_confirm_nothing() {
    for (sentence, doubt) in [
        ("The benchmark, for comparison purposes only, is the MSCI World Index.", ForComparison),
        ("Former benchmark: MSCI World Index", Former),
        ("The Fund tracked the MSCI World Index at first.", OtherLabel),
        ("Benchmark: MSCI World Index through June 2, 2013", Former),
        ("Benchmark: 60% MSCI World Index, 40% Bloomberg Global Aggregate Index", PartOfBlend),
        ("Benchmark: MSCI World Index (60%) and cash (40%)", PartOfBlend),
        ("The Fund does not track the MSCI World Index.", Denied),
        ("Parent index: MSCI World Index", OtherLabel),
        ("The Index tracks the greenest members of the MSCI World Index.", SomeoneElses),
        ("Benchmarks: MSCI World Index and FTSE 100 Index", UnknownRow),
    ] {
        titled(sentence).doubts(Index, "MSCI World Index", doubt).gives(Index, None);
    }
}

#[test]
fn a_row_of_returns_or_a_label_names_no_index() {
    titled(
        "
        Benchmark        12.3      4.5

        Benchmark        Bloomberg ticker

        Benchmark source: Russell Investment Group

        Our figures come from replicating the MSCI method.",
    )
    .gives(Index, None);
}

#[test]
fn an_abbreviation_does_not_disagree() {
    titled("Benchmark: Bloomberg Glb Agg Treas Idx\n\nBenchmark: Bloomberg Global Aggregate Treasury Index")
        .confirms(Index, "Bloomberg Global Aggregate Treasury");
}
