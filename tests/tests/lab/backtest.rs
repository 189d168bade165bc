//! `alpha-lab backtest`.

use alpha_tests::{Home, Output, assert_has};
use expect_test::expect;
use serde_json::{Value, json};

use crate::each;

/// Three stocks over four days. A wins on the 3rd and loses on the 6th, and C does the opposite.
const PRICES: &str = "date,symbol,close\n\
    2020-01-02,A,100\n2020-01-02,B,100\n2020-01-02,C,100\n\
    2020-01-03,A,125\n2020-01-03,B,100\n2020-01-03,C,50\n\
    2020-01-06,A,100\n2020-01-06,B,100\n2020-01-06,C,60\n\
    2020-01-07,A,90\n2020-01-07,B,100\n2020-01-07,C,60\n";

fn with_prices() -> Home {
    let home = Home::new();
    home.write("prices.csv", PRICES);
    home.lab("prices import toy prices.csv --hold-out 0").ok();
    home
}

#[test]
fn each_expression_gets_its_metrics_or_its_findings_in_order() {
    let home = with_prices();
    home.write("ideas.txt", "\u{feff}# Ideas\r\nrank(-returns)\r\n\r\nrank(clse)\r\n");
    let all: Vec<Value> = serde_json::from_value(
        home.lab("backtest --prices TOY --file ideas.txt --json").ok().json(),
    )
    .unwrap();
    assert_eq!(each(&all, "expression"), json!(["rank(-returns)", "rank(clse)"]));
    // Long C and short A earns 4 million, and then the reverse loses 1 million.
    let figure = |name: &str| (all[0]["metrics"][name].as_f64().unwrap() * 1e4).round() / 1e4;
    assert_eq!(["returns", "drawdown", "turnover"].map(figure), [37.5, 0.1, 1.5]);
    assert_eq!(all[0]["local"]["from"], "2020-01-06");
    assert_eq!(all[1]["findings"][0]["suggestion"], "close");
    assert!(all[0].get("findings").is_none() && all[1].get("metrics").is_none());

    home.assert_transcript(expect![[r#"
        $ alpha-lab backtest --prices toy --file ideas.txt
        Local results on the price set toy, which has had 2 trials.
        They are estimates on these prices, and not BRAIN's results.

        Sharpe  Fitness  Turnover  Returns  Drawdown     Margin        From          To        Fill  Expression
          6.71    33.54    150.0%  3750.0%     10.0%  500.0 bps  2020-01-06  2020-01-07  SAME_CLOSE  rank(-returns)
             -        -         -        -         -          -           -           -           -  rank(clse)
            error: line 1, column 6: there is no field or variable clse; did you mean close?
        ! 1 of 2 expressions could not be run
    "#]]);
}

#[test]
fn an_expression_may_start_with_a_minus_and_a_flag_overrides_the_settings() {
    let home = with_prices();
    let settings = r#"{"from":"2020-01-01","neutralization":"none"}"#;
    let line =
        format!("backtest -close --json --prices toy --settings {settings} --from 2020-01-07");
    let only = home.lab(&line).ok().json()[0].take();
    assert_eq!(only["settings"]["neutralization"], "NONE");
    assert_eq!(only["local"]["from"], "2020-01-07");
    assert_eq!(home.lab("backtest --prices toy -high --json").json()[0]["expression"], "-high");
}

#[test]
fn it_fails_when_nothing_could_be_run_and_says_why() {
    let home = with_prices();
    let no_delay = home.lab(r#"backtest --prices toy close --settings {"delay":0} --json"#);
    assert_eq!(no_delay.code, 1);
    assert_has(&no_delay.json()[0]["findings"][0]["message"], "delay 0 cannot run locally");
    home.lab("backtest --prices tyo close").refused("There is no price set called tyo");
    for misuse in ["", "close --file ideas.txt", "close --settings decay=4"] {
        assert_eq!(home.lab(&format!("backtest --prices toy {misuse}")).code, 2, "{misuse}");
    }
}

#[test]
fn another_ledger_uses_the_same_prices_and_commands_at_once_are_all_counted() {
    let home = with_prices();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            let mut command = home.lab_command("backtest --prices toy close --db other.db");
            scope.spawn(move || Output::of(&mut command).ok());
        }
    });
    let fifth = home.lab("backtest --prices toy close --db other.db").ok();
    assert!(fifth.stdout.contains("has had 5 trials"), "{}", fifth.stdout);
}
