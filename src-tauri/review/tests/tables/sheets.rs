//! A table goes out as a spreadsheet, and comes back as people and Excel save it.

use std::fs;
use std::path::{Path, PathBuf};

use alpha_review::{DateOrder, GridView, LineFault, SheetChange, SheetOptions, SheetPreview};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::json;

use crate::scene::{Scene, reviewer};

const SCHEMA: &str = r#"
    CREATE TABLE Bond (Id INTEGER PRIMARY KEY, Ticker TEXT, Name TEXT, Cusip TEXT, LaunchDate TEXT, Fee REAL, Notes TEXT, Logo);
    INSERT INTO Bond VALUES
        (1, 'AAPL', 'Apple', '037833100', '2010.05.19', 0.07, 'one' || char(13, 10) || '"two", three', x'00ff'),
        (2, 'MAR1', '=SUM(A1)', NULL, NULL, 0.1 + 0.2, ' padded ', 12345678901234567),
        (3, 'TWIN', 'Zürich; A', '46090E103', 'unknown', NULL, '''quoted', 1e-7),
        (4, 'TWIN', 'True', '', '', 1, NULL, NULL);"#;

const PROFILE: &str = r#"
[tables.Bond]
label = "Ticker"
[tables.Bond.columns]
Name = "text"
Cusip = "cusip"
LaunchDate = { rule = "date", format = "%Y.%m.%d" }
Fee = { rule = "number", min = 0, max = 5000 }
Notes = "notes"
"#;

fn scene() -> Scene {
    Scene::with_profile(SCHEMA, PROFILE)
}

impl Scene {
    fn export(&self, name: &str) -> PathBuf {
        let view = GridView { table: "Bond".into(), ..GridView::default() };
        self.review.sheets().export(&view, &[], &self.file(name)).unwrap();
        self.file(name)
    }

    fn preview(&self, file: &Path, options: SheetOptions) -> SheetPreview {
        self.review.sheets().preview("Bond", file, &options).unwrap()
    }

    fn preview_text(&self, text: &str, options: SheetOptions) -> SheetPreview {
        fs::write(self.file("own.csv"), text).unwrap();
        self.preview(&self.file("own.csv"), options)
    }
}

/// Each change, with a star if it starts ticked, and then each fault.
fn summary(preview: &SheetPreview) -> String {
    let change = |SheetChange { cell, kind, is_ticked, .. }: &SheetChange| {
        let (value, star) = (json!(cell.value), if *is_ticked { "*" } else { "" });
        format!("{} {} {value} {kind:?}{star}", cell.row.key, cell.column)
    };
    let faults = [&preview.refused, &preview.unmatched, &preview.ambiguous].into_iter().flatten();
    let faults = faults.map(|LineFault { line, fault, .. }| format!("row {line}: {fault}"));
    Vec::from_iter(preview.changes.iter().map(change).chain(faults)).join("\n")
}

fn clearing() -> SheetOptions {
    SheetOptions { empty_cells_clear: true, ..SheetOptions::default() }
}

#[test]
fn an_untouched_export_proposes_nothing() {
    let scene = scene();
    for name in ["bonds.csv", "BONDS.XLSX"] {
        let preview = scene.preview(&scene.export(name), clearing());
        assert_eq!((&*summary(&preview), preview.matched_rows), ("", 4), "{name}");
    }
    let text = fs::read_to_string(scene.file("bonds.csv")).unwrap();
    for kept in [",'037833100,'2010.05.19,0.07,", ",'MAR1,'=SUM(A1),", ",'46090E103,", ",'True,"] {
        assert!(text.contains(kept), "{kept} in {text}");
    }
}

#[test]
fn a_colleagues_later_change_is_not_put_back() {
    let scene = scene();
    let text = fs::read_to_string(scene.export("bonds.csv")).unwrap();
    scene.at_origin("UPDATE Bond SET Name = 'Apple Inc', Fee = 0.08 WHERE Id = 1; UPDATE Bond SET Fee = 2 WHERE Id = 3");
    scene.sync();
    let edited = text.replace("0.07", "0.09").replace("'True", "False start");
    assert_eq!(
        summary(&scene.preview_text(&edited, clearing())),
        "1 Name \"Apple\" PutsBack\n1 Fee \"0.09\" Contested\n4 Name \"False start\" Overwrites*"
    );
}

#[test]
fn a_file_gives_one_result_however_it_was_saved() {
    let expected =
        "1 Name \"Äpple\" Overwrites\n2 LaunchDate \"2015.12.25\" Fills*\n2 Fee \"1.5\" Overwrites";
    for text in [
        "Id,Name,LaunchDate,Fee\n1,Äpple,2010.05.19,\n2,,2015.12.25,1.5\n",
        "\u{feff}ID;NAME;LAUNCH_DATE;FEE\r\n1;Äpple;19.05.2010;\r\n2;;25.12.2015;1,5\r\n",
        "Corrections\n\nid\t name \tLaunch date\tFee\tMine\n\n1\t Äpple\t5/19/2010\n\t\t\n2.0\t\t12/25/2015\t1.50\tx",
        "sep=,\nId,Name,LaunchDate,Fee,\n\"1\",Äpple,19-May-2010,,\n2,,\"December 25, 2015\",\"1,5\",\n",
    ] {
        assert_eq!(
            summary(&scene().preview_text(text, SheetOptions::default())),
            expected,
            "{text}"
        );
    }
}

#[test]
fn what_a_spreadsheet_has_spoilt_or_left_unclear_is_never_guessed() {
    let scene = scene();
    for (column, text, said) in [
        ("Cusip", "23135106", "drops leading zeros"),
        ("Cusip", "3.78E+07", "turned into a number"),
        ("LaunchDate", "03/04/2015", "either the day or the month first"),
        ("LaunchDate", "19/05/10", "year of two digits"),
        ("LaunchDate", "2015.02.30", "calendar"),
        ("LaunchDate", "43671", "number for a day"),
        ("Fee", "\"1,234\"", "may mean"),
        ("Name", "#N/A", "spreadsheet's error"),
    ] {
        let preview =
            scene.preview_text(&format!("Id,{column}\n2,{text}"), SheetOptions::default());
        assert!(preview.changes.is_empty() && summary(&preview).contains(said), "{preview:#?}");
    }
    let copied = scene.preview_text("Id,Name\n3,Zürich;\u{a0}A", SheetOptions::default());
    assert_eq!(summary(&copied), "");
    let told = SheetOptions { date_order: Some(DateOrder::DayFirst), ..SheetOptions::default() };
    let preview = scene.preview_text("Id,LaunchDate\n2,03/04/2015", told);
    assert_eq!(summary(&preview), "2 LaunchDate \"2015.04.03\" Fills*");
}

#[test]
fn a_workbooks_own_dates_and_numbers_are_read_from_the_sheet_with_the_headings() {
    let (scene, mut book) = (scene(), Workbook::new());
    book.add_worksheet().write(0, 0, "About this file").unwrap();
    let (day, as_day) =
        (ExcelDateTime::from_ymd(2015, 4, 3).unwrap(), Format::new().set_num_format_index(14));
    let sheet = book.add_worksheet().write_row(2, 1, ["Id", "LaunchDate", "Cusip"]).unwrap();
    sheet
        .write(3, 1, 2)
        .unwrap()
        .write_with_format(3, 2, &day, &as_day)
        .unwrap()
        .write(3, 3, 23135106)
        .unwrap();
    book.save(scene.file("own.xlsx")).unwrap();
    let said = summary(&scene.preview(&scene.file("own.xlsx"), SheetOptions::default()));
    assert!(
        said.starts_with("2 LaunchDate \"2015.04.03\" Fills*\nrow 4: “23135106” is too short"),
        "{said}"
    );
}

#[test]
fn rows_match_by_a_chosen_column_and_never_by_chance() {
    let scene = scene();
    let text = "Ticker,Name\naapl,Apple Inc\nTWIN,Either\nGONE,None\nMAR1,First\nMAR1,Second";
    assert_eq!(scene.preview_text(text, SheetOptions::default()).matched_by, [""; 0]);
    let by_ticker = SheetOptions { match_column: Some("ticker".into()), ..SheetOptions::default() };
    let preview = scene.preview_text(text, by_ticker);
    let lines = |faults: &[LineFault]| Vec::from_iter(faults.iter().map(|fault| fault.line));
    assert_eq!((lines(&preview.unmatched), lines(&preview.ambiguous)), (vec![4], vec![3, 5, 6]));
    assert!(summary(&preview).starts_with("1 Name \"Apple Inc\" Overwrites\nrow"));
}

#[test]
fn an_empty_cell_clears_only_when_asked_and_a_second_import_adds_nothing() {
    let (scene, text) = (scene(), "Id,Cusip\n1,\n2,\n");
    assert_eq!(summary(&scene.preview_text(text, SheetOptions::default())), "");
    let preview = scene.preview_text(text, clearing());
    assert_eq!(summary(&preview), "1 Cusip null Clears*");
    let cells = [preview.changes[0].cell.clone()];
    assert_eq!(scene.review.batches().propose(&reviewer(), "Own", &cells).unwrap().proposed, 1);
    assert_eq!(summary(&scene.preview_text(text, clearing())), "");
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_its_cause() {
    let scene = scene();
    let too_many = format!("Id,Name\n{}", "1,a\n".repeat(101_000));
    for (name, text, cause) in [
        ("a.csv", "", "no row of it has the headings"),
        ("a.csv", "Id,Name,name\n", "two columns headed Name"),
        ("a.csv", &too_many, "more than 100000 rows"),
        ("a.xlsx", "Id,Name\n", "cannot be read as a workbook"),
        ("a.xls", "", "saved as .xlsx or .csv"),
    ] {
        fs::write(scene.file(name), text).unwrap();
        let refusal = scene.review.sheets().preview("Bond", &scene.file(name), &clearing());
        assert!(refusal.as_ref().is_err_and(|why| why.to_string().contains(cause)), "{refusal:?}");
    }
}
