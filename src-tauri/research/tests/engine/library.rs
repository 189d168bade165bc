//! Searching everything that has been tried.

use alpha_research::{LibraryColumn, LibraryQuery, ResultsFrom, RowRange, sample};

use crate::local::{Bench, STRONG, WEAK};

const ALL: RowRange = RowRange { offset: 0, limit: 1000 };

fn found(bench: &Bench, narrow: impl FnOnce(&mut LibraryQuery)) -> Vec<String> {
    let mut query = LibraryQuery { by: LibraryColumn::At, ..LibraryQuery::default() };
    narrow(&mut query);
    let page = bench.lab.library().page(&query, ALL).unwrap();
    assert_eq!(page.total as usize, page.rows.len());
    let mut expressions: Vec<_> = page.rows.into_iter().map(|entry| entry.expression).collect();
    expressions.sort();
    expressions
}

#[test]
fn a_field_or_an_operator_matches_as_a_whole_name() {
    let bench = Bench::new();
    bench.executed("Rank (volume)\nts_rank(close, 5)\nclose / adv20\nrank(nothing)", "");
    assert_eq!(found(&bench, |_| {}).len(), 3, "an invalid one was never tried");
    assert_eq!(found(&bench, |it| it.operators = "RANK".into()), ["Rank (volume)"]);
    assert_eq!(
        found(&bench, |it| it.fields = "close".into()),
        ["close / adv20", "ts_rank(close, 5)"]
    );
    assert_eq!(found(&bench, |it| it.fields = "adv20, close".into()), ["close / adv20"]);
    for part in ["adv", "rank", "clos_"] {
        assert_eq!(found(&bench, |it| it.fields = part.into()), [""; 0]);
    }
    assert_eq!(found(&bench, |it| it.text = "%".into()), [""; 0]);
    let query = LibraryQuery { fields: "clo*".into(), ..LibraryQuery::default() };
    let refusal = bench.lab.library().page(&query, ALL).unwrap_err().to_string();
    assert_eq!(refusal, "The fields cannot be used: `clo*` is not a name");
}

#[test]
fn it_holds_candidates_and_trials_once_each_and_pages_them_in_order() {
    let bench = Bench::new();
    let (local, replay) =
        (bench.executed(&format!("{STRONG}\n{WEAK}"), ""), sample::run(&bench.lab));
    bench.tamper(
        "INSERT INTO trials SELECT NULL, setup, identity, 'open', at, 'workbench', NULL, NULL,
             99, fitness, 0.01, returns, drawdown, margin FROM trials LIMIT 1",
    );
    assert_eq!(found(&bench, |it| it.results = Some(ResultsFrom::Local)), ["open", WEAK, STRONG]);
    assert_eq!(found(&bench, |it| it.results = Some(ResultsFrom::Brain)), [""; 0]);
    assert_eq!(found(&bench, |it| (it.run, it.least_sharpe) = (Some(local), Some(0.0))), [STRONG]);
    assert_eq!(found(&bench, |it| it.most_turnover = Some(0.011)), ["open"]);

    let query = LibraryQuery { descending: true, ..LibraryQuery::default() };
    let page =
        |offset, limit| bench.lab.library().page(&query, RowRange { offset, limit }).unwrap();
    let all = page(0, 1000).rows;
    assert!(all.is_sorted_by(|a, b| a.sharpe >= b.sharpe) && all.iter().all(|one| one.synthetic));
    assert_eq!(all[0].place, "Workbench");
    assert_eq!(all.len(), 3 + found(&bench, |it| it.run = replay.ok()).len());
    let paged = (0..all.len() as u32).step_by(70).flat_map(|offset| page(offset, 70).rows);
    assert!(paged.map(|one| one.key).eq(all.into_iter().map(|one| one.key)));
}

#[test]
fn a_star_and_a_note_go_with_the_expression() {
    let bench = Bench::new();
    bench.executed(&format!("{STRONG}\n{WEAK}"), "decay: <0,2>");
    let library = bench.lab.library();
    library.star(STRONG, true).unwrap();
    assert!(library.note(STRONG, " Fades after COSTS ").unwrap().starred);
    assert_eq!(found(&bench, |it| it.starred = true), [STRONG; 2]);
    assert_eq!(library.star(STRONG, false).unwrap().note, "Fades after COSTS");
    assert_eq!(found(&bench, |it| it.starred = true), [""; 0]);
    assert!(
        library.note(STRONG, &"a".repeat(2001)).is_err() && library.star("open", true).is_err()
    );
    assert_eq!(found(&bench, |it| it.text = "costs".into()), [STRONG; 2]);
}
