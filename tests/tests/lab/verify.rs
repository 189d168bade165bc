//! `alpha-lab verify`. Each kind of tampering is tested in `research`.

use expect_test::expect;

use crate::with_run;

#[test]
fn it_fails_once_the_ledger_has_been_changed_by_hand() {
    let (home, run) = with_run(7, 0);
    home.lab(&format!("run execute {run}")).ok();
    assert_eq!(home.lab(&format!("verify {run} --json")).ok().json()["verified"], true);
    home.research_ledger().execute_batch("UPDATE runs SET status = 'STOPPED'").unwrap();
    home.assert_transcript_with(
        &[("<run>", &run)],
        expect![[r#"
            $ alpha-lab verify <run>
            ! error: The ledger does not agree with the run's events: in runs, status of <run> is STOPPED, but the events give COMPLETED
            !
            ! hint: Do not rely on this run; restore the ledger from a backup
            [exit 1]
        "#]],
    );
}
