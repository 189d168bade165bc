use alpha_backtest::{Metrics, Settings};
use alpha_base::Problem;
use alpha_base::cancel::Cancel;
use alpha_prices::{HoldOut, Synthetic};
use jiff::civil::date;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;
use crate::{CandidateList, Cell, Contract, NewRun, Proposal, ResultSource};

const SET: &str = "Ours";
const REVERSAL: &str = "rank(-ts_delta(close, 5))";

/// Its set has 100 days, of which the first 80, up to 24 April 2015, are not sealed.
fn lab_with_prices() -> (Lab, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let lab = Lab::at(folder.path().join("lab.db"), folder.path().join("prices"));
    import(&lab, 1, None);
    (lab, folder)
}

fn import(lab: &Lab, seed: u64, hold_out: Option<HoldOut>) {
    let recipe = Synthetic::noise(seed, 20, 100);
    lab.prices().add_synthetic(&SET.parse().unwrap(), &recipe, hold_out).unwrap();
}

fn usual() -> SettingsForm {
    SettingsForm::default()
}

fn tried(lab: &Lab, expression: &str, settings: &SettingsForm) -> TrialReport {
    match lab.backtests().one("ours", expression, settings, &Cancel::default()).unwrap() {
        BacktestOutcome::Done { report } => *report,
        BacktestOutcome::Refused { findings } => panic!("{findings:?}"),
    }
}

fn batch(lab: &Lab, list: &CandidateList, common: Value, cancel: &Cancel) -> Result<Batch> {
    let common = serde_json::from_value(common).unwrap();
    lab.backtests().batch(SET, list, &common, &TrialOrigin::Command, cancel)
}

fn listed(lab: &Lab, order: TrialOrder) -> Vec<TrialRow> {
    let query = TrialQuery { prices: SET.into(), order, offset: 0, limit: 100 };
    lab.trials().page(&query).unwrap().trials
}

#[test]
fn a_batch_answers_in_order_and_only_what_ran_is_counted() {
    let (lab, _folder) = lab_with_prices();
    let with = |expression, settings| Proposal {
        settings: serde_json::from_value(settings).unwrap(),
        ..Proposal::of(expression)
    };
    let list = CandidateList::of([
        with("rank(clse)", json!({})),
        with(REVERSAL, json!({})),
        with(REVERSAL, json!({"from": "2016-01-01"})),
        with(REVERSAL, json!({"Decay": 0, "fill": null})),
    ]);
    let common = json!({"decay": 4, "fill": "NEXT_OPEN"});
    let Batch { set, results } = batch(&lab, &list.unwrap(), common, &Cancel::default()).unwrap();

    let [Err(misspelt), Ok(decayed), Err(too_late), Ok(own)] = &results[..] else {
        panic!("{results:?}");
    };
    assert_eq!(misspelt[0].suggestion.as_deref(), Some("close"));
    assert!(too_late[0].message.ends_with("2015-01-05 to 2015-04-24"), "{too_late:?}");
    assert_eq!((decayed.settings.decay, own.settings.decay, set.trials), (4, 0, 2));

    let alone = tried(&lab, REVERSAL, &(&own.settings).into()).backtest;
    assert_eq!((alone.metrics, alone.dates[0]), (own.metrics, own.from));
    assert_eq!(own.settings.fill.to_string(), "NEXT_OPEN");
}

#[test]
fn a_batch_longer_than_one_call_of_the_engine_may_bring_new_fields_late() {
    let (lab, _folder) = lab_with_prices();
    let list = CandidateList::of_lines(&("close\n".repeat(1024) + "volume")).unwrap();
    let Batch { set, results } = batch(&lab, &list, json!({}), &Cancel::default()).unwrap();
    // The best of 1,025 standard normal draws is expected at 3.262, and 80 days are 0.32 years.
    assert_eq!((set.trials, set.luck_sharpe), (1025, 5.77));
    let last = results[1024].as_ref().unwrap();
    assert_eq!(last.metrics, tried(&lab, "volume", &usual()).backtest.metrics);
}

#[test]
fn no_period_reaches_past_the_seal_even_with_its_prices_still_loaded() {
    let (lab, _folder) = lab_with_prices();
    let far = SettingsForm { to: "2030-01-01".into(), ..usual() };
    let before = tried(&lab, REVERSAL, &far);
    assert_eq!(before.backtest.dates.last(), Some(&date(2015, 4, 24)));

    lab.prices().move_seal(SET, Some(date(2015, 3, 2)), "Ana").unwrap();
    let after = tried(&lab, REVERSAL, &far);
    assert_eq!(after.backtest.dates.last(), Some(&date(2015, 3, 2)));
    assert_eq!(listed(&lab, TrialOrder::Newest), [after.trial]);
    let reopened = lab.backtests().reopen(before.trial.id, &Cancel::default());
    assert_eq!(Problem::from(reopened.unwrap_err()).code, "sealed");
    assert_eq!(lab.trials().count(SET).unwrap(), 2);
}

#[test]
fn a_try_reopens_on_the_prices_that_it_had_and_is_not_counted_again() {
    let (lab, _folder) = lab_with_prices();
    let settings = SettingsForm { decay: " 3".into(), cost_bps: String::new(), ..usual() };
    let first = tried(&lab, REVERSAL, &settings);
    import(&lab, 2, Some(HoldOut::NONE));
    assert_ne!(tried(&lab, REVERSAL, &settings).backtest.metrics, first.backtest.metrics);

    assert_eq!(lab.backtests().reopen(first.trial.id, &Cancel::default()).unwrap(), first);
    assert_eq!(lab.backtests().sets().unwrap()[0].trials, 2);
}

#[test]
fn a_repeat_counts_again_and_is_listed_once() {
    let (lab, _folder) = lab_with_prices();
    for expression in ["rank(returns)", "-rank(returns)", "RANK( returns )"] {
        tried(&lab, expression, &usual());
    }
    let newest: Vec<_> =
        listed(&lab, TrialOrder::Newest).into_iter().map(|it| it.expression).collect();
    assert_eq!(newest, ["RANK( returns )", "-rank(returns)"]);
    let best = listed(&lab, TrialOrder::Sharpe);
    assert!(best[0].metrics.unwrap().sharpe > best[1].metrics.unwrap().sharpe);
    assert_eq!(lab.trials().count(SET).unwrap(), 3);
}

#[test]
fn what_is_cancelled_checked_or_refused_is_no_trial() {
    let (lab, _folder) = lab_with_prices();
    let (backtests, cancel) = (lab.backtests(), Cancel::default());
    let bad = SettingsForm { decay: "four".into(), ..usual() };
    let findings = backtests.check(SET, "rank(clse)", &bad).unwrap();
    assert_eq!(findings.len(), 2, "{findings:?}");
    let refused = backtests.one(SET, REVERSAL, &bad, &cancel).unwrap();
    assert!(matches!(refused, BacktestOutcome::Refused { .. }));

    cancel.cancel();
    let list = CandidateList::of_lines(REVERSAL).unwrap();
    let one = backtests.one(SET, REVERSAL, &usual(), &cancel).unwrap_err();
    for error in [one, batch(&lab, &list, json!({}), &cancel).unwrap_err()] {
        assert_eq!(Problem::from(error).code, "cancelled");
    }
    assert_eq!(lab.trials().count(SET).unwrap(), 0);
}

#[test]
fn a_search_that_resumes_counts_nothing_twice_and_a_trial_takes_under_400_bytes() {
    const TRIALS: u32 = 3000;
    let (lab, _folder) = lab_with_prices();
    let new = NewRun::new(Contract::new(SET, Cell::default()), ResultSource::Replay(None));
    let run = lab.runs().create(new).unwrap().0;
    let setup = TrialSetup::of(&lab.prices().newest(SET).unwrap(), &Settings::default());
    let metrics = Metrics::of(&[3.1, -1.7], &[1e6, 3e6]);
    let expression = |n| format!("group_neutralize(rank(ts_corr(close, volume, {n})), sector)");
    let record_all = || {
        let record = |log: TrialLog, ordinal| {
            let origin = TrialOrigin::Search { run: run.clone(), ordinal };
            log.record(&setup, &origin, &expression(ordinal), Some(&metrics))
        };
        lab.write(|journal| (0..TRIALS).map(|n| record(TrialLog(&journal.db), n)).collect())
    };
    let bytes = || {
        let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        lab.read(|db| Ok(db.query_one(size, [], |row| row.get::<_, u32>(0))?)).unwrap()
    };

    let before = bytes();
    let ids: Vec<_> = record_all().unwrap();
    assert_eq!(record_all().unwrap(), ids);
    assert_eq!(lab.trials().count(SET).unwrap(), TRIALS);
    assert!(bytes() - before < 400 * TRIALS, "{}", (bytes() - before) / TRIALS);
    assert_eq!(listed(&lab, TrialOrder::Newest), []);

    let twin = |setup| lab.read(|db| TrialLog(db).twin(setup, &expression(7).replace(' ', "")));
    let found = twin(&setup).unwrap().unwrap();
    assert_eq!((found.id, found.metrics, &found.setup), (ids[7], Some(metrics), &setup));
    assert_eq!(twin(&TrialSetup { last_day: date(2015, 3, 2), ..setup.clone() }).unwrap(), None);
}

#[test]
fn an_assistant_cannot_backtest_in_a_run_that_asks_the_model() {
    let (lab, _folder) = lab_with_prices();
    let mut new = lab.runs().local(SET, &Settings::default()).unwrap();
    new.contract.repair = true;
    let run = lab.runs().create(new).unwrap().0;
    let list = CandidateList::of_lines(REVERSAL).unwrap();
    let refusal = lab.candidates().backtest_in(&run, list, &Cancel::default()).unwrap_err();
    assert!(refusal.to_string().ends_with("it asks the model for repairs"), "{refusal}");
    assert_eq!(lab.runs().summary(&run).unwrap().distinct_candidates, 0);
}
