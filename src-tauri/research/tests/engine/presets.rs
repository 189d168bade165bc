//! What the form for a live run offers is what its run freezes.

use std::sync::Arc;

use alpha_research::{Cell, DatasetChoices, LiveForm, Metadata};
use serde_json::json;

#[test]
fn each_budget_and_threshold_freezes_the_numbers_that_it_shows() {
    let metadata = Arc::new(Metadata { dataset_id: "toy".into(), ..Metadata::default() });
    let choices = json!(DatasetChoices::of(&metadata, &Cell::default()));
    let [budgets, thresholds] =
        ["budgets", "thresholds"].map(|key| choices[key].as_array().unwrap());
    assert_eq!(
        budgets[1],
        json!({"name": "Evening", "simulations": 200, "hours": 6, "model_requests": 30})
    );
    assert_eq!(thresholds[0]["label"], "Sharpe 1.25 and fitness 1, as the platform asks");
    for (budget, thresholds) in budgets.iter().zip(thresholds.iter().cycle()) {
        let form = json!({
            "dataset": "toy", "cell": Cell::default(), "data_type": "MATRIX", "settings": {},
            "thresholds": thresholds["name"], "budget": budget["name"], "check": false, "repair": false,
        });
        let form: LiveForm = serde_json::from_value(form).unwrap();
        let policies = form.into_run(metadata.clone()).unwrap().contract.policies;
        let (limits, strong) = (policies.limits, policies.routing.strong);
        assert_eq!(budget["simulations"], limits.maximum_simulation_result_rows.get());
        assert_eq!(budget["hours"], limits.maximum_wall_clock_seconds.get() / 3600);
        assert_eq!(budget["model_requests"], limits.maximum_llm_requests);
        let said =
            format!("Sharpe {} and fitness {},", strong.minimum_sharpe, strong.minimum_fitness);
        assert!(thresholds["label"].as_str().unwrap().starts_with(&said));
    }
}
