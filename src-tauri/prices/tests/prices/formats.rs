//! Workbooks, Parquet files and rows from a query give what the same CSV does.

use std::fs::File;
use std::sync::Arc;

use alpha_prices::{Choices, Input, Source, Table};
use parquet::basic::{Compression, ZstdLevel};
use parquet::data_type::{ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::json;

use crate::Desk;

const CSV: &str = "symbol,date,close,volume\nA,2020-01-10,1.234,\nB,2020-01-10,20.5,300\n";

#[track_caller]
fn check(source: impl FnOnce(&Desk) -> Source) {
    let desk = Desk::with(&[("p.csv", CSV)]);
    let saved = desk.import_with(vec![source(&desk)], Choices::default()).unwrap();
    assert!(!saved.is_new, "{}{}", desk.column("close"), desk.column("volume"));
}

#[test]
fn a_workbook_may_have_a_sheet_for_each_symbol_and_one_of_notes() {
    let mut book = Workbook::new();
    book.add_worksheet().write_column(0, 0, ["Our prices", "Ask the desk"]).unwrap();
    for (symbol, close, volume) in [("A", 1.234, None), ("B", 20.5, Some(300))] {
        let sheet = book.add_worksheet().set_name(symbol).unwrap();
        sheet
            .write(0, 0, "Daily, in \"USD\"")
            .unwrap()
            .write_row(2, 1, ["Date", "Close", "Volume"])
            .unwrap();
        let day = ExcelDateTime::from_ymd(2020, 1, 10).unwrap();
        sheet.write_with_format(3, 1, &day, &Format::new().set_num_format("dd/mm/yy")).unwrap();
        sheet.write(3, 2, close).unwrap().write(3, 3, volume).unwrap();
    }
    check(|desk| Source::path(desk.write("book.XLSX", book.save_to_buffer().unwrap())));
}

fn write<T: DataType>(group: &mut SerializedRowGroupWriter<File>, values: &[T::T], levels: &[i16]) {
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<T>().write_batch(values, Some(levels), None).unwrap();
    column.close().unwrap();
}

#[test]
fn parquet_may_have_nanoseconds_in_a_zone_decimals_and_nulls() {
    let schema = "message prices { optional binary symbol (STRING); optional int64 date (TIMESTAMP(NANOS, true));
                  optional double close; optional int32 volume (DECIMAL(9, 2)); }";
    let schema = Arc::new(parquet::schema::parser::parse_message_type(schema).unwrap());
    let pandas = json!({"columns": [{"metadata": {"timezone": "Asia/Tokyo"}}]}).to_string();
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_key_value_metadata(Some(vec![KeyValue::new("pandas".into(), pandas)]));
    let midnight =
        "2020-01-10T00:00+09:00".parse::<jiff::Timestamp>().unwrap().as_nanosecond() as i64;
    check(|desk| {
        let path = desk.write("p.parquet", "");
        let file = File::create(&path).unwrap();
        let mut writer =
            SerializedFileWriter::new(file, schema, properties.build().into()).unwrap();
        for (symbol, close, volume) in [("A", 1.234, &[][..]), ("B", 20.5, &[30_000])] {
            let mut group = writer.next_row_group().unwrap();
            write::<ByteArrayType>(&mut group, &[symbol.into()], &[1]);
            write::<Int64Type>(&mut group, &[midnight], &[1]);
            write::<DoubleType>(&mut group, &[close], &[1]);
            write::<Int32Type>(&mut group, volume, &[volume.len() as i16]);
            group.close().unwrap();
        }
        writer.close().unwrap();
        Source::path(path)
    });
}

#[test]
fn rows_may_come_from_a_query() {
    let mut table = Table::new("Prices", &["Ticker", "Date", "Close", "Volume"].map(String::from));
    table.push(&[json!("A"), json!("2020-01-10"), json!(1.234), json!(null)]);
    table.push(&[json!("B"), json!(20_200_110), json!("20.5"), json!(300)]);
    check(|_| Source { input: Input::Table(table), kind: None });
}

#[test]
fn a_file_that_is_not_what_its_name_says_is_named() {
    for name in ["p.xlsx", "p.parquet", "p.xls", "p.zip"] {
        let message = Desk::new().import(&[(name, CSV)]).unwrap_err().message;
        assert!(message.starts_with(&format!("Could not import {name}: it ")), "{message}");
    }
}
