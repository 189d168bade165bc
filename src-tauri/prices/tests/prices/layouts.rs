//! The same two days of one stock, as each vendor exports them.

use expect_test::expect;

use crate::Desk;

#[track_caller]
fn check(symbol: &str, files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with(files);
    let expected =
        [("open", 10.0, 11.0), ("high", 12.0, 13.0), ("low", 9.0, 10.5), ("close", 11.0, 12.5)];
    for (field, first, second) in expected.into_iter().chain([("volume", 1500.0, 2500.0)]) {
        let days = format!("2020-01-10 {first}\n2020-01-13 {second}\n");
        assert_eq!(desk.column(field), format!("{field}: {symbol}\n{days}"));
    }
    desk
}

#[test]
fn yahoo_is_scaled_to_its_adjusted_close() {
    let file = "Date,Open,High,Low,Close,Adj Close,Volume\n\
                2020-01-10,20,24,18,22,11,1500\n2020-01-13,11,13,10.5,12.5,12.5,2500\n";
    check("AAPL", &[("aapl.csv", file)]);
    let desk =
        Desk::with(&[("A.csv", &format!("{file}2020-01-14,null,null,null,null,null,null\n"))]);
    assert!(desk.column("close").ends_with("2020-01-14 -\n"));
}

#[test]
fn yfinance_has_three_header_rows() {
    let file = "Price,Close,High,Low,Open,Volume\nTicker,AAPL,AAPL,AAPL,AAPL,AAPL\nDate,,,,,\n\
                2020-01-10 00:00:00-05:00,11,12,9,10,1500\n2020-01-13 00:00:00-05:00,12.5,13,10.5,11,2500\n";
    check("AAPL", &[("download.csv", file)]);
    let reverse = |line: &str| Vec::from_iter(line.rsplit(',')).join(",") + "\n";
    check("AAPL", &[("download.csv", &String::from_iter(file.lines().map(reverse)))]);
    let by_field =
        "Price,Close,Close,Volume,Volume\nTicker,LOW,MSFT,LOW,MSFT\nDate,,,,\n2020-01-10,1,2,3,4\n";
    let by_symbol =
        "Ticker,LOW,LOW,MSFT,MSFT\nPrice,Close,Volume,Close,Volume\nDate,,,,\n2020-01-10,1,3,2,4\n";
    let unlabelled =
        ",Close,Close,Volume,Volume\n,LOW,MSFT,LOW,MSFT\nDate,,,,\n2020-01-10,1,2,3,4\n";
    for file in [by_field, by_symbol, unlabelled] {
        let desk = Desk::with(&[("download.csv", file)]);
        assert_eq!(desk.column("close"), "close: LOW, MSFT\n2020-01-10 1 2\n", "{file}");
        assert_eq!(desk.column("volume"), "volume: LOW, MSFT\n2020-01-10 3 4\n", "{file}");
    }
}

#[test]
fn stooq_has_suffixes_that_a_file_of_sectors_lacks() {
    let file = "<TICKER>,<PER>,<DATE>,<TIME>,<OPEN>,<HIGH>,<LOW>,<CLOSE>,<VOL>,<OPENINT>\n\
                AAPL.US,D,20200110,000000,10,12,9,11,1500,0\nAAPL.US,D,20200113,000000,11,13,10.5,12.5,2500,0\n";
    let desk =
        check("AAPL.US", &[("aapl.us.txt", file), ("sectors.csv", "Symbol,Sector\nAAPL,Tech\n")]);
    assert!(desk.column("sector").ends_with("2020-01-13 Tech\n"));
}

#[test]
fn nasdaq_has_dollar_signs_and_the_newest_day_first() {
    let file = "Date,Close/Last,Volume,Open,High,Low\n\
                01/13/2020,$12.50,2500,$11.00,$13.00,$10.50\n01/10/2020,$11.00,1500,$10.00,$12.00,$9.00\n";
    check("AAPL", &[("AAPL (1).csv", file)]);
}

#[test]
fn bloomberg_has_a_preamble_and_a_block_for_each_symbol() {
    let file = "Start Date,10/01/2020\nEnd Date,\n,,\n,QQQ US Equity,,,,\n\
                ,Open Price,High Price,Low Price,Last Price,Volume\nDates,PX_OPEN,PX_HIGH,PX_LOW,PX_LAST,PX_VOLUME\n\
                10/01/2020,10,12,9,11,1500\n13/01/2020,11,13,10.5,12.5,2500\n";
    check("QQQ US EQUITY", &[("book.csv", file)]);
    let shared = ",QQQ US Equity,QQQ US Equity,SPY US Equity,SPY US Equity\nDates,PX_LAST,PX_VOLUME,PX_LAST,PX_VOLUME\n\
                  2022/1/3,1,5,2,6\n2022/1/4,3,7,#N/A Requesting Data...,#N/A N/A\n";
    let own_dates = "QQQ US Equity,,,,SPY US Equity,,\nDates,PX_LAST,PX_VOLUME,,Dates,PX_LAST,PX_VOLUME\n\
                     2022/1/3,1,5,,2022/1/3,2,6\n2022/1/4,3,7,,,,\n";
    let closes_only =
        ",QQQ US Equity,SPY US Equity\nDates,PX_LAST,PX_LAST\n2022/1/3,1,2\n2022/1/4,3,#N/A\n";
    for file in [shared, own_dates, closes_only] {
        let expected = "close: QQQ US EQUITY, SPY US EQUITY\n2022-01-03 1 2\n2022-01-04 3 -\n";
        assert_eq!(Desk::with(&[("book.csv", file)]).column("close"), expected, "{file}");
    }
}

#[test]
fn old_crsp_has_negative_midpoints_split_factors_and_changing_tickers() {
    let file = "PERMNO,date,TICKER,OPENPRC,ASKHI,BIDLO,PRC,VOL,SHROUT,RET,CFACPR\n\
                10001,20200110,OLD,20,24,18,-22,1500,5,C,2\n10001,20200113,NEW,11,13,10.5,12.5,2500,10,0.136,1\n";
    let desk = check("10001", &[("crsp.csv", file)]);
    assert_eq!(desk.column("cap"), "cap: 10001\n2020-01-10 110000\n2020-01-13 125000\n");
    assert_eq!(desk.column("ret"), "ret: 10001\n2020-01-10 -\n2020-01-13 0.136\n");
}

#[test]
fn new_crsp_comes_in_either_letter_case() {
    let file = "PERMNO,Ticker,DlyCalDt,DlyOpen,DlyHigh,DlyLow,DlyClose,DlyVol,DlyCap,DlyRet\n\
                10001,A,10/01/2020,10,12,9,11,1500,55,0.1\n10001,A,13/01/2020,11,13,10.5,12.5,2500,62.5,0.136\n";
    for file in [file, &file.to_lowercase()] {
        assert!(check("10001", &[("crsp.csv", file)]).column("cap").ends_with(" 62500\n"));
    }
}

#[test]
fn tushare_has_lots_and_its_factors_in_another_table() {
    let daily = "ts_code,trade_date,open,high,low,close,pre_close,change,pct_chg,vol,amount\n\
                 000001.SZ,20200113,11,13,10.5,12.5,11,1.5,13.6,25,30\n000001.SZ,20200110,20,24,18,22,20,2,10,15,32\n";
    let factors = "ts_code,trade_date,adj_factor\n000001.SZ,20200113,8\n000001.SZ,20200110,4\n";
    let desk = check("000001.SZ", &[("daily.csv", daily), ("factors.csv", factors)]);
    assert!(desk.column("amount").ends_with(" 30000\n"));
}

#[test]
fn norgate_is_adjusted_already() {
    let file = "Date,Open,High,Low,Close,Volume,Turnover,Unadjusted Close,Dividend\n\
                2020-01-10,10,12,9,11,1500,16500,22,0\n2020-01-13,11,13,10.5,12.5,2500,31250,12.5,0\n";
    assert!(check("BHP", &[("BHP.csv", file)]).column("unadjusted_close").contains(" 22\n"));
}

#[test]
fn quandl_has_raw_and_adjusted_prices_side_by_side() {
    let file = "ticker,date,open,high,low,close,volume,ex-dividend,split_ratio,adj_open,adj_high,adj_low,adj_close,adj_volume\n\
                A,2020-01-10,20,24,18,22,1500,0,1,10,12,9,11,3000\nA,2020-01-13,11,13,10.5,12.5,2500,0,2,11,13,10.5,12.5,2500\n";
    check("A", &[("WIKI_PRICES.csv", file)]);
}

#[test]
fn pandas_leaves_the_dates_unnamed_and_writes_zero_for_a_missing_open() {
    let file = ",Open,High,Low,Close,Volume\n\
                2020-01-10 16:00:00-05:00,10,12,9,11,1500\n2020-01-13 20:00:00-05:00,11,13,10.5,12.5,2500\n";
    assert!(check("IBM", &[("IBM.csv", file)]).warnings().contains("a time and a zone"));
    let desk = Desk::with(&[("IBM.csv", &file.replace(":00,10,", ":00,0.0,"))]);
    assert_eq!(desk.column("open"), "open: IBM\n2020-01-10 -\n2020-01-13 11\n");
}

#[test]
fn wide_tables_take_their_field_from_their_names() {
    let desk = Desk::with(&[
        ("prices.csv", "Date,LOW,OPEN,BRK.B,7203\n2020-01-10,1,2,3,4\n2020-01-13,2,,3,5\n"),
        ("us_volumes.csv", "Date,7203,LOW\n2020-01-10,70,10\n"),
    ]);
    expect![[r#"
        close: 7203, BRK.B, LOW, OPEN
        2020-01-10 4 3 1 2
        2020-01-13 5 3 2 -
        volume: 7203, BRK.B, LOW, OPEN
        2020-01-10 70 - 10 -
        2020-01-13 - - - -
        returns: 7203, BRK.B, LOW, OPEN
        2020-01-10 - - - -
        2020-01-13 0.25 0 1 -
    "#]]
    .assert_eq(&["close", "volume", "returns"].map(|name| desk.column(name)).concat());
}
