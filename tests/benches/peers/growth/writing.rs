//! Proposing and approving.

use alpha_tests::{Home, Sidecar};
use serde_json::{Value, json};

use super::homes::{self, EDITS_TO_A_FUND, Homes, PROVIDERS, count, review, update};
use super::measure::{self, ROUNDS, once, print_pair};
use crate::figures::{Figures, print_alone};

const CALLS_IN_A_ROUND: u32 = 10;

/// An ISIN is checked against every other row's. The first call after a sync may read them all.
pub(super) fn identifier(homes: &Homes) {
    let [small, large] = homes.aged().each_ref().map(propose_isins);
    let work = format!("`update_fund` with an ISIN, with {}", homes.ages());
    print_pair(&work, "ms", &[small.later, large.later]);
    print_pair("The first such call after a sync", "ms", &[small.first, large.first]);

    let Isins { first, later, memory } = propose_isins(homes.large());
    let work = format!("`update_fund` with an ISIN, in {} rows", homes.sizes.large_table);
    print_alone(&work, "ms", &later);
    print_alone("The first such call after a sync", "ms", &first);
    print_alone("The sidecar's peak memory in those calls", "MB", &memory);
}

struct Isins {
    first: Figures,
    later: Figures,
    memory: Figures,
}

fn propose_isins(home: &Home) -> Isins {
    let propose = |sidecar: &mut Sidecar, fund| {
        sidecar.call("update_fund", update(fund, json!({"ISIN": homes::isin(fund)})));
    };
    let (mut sidecar, calls) = (home.sidecar(), ROUNDS * CALLS_IN_A_ROUND + 1);
    let first = once(measure::in_sidecar(home, &mut sidecar, |sidecar| propose(sidecar, calls)));
    let later = measure::per_call(home, &mut sidecar, CALLS_IN_A_ROUND, propose);
    assert_eq!(count(home, "proposed"), calls);
    review(home, "reject", &["--all"]);
    Isins { first, later, memory: measure::peak_memory(&sidecar) }
}

pub(super) fn stamps(homes: &Homes) {
    let times = homes.aged().each_ref().map(|home| {
        let mut sidecar = home.sidecar();
        for provider in 0..PROVIDERS {
            sidecar.call(
                "finish_provider_review",
                json!({"provider": format!("Provider {provider}")}),
            );
        }
        let ids = ids_in(home, "proposed");
        let times = measure::rounds(|_| {
            let approve = home.command(homes::review_arguments("approve", &ids));
            let (time, _) = measure::of_command(home, &approve);
            assert_eq!(count(home, "approved"), PROVIDERS);
            review(home, "undo", &ids);
            time
        });
        review(home, "reject", &ids);
        times
    });
    print_pair(&format!("Approving ten provider stamps, with {}", homes.ages()), "ms", &times);
}

/// Each round's edits are taken back, so that every round starts with as many approved.
pub(super) fn auto_approval(homes: &Homes) {
    let times = homes.sizes.approved.map(|approved| {
        let (home, funds) = (homes::fresh(homes.sizes.funds[0]), approved / EDITS_TO_A_FUND);
        homes::propose(&home, 1..=funds, |fund| ("FundName", format!("Fund {fund}")));
        review(&home, "approve", &["--all"]);
        let mut sidecar = home.set("REVIEW", "auto").sidecar();
        measure::rounds(|round| {
            let time = measure::in_sidecar(&home, &mut sidecar, |sidecar| {
                for call in 1..=CALLS_IN_A_ROUND {
                    let fund = funds + round * CALLS_IN_A_ROUND + call;
                    sidecar.call("update_fund", update(fund, json!({"IndexName": "New"})));
                }
            });
            let added = ids_in(&home, "approved").split_off(approved as usize);
            assert_eq!(added.len(), CALLS_IN_A_ROUND as usize);
            review(&home, "undo", &added);
            time / f64::from(CALLS_IN_A_ROUND)
        })
    });
    let [first, second] = homes.sizes.approved;
    let work =
        format!("`update_fund` under automatic approval, with {first}, then {second} approved");
    print_pair(&work, "ms", &times);
}

/// The oldest first.
fn ids_in(home: &Home, state: &str) -> Vec<String> {
    let listed = home.run(["review", "list", "--json", "--state", state]).ok().json();
    let id = |edit: &Value| edit["id"].as_u64().unwrap();
    let mut ids: Vec<_> = listed.as_array().unwrap().iter().map(id).collect();
    ids.sort_unstable();
    ids.iter().map(u64::to_string).collect()
}
