//! Seeded histories of a team whose links, computers and record fail, checked against what must hold.
#![cfg(unix)]
#![expect(clippy::print_stdout, reason = "the counts go in the docs")]

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicI32, Ordering};

use alpha_replica::Cancel;
use alpha_review::{
    Addressed, Attention, Consent, EditUid, EditView, Rules, Seen, Selection, State, Verdict,
    Wanted,
};
use serde_json::json;
use tracing::span;

use crate::scene::Scene;
use crate::team::team_of;

const STEPS: usize = 60;
const OPEN: [State; 3] = [State::Proposed, State::Approved, State::Conflict];
/// The origin notes every value that is written to it.
const LOG_OF_WRITES: &str = "
    INSERT INTO Album (Code, Artist, Title) VALUES ('K-2', 1, '');
    UPDATE Album SET Title = 'first';
    CREATE TABLE Written (Value);
    CREATE TRIGGER note AFTER UPDATE OF Title ON Album WHEN new.Title NOT IN ('first', old.Title)
    BEGIN INSERT INTO Written VALUES (new.Title); END";

/// The times that a home tells of are up to ten years out, and jump from one entry to the next.
const WRONG_CLOCK: &str = "
    CREATE TRIGGER wrong_clock AFTER INSERT ON team_entries WHEN new.place IS NULL
    BEGIN UPDATE team_entries SET body = json_replace(body, '$.act.at',
        strftime('%FT%TZ', 'now', (new.number * 2711 % 7300 - 3650) || ' days')) WHERE number = new.number; END";

struct World {
    homes: Vec<Scene>,
    random: fastrand::Rng,
    /// Each value, with its album and how often it was proposed.
    proposed: Vec<(String, &'static str, usize)>,
    uids: HashSet<EditUid>,
    /// Those that existed when a home was copied.
    copied: HashSet<EditUid>,
    /// The values that each home has rejected. `told` are those of which the record is known to have heard.
    rejected: HashMap<usize, HashSet<String>>,
    told: HashSet<String>,
    overridden: HashSet<String>,
    backup: Option<Vec<u8>>,
    story: Vec<String>,
}

/// How often each thing happened, by name.
type Tally = BTreeMap<&'static str, usize>;

#[test]
fn a_few_histories() {
    live_through((0..8).chain([14, 37, 38]));
}

/// `ALPHA_TEST_SEEDS="7 14"` repeats just those.
#[test]
#[ignore = "takes many minutes"]
fn a_thousand_histories() {
    match std::env::var("ALPHA_TEST_SEEDS") {
        Ok(seeds) => live_through(seeds.split_whitespace().map(|seed| seed.parse().unwrap())),
        Err(_) => live_through(0..1000),
    }
}

#[test]
fn a_ledger_that_forgets_to_give_edits_up_is_caught() {
    let fault = "CREATE TRIGGER fault AFTER UPDATE ON edits WHEN new.custody = 'away'
        BEGIN UPDATE edits SET custody = 'own' WHERE id = new.id; END";
    assert!((0..20).any(|seed| is_caught(fault, seed, "has two holders")));
}

#[test]
fn a_ledger_that_forgets_rejections_is_caught() {
    let fault =
        "CREATE TRIGGER fault BEFORE INSERT ON team_rejections BEGIN SELECT raise(IGNORE); END";
    assert!((35..235).any(|seed| is_caught(fault, seed, "published against a rejection")));
}

fn live_through(seeds: impl Iterator<Item = u64>) {
    let (mut tally, mut failed) = (Tally::new(), Vec::new());
    for seed in seeds {
        match catch_unwind(|| World::new(seed).live()) {
            Ok(more) => {
                more.into_iter().for_each(|(what, times)| *tally.entry(what).or_default() += times)
            }
            Err(_) => failed.push(seed),
        }
    }
    println!("{tally:?}");
    assert_eq!(failed, [0; 0]);
}

fn is_caught(fault: &str, seed: u64, as_this: &str) -> bool {
    let world = World::new(seed);
    world.homes.iter().for_each(|home| home.ledger().execute_batch(fault).unwrap());
    let failure = catch_unwind(AssertUnwindSafe(|| world.live())).err();
    failure.and_then(|why| why.downcast::<String>().ok()).is_some_and(|why| why.contains(as_this))
}

impl World {
    fn new(seed: u64) -> Self {
        let mut homes = Vec::from(team_of::<4>(Rules { second_approver: seed.is_multiple_of(3) }));
        homes[0].at_origin(LOG_OF_WRITES);
        let record = homes[0].file("record");
        for home in &mut homes {
            let link = home.file("link");
            std::os::unix::fs::symlink(&record, &link).unwrap();
            home.reopen(|settings| {
                settings.team_record = Some(link.join("team.db").display().to_string())
            });
            home.sync();
        }
        homes[1..3].iter().for_each(|home| home.ledger().execute_batch(WRONG_CLOCK).unwrap());
        let (proposed, uids, copied, rejected, told, overridden, backup) = Default::default();
        Self {
            homes,
            random: fastrand::Rng::with_seed(seed),
            proposed,
            uids,
            copied,
            rejected,
            told,
            overridden,
            backup,
            story: vec![format!("seed {seed}")],
        }
    }

    fn live(mut self) -> Tally {
        for _ in 0..STEPS {
            let at = self.random.usize(..self.homes.len());
            let (after, kills) = (self.random.i32(0..30), self.random.bool());
            let mishap = Mishap { after: after.into(), kills, link: self.homes[at].file("link") };
            let was_linked = mishap.link.exists();
            let step =
                AssertUnwindSafe(|| tracing::subscriber::with_default(mishap, || self.step(at)));
            match catch_unwind(step) {
                Err(why) if why.is::<Killed>() => {
                    self.story.push("  killed".into());
                    self.homes[at].reopen(|_| {});
                }
                outcome => outcome.unwrap_or_else(|why| resume_unwind(why)),
            }
            if was_linked && !self.homes[at].file("link").exists() {
                self.story.push("  cut off".into());
            }
            // Some homes stay offline for long.
            if self.random.usize(..=at) == 0 {
                self.reconnect(at);
            }
            self.check_writes();
        }
        self.check_holders();
        let told =
            |what: &&str| self.story.iter().filter(|line| line.trim().starts_with(what)).count();
        ["proposed", "took", "rejected", "wrote", "killed", "cut", "restored", "copied"]
            .map(|what| (what, told(&what)))
            .into()
    }

    /// Any call may be refused, or fail with its link.
    fn step(&mut self, at: usize) {
        let (home, cancel) = (&self.homes[at], Cancel::default());
        let (team, by) = (home.review.team(), home.person());
        let edits = home.review.edits().in_states(&[State::Proposed, State::Conflict]).unwrap();
        let edit = self.random.choice(edits).filter(|edit| {
            edit.attention.as_ref().is_none_or(|why| why.code != Attention::NotApplied)
        });
        let only = |edit: &EditView| {
            Selection::Edits(vec![Seen { id: edit.id, revision: Some(edit.revision) }])
        };
        let decide = |verdict, edit: &EditView, consent: &Consent| {
            home.review.decisions().decide_with(&by, verdict, only(edit), consent).is_ok()
        };
        let (choice, value) = (
            self.random.u8(..22),
            edit.as_ref().map(|edit| edit.after.to_string()).unwrap_or_default(),
        );
        self.story.push(format!(
            "home {at}: step {choice} {value}, linked: {}",
            home.file("link").exists()
        ));
        match (choice, edit) {
            (0..3, Some(edit)) => {
                drop(team.offer(&by, &only(&edit), &Addressed::default(), &cancel))
            }
            (3..7, Some(edit)) => {
                let override_reason = (choice == 3).then(|| "Checked again".to_owned());
                if decide(
                    Verdict::Approve,
                    &edit,
                    &Consent { override_reason, ..Consent::default() },
                ) && choice == 3
                {
                    self.overridden.insert(value);
                }
            }
            (7, Some(edit)) => {
                if decide(Verdict::Reject { reason: None }, &edit, &Consent::default()) {
                    self.story.push(format!("  rejected {value}"));
                    self.rejected.entry(at).or_default().insert(value);
                }
            }
            (0..9, _) => self.propose(at),
            (9..12, _) => self.take(at, &Wanted::All, &Consent::default()),
            (12, _) => {
                let named =
                    self.random.choice(team.hand_overs().unwrap()).map(|one| one.id.to_string());
                let consent = Consent { take_over: true, ..Consent::default() };
                self.take(at, &Wanted::Named(Vec::from_iter(named)), &consent);
            }
            (13..17, _) => self.publish(at),
            (17, _) => self.homes[0].at_origin("UPDATE Album SET Title = 'first'"),
            (18, _) => self.back_up_or_restore(),
            (19, _) if self.homes.len() == 4 => self.copy_home(at),
            _ => {
                home.sync();
                if team.sync(&cancel).is_ok() {
                    self.told.extend(self.rejected.remove(&at).unwrap_or_default());
                }
            }
        }
    }

    /// One value in three is one that somebody has proposed before.
    fn propose(&mut self, at: usize) {
        let known = self.proposed.len();
        let number = self.random.usize(..=known * 3).min(known);
        if number == known {
            self.proposed.push((
                format!("title {known}"),
                ["K-1", "K-2"][self.random.usize(..2)],
                0,
            ));
        }
        let (value, album, times) = &mut self.proposed[number];
        let edits = self.homes[at].update("Album", json!(album), json!({"Title": value})).edits;
        self.story.push(format!("  proposed {value} for {album}"));
        *times += edits.len();
        self.uids.extend(edits.iter().map(|edit| edit.uid));
    }

    fn take(&mut self, at: usize, wanted: &Wanted, consent: &Consent) {
        let home = &self.homes[at];
        let taken = home.review.team().take(&home.person(), wanted, consent, &Cancel::default());
        let edits = taken.into_iter().flat_map(|taken| taken.edits);
        self.story.extend(edits.map(|edit| format!("  took {}", edit.after)));
    }

    fn publish(&mut self, at: usize) {
        let (home, earlier) = (&self.homes[at], self.written().len());
        let published =
            home.review.publishing().publish(&home.person(), None, &|_| {}, &Cancel::default());
        let was_warned = published.is_ok_and(|published| !published.warnings.is_empty());
        for value in &self.written()[earlier..] {
            self.story.push(format!("  wrote {value}"));
            let is_allowed =
                !self.told.contains(value) || self.overridden.contains(value) || was_warned;
            self.require(is_allowed, &format!("{value} was published against a rejection"));
        }
    }

    fn back_up_or_restore(&mut self) {
        let record = self.homes[0].file("record/team.db");
        match self.backup.take() {
            None => self.backup = Some(fs::read(record).unwrap()),
            Some(backup) => {
                self.story.push("  restored".into());
                fs::write(record, backup).unwrap();
                self.told.clear();
            }
        }
    }

    fn copy_home(&mut self, at: usize) {
        self.homes[at].reopen(|_| {});
        let mut copy = self.homes[at].copy();
        let record = copy.file("link/team.db").display().to_string();
        copy.reopen(|settings| settings.team_record = Some(record));
        self.homes.push(copy);
        self.story.push("  copied".into());
        self.copied = self.uids.clone();
        self.reconnect(4);
    }

    fn reconnect(&self, at: usize) {
        let link = self.homes[at].file("link");
        if !link.exists() {
            std::os::unix::fs::symlink(self.homes[0].file("record"), link).unwrap();
        }
    }

    fn check_writes(&self) {
        let written = self.written();
        for (value, _, times) in &self.proposed {
            self.require(
                written.iter().filter(|other| *other == value).count() <= *times,
                &format!("{value} was published twice"),
            );
        }
    }

    /// Once everyone has heard everything, an edit that is open anywhere has one holder, or can be taken.
    fn check_holders(&self) {
        for at in (0..4).flat_map(|_| 0..self.homes.len()) {
            self.reconnect(at);
            self.homes[at].sync();
            self.homes[at].review.team().sync(&Cancel::default()).unwrap();
        }
        let copies = Vec::from_iter(
            self.homes.iter().flat_map(|home| home.review.edits().in_states(&[]).unwrap()),
        );
        let hand_overs =
            self.homes.iter().flat_map(|home| home.review.team().hand_overs().unwrap());
        let offered = HashSet::<_>::from_iter(
            hand_overs
                .filter(|one| one.is_offered || one.is_own)
                .flat_map(|one| one.edits)
                .map(|edit| edit.uid),
        );
        let record = folded(&self.homes[0]);
        self.require(self.homes.iter().all(|home| folded(home) == record), "the homes disagree");
        for uid in &self.uids {
            let is_open = |edit: &&EditView| edit.uid == *uid && OPEN.contains(&edit.state);
            let (state, _, head) = &record[uid];
            let Some(open) = copies.iter().find(is_open) else {
                let value = &copies.iter().find(|edit| edit.uid == *uid).unwrap().after;
                let is_a_ghost = OPEN.contains(state) && !offered.contains(uid);
                self.require(!is_a_ghost, &format!("{value} is open only in the record"));
                continue;
            };
            let holders =
                copies.iter().filter(is_open).filter(|edit| edit.holder.is_none()).count();
            let own = copies.iter().filter(|edit| edit.uid == *uid);
            let known = Vec::from_iter(own.map(|edit| {
                (edit.state, &edit.holder, edit.handling.as_ref().map(|there| there.state))
            }));
            // A copied folder and its original both have an edit until one offers or publishes it.
            let most = if head.is_none() && self.copied.contains(uid) { 2 } else { 1 };
            self.require(holders <= most, &format!("{} has two holders: {known:?}", open.after));
            self.require(
                holders > 0 || offered.contains(uid),
                &format!("{} is lost: {known:?}", open.after),
            );
        }
    }

    fn written(&self) -> Vec<String> {
        let origin = self.homes[0].origin();
        let mut values = origin.prepare("SELECT Value FROM Written").unwrap();
        values.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }

    fn require(&self, holds: bool, otherwise: &str) {
        assert!(holds, "{otherwise}, in {}", self.story.join("\n"));
    }
}

/// Each edit's state, holder and latest claim, as this home has folded them from the record.
fn folded(home: &Scene) -> HashMap<EditUid, (State, String, Option<String>)> {
    let ledger = home.ledger();
    let mut select = ledger.prepare("SELECT uid, state, holder, head FROM team_edits").unwrap();
    let edits =
        select.query_map([], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?, row.get(3)?))));
    edits.unwrap().map(Result::unwrap).collect()
}

/// Strikes at one of the points that the record traces: before a read, and before and after a commit.
struct Mishap {
    after: AtomicI32,
    /// Otherwise it cuts the link.
    kills: bool,
    link: PathBuf,
}

struct Killed;

impl tracing::Subscriber for Mishap {
    fn enabled(&self, metadata: &tracing::Metadata<'_>) -> bool {
        metadata.target().starts_with("alpha_record")
    }

    fn event(&self, _: &tracing::Event<'_>) {
        if self.after.fetch_sub(1, Ordering::Relaxed) == 0 {
            if self.kills {
                resume_unwind(Box::new(Killed));
            }
            fs::remove_file(&self.link).ok();
        }
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}
