//! Whole searches with the real engine, on small random prices.

use std::collections::HashSet;

use alpha_backtest::{Cancel, Engine, Panel, Settings};
use alpha_search::{
    Counts, Days, Judgement, Outcome, Plan, SEARCH_VERSION, Search, Verdict, judge,
};
use expect_test::expect;
use jiff::ToSpan;
use proptest::prelude::*;

const SYMBOLS: usize = 24;
const DAYS: usize = 400;

/// Each day takes back the share of yesterday's return that `reversal` gives for it.
fn prices(seed: u64, reversal: impl Fn(usize) -> f32) -> Panel {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut returns, mut close) = (vec![0.0; SYMBOLS], vec![100.0; SYMBOLS]);
    for at in 0..SYMBOLS * (DAYS - 1) {
        let today = (random.f32() - 0.5) * 0.06 - reversal(at / SYMBOLS + 1) * returns[at];
        returns.push(today);
        close.push(close[at] * (1.0 + today));
    }
    let volume = close.iter().map(|_| 1e6 * (1.0 + random.f32())).collect();
    let dates = jiff::civil::date(2020, 1, 1).series(1.day()).take(DAYS).collect();
    let symbols = (0..SYMBOLS).map(|number| format!("S{number:02}")).collect();
    let mut panel = Panel::new(dates, symbols).expect("a calendar and symbols");
    for (name, values) in [("close", close), ("returns", returns), ("volume", volume)] {
        panel.add_field(name, values).expect("a whole grid");
    }
    let sectors = (0..SYMBOLS).map(|number| (number % 2) as f32).collect();
    panel.add_group("sector", vec!["A".into(), "B".into()], sectors).expect("a sector for each");
    panel
}

fn plan(seed: u64, trials: u32) -> Plan {
    let fields = ["close", "returns", "volume"].map(String::from).into();
    let groups = vec!["sector".into()];
    Plan { seed, trials, fields, groups, starts: Vec::new(), settings: Settings::default() }
}

struct Done {
    search: Search,
    trials: Vec<(String, Outcome)>,
    panel: Panel,
    days: Days,
}

impl Done {
    fn searching(panel: Panel, plan: Plan) -> Self {
        let days = Days::of(panel.dates(), None, None).expect("enough days");
        let searched = days.searched(panel.dates());
        let mut engine = Engine::new(panel.first_days(searched.end));
        let (mut search, mut trials) = (Search::new(plan, panel.schema(), searched.len()), vec![]);
        while let (batch, programs) = search.ask()
            && !batch.is_empty()
        {
            let results = engine.trials(&programs, &Cancel::default()).expect("no cancelling");
            let outcome = |trial| Outcome::of(&trial, searched.clone(), 0.0);
            let outcomes = results.into_iter().map(|trial| trial.map_or(Outcome::NOTHING, outcome));
            let results: Vec<_> = batch.into_iter().zip(outcomes).collect();
            trials.extend(results.iter().map(|(one, told)| (one.expression.clone(), told.clone())));
            search.tell(results);
        }
        Self { search, trials, panel, days }
    }

    fn judged(&self, earlier: Counts) -> Judgement {
        judge(&self.search, 5, (&self.panel, &self.days), earlier, &Cancel::default())
            .expect("finalists that run")
    }

    fn expressions(&self) -> Vec<&str> {
        self.trials.iter().map(|(expression, _)| &**expression).collect()
    }
}

/// A stored search is resumed by asking again, so this may change only with the version.
#[test]
fn what_a_seed_asks_for_does_not_change_under_its_version() {
    let done = Done::searching(prices(1, |_| 0.1), plan(7, 300));
    let some: Vec<_> = done.expressions().into_iter().step_by(23).collect();
    expect![[r#"
        search.v1
        -rank(ts_std_dev(returns, 20))
        -group_rank(ts_mean(returns, 5), sector)
        -group_rank(close / ts_mean(close, 5), sector)
        -group_rank(ts_zscore(volume, 20), sector)
        -rank(ts_arg_max(close, 60))
        group_rank(ts_arg_max(close, 20), sector)
        -rank(sign(ts_rank(close, 60)))
        -rank(ts_mean(returns, 7))
        -rank(ts_zscore(returns, 5))
        -rank(sign(close))
        -ts_rank(ts_rank(close, 60), 40)
        group_rank(group_rank(ts_delay(ts_mean(returns, 12), 3), sector), sector) - rank(ts_zscore(returns, 20))
        -quantile(ts_zscore(close, 60))
        -ts_mean(returns, 4)
    "#]]
    .assert_eq(&format!("{SEARCH_VERSION}\n{}\n", some.join("\n")));
}

#[test]
fn a_real_effect_is_a_signal_until_too_much_has_been_tried() {
    let done = Done::searching(prices(2, |_| 0.11), plan(1, 300));
    let judgement = done.judged(Counts::default());
    assert_eq!((judgement.verdict, judgement.p_needed), (Verdict::Signal, 0.01));
    assert!(judgement.finalists.is_sorted_by_key(|finalist| !finalist.passes));

    let after_more = done.judged(Counts { trials: 1_000_000, finalists: 0 });
    let best = |judgement: &Judgement| judgement.finalists[0].deflated_sharpe;
    assert!(after_more.counted_trials == 1_000_300 && best(&after_more) < best(&judgement));
    let p = judgement.finalists.iter().map(|one| one.held_back.p).fold(1.0, f64::min);
    let finalists = (0.05 / p) as u32;
    assert_eq!(done.judged(Counts { trials: 0, finalists }).verdict, Verdict::Luck);
}

#[test]
fn an_effect_that_ends_with_the_searched_days_is_found_alike_and_called_luck() {
    let lasting = Done::searching(prices(3, |_| 0.2), plan(1, 200));
    let ending = Done::searching(prices(3, |day| if day < 300 { 0.2 } else { 0.0 }), plan(1, 200));
    assert_eq!(lasting.trials, ending.trials);
    let [lasting, ending] = [lasting, ending].map(|done| done.judged(Counts::default()));
    assert!(ending.finalists[0].deflated_sharpe > 0.99);
    assert_eq!((lasting.verdict, ending.verdict), (Verdict::Signal, Verdict::Luck));
}

#[test]
fn it_tries_the_starts_first_and_evolves_them() {
    let starts = ["r = returns; RANK(ts_mean(r, 9))", "close + ", "-rank(ts_delta(volume, 3))"];
    let plan = Plan { starts: starts.map(String::from).into(), fields: vec![], ..plan(1, 150) };
    let done = Done::searching(prices(4, |_| 0.2), plan);
    assert_eq!(done.expressions()[..2], [starts[0], starts[2]]);
    assert!(done.expressions().contains(&"-rank(ts_mean(returns, 9))"));
    assert!(done.search.leaders(1)[0].sharpe > 2.0 * done.search.records()[0].sharpe.abs());
}

/// Their length is what a trial's time depends on.
#[test]
fn a_new_round_breeds_short_expressions_again_and_keeps_the_earlier_best() {
    let done = Done::searching(prices(6, |_| 0.0), plan(1, 3600));
    let length = |first: usize| done.expressions()[first..][..100].concat().len();
    let (end_of_first, start_of_second) = (length(2400), length(3500));
    assert!(start_of_second < end_of_first * 9 / 10, "{end_of_first}, {start_of_second}");
    assert!(done.search.leaders(1)[0].trial <= 2500);
}

#[test]
fn with_nothing_to_build_from_it_ends_with_no_finalists() {
    let done = Done::searching(prices(5, |_| 0.0), Plan { fields: vec![], ..plan(1, 100) });
    let judgement = done.judged(Counts::default());
    assert_eq!((judgement.verdict, judgement.trials, judgement.pbo), (Verdict::Luck, 0, None));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn it_spends_its_budget_on_distinct_expressions_of_the_chosen_fields(
        seed: u64, trials in 1..400_u32, field in "close|volume|returns",
    ) {
        let plan = Plan { fields: vec![field.clone()], groups: vec![], ..plan(seed, trials) };
        let done = Done::searching(prices(seed, |_| 0.0), plan);
        let distinct: HashSet<_> = done.expressions().into_iter().collect();
        prop_assert_eq!(distinct.len(), trials as usize);
        for name in ["close", "volume", "returns", "sector"] {
            prop_assert_eq!(distinct.iter().any(|text| text.contains(name)), name == field);
        }
    }

    #[test]
    fn telling_the_stored_outcomes_again_restores_it(seed: u64, trials in 1..400_u32) {
        let done = Done::searching(prices(seed, |_| 0.05), plan(seed, trials));
        let mut again = Search::new(plan(seed, trials), done.panel.schema(), 300);
        for stored in done.trials.chunks(32) {
            let asked = again.ask().0;
            prop_assert!(asked.iter().map(|one| &one.expression).eq(stored.iter().map(|one| &one.0)));
            let outcomes = stored.iter().filter_map(|one| Outcome::from_bytes(&one.1.to_bytes()));
            again.tell(asked.into_iter().zip(outcomes));
        }
        prop_assert_eq!(again.leaders(10), done.search.leaders(10));
        prop_assert_eq!(again.probability_of_overfitting(), done.search.probability_of_overfitting());
    }
}
