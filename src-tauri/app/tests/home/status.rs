//! How a home stands.

use std::fs;

use alpha_app::{ReplicaHealth, SyncOptions, SyncRequest, Verdict};
use serde_json::json;

use crate::scene::{Scene, VWCE, VWCE_ISIN};

#[test]
fn edits_are_counted_by_state() {
    let scene = Scene::sample();
    scene.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    scene.decide(Verdict::Approve);
    scene.propose(VWCE, json!({"IndexName": "First try"}));
    scene.propose(VWCE, json!({"IndexName": "Second try"}));
    let status = scene.desk.status().unwrap();
    let edits = status.edits;
    assert_eq!([edits.proposed, edits.approved, edits.superseded, edits.landed], [1, 1, 1, 0]);
    assert_eq!(status.pending_edits, 2);
}

#[test]
fn the_last_error_stays_until_a_sync_succeeds() {
    let scene = Scene::sample();
    let last_error = || scene.desk.status().unwrap().last_error.map(|failure| failure.problem);
    fs::rename(scene.origin(), scene.file("away.db")).unwrap();
    let problem = scene.try_sync(SyncRequest::default()).unwrap_err();
    assert_eq!(last_error(), Some(problem));

    fs::rename(scene.file("away.db"), scene.origin()).unwrap();
    scene.sync();
    assert_eq!(last_error(), None);
}

#[test]
fn a_replica_of_another_origin_is_not_fresh_until_that_origin_is_asked_for() {
    let (mut scene, other) = (Scene::sample(), Scene::sample());
    scene.reopen(|settings| settings.sync.origin = Some(other.origin().display().to_string()));
    let health = || scene.desk.status().unwrap().health;
    assert!(matches!(health(), ReplicaHealth::OriginChanged { .. }));
    assert_eq!(scene.try_sync(SyncRequest::default()).unwrap_err().code, "origin_changed");

    let options = SyncOptions { new_origin: true, full: false };
    scene.try_sync(SyncRequest { options, ..SyncRequest::default() }).unwrap();
    assert_eq!(json!(health())["kind"], "fresh");
}
