use alpha_research::CandidateState::*;
use alpha_research::adapter::{Creation, Polled, SimulationResult};
use alpha_research::{ErrorClass, StopReason};

use crate::{Scene, expression};

#[test]
fn retries_are_bounded_share_a_key_and_end_only_their_candidate() {
    let mut scene = Scene::new(3, |_| {});
    scene.creates(0, vec![Creation::failed(ErrorClass::Network); 9]);
    scene.creates(1, [Creation::failed(ErrorClass::Authorization)]);
    scene.polls(2, [SimulationResult::failed(ErrorClass::Timeout)]);
    assert_eq!(
        (scene.stop_reason(), scene.states()),
        (None, vec![TerminalError, TerminalError, Archived])
    );
    assert_eq!(
        scene.reasons()[..2],
        [
            "INFRASTRUCTURE_RETRIES_EXHAUSTED",
            "AUTHORIZATION EXECUTION_FAILURE_NOT_RESEARCH_VERDICT"
        ]
    );
    let runs_of_a_key: Vec<_> =
        scene.fake.creates.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    assert_eq!(runs_of_a_key, [3, 1, 2]);
}

#[test]
fn an_unresolved_simulation_is_polled_once_an_execution_and_never_created_again() {
    let mut scene = Scene::new(1, |_| {});
    scene.polls(0, [SimulationResult::failed(ErrorClass::Pending), SimulationResult::default()]);
    assert_eq!(
        [(); 3].map(|()| scene.stop_reason()),
        [Some(StopReason::SimulationPending), Some(StopReason::SimulationUnknown), None]
    );
    assert_eq!(scene.fake.creates.len(), 1);
}

#[test]
fn a_create_in_doubt_is_recovered_and_not_sent_again() {
    let mut scene = Scene::new(1, |_| {});
    scene.creates(0, [Creation::failed(ErrorClass::Unknown)]);
    assert_eq!([(); 2].map(|()| scene.stop_reason()), [Some(StopReason::SimulationUnknown), None]);
    assert_eq!((scene.fake.creates.len(), scene.fake.recoveries), (1, 1));
}

#[test]
fn a_pause_costs_no_retry() {
    let mut scene = Scene::new(1, |limits| limits.transient_retries_per_external_request = 0);
    scene.creates(0, [Creation::Paused(StopReason::QuotaSpent)]);
    scene.fake.polls.insert(expression(0), [Polled::Paused(StopReason::SignInRequired)].into());
    assert_eq!(
        [(); 3].map(|()| scene.stop_reason()),
        [Some(StopReason::QuotaSpent), Some(StopReason::SignInRequired), None]
    );
    assert_eq!(
        (scene.execute().simulation_attempts, scene.fake.recoveries, scene.states()),
        (1, 0, vec![Archived])
    );
}
