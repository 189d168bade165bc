//! A file as people save it gives the same version as a clean one, or a question.

use std::collections::BTreeMap;

use alpha_prices::{Choices, DateOrder, DecimalSign, Question, Role, Source, VersionId};
use jiff::civil::date;

use crate::Desk;

const CLEAN: &str = "symbol,date,close,volume\nA,2020-01-10,1200.5,3000\nA,2020-01-13,12.25,4000\nB,2020-01-13,7,5000\n";

fn version(content: impl AsRef<[u8]>, choices: Choices) -> VersionId {
    let desk = Desk::new();
    let saved = desk.import_with(vec![Source::path(desk.write("p.csv", content))], choices);
    saved.unwrap().set.newest().id.clone()
}

#[test]
fn other_spellings_give_the_same_version() {
    let clean = version(CLEAN, Choices::default());
    let utf16 = format!("\u{feff}{}", CLEAN.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let spellings = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        format!("{}Total,302101679,1219.75,12000\n", CLEAN.replace('-', "")),
        CLEAN.replace(',', " | ").to_uppercase(),
        CLEAN.replace("\nB", "\n,,,\n  \nsymbol,date,close,volume\nb."),
        format!("Daily prices\nExported,2021-03-04\n\n{CLEAN}Total,,1219.75,12000\nSource: a vendor\n"),
        CLEAN.replace("volume\n", "volume\n,day,USD,shares\n"),
        CLEAN.replace("1200.5,3000", "\"1,200.5\",\"3,000\""),
        "sep=;\nsymbol;date;close;volume\nA;10.01.2020;1.200,5;3.000\nA;13.01.2020;12,25;4.000\nB;13.01.2020;7;5.000".into(),
    ];
    for spelling in spellings.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(
            version(&spelling, Choices::default()),
            clean,
            "{}",
            String::from_utf8_lossy(&spelling)
        );
    }
}

#[test]
fn dates_that_could_be_either_are_asked_about() {
    let (desk, file) = (Desk::new(), "date,close\n01/01/2020,1\n01/02/2020,2\n");
    let sources = desk.sources(&[("A.csv", file)]);
    let preview = desk.prices.preview("set", &sources, &Choices::default(), true).unwrap();
    let readings =
        vec![(DateOrder::DayFirst, date(2020, 2, 1)), (DateOrder::MonthFirst, date(2020, 1, 2))];
    let question =
        Question::Dates { place: "A.csv, line 3".into(), cell: "\"01/02/2020\"".into(), readings };
    assert_eq!(preview.obstacle.unwrap().question.as_deref(), Some(&question));
    assert_eq!(desk.import(&[("A.csv", file)]).unwrap_err().code, "ambiguous_dates");

    desk.import_with(sources, Choices { dates: Some(DateOrder::DayFirst), ..Choices::default() })
        .unwrap();
    assert!(desk.column("close").ends_with("2020-02-01 2\n"));
}

#[test]
fn each_file_has_its_own_order_of_dates() {
    let desk = Desk::with(&[
        ("A.csv", "date,close\n2020-01-02,1\n2020-01-13,2\n"),
        ("B.csv", "date,close\n01/02/2020,3\n01/13/2020,4\n"),
        ("C.csv", "date,close\n02/01/2020,5\n13/01/2020,6\n"),
    ]);
    assert_eq!(desk.column("close"), "close: A, B, C\n2020-01-02 1 3 5\n2020-01-13 2 4 6\n");
}

#[test]
fn a_decimal_sign_that_could_be_either_is_asked_about() {
    let (desk, file) = (Desk::new(), "date;close\n2020-01-10;1.234\n");
    assert_eq!(desk.import(&[("A.csv", file)]).unwrap_err().code, "ambiguous_decimals");
    for (sign, close) in [(DecimalSign::Point, " 1.234\n"), (DecimalSign::Comma, " 1234\n")] {
        let choices = Choices { decimal: Some(sign), ..Choices::default() };
        desk.import_with(desk.sources(&[("A.csv", file)]), choices).unwrap();
        assert!(desk.column("close").ends_with(close));
    }
}

#[test]
fn unknown_headers_are_refused_until_they_are_mapped() {
    let file = CLEAN.replace("symbol,date,close,volume", "Wertpapier,Datum,Schlusskurs,Stück");
    let desk = Desk::with(&[("p.csv", CLEAN)]);
    assert_eq!(desk.import(&[("p.csv", &file)]).unwrap_err().code, "unmapped_column");
    let roles =
        [("wertpapier", Role::Symbol), ("Schlusskurs", Role::Close), ("Stück", Role::Volume)];
    let columns = BTreeMap::from(roles.map(|(header, role)| (header.into(), role)));
    assert_eq!(
        version(file, Choices { columns, ..Choices::default() }),
        version(CLEAN, Choices::default())
    );
}

#[test]
fn a_group_in_another_letter_case_is_the_same_group() {
    let sectors = "symbol,sector\nA,TECH\nB,Tech\nC,Tech\nD,Tech.\n";
    let prices = "date,A,B,C,D,Remark\n2020-01-10,1,2,3,4,fine\n";
    let desk = Desk::with(&[("p.csv", prices), ("sectors.csv", sectors)]);
    assert_eq!(desk.column("sector"), "sector: A, B, C, D\n2020-01-10 Tech Tech Tech Tech\n");
}

#[test]
fn a_percentage_is_a_share_and_text_is_a_group() {
    let desk = Desk::with(&[(
        "A.csv",
        "date,close,Yield %,GICS Sector\n2020-01-13,1,5%,New\n2020-01-10,1,0.04,Old\n",
    )]);
    assert_eq!(desk.column("yield"), "yield: A\n2020-01-10 0.04\n2020-01-13 0.05\n");
    assert_eq!(desk.column("sector"), "sector: A\n2020-01-10 Old\n2020-01-13 New\n");
}

#[test]
fn the_import_says_that_it_has_divided_percentages_in_any_kind_of_file() {
    let desk = Desk::with(&[
        ("A.csv", "date,close,yield\n2020-01-10,1,0.04\n2020-01-13,1,(5%)\n"),
        ("accounts.csv", "Symbol,Period End,Margin\nA,2019-06-30,12%\n"),
    ]);
    let warnings = desk.warnings();
    for words in [
        "Divided 2 percentages by 100, so that 5% is 0.05.",
        r#"A.csv, line 3: \"(5%)\" in the column yield"#,
        r#"accounts.csv, line 2: \"12%\" in the column Margin"#,
    ] {
        assert!(warnings.contains(words), "{words}: {warnings}");
    }
    assert!(desk.import(&[("B.csv", "date,close\n2020-01-10,1\n2020-01-13,(5%)\n")]).is_err());
}
