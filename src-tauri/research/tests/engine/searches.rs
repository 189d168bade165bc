//! Searches in the ledger, on synthetic prices and with the real engine.

use std::collections::BTreeSet;

use alpha_backtest::{Engine, Settings};
use alpha_base::cancel::Cancel;
use alpha_prices::{Effect, HoldOut, Synthetic};
use alpha_research::{
    CandidateList, Execution, Format, Ideas, Judgement, Lab, Model, ModelError, NewSearch,
    Recompute, Reply, RunId, RunStatus, SearchVerdict, StopReason, Tokens, TrialOrigin,
};
use serde_json::json;

use crate::empty_lab;

const PRICES: &str = "toy";

pub(crate) struct Scene {
    pub lab: Lab,
    _folder: tempfile::TempDir,
}

impl Scene {
    pub(crate) fn of(recipe: &Synthetic) -> Self {
        let (lab, folder) = empty_lab();
        lab.prices().add_synthetic(&PRICES.parse().unwrap(), recipe, None).unwrap();
        Self { lab, _folder: folder }
    }

    fn new() -> Self {
        Self::of(&recipe())
    }

    pub(crate) fn search(&self, trials: u32, seed: u64) -> (RunId, Judgement) {
        let run = self.lab.searches().create(NewSearch::new(PRICES, trials, seed)).unwrap();
        let judgement = self.execute(&run);
        (run, judgement)
    }

    fn execute(&self, run: &RunId) -> Judgement {
        let summary = self.lab.executor().local(run, &Execution::new(&Cancel::default())).unwrap();
        assert_eq!(summary.status, RunStatus::Completed);
        self.lab.searches().report(run).unwrap().judgement.unwrap()
    }

    /// The ledger itself stops it, with the batch that holds this trial.
    fn stopped_at(&self, trial: u32, new: NewSearch) -> RunId {
        let run = self.lab.searches().create(new).unwrap();
        self.change(&format!(
            "CREATE TRIGGER stop AFTER INSERT ON trials WHEN new.ordinal = {trial}
             BEGIN UPDATE runs SET status = 'STOPPED' WHERE id = new.run_id; END"
        ));
        let summary = self.lab.executor().local(&run, &Execution::new(&Cancel::default())).unwrap();
        assert_eq!(summary.status, RunStatus::Stopped);
        self.change("DROP TRIGGER stop");
        self.lab.runs().stop(&run, StopReason::ByPerson.into()).unwrap();
        run
    }

    fn change(&self, sql: &str) {
        let db = rusqlite::Connection::open(self.lab.path()).unwrap();
        db.execute_batch(&format!("PRAGMA foreign_keys = OFF; {sql}")).unwrap();
    }

    fn trials(&self) -> u32 {
        self.lab.trials().count(PRICES).unwrap()
    }
}

/// 500 days: 300 are searched, 100 held back and 100 sealed.
fn recipe() -> Synthetic {
    Synthetic::noise(1, 32, 500).with(Effect::Price, 9.0)
}

fn places<const N: usize>(places: [u32; N]) -> BTreeSet<u32> {
    places.into()
}

#[test]
fn its_finalists_are_the_runs_candidates_and_no_trial_counts_twice() {
    let scene = Scene::new();
    let (run, judgement) = scene.search(150, 1);
    assert_eq!(
        (judgement.verdict, judgement.trials, scene.trials()),
        (SearchVerdict::Signal, 150, 150)
    );

    let candidates = scene.lab.reports().candidates(&run).unwrap();
    let found: Vec<_> = candidates
        .iter()
        .map(|one| (&one.expression, one.metrics.as_ref().and_then(|it| it.sharpe)))
        .collect();
    let finalists =
        judgement.finalists.iter().map(|one| (&one.expression, Some(one.metrics.sharpe)));
    assert_eq!((found.len(), found), (5, finalists.collect()));
    assert!(candidates.iter().all(|one| !one.state.is_unfinished()));
    let verified = scene.lab.runs().verify_with(&run, &Recompute::All).unwrap();
    assert_eq!((verified.trials_computed, scene.trials()), (Some(150), 150));
    assert_eq!(scene.execute(&run), judgement);
}

#[test]
fn each_of_its_three_results_is_that_of_a_plain_backtest_on_those_days() {
    let (scene, panel) = (Scene::new(), recipe().panel());
    let (run, judgement) = scene.search(100, 1);
    let opened = scene.lab.searches().open_hold_out(&run, &places([1]), "Tester").unwrap();
    let best = &judgement.finalists[0];
    for (days, metrics) in [
        ((None, 299), best.metrics),
        ((Some(300), 399), best.held_back.metrics),
        ((Some(400), 499), opened.results[0].test.metrics),
    ] {
        let (from, to) = (days.0.map(|day| panel.dates()[day]), Some(panel.dates()[days.1]));
        let settings = Settings { from, to, ..Settings::default() };
        let program =
            alpha_backtest::compile(&best.expression, &panel.schema(), &settings).unwrap();
        let plain = Engine::new(panel.clone()).trial(&program, &Default::default()).unwrap();
        assert_eq!(plain.metrics, metrics, "{days:?}");
    }
}

#[test]
fn it_counts_every_earlier_trial_and_finalist_and_freezes_the_trials() {
    let scene = Scene::new();
    let backtest = |origin| {
        let list = CandidateList::of_lines("rank(close)\nrank(volume)").unwrap();
        let (settings, cancel) = (Default::default(), Cancel::default());
        scene.lab.backtests().batch(PRICES, &list, &settings, &origin, &cancel).unwrap();
    };
    backtest(TrialOrigin::Assistant);
    let (_, first) = scene.search(64, 1);
    let second = scene.lab.searches().create(NewSearch::new("TOY", 64, 1)).unwrap();
    backtest(TrialOrigin::Workbench);
    let second = scene.execute(&second);

    let counts = |it: &Judgement| (it.counted_trials, it.finalists_tested, it.p_needed);
    assert_eq!([counts(&first), counts(&second)], [(66, 5, 0.01), (130, 10, 0.005)]);
    for earlier in &first.finalists {
        let later = second.finalists.iter().find(|one| one.expression == earlier.expression);
        assert!(later.unwrap().deflated_sharpe < earlier.deflated_sharpe);
    }
}

#[test]
fn a_stopped_search_shows_its_best_so_far_and_resumes_to_the_same_verdict() {
    let scene = Scene::new();
    let run = scene.stopped_at(70, NewSearch::new(PRICES, 200, 3));
    let report = scene.lab.searches().report(&run).unwrap();
    assert_eq!(report.headline, "No verdict yet: it has made 96 of 200 trials.");
    assert_eq!((report.leaders.len(), report.judgement), (5, None));
    scene.lab.runs().verify(&run).unwrap();
    let early = scene.lab.searches().open_hold_out(&run, &places([1]), "Tester").unwrap_err();
    assert_eq!(
        early.to_string(),
        "The hold-out was not opened, because the search has no finalists yet"
    );

    // Neither a newer version nor a cancelled execution changes what it finds.
    scene
        .lab
        .prices()
        .add_synthetic(&PRICES.parse().unwrap(), &Synthetic::noise(9, 32, 500), None)
        .unwrap();
    let cancel = Cancel::default();
    cancel.cancel();
    let cancelled = scene.lab.executor().local(&run, &Execution::new(&cancel)).unwrap();
    assert_eq!(cancelled.stop_code, Some(StopReason::ByPerson));
    assert_eq!(scene.execute(&run), Scene::new().search(200, 3).1);
    assert_eq!(scene.trials(), 200);
}

#[test]
fn a_stopped_search_can_be_judged_on_the_trials_that_it_has_made() {
    let (scene, cancel) = (Scene::new(), Cancel::default());
    let finish = |run| scene.lab.searches().finish_now(run, &Execution::new(&cancel));
    let unstarted = scene.lab.searches().create(NewSearch::new(PRICES, 10, 1)).unwrap();
    assert!(finish(&unstarted).unwrap_err().to_string().contains("no trial yet"));

    let run = scene.stopped_at(70, NewSearch::new(PRICES, 100_000, 1));
    let search = finish(&run).unwrap().search.unwrap();
    assert_eq!((search.trials, search.verdict), (96, Some(SearchVerdict::Signal)));
    assert_eq!((scene.execute(&run).counted_trials, scene.trials()), (96, 96));
    scene.lab.runs().verify(&run).unwrap();
}

#[test]
fn verify_notices_a_change_to_any_part_of_it() {
    for (change, fault) in [
        (
            "UPDATE trials SET sharpe = 9 WHERE ordinal = 7",
            "a trial of the search has been changed",
        ),
        ("UPDATE trials SET sharpe = 9 WHERE ordinal = 8", "trial 8 has another result"),
        (
            "UPDATE trials SET expression = 'close' WHERE ordinal = 7",
            "trial 7 is missing, or is not",
        ),
        ("UPDATE search_outcomes SET outcome = x'00' WHERE trial_id = 42", "trial 41 is missing"),
        ("DELETE FROM trials WHERE ordinal = 64", "made 64 trials, but 63 are there"),
        ("DELETE FROM trials WHERE ordinal IS NULL", "counted 1 earlier trials, but 0 are there"),
        ("UPDATE searches SET finalists = 1", "in searches, finalists"),
        (
            "UPDATE searches SET judgement = replace(judgement, '\"p\":', '\"p\":-');
             UPDATE events SET payload = replace(payload, '\"p\":', '\"p\":-')",
            "the verdict is not the one that its trials give",
        ),
    ] {
        let (scene, list) = (Scene::new(), CandidateList::of_lines("close").unwrap());
        let (origin, cancel) = (TrialOrigin::Command, Cancel::default());
        scene.lab.backtests().batch(PRICES, &list, &Default::default(), &origin, &cancel).unwrap();
        let (run, _) = scene.search(64, 1);
        scene.change(change);
        let error = scene.lab.runs().verify(&run).expect_err(change).to_string();
        assert!(error.contains(fault), "{change}: {error}");
    }
}

#[test]
fn an_opening_is_counted_in_every_later_report_and_hidden_from_assistants() {
    let scene = Scene::new();
    let (run, before) = scene.search(64, 1);
    let open = |chosen| scene.lab.searches().open_hold_out(&run, &chosen, "A *tester*");
    let opened = open(places([1, 3])).unwrap();
    let seen: Vec<_> = opened.results.iter().map(|one| (one.finalist, one.opening)).collect();
    assert_eq!((opened.openings, seen), (1, vec![(1, 1), (3, 1)]));
    for (chosen, why) in [
        (places([]), "no finalist was chosen"),
        (places([2, 6]), "there is no finalist 6"),
        (places([2, 3]), "finalist 3 has been tested on it already"),
    ] {
        assert!(open(chosen).unwrap_err().to_string().contains(why), "{why}");
    }
    assert_eq!(open(places([2])).unwrap().openings, 2);
    assert_eq!((scene.execute(&run), scene.trials()), (before, 64));
    scene.lab.runs().verify(&run).unwrap();

    let later = scene.search(32, 2).0;
    let local = scene.lab.runs().local(PRICES, &Settings::default()).unwrap();
    let local = scene.lab.runs().create(local).unwrap().0;
    for run in [&run, &later, &local] {
        assert!(
            scene.lab.reports().render(run, Format::Markdown).unwrap().contains("opened 2 times")
        );
    }
    let own = scene.lab.reports().render(&run, Format::Markdown).unwrap();
    let assistants = scene.lab.reports().for_assistant(&run).unwrap();
    assert!(own.contains("## On the hold-out") && own.contains(r"1, by A \*tester\*"));
    assert!(assistants.contains("opened 2 times") && !assistants.contains("On the hold-out"));
}

#[test]
fn a_signal_comes_with_a_caution_if_costs_or_a_delay_would_undo_it() {
    let caution = |effect, expression| {
        let scene = Scene::of(&Synthetic::noise(1, 200, 1000).with(effect, 6.0));
        let starts = CandidateList::of_lines(expression).unwrap();
        let run = scene.lab.searches().create(NewSearch { starts, ..NewSearch::new(PRICES, 1, 1) });
        assert_eq!(scene.execute(run.as_ref().unwrap()).verdict, SearchVerdict::Signal);
        scene.lab.searches().report(&run.unwrap()).unwrap().caution
    };
    let fleeting = caution(Effect::Sector, Effect::Sector.expression()).unwrap();
    assert!(fleeting.contains("all of its profit, and its Sharpe falls to"), "{fleeting}");
    assert_eq!(caution(Effect::Price, Effect::Price.expression()), None);
}

#[test]
fn every_export_leads_with_the_verdict() {
    let scene = Scene::of(&Synthetic::noise(1, 32, 500));
    let (run, _) = scene.search(100, 1);
    let render = |format| scene.lab.reports().render(&run, format).unwrap();
    let (markdown, html, csv) =
        (render(Format::Markdown), render(Format::Html), render(Format::Csv));
    assert!(markdown.lines().nth(2).unwrap().starts_with("**Likely luck: "), "{markdown}");
    assert!(html.find("Likely luck").unwrap() < html.find("<h2>").unwrap());
    assert_eq!(html.matches("<svg").count(), 6);
    let parts = ["<h2>Finalists", "<svg", "<h2>How it was judged", "<details>", "<h2>Frozen"];
    assert!(parts.map(|part| html.find(part).unwrap()).is_sorted());
    let rows: Vec<_> = csv.lines().collect();
    assert!(rows[0].ends_with(",verdict,deflated_sharpe,held_back_sharpe,held_back_p,passes"));
    assert!(rows.len() == 6 && rows[1].contains(",luck,") && rows[1].ends_with(",false"), "{csv}");
}

struct Says(&'static [&'static str]);

impl Model for Says {
    fn name(&self) -> &str {
        "stand-in"
    }

    fn temperature(&self) -> f64 {
        0.0
    }

    fn complete(&self, _: &str, _: &str) -> Result<Reply, ModelError> {
        let idea =
            |text| json!({"expression": text, "mechanism_claim": "So", "uncertainty": "Or not"});
        let text = json!({"proposals": self.0.iter().map(idea).collect::<Vec<_>>()}).to_string();
        Ok(Reply { model: None, tokens: Tokens::default(), text, unusable: None })
    }
}

#[test]
fn a_models_ideas_start_the_search_and_are_never_asked_for_again() {
    let scene = Scene::new();
    let starts = CandidateList::of_lines("rank(high)").unwrap();
    let new = NewSearch { starts, fields: vec!["Volume".into()], ..NewSearch::new(PRICES, 40, 1) };
    let run = scene.lab.searches().create(new).unwrap();
    let model = Says(&["rank( high )", "rank(invented)", "rank(-ts_sum(returns, 5))"]);
    let ideas = Ideas { query: String::new(), most: None };
    let added = scene.lab.generator().generate(&run, &ideas, &model).unwrap();
    assert_eq!((added.added, added.invalid, added.duplicates), (2, 1, 1));
    assert_eq!(scene.lab.reports().candidates(&run).unwrap().len(), 0);

    let best = scene.execute(&run).finalists.remove(0);
    assert_eq!((best.trial, &*best.expression), (2, model.0[2]));
    scene.lab.runs().verify(&run).unwrap();
}

#[test]
fn a_search_that_cannot_work_is_refused_and_leaves_no_run() {
    let scene = Scene::new();
    let usual = || NewSearch::new(PRICES, 3, 1);
    let fields = |names: &[&str]| NewSearch {
        fields: names.iter().map(|&it| it.into()).collect(),
        ..usual()
    };
    let starts = |lines| NewSearch { starts: CandidateList::of_lines(lines).unwrap(), ..usual() };
    let settings = |given| NewSearch { settings: Settings::from_json(&given).unwrap(), ..usual() };
    for (new, fault) in [
        (NewSearch::new("other", 3, 1), "other"),
        (NewSearch { trials: 0, ..usual() }, "from 1 to 1,000,000"),
        (NewSearch { finalists: 21, ..usual() }, "from 1 to 20"),
        (fields(&["close", "volum"]), "no volum; did you mean volume?"),
        (fields(&["sector"]), "needs a field beside its groups"),
        (starts("close\nrank(clsoe)"), "line 2 cannot run"),
        (
            starts("open\nhigh\nlow\nclose"),
            "it has 4 expressions, and this search can start from 3",
        ),
        (settings(json!({"neutralization": "COUNTRY"})), "country"),
        (settings(json!({"to": "2015-03-01"})), "at least 64 days"),
    ] {
        let error = scene.lab.searches().create(new).unwrap_err().to_string();
        assert!(error.to_lowercase().contains(fault), "{fault}: {error}");
    }
    assert_eq!(scene.lab.runs().list().unwrap().len(), 0);
}

#[test]
fn prices_with_no_sealed_days_can_be_searched_but_not_opened() {
    let (lab, folder) = empty_lab();
    lab.prices().add_synthetic(&PRICES.parse().unwrap(), &recipe(), Some(HoldOut::NONE)).unwrap();
    let scene = Scene { lab, _folder: folder };
    let (run, _) = scene.search(20, 1);
    assert_eq!(scene.lab.searches().report(&run).unwrap().searched_days, 375);
    let error = scene.lab.searches().open_hold_out(&run, &places([1]), "Tester").unwrap_err();
    assert!(error.to_string().contains("no sealed days"));
}

#[test]
fn a_finalist_is_never_said_to_be_reused_even_if_an_earlier_search_found_it_too() {
    let scene = Scene::new();
    for (run, _) in [scene.search(64, 1), scene.search(64, 1)] {
        assert_eq!(scene.lab.runs().summary(&run).unwrap().reused, 0);
        let finalists = scene.lab.reports().candidates(&run).unwrap();
        assert!(
            finalists.iter().all(|one| one.reused_from.is_none() && !one.fate.contains("reused"))
        );
    }
    let listed = scene.lab.short_list().list().unwrap();
    assert!(!listed.is_empty() && listed.iter().all(|one| one.reused_from.is_none()));
}

#[test]
fn a_finalist_that_passes_is_on_the_short_list_and_goes_to_brain_whatever_its_turnover() {
    let scene = Scene::of(&Synthetic::noise(1, 200, 1000).with(Effect::Sector, 6.0));
    let fleeting = Effect::Sector.expression();
    let starts = CandidateList::of_lines(&format!("{fleeting}\nrank(volume)")).unwrap();
    let run = scene.lab.searches().create(NewSearch { starts, ..NewSearch::new(PRICES, 2, 1) });
    let finalists = scene.execute(run.as_ref().unwrap()).finalists;
    assert_eq!(Vec::from_iter(finalists.iter().map(|one| one.passes)), [true, false]);
    assert!(finalists[0].metrics.turnover > 0.9);

    let listed = scene.lab.short_list().list().unwrap().remove(0);
    assert_eq!((&*listed.expression, listed.has_pnl), (fleeting, true));
    assert_eq!(listed.shortfall.as_deref(), Some("Its turnover is too high."));
    let chosen = alpha_research::Finalists { run: run.unwrap(), candidates: Vec::new() };
    let taken = scene.lab.runs().for_brain(&chosen).unwrap();
    assert_eq!(Vec::from_iter(taken.expressions()), [fleeting]);
}

#[test]
fn hidden_prices_are_not_offered_but_their_trials_count_and_their_work_can_be_verified() {
    let scene = Scene::new();
    let (run, _) = scene.search(32, 1);
    scene.lab.prices().set_hidden(PRICES, true).unwrap();
    assert_eq!(scene.lab.backtests().sets().unwrap(), []);
    scene.lab.runs().verify_with(&run, &Recompute::All).unwrap();
    scene.lab.prices().set_hidden(PRICES, false).unwrap();
    assert_eq!(scene.lab.backtests().sets().unwrap()[0].trials, 32);
}

#[test]
fn a_finalist_that_fails_is_marked_on_the_short_list_and_comes_after_those_that_pass() {
    let scene = Scene::new();
    let (run, judgement) = scene.search(64, 1);
    assert!(judgement.finalists[0].passes);
    let best = scene.lab.short_list().list().unwrap().remove(0);
    let place = judgement.finalists.iter().position(|one| one.expression == best.expression);
    scene.change(&format!(
        "UPDATE searches SET judgement = json_set(judgement, '$.finalists[{}].passes', json('false'))",
        place.unwrap()
    ));
    let listed = scene.lab.short_list().list().unwrap();
    assert!(listed.is_sorted_by_key(|one| one.failed_its_search) && !listed[0].failed_its_search);
    let demoted = listed.iter().find(|one| one.candidate_id == best.candidate_id).unwrap();
    assert!(demoted.failed_its_search && demoted.run_id == run);
}
