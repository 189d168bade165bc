use alpha_research::adapter::{Metrics, SimulationResult};

use crate::Scene;

#[test]
fn the_first_match_wins_and_a_missing_metric_meets_no_test() {
    let with =
        |metrics| SimulationResult { completed: true, metrics, ..SimulationResult::default() };
    let cases = [
        (SimulationResult::of(0.5, 0.3, 0.9), "ROUTING_STRONG"),
        (SimulationResult::of(3.0, 3.0, 0.91), "TURNOVER_ABOVE_ROUTING_CEILING"),
        (SimulationResult::of(0.49, 3.0, 0.1), "ROUTING_WEAK"),
        (SimulationResult::of(-1.0, 0.15, 0.1), "ROUTING_WEAK"),
        (SimulationResult::of(0.24, 0.14, 0.1), "METRICS_BELOW_ROUTING_FLOOR"),
        (with(Some(Metrics { sharpe: Some(2.0), ..Metrics::default() })), "ROUTING_WEAK"),
        (with(None), "NO_COMPLETED_RESULT"),
    ];
    let mut scene = Scene::new(cases.len(), |_| {});
    cases.iter().enumerate().for_each(|(at, (result, _))| scene.polls(at, [result.clone()]));
    assert_eq!(scene.execute().survivors, 1);
    assert_eq!(scene.reasons(), cases.map(|(_, reason)| reason));
}
