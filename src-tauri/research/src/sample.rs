//! An invented fixture and a run on invented prices, to try the product with. Their numbers say
//! nothing about any market.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use alpha_base::cancel::Cancel;
use alpha_prices::SAMPLE_NAME;
use serde_json::json;

use crate::adapter::{Scenario, SimulationResult};
use crate::{
    CandidateList, Cell, Contract, ErrorClass, Execution, Fixture, Lab, NewRun, Proposal, Result,
    ResultSource, RunId, RunName,
};

pub const DATASET: &str = "synthetic-sample";

/// Each with the edge that its signals are given.
const FIELDS: [(&str, f64); 11] = [
    ("book_to_price", -0.05),
    ("buyback_yield", 0.0),
    ("cash_flow_yield", 0.25),
    ("close", -0.1),
    ("earnings_revision", 0.45),
    ("gross_margin", 0.0),
    ("news_tone", -0.05),
    ("sales_growth", -0.15),
    ("short_interest", -0.35),
    ("accruals", -0.2),
    ("volume", -0.1),
];
const SHAPES: [(&str, &str); 4] = [
    ("rank(ts_delta(F, D))", "A recent change carries on."),
    ("ts_zscore(F, D)", "An unusual level is slow to be priced."),
    ("group_rank(ts_mean(F, D), industry)", "The leaders of an industry stay ahead."),
    ("-ts_rank(F, D)", "An extreme reverses."),
];
const DAYS: [u32; 4] = [5, 20, 60, 120];
const OPERATORS: [&str; 7] = [
    "rank(x, rate=2)",
    "ts_delta(x, d)",
    "ts_zscore(x, d)",
    "ts_mean(x, d)",
    "ts_rank(x, d)",
    "group_rank(x, group)",
    "ts_decay_linear(x, d, dense=false)",
];
const FLAWED: [&str; 8] = [
    "rank(ts_delta(clsoe, 5))",
    "ts_zscor(volume, 20)",
    "rank(ts_mean(close))",
    "rank(news_tone",
    "rank({{field}})",
    "RANK( ts_delta(close,5) )",
    "ts_zscore(volume,20)",
    "-ts_rank( accruals, 60 )",
];
const LOCAL_IDEAS: [(&str, &str); 4] = [
    ("rank(-ts_sum(returns, <5,10>))", "Recent losers recover."),
    ("rank(volume / adv20)", "Unusual volume draws buyers."),
    ("group_rank(-returns, sector)", "A stock that lags its sector catches up."),
    ("rank(ts_delta(close, <60,120>))", "A trend carries on."),
];
const SMOOTHINGS: [u32; 2] = [5, 20];

pub fn fixture() -> Fixture {
    let mut random = fastrand::Rng::with_seed(2026);
    let (mut candidates, mut scenarios) = (Vec::new(), Vec::new());
    for (field, edge) in FIELDS {
        for ((shape, claim), days) in
            SHAPES.into_iter().flat_map(|shape| DAYS.map(|days| (shape, days)))
        {
            let expression = shape.replace('F', field).replace('D', &days.to_string());
            let sharpe =
                edge * if shape.starts_with('-') { -1.0 } else { 1.0 } + noise(&mut random) * 0.33;
            let turnover = (0.9 + random.f64() * 1.5) / f64::from(days).sqrt();
            for days in SMOOTHINGS {
                let calmer = turnover / f64::from(days).powf(0.35);
                scenarios.push(scenario(
                    smoothed(&expression, days),
                    sharpe * 0.95 + noise(&mut random) * 0.12,
                    calmer,
                ));
            }
            let mut own = scenario(expression.clone(), sharpe, turnover);
            match random.u32(..45) {
                0 | 1 => own.create_errors = vec![ErrorClass::Timeout],
                2 => own.create_errors = vec![ErrorClass::Network; 3],
                _ => {}
            }
            scenarios.push(own);
            candidates.push(Proposal { mechanism_claim: claim.into(), ..Proposal::of(expression) });
        }
    }
    random.shuffle(&mut candidates);
    for flawed in FLAWED {
        // Late, so that a respelling comes after what it repeats.
        candidates.insert(
            if flawed.contains(',') { candidates.len() } else { random.usize(..100) },
            Proposal::of(flawed),
        );
    }
    let name = |definition: &'static str| definition.split('(').next().unwrap_or_default();
    let metadata = json!({
        "dataset_id": DATASET,
        "fields": FIELDS.iter().map(|(field, _)| (*field, "MATRIX")).collect::<serde_json::Value>(),
        "operators": OPERATORS.map(name),
        "operator_definitions": OPERATORS.iter().map(|definition| (name(definition), *definition)).collect::<serde_json::Value>(),
    });
    Fixture {
        fixture_version: "replay.v1".into(),
        metadata: serde_json::from_value(metadata).expect("valid metadata"),
        candidates,
        scenarios,
        regression_cases: Vec::new(),
        synthetic: true,
        pace_ms: 0,
        recorded_policies: None,
        local: None,
    }
}

/// Executes the fixture, then smooths its most promising signals as their children. Returns the run's ID.
pub fn run(lab: &Lab) -> Result<RunId> {
    let contract =
        Contract::new(DATASET, Cell::default()).sized_for(NonZeroU32::new(250).expect("not 0"));
    let (id, _) =
        lab.runs().create(NewRun::new(contract, ResultSource::Replay(Some(fixture().into()))))?;
    let cancel = Cancel::default();
    let execution = Execution::new(&cancel);
    lab.executor().replay(&id, &execution)?;
    let is_promising = |metrics: &crate::adapter::Metrics| {
        metrics.sharpe > Some(0.45) && metrics.turnover > Some(0.25)
    };
    let parents = lab
        .reports()
        .candidates(&id)?
        .into_iter()
        .filter(|one| one.metrics.as_ref().is_some_and(is_promising))
        .take(10);
    let children = parents.flat_map(|parent| {
        SMOOTHINGS.map(|days| Proposal {
            mechanism_claim: "The same signal keeps its edge with less trading.".into(),
            parent_candidate_id: Some(parent.id.clone()),
            changed_dimension: Some("smoothing".into()),
            change_reason: Some(format!("Average it over {days} days, to lower its turnover.")),
            ..Proposal::of(smoothed(&parent.expression, days))
        })
    });
    lab.candidates().add(&id, CandidateList::of(children)?)?;
    lab.executor().replay(&id, &execution)?;
    Ok(id)
}

/// Adds the synthetic prices, and backtests a few well-known ideas on them. Returns the run's ID.
pub fn local_run(lab: &Lab) -> Result<RunId> {
    lab.prices().add_sample()?;
    let new = lab.runs().local(SAMPLE_NAME, &alpha_backtest::Settings::default())?;
    let mut templates = CandidateList::of(LOCAL_IDEAS.map(|(template, claim)| Proposal {
        mechanism_claim: claim.into(),
        ..Proposal::of(template)
    }))?;
    templates.sweep("decay: <0,4>")?;
    let candidates = new.checker().expand(&templates, &BTreeMap::new())?;
    let name = RunName::new("Reversal and volume")?;
    let (id, _) = lab.runs().create(NewRun { name, candidates, ..new })?;
    lab.executor().local(&id, &Execution::new(&Cancel::default()))?;
    Ok(id)
}

fn smoothed(expression: &str, days: u32) -> String {
    format!("ts_decay_linear({expression}, {days})")
}

/// Close to a standard normal.
fn noise(random: &mut fastrand::Rng) -> f64 {
    (0..12).map(|_| random.f64()).sum::<f64>() - 6.0
}

fn scenario(expression: String, sharpe: f64, turnover: f64) -> Scenario {
    let fitness = sharpe * (sharpe.abs() * 0.09 / turnover.max(0.125)).sqrt();
    let [sharpe, fitness, turnover] =
        [sharpe, fitness, turnover].map(|metric| (metric * 100.0).round() / 100.0);
    Scenario {
        expression,
        settings: None,
        result: SimulationResult::of(sharpe, fitness, turnover),
        create_errors: Vec::new(),
        platform_checks: Vec::new(),
    }
}
