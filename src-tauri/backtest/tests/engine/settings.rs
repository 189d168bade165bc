//! Reading settings as people and BRAIN write them.

use alpha_backtest::Settings;
use expect_test::expect;
use serde_json::json;

use crate::support::settings;

#[test]
fn an_object_from_brain_is_read_and_written_in_one_spelling() {
    let pasted = settings(json!({
        "instrumentType": "EQUITY", "region": "USA", "universe": "top3000", "delay": 1, "decay": "4",
        "neutralization": "Subindustry", "truncation": 0.08, "pasteurization": false,
        "unitHandling": "VERIFY", "nan_handling": "on", "language": "FASTEXPR", "visualization": false,
        "testPeriod": "P0Y0M", "fill": "next_open", "costBps": 2.5, "from": "2015-01-02", "to": null,
    }));
    expect![[r#"{"universe":"TOP3000","delay":1,"neutralization":"SUBINDUSTRY","decay":4,"truncation":0.08,"pasteurization":"OFF","nanHandling":"ON","fill":"NEXT_OPEN","cost_bps":2.5,"from":"2015-01-02"}"#]].assert_eq(&pasted.to_json().to_string());
    assert_eq!(serde_json::from_value::<Settings>(json!(pasted)).unwrap(), pasted);
    assert_eq!(settings(json!({})), Settings::default());
}

#[test]
fn every_wrong_setting_is_named() {
    let wrong = json!({
        "delay": 0, "decay": 2.5, "decya": 4, "universe": "TOP0", "neutralization": "a b", "truncation": 8,
        "pasteurization": "maybe", "fill": "VWAP", "cost_bps": -1, "from": "02/01/2015",
    });
    let all = [wrong, json!({ "from": "2020-01-01", "to": "2019-01-01", "delay": 2 }), json!([])];
    let findings = all.iter().flat_map(|json| Settings::from_json(json).unwrap_err());
    expect![[r#"
        delay 0 cannot run locally, since daily prices do not show what was known before the close; use delay 1
        decay must be a whole number of days from 0 to 512, but is 2.5
        there is no setting decya; did you mean decay?
        universe must be ALL, or TOP and a number, such as TOP500, but is TOP0
        neutralization must be NONE, MARKET or the name of a group, such as SECTOR, but is a b
        truncation must be from 0 to 1, but is 8
        pasteurization must be ON or OFF, but is maybe
        fill must be SAME_CLOSE, NEXT_OPEN or NEXT_CLOSE, but is VWAP
        cost_bps must be from 0 to 10000, but is -1
        from must be a date such as 2020-12-31, but is 02/01/2015
        delay must be 1, but is 2
        from (2020-01-01) is later than to (2019-01-01)
        the settings must be a JSON object, such as {"decay": 4}
    "#]].assert_eq(&findings.map(|finding| format!("{finding}\n")).collect::<String>());
}
