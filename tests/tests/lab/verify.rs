use crate::with_run;

#[test]
fn it_names_the_first_difference_after_any_tampering() {
    for (tampering, named) in [
        (
            "UPDATE candidates SET state = 'READY_FOR_HUMAN_REVIEW' WHERE number = 2",
            "is READY_FOR_HUMAN_REVIEW, but the events give ARCHIVED",
        ),
        (
            "UPDATE candidates SET metrics = replace(metrics, '0.9', '2.9')",
            "in candidates, metrics of",
        ),
        (
            "UPDATE simulation_attempts SET result = replace(result, '0.9', '2.9')",
            "in simulation_attempts, result of",
        ),
        ("UPDATE runs SET status = 'STOPPED'", "in runs, status of"),
        ("UPDATE runs SET contract = replace(contract, '0.5', '0.05')", "in runs, contract of"),
        ("DELETE FROM events WHERE sequence = 9", "event 9 is missing"),
        ("DELETE FROM events WHERE event_type = 'RUN_COMPLETED'", "events, but"),
        ("DELETE FROM decisions WHERE rowid = 3", "decisions lacks the row"),
        (
            "UPDATE metadata_snapshots SET payload = replace(payload, '0.9', '2.9')",
            "fixture has been changed",
        ),
        (
            "UPDATE events SET payload = replace(payload, '\"sharpe\":0.9', '\"sharpe\":2.9')",
            "other metrics than the fixture",
        ),
        (
            "UPDATE events SET payload = replace(payload, '\"minimum_sharpe\":0.5', '\"minimum_sharpe\":1.5')",
            "otherwise than the frozen policies",
        ),
    ] {
        let (home, run) = with_run(7, 0);
        home.lab(&format!("run execute {run}")).ok();
        assert_eq!(home.lab(&format!("verify {run} --json")).ok().json()["verified"], true);
        home.research_ledger().execute_batch(tampering).unwrap();
        home.lab(&format!("verify {run}")).refused(named);
    }
}
