//! Seeded random histories of new rows, checked after every step against a small model and against
//! the promise itself: a row is added whole and once, only if it was approved, and never over a
//! colleague's.

use alpha_review::State::{self, *};
use alpha_review::{Attention, EditId, Verdict};
use fastrand::Rng;
use serde_json::json;

use crate::scene::{REJECT, Scene, reviewer};
use crate::shapes::{SHAPES, Shape, TABLE, histories};

/// What the origin has in a new row's place.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Place {
    Empty,
    Ours,
    Theirs,
}

#[derive(Debug)]
struct NewRow {
    number: usize,
    cells: Vec<EditId>,
    state: State,
    sent: bool,
    once_approved: bool,
    /// It landed, and a colleague deleted it.
    is_lost: bool,
    at_origin: Place,
    in_replica: Place,
}

impl NewRow {
    fn enter(&mut self, state: State) {
        (self.state, self.sent, self.is_lost) = (state, false, false);
        self.once_approved |= state == Approved;
    }

    fn observe(&mut self) {
        match (self.in_replica, self.state) {
            (Place::Ours, Rejected | Discarded) if !self.once_approved => {}
            (Place::Ours, _) => self.enter(Landed),
            (Place::Theirs, Proposed | Approved) => self.enter(Conflict),
            (Place::Empty, Landed) => self.is_lost = true,
            (Place::Empty, Conflict) => self.enter(Proposed),
            (Place::Empty, Approved) if self.sent => self.enter(Proposed),
            _ => {}
        }
    }
}

struct History {
    scene: Scene,
    shape: &'static Shape,
    rng: Rng,
    rows: Vec<NewRow>,
    /// Each script, with the rows that it adds.
    exported: Vec<(String, Vec<usize>)>,
}

impl History {
    fn step(&mut self) {
        match self.rng.u8(..20) {
            0..2 => self.propose(),
            2..9 => self.decide(),
            9..12 => self.colleague(),
            12 | 13 => {
                self.scene.apply();
                let approved = self.approved();
                approved.iter().for_each(|&number| self.rows[number].sent = true);
                self.arrive(&approved);
            }
            14 => {
                self.exported.push((self.scene.script(), self.approved()));
                let (script, numbers) = self.rng.choice(&self.exported).unwrap().clone();
                self.scene.origin().execute_batch(&script).unwrap();
                self.arrive(&numbers);
            }
            15 => {
                self.scene.review.publishing().clear_pending(&reviewer()).unwrap();
                self.approved().into_iter().for_each(|number| self.rows[number].enter(Discarded));
            }
            _ => {
                self.scene.sync();
                for row in &mut self.rows {
                    row.in_replica = row.at_origin;
                    row.observe();
                }
            }
        }
    }

    fn approved(&self) -> Vec<usize> {
        self.rows.iter().filter(|row| row.state == Approved).map(|row| row.number).collect()
    }

    fn arrive(&mut self, numbers: &[usize]) {
        for &number in numbers {
            let place = &mut self.rows[number].at_origin;
            if *place == Place::Empty {
                *place = Place::Ours;
            }
        }
    }

    fn propose(&mut self) {
        let number = self.rows.len();
        let mut fields = json!({"Code": format!("new {number}"), "Barcode": format!("bar {number}"), "Title": "Ours"});
        if !self.shape.assigns_keys() {
            fields["Bay"] = json!(1);
        }
        self.rows.push(NewRow {
            number,
            cells: self.scene.add(TABLE, fields).edits.iter().map(|edit| edit.id).collect(),
            state: Proposed,
            sent: false,
            once_approved: false,
            is_lost: false,
            at_origin: Place::Empty,
            in_replica: Place::Empty,
        });
    }

    /// On any one of its cells. Keeping ours in a conflict leads to ordinary edits, which the other
    /// model covers.
    fn decide(&mut self) {
        let Some(row) = self.rng.choice(&mut self.rows) else { return };
        let cell = *self.rng.choice(&row.cells).unwrap();
        let (verdict, state) = match row.state {
            Proposed if self.rng.u8(..4) > 0 => (Verdict::Approve, Approved),
            Landed if row.is_lost => (Verdict::Approve, Approved),
            Proposed | Conflict => (REJECT, Rejected),
            Approved | Rejected if !row.sent => (Verdict::Undo, Proposed),
            _ => return assert!(self.scene.try_decide(Verdict::Undo, cell).is_err(), "{row:?}"),
        };
        self.scene.decide(verdict, cell);
        row.enter(state);
        row.observe();
    }

    /// They add the row with our values or their own, or delete it. A change to a row that has
    /// landed is again a matter for the other model.
    fn colleague(&mut self) {
        let Some(row) = self.rng.choice(&mut self.rows) else { return };
        let number = row.number;
        let has_arrived = row.state == Landed || row.in_replica == Place::Ours;
        let title = match row.at_origin {
            Place::Empty if has_arrived || self.rng.bool() => "Ours",
            Place::Empty => "Theirs",
            _ => {
                row.at_origin = Place::Empty;
                return self
                    .scene
                    .at_origin(&format!("DELETE FROM {TABLE} WHERE Barcode = 'bar {number}'"));
            }
        };
        row.at_origin = if title == "Ours" { Place::Ours } else { Place::Theirs };
        let bay = if self.shape.assigns_keys() { "NULL" } else { "1" };
        self.scene.at_origin(&format!(
            "INSERT INTO {TABLE} VALUES ('new {number}', {bay}, 'bar {number}', '{title}', NULL)"
        ));
    }

    fn assert_all_agree(&self) {
        for row in &self.rows {
            for cell in self.scene.review.edits().with_ids(&row.cells).unwrap() {
                let is_lost =
                    cell.attention.is_some_and(|why| why.code == Attention::UndoneAtOrigin);
                let is_sent = cell.sent && cell.state != Landed;
                assert_eq!(
                    (cell.state, is_sent, is_lost),
                    (row.state, row.sent, row.is_lost),
                    "{row:?}"
                );
            }
        }
        let held = self.rows.iter().filter(|row| row.at_origin != Place::Empty);
        let mut expected = Vec::from_iter(
            held.map(|row| format!("new {0}|bar {0}|{1:?}", row.number, row.at_origin)),
        );
        expected.sort();
        let added = format!(
            "SELECT Code, Barcode, Title FROM {TABLE} WHERE Code NOT LIKE 'it%' ORDER BY Code || '|'"
        );
        assert_eq!(self.scene.select(&added), expected);
        let file = std::fs::read_to_string(self.scene.file("Global.db.pending.sql"));
        assert_eq!(file.unwrap_or_default(), self.scene.script());
    }
}

#[test]
fn random_histories_agree_with_the_model() {
    let mut reached = Vec::new();
    for (seed, shape) in (0..histories()).zip(SHAPES.iter().cycle()) {
        println!("seed {seed}, {}", shape.name);
        let (scene, rng) = (shape.scene(), Rng::with_seed(seed));
        let mut history = History { scene, shape, rng, rows: Vec::new(), exported: Vec::new() };
        for _ in 0..60 {
            history.step();
            history.assert_all_agree();
            reached.extend(history.rows.iter().map(|row| (row.state, row.is_lost)));
        }
    }
    let all =
        [Proposed, Approved, Landed, Conflict, Rejected, Discarded].map(|state| (state, false));
    let is_reached = |case| reached.contains(case);
    assert!(all.iter().chain(&[(Landed, true)]).all(is_reached), "the histories are too tame");
}
