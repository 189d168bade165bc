//! Seeded random histories, checked after every step against a small model of one cell and against
//! the promise itself: no edit is lost, and no value is overwritten that the reviewer did not see.

use std::collections::HashMap;

use alpha_review::State::{self, *};
use alpha_review::{EditId, FindingCode, Matching, Verdict};
use fastrand::Rng;
use serde_json::json;

use crate::scene::{REJECT, Scene, reviewer};
use crate::shapes::{SHAPES, Shape, TABLE, histories};

const COLUMN: &str = "Title";

/// Every value is used by one edit only, so the model never has to guess which edit landed.
#[derive(Default)]
struct Model {
    replica: String,
    edits: Vec<Edit>,
}

struct Edit {
    id: EditId,
    before: String,
    after: String,
    state: State,
    once_approved: bool,
    sent: bool,
}

impl Model {
    fn waiting(&mut self) -> impl Iterator<Item = &mut Edit> {
        self.edits.iter_mut().filter(|edit| matches!(edit.state, Proposed | Approved))
    }

    fn enter(&mut self, at: usize, state: State) {
        let ahead = self.edits[..at].iter().rfind(|edit| edit.state == Approved);
        self.edits[at].before = ahead.map_or(&self.replica, |edit| &edit.after).clone();
        self.edits[at].state = state;
        self.edits[at].once_approved |= state == Approved;
        self.edits[at].sent = false;
        self.mend(Proposed);
    }

    fn undo(&mut self, at: usize) {
        let Edit { before, state, .. } = &self.edits[at];
        let is_ours =
            self.edits[..at].iter().any(|edit| edit.state != Landed && edit.after == *before);
        if *state == Rejected && *before != self.replica && !is_ours {
            self.edits[at].state = Conflict;
        } else {
            self.enter(at, Proposed);
        }
    }

    /// Taking theirs sends back what would overwrite it.
    fn reject(&mut self, at: usize) {
        if self.edits[at].state == Conflict && self.edits[at].before != self.replica {
            let approved =
                self.edits[at..].iter_mut().filter(|edit| edit.state == Approved && !edit.sent);
            approved.for_each(|edit| edit.state = Proposed);
        }
        self.edits[at].state = Rejected;
        self.mend(Proposed);
    }

    fn supersede_before(&mut self, at: usize) {
        let proposed = self.edits[..at].iter_mut().filter(|edit| edit.state == Proposed);
        proposed.for_each(|edit| edit.state = Superseded);
    }

    /// An edit whose `before` is not what it would overwrite goes to `state`.
    fn mend(&mut self, state: State) {
        let mut value = self.replica.clone();
        let mut broken = false;
        for edit in self.waiting() {
            if broken || edit.before != value {
                broken |= edit.state == Approved;
                (edit.state, edit.sent) = (state, false);
                edit.before = if state == Proposed { value.clone() } else { edit.before.clone() };
            } else if edit.state == Approved {
                value = edit.after.clone();
            }
        }
    }

    fn sync(&mut self, origin: String) {
        let is_open = |edit: &Edit| matches!(edit.state, Proposed | Approved | Conflict);
        let changed = std::mem::replace(&mut self.replica, origin.clone()) != origin;
        let could_land = |edit: &Edit| {
            edit.state == Approved
                || changed && (is_open(edit) || edit.once_approved && edit.state != Landed)
        };
        if let Some(at) = self.edits.iter().position(|e| e.after == origin && could_land(e)) {
            self.edits[at].state = Landed;
            for edit in self.edits[..at].iter_mut().filter(|edit| is_open(edit)) {
                let stood = edit.once_approved && edit.state != Proposed;
                edit.state = if stood { Landed } else { Superseded };
            }
        }
        self.mend(Conflict);
        for edit in self.waiting().filter(|edit| edit.sent) {
            (edit.state, edit.sent) = (Proposed, false);
        }
        self.mend(Proposed);
    }
}

struct History {
    scene: Scene,
    shape: &'static Shape,
    model: Model,
    rng: Rng,
    /// For each value that was approved, the values that the reviewer agreed to lose to it.
    agreed: HashMap<String, Vec<String>>,
    exported: Vec<String>,
    notes: Vec<String>,
}

impl History {
    fn new(shape: &'static Shape, seed: u64) -> Self {
        Self {
            scene: shape.scene(),
            shape,
            model: Model::default(),
            rng: Rng::with_seed(seed),
            agreed: HashMap::new(),
            exported: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn step(&mut self, step: u32) {
        let origin = self.cell(COLUMN);
        match self.rng.u8(..20) {
            0..4 => self.propose(format!("ours {step}")),
            4..10 => self.decide(),
            10..12 => self.colleague(step),
            12 | 13 => {
                self.scene.apply();
                self.model.waiting().for_each(|edit| edit.sent |= edit.state == Approved);
                self.assert_agreed(&origin);
            }
            14 => {
                self.exported.push(self.scene.script());
                let script = self.rng.choice(&self.exported).unwrap();
                self.scene.origin().execute_batch(script).unwrap();
                self.assert_agreed(&origin);
            }
            15 => {
                self.scene.review.publishing().clear_pending(&reviewer()).unwrap();
                let approved = self.model.waiting().filter(|edit| edit.state == Approved);
                approved.for_each(|edit| (edit.state, edit.sent) = (Discarded, false));
                self.model.mend(Proposed);
            }
            16 => {
                let id = self.update("Notes", &format!("our note {step}"));
                self.scene.decide(Verdict::Approve, id);
            }
            _ => {
                self.scene.sync();
                self.model.sync(origin);
            }
        }
    }

    fn cell(&self, column: &str) -> String {
        let sql = format!("SELECT coalesce({column}, '') FROM {TABLE} WHERE Barcode = 'ours'");
        self.scene.origin().query_one(&sql, [], |row| row.get(0)).unwrap()
    }

    fn colleague_sets(&self, column: &str, value: String) {
        let sql = format!("UPDATE {TABLE} SET {column} = ? WHERE Barcode = 'ours'");
        self.scene.origin().execute(&sql, [value]).unwrap();
    }

    fn update(&self, column: &str, value: &str) -> EditId {
        self.scene.update(TABLE, self.shape.key("it's", 1), json!({column: value})).edits[0].id
    }

    fn propose(&mut self, after: String) {
        let id = self.update(COLUMN, &after);
        let at = self.model.edits.len();
        let before = String::new();
        let edit = Edit { id, before, after, state: Proposed, once_approved: false, sent: false };
        self.model.edits.push(edit);
        self.model.supersede_before(at);
        self.model.enter(at, Proposed);
    }

    fn decide(&mut self) {
        let undecided = |edit: &Edit| matches!(edit.state, Proposed | Conflict);
        let undoable = |edit: &Edit| matches!(edit.state, Approved | Rejected) && !edit.sent;
        let edits = self.model.edits.iter().enumerate();
        let open: Vec<_> = edits.filter(|(_, edit)| undecided(edit) || undoable(edit)).collect();
        let Some((at, edit)) = self.rng.choice(open) else { return };
        let id = edit.id;
        if undoable(edit) {
            if self.rng.u8(..3) == 0 {
                self.scene.decide(Verdict::Undo, id);
                self.model.undo(at);
            }
        } else if self.rng.u8(..5) == 0 {
            self.scene.decide(REJECT, id);
            self.model.reject(at);
        } else {
            let seen = self.scene.edit(id);
            let loses = if seen.state == Conflict { seen.at_origin } else { seen.before };
            let agreed = self.agreed.entry(seen.after.to_string()).or_default();
            agreed.push(loses.to_string());
            let warning = seen.findings.iter().find(|it| it.code == FindingCode::ReplacesApproved);
            agreed
                .extend(warning.and_then(|it| it.message.split(['“', '”']).nth(1)).map(Into::into));
            self.scene.decide(Verdict::Approve, id);
            self.model.supersede_before(at);
            self.model.enter(at, Approved);
        }
    }

    /// They write a value of their own, or one that we once proposed or overwrote; and a note.
    fn colleague(&mut self, step: u32) {
        let known: Vec<_> = self.model.edits.iter().flat_map(|e| [&e.before, &e.after]).collect();
        let known = self.rng.choice(known).filter(|_| self.rng.bool()).cloned();
        self.colleague_sets(COLUMN, known.unwrap_or(format!("theirs {step}")));
        self.notes.push(format!("their note {step}"));
        let notes = format!("{}\ntheir note {step}", self.cell("Notes"));
        self.colleague_sets("Notes", notes);
    }

    /// The origin went from `earlier` to its present value by steps that a reviewer agreed to.
    fn assert_agreed(&self, earlier: &str) {
        let mut reachable = vec![self.cell(COLUMN)];
        let mut next = 0;
        while let Some(value) = reachable.get(next) {
            let lost = self.agreed.get(value).into_iter().flatten();
            let new: Vec<_> = lost.filter(|lost| !reachable.contains(lost)).cloned().collect();
            reachable.extend(new);
            next += 1;
        }
        assert!(
            reachable.iter().any(|value| value == earlier),
            "{earlier:?} was overwritten unseen"
        );
    }

    fn assert_ledger_agrees(&mut self) {
        let mut stored = self.scene.review.edits().in_states(&[]).unwrap();
        stored.retain(|edit| edit.column == COLUMN);
        let states: Vec<_> = stored.iter().map(|edit| (edit.id, edit.state)).collect();
        assert_eq!(states, self.model.edits.iter().map(|e| (e.id, e.state)).collect::<Vec<_>>());

        let mut shown = self.model.replica.clone();
        for edit in self.model.waiting() {
            let stored = stored.iter().find(|stored| stored.id == edit.id).unwrap();
            assert_eq!((stored.before.to_string(), stored.sent), (edit.before.clone(), edit.sent));
            shown = edit.after.clone();
        }
        let rows = self
            .scene
            .look_up(TABLE, Matching::Words { text: "ours", in_columns: &["Barcode".into()] });
        assert_eq!(rows[0].cells[COLUMN].to_string(), shown);
        let touched = format!(
            "SELECT Barcode FROM {TABLE} WHERE Barcode != 'ours' AND coalesce(Title, Notes) IS NOT NULL"
        );
        assert_eq!(self.scene.select(&touched), [""; 0], "an edit reached a neighbour");

        let file = std::fs::read_to_string(self.scene.file("Global.db.pending.sql"));
        assert_eq!(file.unwrap_or_default(), self.scene.script());
        let notes = self.cell("Notes");
        let times = |note: &str| notes.lines().filter(|line| *line == note).count();
        assert!(self.notes.iter().all(|theirs| times(theirs) == 1), "a note was lost: {notes}");
        assert!(notes.lines().all(|line| times(line) == 1), "a note was repeated: {notes}");
    }
}

#[test]
fn random_histories_agree_with_the_model() {
    let mut reached = Vec::new();
    for (seed, shape) in (0..histories()).zip(SHAPES.iter().cycle()) {
        println!("seed {seed}, {}", shape.name);
        let mut history = History::new(shape, seed);
        for step in 0..60 {
            history.step(step);
            history.assert_ledger_agrees();
        }
        reached.extend(history.scene.states());
    }
    let all = [Proposed, Approved, Landed, Conflict, Rejected, Superseded, Discarded];
    assert!(all.iter().all(|state| reached.contains(state)), "the histories are too tame");
}

#[test]
fn the_second_conflict_in_a_cell_names_the_first_once_that_is_kept() {
    let history = History::new(&SHAPES[0], 0);
    let [first, second] = [1, 2].map(|turn| {
        let id = history.update(COLUMN, &format!("ours {turn}"));
        history.colleague_sets(COLUMN, format!("theirs {turn}"));
        history.scene.sync();
        id
    });
    let warnings = |scene: &Scene| {
        let findings = scene.edit(second).findings.into_iter();
        let named = findings.filter(|finding| finding.code == FindingCode::ReplacesApproved);
        Vec::from_iter(named.map(|finding| finding.message))
    };
    assert_eq!(warnings(&history.scene), [""; 0]);
    history.scene.decide(Verdict::Approve, first);
    assert_eq!(
        warnings(&history.scene),
        ["Keeping this value also replaces “ours 1”, which is approved."]
    );
}
