//! Gate G6, and that every view says what the platform's checks say now.

use std::time::Duration;

use alpha_base::cancel::Cancel;
use alpha_research::CandidateState::{self, *};
use alpha_research::CheckStatus::{self, Fail, Pass, Pending, Warning};
use alpha_research::adapter::{Adapter, Check, Creation, Polled, Request, SimulationResult};
use alpha_research::{
    AdapterMode, AlphaId, CandidateGroup, CandidateId, CandidateList, CandidateQuery, Cell,
    Contract, Execution, Format, Lab, Metadata, NewRun, ResultSource, RunId, SimulationId,
    StopReason,
};

use crate::{empty_lab, paging};

const PASSED: &str = "passed every platform check";

/// Every simulation is strong, and every check gets this answer.
struct Platform(Polled<Vec<Check>>);

impl Adapter for Platform {
    fn mode(&self) -> AdapterMode {
        AdapterMode::Live
    }

    fn create(&mut self, _: &Request) -> Creation {
        Creation::Started { external_id: "one".into(), wait: Duration::ZERO }
    }

    fn recover(&mut self, request: &Request) -> Creation {
        self.create(request)
    }

    fn poll(&mut self, _: &Request, _: &SimulationId) -> Polled {
        let strong = SimulationResult::of(1.5, 1.2, 0.2);
        Polled::Answered(SimulationResult { external_alpha_id: Some("a1".into()), ..strong })
    }

    fn check(&mut self, _: &AlphaId) -> Polled<Vec<Check>> {
        self.0.clone()
    }
}

struct Alpha {
    lab: Lab,
    run: RunId,
    id: CandidateId,
    _folder: tempfile::TempDir,
}

impl Alpha {
    fn new() -> Self {
        let (lab, _folder) = empty_lab();
        let metadata = Metadata { dataset_id: "toy".into(), partial: true, ..Metadata::default() };
        let source = ResultSource::Live { metadata: metadata.into(), check_strong: false };
        let new = NewRun::new(Contract::new("toy", Cell::default()), source);
        let (run, _) = lab.runs().create(new).unwrap();
        let mut added = lab.candidates().add(&run, CandidateList::of_lines("px").unwrap()).unwrap();
        lab.executor().execute(&run, &mut outage(), &Execution::new(&Cancel::default())).unwrap();
        Self { lab, run, id: added.candidate_ids.remove(0), _folder }
    }

    fn check(&self, mut platform: Platform) -> (CandidateState, String) {
        let checkable = self.lab.checks().checkable(&self.id).unwrap();
        self.lab.checks().request(&checkable, &mut platform, &Cancel::default()).unwrap();
        self.state_and_list()
    }

    /// Its state and its list, once the run verifies and every export agrees on whether it passes.
    fn state_and_list(&self) -> (CandidateState, String) {
        self.lab.runs().verify(&self.run).unwrap();
        let report = self.lab.reports().overview(&self.run).unwrap();
        let state = self.lab.reports().candidates(&self.run).unwrap()[0].state;
        for (group, is_in) in [
            (CandidateGroup::Survivors, state.survives()),
            (CandidateGroup::Archived, state == Archived),
        ] {
            let rows = paging::rows(
                &self.lab,
                &self.run,
                &CandidateQuery { group, ..paging::by_number() },
            );
            assert_eq!(
                rows.iter().map(|row| row.state).collect::<Vec<_>>(),
                Vec::from_iter(is_in.then_some(state))
            );
        }
        assert_eq!(report.charts[0].dots[0].survives, state.survives());
        assert_eq!(self.lab.reports().candidate(&self.id).unwrap().fell_short, state == Archived);
        let passes = state == ReadyForHumanReview;
        assert_eq!(report.funnel.last(), Some(&("Passed every check", passes.into())));
        assert_eq!(report.summary.survivors, u32::from(state.survives()));
        for format in [Format::Markdown, Format::Csv, Format::Html] {
            let export = self.lab.reports().render(&self.run, format).unwrap();
            assert_eq!(
                [PASSED, "READY_FOR_HUMAN_REVIEW"].map(|it| export.contains(it)),
                [passes; 2]
            );
        }
        (
            state,
            self.lab.short_list().list().unwrap().iter().map(|one| one.list.to_string()).collect(),
        )
    }

    fn rewrite(&self, from: &str, to: &str) {
        let db = rusqlite::Connection::open(self.lab.path()).unwrap();
        for (table, column) in
            [("events", "payload"), ("decisions", "decision"), ("platform_checks", "checks")]
        {
            let sql = format!("UPDATE {table} SET {column} = replace({column}, ?, ?)");
            db.execute(&sql, [from, to]).unwrap();
        }
    }
}

fn says(checks: &[(&str, CheckStatus)]) -> Platform {
    let check = |&(name, status): &(&str, _)| Check {
        name: name.into(),
        message: None,
        ..Check::of_request(status, "")
    };
    Platform(Polled::Answered(checks.iter().map(check).collect()))
}

fn correlation(status: CheckStatus) -> Platform {
    says(&[("LOW_SHARPE", Pass), ("SELF_CORRELATION", status)])
}

fn outage() -> Platform {
    Platform(Polled::Paused(StopReason::NetworkUnavailable))
}

#[test]
fn a_spent_allowance_of_submissions_is_no_verdict() {
    let spent = |status| says(&[("LOW_SHARPE", status), ("REGULAR_SUBMISSION", Fail)]);
    let alpha = Alpha::new();
    assert_eq!(alpha.check(spent(Pass)), (ReadyForHumanReview, "passed".into()));
    assert!(
        alpha.lab.reports().candidates(&alpha.run).unwrap()[0].fate.contains("about the account")
    );
    assert_eq!(Alpha::new().check(spent(Fail)), (Archived, String::new()));
    let alone = says(&[("REGULAR_SUBMISSION", Pass)]);
    assert_eq!(Alpha::new().check(alone), (ReadyForPlatformCheck, "unresolved".into()));
}

#[test]
fn being_submitted_neither_passes_nor_fails_it() {
    let (alpha, submitted) = (Alpha::new(), || says(&[("ALREADY_SUBMITTED", Fail)]));
    alpha.check(correlation(Pass));
    assert_eq!(alpha.check(submitted()), (ReadyForHumanReview, "submitted".into()));
    assert_eq!(Alpha::new().check(submitted()), (ReadyForPlatformCheck, "submitted".into()));
}

#[test]
fn it_follows_each_new_answer_and_an_outage_changes_nothing() {
    let alpha = Alpha::new();
    let warns_and_waits = says(&[("MATCHES_THEMES", Warning), ("SELF_CORRELATION", Pending)]);
    for (platform, state, list) in [
        (outage(), ReadyForPlatformCheck, "unresolved"),
        (correlation(Pass), ReadyForHumanReview, "passed"),
        (outage(), ReadyForHumanReview, "passed"),
        (says(&[]), ReadyForHumanReview, "passed"),
        (warns_and_waits, ReadyForPlatformCheck, "unresolved"),
        (correlation(Warning), ReadyForPlatformCheck, "warnings"),
        (correlation(Pass), ReadyForHumanReview, "passed"),
        (correlation(Fail), Archived, "failing"),
        (outage(), Archived, "failing"),
    ] {
        assert_eq!(alpha.check(platform), (state, list.into()));
    }
    let listed = alpha.lab.short_list().list().unwrap().remove(0);
    assert_eq!(listed.checks[1].status, Fail);
    assert!(listed.failed_try.unwrap().contains("could not be reached"));
    assert!(listed.settings.contains(&("decay".into(), "6".into())));
}

#[test]
fn one_that_the_first_rule_archived_for_the_account_verifies_and_can_be_checked_again() {
    let alpha = Alpha::new();
    alpha.check(correlation(Fail));
    alpha.rewrite("SELF_CORRELATION", "REGULAR_SUBMISSION");
    assert!(
        alpha.lab.runs().verify(&alpha.run).is_err(),
        "today's rule would not have archived it"
    );
    alpha.rewrite("platform-check.live.v2", "platform-check.live.v1");
    assert_eq!(alpha.state_and_list(), (Archived, "check_again".into()));
    assert!(alpha.lab.repairs().brief(&alpha.id).is_err(), "it has no failure to repair");
    assert_eq!(alpha.check(outage()), (Archived, "check_again".into()));
    assert_eq!(alpha.check(correlation(Pass)), (ReadyForHumanReview, "passed".into()));
}

#[test]
fn a_pass_that_the_first_rule_left_in_place_after_a_failure_is_not_reported() {
    let alpha = Alpha::new();
    alpha.check(correlation(Pass));
    alpha.check(says(&[("LATER", Pass)]));
    alpha.rewrite(r#""LATER","status":"PASS""#, r#""LATER","status":"FAIL""#);
    alpha.rewrite("platform-check.live.v2", "platform-check.live.v1");
    assert_eq!(alpha.state_and_list(), (Archived, "failing".into()));
}
