use super::*;

const INSTRUMENTS: &str = r#"[tables.Instrument]
key = ["Venue", "Code"]
identity = ["Isin"]
label = "Title"
documents = { folder = "Path" }

[tables.Instrument.columns]
Title = "text"
Isin = "isin"
Launched = { rule = "date", format = "%d/%m/%Y", means = "inception" }
Fee = { rule = "number", min = 0, max = 5 }
Status = { rule = "choice", values = ["open", "closed"], by = "person" }
Path = "text"
"#;

#[test]
fn columns_keep_their_order_rules_and_meanings() {
    let profile = Profile::parse(INSTRUMENTS).unwrap();
    let columns = &profile.table("instrument").unwrap().columns;
    let read = columns.iter().map(|c| (&*c.name, c.rule.expected(), c.means, c.person_only));
    let isin = Rule::Isin.expected();
    assert_eq!(
        Vec::from_iter(read),
        [
            ("Title", "text".into(), None, false),
            ("Isin", isin, Some(Field::Isin), false),
            ("Launched", "a calendar day as DD/MM/YYYY".into(), Some(Field::Launch), false),
            ("Fee", "a number from 0 to 5".into(), None, false),
            ("Status", "one of open, closed".into(), None, true),
            ("Path", "text".into(), None, true),
        ]
    );
}

#[test]
fn a_mistake_is_named_by_its_line() {
    for (added, fault) in [
        (r#"A = "txet""#, "unknown variant `txet`"),
        (r#"A = { rule = "text", max = 3 }"#, "`max` does not go with the rule text"),
        (r#"A = { rule = "text", mean = "name" }"#, "unknown field `mean`"),
        (r#"A = { rule = "date", format = "%Y-%m" }"#, "must give a year, month and day"),
        (r#"A = { rule = "number", min = 2, max = 1 }"#, "`min` is above `max`"),
        (r#"A = { rule = "pattern", pattern = "a)|(b" }"#, "not a regular expression"),
        (r#"A = { rule = "stamp", stamps = "B" }"#, "stamps B, which is not listed"),
        (r#"A = "choice""#, "needs `values`"),
        (r#"title = "text""#, "listed twice"),
        (r#""A\nB" = "text""#, "control character"),
        ("A = text", ""),
        ("[table.Other]", "unknown field `table`"),
    ] {
        let mistake = Profile::parse(&format!("{INSTRUMENTS}{added}\n")).unwrap_err();
        assert!(mistake.line == 14 && mistake.fault.contains(fault), "{added}: {mistake}");
    }
}

#[test]
fn a_teams_table_replaces_the_built_in_one_of_its_name() {
    let built_in = Profile::parse_built_in("[tables.INSTRUMENT]\n[tables.Other]").unwrap();
    let profile = Profile::parse(INSTRUMENTS).unwrap().over(&built_in);
    let tables = profile.tables().iter().map(|table| (&*table.name, table.line));
    assert_eq!(Vec::from_iter(tables), [("Other", None), ("Instrument", Some(1))]);
}
