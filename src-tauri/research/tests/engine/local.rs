//! Local runs, on synthetic prices and with the real engine.

use std::collections::BTreeMap;

use alpha_backtest::{Engine, Fill, Settings};
use alpha_base::cancel::Cancel;
use alpha_prices::{Effect, Synthetic};
use alpha_research::CandidateState::*;
use alpha_research::{
    CandidateList, CandidateView, Cell, Contract, Execution, Finalists, Fixture, Format, Lab,
    LibraryQuery, List, NewRun, NewSearch, ResearchError, RowRange, RunId, RunStatus, RunSummary,
    SearchVerdict, StopReason,
};
use serde_json::json;

use crate::{create_replay, empty_lab};

pub(crate) const PRICES: &str = "toy";
/// The planted effect, smoothed so that its turnover is under the ceiling.
pub(crate) const STRONG: &str = "ts_mean(rank(-ts_sum(returns, 5)), 2)";
pub(crate) const WEAK: &str = "rank(ts_sum(returns, 5))";

pub(crate) struct Bench {
    pub lab: Lab,
    folder: tempfile::TempDir,
}

impl Bench {
    pub(crate) fn new() -> Self {
        let (lab, folder) = empty_lab();
        let bench = Self { lab, folder };
        bench.import(1);
        bench
    }

    /// Another seed makes another version.
    pub(crate) fn import(&self, seed: u64) {
        let recipe = Synthetic::noise(seed, 40, 400).with(Effect::Price, 8.0);
        self.lab.prices().add_synthetic(&PRICES.parse().unwrap(), &recipe, None).unwrap();
    }

    pub(crate) fn new_run(&self) -> NewRun {
        self.lab.runs().local(PRICES, &Settings::default()).unwrap()
    }

    pub(crate) fn create(&self, templates: &str, sweep: &str) -> RunId {
        let (new, mut templates) = (self.new_run(), CandidateList::of_lines(templates).unwrap());
        templates.sweep(sweep).unwrap();
        let candidates = new.checker().expand(&templates, &BTreeMap::new()).unwrap();
        self.lab.runs().create(NewRun { candidates, ..new }).unwrap().0
    }

    /// Whatever happens must also pass `verify`.
    pub(crate) fn execute(&self, run: &RunId) -> RunSummary {
        let summary = self.lab.executor().local(run, &Execution::new(&Cancel::default())).unwrap();
        self.lab.runs().verify(run).unwrap();
        summary
    }

    pub(crate) fn executed(&self, templates: &str, sweep: &str) -> RunId {
        self.execute(&self.create(templates, sweep)).run_id
    }

    pub(crate) fn candidates(&self, run: &RunId) -> Vec<CandidateView> {
        self.lab.reports().candidates(run).unwrap()
    }

    pub(crate) fn trials(&self) -> u32 {
        self.lab.trials().count(PRICES).unwrap()
    }

    pub(crate) fn tamper(&self, sql: &str) {
        rusqlite::Connection::open(self.lab.path()).unwrap().execute_batch(sql).unwrap();
    }
}

#[test]
fn its_results_are_the_engines_on_the_unsealed_days_and_each_is_one_trial() {
    let bench = Bench::new();
    let lines = format!("{STRONG}\n{WEAK}\nrank(clsoe)\nvec_avg(close)\nRANK( ts_sum(returns,5) )");
    let run = bench.executed(&lines, "");
    let all = bench.candidates(&run);
    let states: Vec<_> = all.iter().map(|one| one.state).collect();
    assert_eq!(states, [ReadyForPlatformCheck, Archived, Invalid, Invalid]);
    assert!(all[2].fate.contains("did you mean close?"), "{}", all[2].fate);
    assert_eq!(bench.trials(), 2);

    let set = bench.lab.prices().newest(PRICES).unwrap();
    let program = alpha_backtest::compile(STRONG, &set.schema(), &Settings::default()).unwrap();
    let mut engine = Engine::new(set.load(&program.fields()).unwrap());
    let direct = engine.trial(&program, &Default::default()).unwrap().metrics;
    assert_eq!(
        all[0].headline_metrics(),
        [Some(direct.sharpe), direct.fitness, Some(direct.turnover)]
    );

    let refusal = bench.lab.checks().checkable(&all[0].id).err().unwrap();
    assert_eq!(refusal.to_string(), "A platform check needs a live run, and this one is local");
}

#[test]
fn it_keeps_its_version_and_its_days_when_the_set_moves_on() {
    let bench = Bench::new();
    let (early, waiting) = (bench.executed(STRONG, ""), bench.create(STRONG, ""));
    bench.import(2);
    bench.lab.prices().move_seal(PRICES, None, "Tester").unwrap();
    let late = bench.executed(STRONG, "");
    bench.execute(&waiting);
    let [early, waiting, late] = [early, waiting, late].map(|run| bench.candidates(&run).remove(0));
    assert_eq!((&early.metrics, &early.basis), (&waiting.metrics, &waiting.basis));
    assert_ne!(early.metrics, late.metrics);
    assert!(early.basis.unwrap().to < late.basis.unwrap().to);
}

#[test]
fn nothing_new_is_tried_on_days_that_were_sealed_after_the_run_was_created() {
    let (bench, cancel) = (Bench::new(), Cancel::default());
    let (done, waiting) = (bench.executed(STRONG, ""), bench.create(WEAK, ""));
    let search = bench.lab.searches().create(NewSearch::new(PRICES, 64, 1)).unwrap();
    let move_seal = |day| bench.lab.prices().move_seal(PRICES, Some(day), "Tester").unwrap();
    let dates = bench.lab.prices().newest(PRICES).unwrap().dates().to_vec();
    // Among the days that the search holds back.
    let seal = dates[dates.len() - 10];
    move_seal(seal);

    let execute = |run| bench.lab.executor().local(run, &Execution::new(&cancel)).unwrap_err();
    let list = CandidateList::of_lines(WEAK).unwrap();
    let by_assistant = bench.lab.candidates().backtest_in(&done, list, &cancel).unwrap_err();
    for refusal in [execute(&waiting), execute(&search), by_assistant] {
        assert!(matches!(refusal, ResearchError::SealedSince(day) if day == seal), "{refusal}");
    }
    assert_eq!((bench.trials(), bench.candidates(&done).len()), (1, 1));
    bench.lab.runs().verify(&done).unwrap();
}

#[test]
fn a_search_takes_no_other_candidates_and_has_no_copy() {
    let bench = Bench::new();
    let search = bench.lab.searches().create(NewSearch::new(PRICES, 64, 1)).unwrap();
    let added = bench.lab.candidates().add(&search, CandidateList::of_lines(WEAK).unwrap());
    assert!(matches!(added, Err(ResearchError::IsASearch)));
    assert!(matches!(bench.lab.runs().copy(&search), Err(ResearchError::IsASearch)));
}

#[test]
fn every_export_names_the_prices_the_period_and_the_fills() {
    let bench = Bench::new();
    let run = bench.executed(STRONG, "fill: <same_close,next_open>");
    bench.executed(WEAK, "");
    bench
        .lab
        .prices()
        .newest(PRICES)
        .unwrap()
        .open_hold_out(&["close"], "Tester", "A look")
        .unwrap();
    let render = |format| bench.lab.reports().render(&run, format).unwrap();
    for format in [Format::Markdown, Format::Html] {
        for words in [
            "synthetic price set toy, 2015-01-05 to 2016-03-25, filled at the same close or next open",
            "with fill NEXT_OPEN",
            "opened once",
            "expected from 3 trials",
        ] {
            assert!(render(format).contains(words), "{words}: {}", render(format));
        }
    }
    let csv = render(Format::Csv);
    let last = csv.lines().last().unwrap();
    assert!(last.contains(r#""local, synthetic",toy,"#), "{last}");
    assert!(last.ends_with(",2015-01-05 to 2016-03-25,NEXT_OPEN"), "{last}");
}

#[test]
fn a_default_that_cannot_run_keeps_the_run_from_being_created() {
    let bench = Bench::new();
    for (defaults, named) in [
        (json!({"delay": 0}), "delay 0 cannot run locally"),
        (json!({"neutralization": "COUNTRY"}), "country"),
        (json!({"from": "2016-04-01"}), "from 2015-01-05 to 2016-03-25"),
        (json!({"decai": 4}), "did you mean decay?"),
    ] {
        let defaults = serde_json::from_value(defaults).unwrap();
        let contract = Contract { defaults, ..Contract::new(PRICES, Cell::default()) };
        let refusal = bench.lab.runs().on_prices(contract).err().unwrap().to_string();
        assert!(refusal.contains(named), "{refusal}");
    }
    let run = bench.executed(STRONG, "universe: <ALL,TOP20>");
    assert_eq!(bench.candidates(&run)[1].fate, "Invalid: universe is TOP20, but this run's is ALL");
}

#[test]
fn verify_computes_the_results_again() {
    // Each event and row is changed alike, so only a new backtest can tell.
    let swap = |table: &str, column: &str| {
        format!(
            r#"UPDATE {table} SET {column} = replace({column}, '"returns":0.', '"returns":1.');"#
        )
    };
    let everywhere = [
        ("events", "payload"),
        ("candidates", "metrics"),
        ("decisions", "decision"),
        ("simulation_attempts", "result"),
    ];
    for (tampering, named) in [
        (everywhere.map(|(table, column)| swap(table, column)).concat(), "than its backtest gives"),
        ("DELETE FROM trials".into(), "trial is missing or changed"),
        ("UPDATE trials SET sharpe = 9".into(), "trial is missing or changed"),
    ] {
        let bench = Bench::new();
        let run = bench.executed(STRONG, "");
        bench.tamper(&tampering);
        let refusal = bench.lab.runs().verify(&run).unwrap_err().to_string();
        assert!(refusal.contains(named), "{refusal}");
    }
}

#[test]
fn a_stop_cancels_the_backtest_in_progress_and_a_copy_takes_the_rest() {
    let bench = Bench::new();
    let recipe = Synthetic::noise(1, 300, 1500);
    bench.lab.prices().add_synthetic(&PRICES.parse().unwrap(), &recipe, None).unwrap();
    // Its thousand operators each wait for the one before, and take far longer than a stop does.
    let step = |at| format!("v{at} = ts_rank(rank(v{}) + close, 500);", at - 1);
    let slow = format!("v0 = close; {} v1200", (1..=1200).map(step).collect::<String>());
    let run = bench.create(&format!("{slow}\n{STRONG}"), "");
    let ended = std::thread::scope(|scope| {
        let worker = scope.spawn(|| bench.execute(&run));
        while bench.lab.runs().summary(&run).unwrap().simulating == 0 {
            assert!(!worker.is_finished(), "{:?}", bench.candidates(&run)[0].fate);
            std::thread::yield_now();
        }
        bench.lab.runs().stop(&run, StopReason::ByAssistant.into()).unwrap();
        worker.join().unwrap()
    });
    assert_eq!(
        (ended.status, ended.stop_code),
        (RunStatus::Stopped, Some(StopReason::ByAssistant))
    );
    assert_eq!((bench.trials(), ended.in_doubt), (0, 0));
    assert_eq!(bench.candidates(&run)[0].fate, "Its backtest has not ended.");

    let (copy, added) = bench.lab.runs().copy(&run).unwrap();
    assert_eq!((added.added, bench.execute(&copy).basis), (1, ended.basis));
}

#[test]
fn missing_prices_cost_no_candidate_anything() {
    let bench = Bench::new();
    let run = bench.create(STRONG, "");
    let (folder, away) = (bench.lab.prices().folder().to_owned(), bench.folder.path().join("away"));
    std::fs::rename(&folder, &away).unwrap();
    let refusal =
        bench.lab.executor().local(&run, &Execution::new(&Cancel::default())).unwrap_err();
    assert_eq!(refusal.to_string(), "There is no price set called toy");
    assert!(bench.lab.reports().render(&run, Format::Markdown).unwrap().contains("cannot be read"));
    std::fs::rename(away, folder).unwrap();
    assert_eq!(bench.execute(&run).survivors, 1);
}

#[test]
fn its_fixture_replays_the_same_and_still_says_what_the_results_are() {
    let bench = Bench::new();
    let run = bench.executed(&format!("{STRONG}\n{WEAK}\nrank(clsoe)"), "decay: <0,3>");
    let file = bench.folder.path().join("fixture.json");
    bench.lab.fixtures().export(&run, &file).unwrap();
    let fixture = Fixture::read(&file).unwrap();
    let contract = Contract::new(PRICES, fixture.cell(&Cell::default()));
    let replay = create_replay(&bench.lab, contract, Some(&fixture)).unwrap();
    let ended = bench.lab.executor().replay(&replay, &Execution::new(&Cancel::default())).unwrap();
    let ends =
        |run| Vec::from_iter(bench.candidates(run).into_iter().map(|it| (it.state, it.metrics)));
    assert_eq!(ends(&replay), ends(&run));
    assert!(ended.synthetic);
    assert_eq!(ended.basis.unwrap().fills, [Fill::SameClose]);
    assert_eq!(bench.trials(), 4);
}

#[test]
fn the_short_list_leads_each_bet_with_its_best() {
    let bench = Bench::new();
    let recipe = Synthetic::noise(3, 60, 600).with(Effect::Price, 8.0).with(Effect::Volume, 12.0);
    bench.lab.prices().add_synthetic(&PRICES.parse().unwrap(), &recipe, None).unwrap();
    let lines = format!("{STRONG}\nts_mean(rank(volume / adv20), 3)\n{WEAK}");
    bench.executed(&lines, "decay: <0,2>");
    bench.executed(STRONG, "");
    let listed = bench.lab.short_list().list().unwrap();
    assert_eq!(listed.len(), 4, "the repeat is listed once, and the weak one never");
    let leaders: Vec<_> = listed.iter().filter(|one| one.same_bet_as.is_none()).collect();
    assert_eq!(leaders.len(), 2);
    for one in &listed {
        assert_eq!(one.list, List::Local);
        let leader = leaders.iter().find(|leader| leader.expression == one.expression).unwrap();
        assert!(one.same_bet_as.iter().all(|alike| alike.candidate_id == leader.candidate_id));
        assert!(one.metrics.as_ref().unwrap().sharpe <= leader.metrics.as_ref().unwrap().sharpe);
        assert!(bench.lab.short_list().pnl_chart(&one.candidate_id).unwrap().is_some());
    }
}

#[test]
fn only_a_local_runs_candidates_can_be_taken_to_brain() {
    let bench = Bench::new();
    let taken = |run| bench.lab.runs().for_brain(&Finalists { run, candidates: Vec::new() });
    let list = taken(bench.executed(&format!("{WEAK}\n{STRONG}"), "")).unwrap();
    assert_eq!(list.expressions().collect::<Vec<_>>(), [STRONG]);
    assert_eq!(
        taken(bench.executed(WEAK, "")).unwrap_err().to_string(),
        "This run has no survivors"
    );
    let replay = alpha_research::sample::run(&bench.lab).unwrap();
    assert!(taken(replay).unwrap_err().to_string().contains("this one is a replay"));
}

#[test]
fn a_searchs_finalists_all_go_to_brain_and_the_short_list_says_if_they_are_luck() {
    let bench = Bench::new();
    let noise = Synthetic::noise(5, 40, 500);
    bench.lab.prices().add_synthetic(&PRICES.parse().unwrap(), &noise, None).unwrap();
    let run = bench.lab.searches().create(NewSearch::new(PRICES, 150, 1)).unwrap();
    let ended = bench.execute(&run);
    let taken = bench.lab.runs().for_brain(&Finalists { run, candidates: Vec::new() }).unwrap();
    assert_eq!(taken.len() as u32, ended.distinct_candidates);
    let listed = bench.lab.short_list().list().unwrap();
    assert!(!listed.is_empty());
    assert!(listed.iter().all(|one| one.search_verdict == Some(SearchVerdict::Luck)));
    let everything = RowRange { offset: 0, limit: 1 };
    let library = bench.lab.library().page(&LibraryQuery::default(), everything).unwrap();
    assert_eq!(library.total, bench.trials(), "a finalist is listed once");
}
