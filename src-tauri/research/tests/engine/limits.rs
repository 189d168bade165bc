use std::num::NonZeroU32;

use alpha_research::CandidateState::*;
use alpha_research::adapter::SimulationResult;
use alpha_research::{
    Added, CandidateId, CandidateList, ErrorClass, LimitKey, Limits, Proposal, StopReason,
};

use crate::Scene;

const TWO: NonZeroU32 = NonZeroU32::new(2).unwrap();

fn add(scene: &Scene, parent: Option<&CandidateId>, expressions: &[&str]) -> Added {
    let proposal = |expression: &&str| Proposal {
        parent_candidate_id: parent.cloned(),
        changed_dimension: parent.map(|_| "window".into()),
        change_reason: parent.map(|_| "It was too short.".into()),
        ..Proposal::of(*expression)
    };
    scene
        .lab
        .candidates()
        .add(&scene.run, CandidateList::of(expressions.iter().map(proposal)).unwrap())
        .unwrap()
}

#[test]
fn each_limit_stops_the_run_with_its_own_reason_at_every_resume() {
    let check = |change: fn(&mut Limits), reason: StopReason, taken: usize| {
        let mut scene = Scene::new(5, change);
        assert_eq!([scene.stop_reason(), scene.stop_reason()], [Some(reason); 2]);
        assert_eq!((scene.states().len(), scene.fake.creates.len()), (taken, taken), "{reason}");
    };
    check(|limits| limits.maximum_distinct_candidates = TWO, StopReason::CandidateLimit, 2);
    check(|limits| limits.maximum_simulation_result_rows = TWO, StopReason::AttemptLimit, 2);
    check(|limits| limits.initial_candidates = TWO, StopReason::InitialLimit, 2);
    check(|limits| limits.maximum_llm_requests = 0, StopReason::ModelRequestLimit, 0);
}

#[test]
fn at_the_cap_on_pending_simulations_a_candidate_waits() {
    let mut scene = Scene::new(1, |limits| limits.maximum_pending_candidates = TWO);
    add(&scene, None, &["px + 1", "px + 2", "px + 3"]);
    (1..=2).for_each(|at| scene.polls(at, [SimulationResult::failed(ErrorClass::Pending)]));
    assert_eq!(
        (scene.stop_reason(), scene.states()),
        (Some(StopReason::PendingLimit), vec![Simulating, Simulating, Ready])
    );
    assert_eq!((scene.stop_reason(), scene.states()), (None, vec![Archived; 4]));
}

#[test]
fn lineage_is_bounded_in_children_generations_and_repairs() {
    let mut scene = Scene::new(0, |limits| limits.maximum_generations = NonZeroU32::MIN);
    let roots = add(&scene, None, &["px", "nope"]).candidate_ids;
    scene.execute();
    let children = add(&scene, Some(&roots[0]), &["px + 1", "px + 2", "px + 3"]);
    assert_eq!(children.limits, [(LimitKey::ChildrenPerParentPerGeneration, 1)].into());
    assert_eq!(
        add(&scene, Some(&children.candidate_ids[0]), &["px + 4"]).limits,
        [(LimitKey::MaximumGenerations, 1)].into()
    );
    assert_eq!(
        add(&scene, Some(&roots[1]), &["px + 5", "px + 6"]).limits,
        [(LimitKey::StructuralRepairsPerCandidate, 1)].into()
    );
    assert_eq!(scene.execute().distinct_candidates, 5);
}
