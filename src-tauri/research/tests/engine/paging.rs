//! The window's pages of a run, and its charts, against the whole list of candidates.

use std::num::NonZeroU32;

use alpha_research::adapter::SimulationResult;
use alpha_research::{
    CandidateColumn, CandidateGroup, CandidateId, CandidateList, CandidateQuery, CandidateRow,
    CandidateState, CandidateView, Lab, Proposal, RowRange, RunId, sample,
};

use crate::{Scene, empty_lab};

pub(crate) fn by_number() -> CandidateQuery {
    CandidateQuery {
        group: CandidateGroup::All,
        text: String::new(),
        by: CandidateColumn::Number,
        descending: false,
    }
}

/// Every page in turn.
pub(crate) fn rows(lab: &Lab, run: &RunId, query: &CandidateQuery) -> Vec<CandidateRow> {
    let mut rows = Vec::new();
    loop {
        let range = RowRange { offset: rows.len() as u32, limit: 70 };
        let page = lab.reports().page(run, query, range).unwrap();
        if page.rows.is_empty() {
            assert_eq!(page.total as usize, rows.len());
            return rows;
        }
        assert!(page.rows.len() <= 70);
        rows.extend(page.rows);
    }
}

#[test]
fn the_pages_of_each_filter_and_order_hold_what_the_whole_list_does() {
    let (lab, _folder) = empty_lab();
    let run = sample::run(&lab).unwrap();
    lab.candidates().add(&run, CandidateList::of_lines("rank(volume)").unwrap()).unwrap();
    let all = lab.reports().candidates(&run).unwrap();
    let check = |query: CandidateQuery, expected: Vec<&CandidateView>| {
        let found =
            rows(&lab, &run, &query).into_iter().map(|row| (row.number, row.state, row.fate));
        assert!(!expected.is_empty(), "{query:?}");
        assert!(
            found.eq(expected.iter().map(|one| (one.number, one.state, one.fate.clone()))),
            "{query:?}"
        );
    };

    let filter = |group, text: &str, is_in: fn(&CandidateView) -> bool| {
        let query = CandidateQuery { group, text: text.into(), ..by_number() };
        check(query, all.iter().filter(|one| is_in(one)).collect());
    };
    filter(CandidateGroup::All, "", |_| true);
    filter(CandidateGroup::All, " TS_Rank(", |one| one.expression.contains("ts_rank("));
    filter(CandidateGroup::Survivors, "", |one| one.state.survives());
    filter(CandidateGroup::Unfinished, "", |one| one.state.is_unfinished());
    filter(CandidateGroup::Failed, "", |one| one.state == CandidateState::TerminalError);
    filter(CandidateGroup::Invalid, "clsoe", |one| one.expression.contains("clsoe"));
    assert!(rows(&lab, &run, &CandidateQuery { text: "%".into(), ..by_number() }).is_empty());

    let metrics = [CandidateColumn::Sharpe, CandidateColumn::Fitness, CandidateColumn::Turnover];
    for (at, by) in metrics.into_iter().enumerate() {
        for (descending, sign) in [(false, 1.0), (true, -1.0)] {
            // A missing metric is not 0, and goes last in both directions.
            let key =
                |one: &CandidateView| one.headline_metrics()[at].map_or(f64::MAX, |n| n * sign);
            let mut expected: Vec<_> = all.iter().collect();
            expected.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
            check(CandidateQuery { by, descending, ..by_number() }, expected);
        }
    }
    let sort = |by, key: fn(&CandidateView) -> String| {
        let mut expected: Vec<_> = all.iter().collect();
        expected.sort_by_key(|one| (key(one).is_empty(), key(one)));
        check(CandidateQuery { by, ..by_number() }, expected);
    };
    sort(CandidateColumn::Expression, |one| one.expression.clone());
    sort(CandidateColumn::State, |one| one.state.to_string());
    sort(CandidateColumn::Reason, |one| {
        one.reason_codes.first().map(ToString::to_string).unwrap_or_default()
    });
}

#[test]
fn lineage_puts_each_child_under_its_parent_across_pages() {
    let mut scene = Scene::new(0, |_| {});
    let add = |number: usize, parent: Option<&CandidateId>| {
        let proposal = Proposal {
            parent_candidate_id: parent.cloned(),
            changed_dimension: parent.map(|_| "offset".into()),
            change_reason: parent.map(|_| "It was too small.".into()),
            ..Proposal::of(crate::expression(number))
        };
        let list = CandidateList::of([proposal]).unwrap();
        scene.lab.candidates().add(&scene.run, list).unwrap().candidate_ids.remove(0)
    };
    let [first, _childless, third] = [1, 2, 3].map(|number| add(number, None));
    add(4, Some(&third));
    let fifth = add(5, Some(&first));
    add(6, Some(&first));
    add(7, Some(&fifth));
    scene.polls(5, [SimulationResult::of(0.25, 0.0, 0.0)]);
    scene.execute();

    let page =
        |offset| scene.lab.reports().lineage(&scene.run, RowRange { offset, limit: 4 }).unwrap();
    let pages = [page(0), page(4)];
    assert_eq!(pages.each_ref().map(|page| (page.rows.len(), page.total)), [(4, 6), (2, 6)]);
    let rows = pages.iter().flat_map(|page| &page.rows);
    assert_eq!(
        rows.map(|row| (row.candidate.number, row.depth, row.sharpe_change)).collect::<Vec<_>>(),
        [
            (1, 0, None),
            (5, 1, Some(0.25)),
            (7, 2, Some(-0.25)),
            (6, 1, Some(0.0)),
            (3, 0, None),
            (4, 1, Some(0.0))
        ]
    );
}

#[test]
fn a_long_run_has_bounded_pages_and_charts_that_keep_its_best() {
    const MANY: NonZeroU32 = NonZeroU32::new(3000).unwrap();
    let mut scene = Scene::new(3000, |limits| {
        (limits.initial_candidates, limits.maximum_distinct_candidates) = (MANY, MANY);
        limits.maximum_simulation_result_rows = MANY;
    });
    let mut random = fastrand::Rng::with_seed(1);
    for at in 0..3000 {
        let sharpe = if at == 1234 { 2.5 } else { random.f64() * 4.0 - 2.0 };
        scene.polls(at, [SimulationResult::of(sharpe, 1.0, random.f64() * 0.9)]);
    }
    scene.execute();
    let report = scene.lab.reports().overview(&scene.run).unwrap();
    assert_eq!(report.luck.map(|luck| (luck.trials, luck.best_sharpe)), Some((3000, 2.5)));
    assert_eq!(report.charts.len(), 2);
    for chart in report.charts {
        assert!((500..1700).contains(&chart.dots.len()), "{}", chart.dots.len());
        assert!(chart.dots.iter().any(|dot| dot.title == "No. 1235, Sharpe 2.50: px + 1234"));
    }
    let everything = RowRange { offset: 0, limit: u32::MAX };
    let page = scene.lab.reports().page(&scene.run, &by_number(), everything).unwrap();
    assert_eq!((page.rows.len(), page.total), (1000, 3000));
}
