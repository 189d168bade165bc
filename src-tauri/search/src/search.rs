//! The search: the starting expressions, then rounds of a sweep of templates and of evolution.
//!
//! Each round breeds afresh from the best templates and starting expressions. Bred without end, one
//! family would only grow longer, slower and better fitted to noise.

use std::collections::{HashSet, VecDeque};

use alpha_backtest::{Program, Schema, Settings, compile};
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use crate::outcome::{BLOCKS, Outcome, SKETCH};
use crate::population::{Member, Population, score};
use crate::statistics::{Block, probability_of_overfitting};
use crate::templates::Ingredients;
use crate::tree::Tree;
use crate::variation::Breeder;

/// Any change to what a plan asks for must change it, since a stored search is resumed by asking again.
pub const SEARCH_VERSION: &str = "search.v1";

const BATCH: u32 = 32;
const ROUND: u32 = 2500;
/// Of a round, or of the budget if that is less.
const SWEEP_SHARE: f64 = 0.4;
/// After the sweep, one trial in so many is still a fresh template.
const FRESH_EVERY: u32 = 8;
/// How many standard errors the opposite of a losing trial must promise, to be tried as well.
const WORTH_REVERSING: f64 = 1.5;
/// After so many draws with nothing new, there is taken to be nothing left.
const PATIENCE: u32 = 2000;
/// After so many, templates and children are drawn alike, in case one kind has run out.
const PATIENCE_WITH_ONE_KIND: u32 = 8;
const MOST_BLIND: usize = 5000;
/// What an expression counts as when it is too large to make a tree of.
const MOST_PARTS: usize = 200;

/// All that decides what a search asks for, apart from what it is told.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub seed: u64,
    pub trials: u32,
    /// The numeric fields and the groups that it builds expressions from, in lower case.
    pub fields: Vec<String>,
    pub groups: Vec<String>,
    /// They are tried first, as they are written.
    pub starts: Vec<String>,
    pub settings: Settings,
}

#[derive(Debug, Clone)]
pub struct Candidate {
    pub expression: String,
    origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// A starting expression or a template, chosen before any result could bear on the choice.
    Blind,
    /// The opposite of one of those.
    Reversed,
    Bred,
}

/// The best candidate of one bet.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "SearchLeader")]
pub struct Leader {
    /// The number of its trial, from 1.
    pub trial: u32,
    pub expression: String,
    pub sharpe: f64,
}

/// A trial that had a higher Sharpe than all before it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "SearchRecord")]
pub struct Record {
    pub trial: u32,
    pub sharpe: f64,
}

/// Apart from eight bytes for each trial, its size is bounded.
#[derive(Debug)]
pub struct Search {
    plan: Plan,
    schema: Schema,
    searched_days: usize,
    ingredients: Ingredients,
    random: Rng,
    /// The starting expressions, and the opposites of trials that lost.
    waiting: VecDeque<Candidate>,
    sweep: std::vec::IntoIter<String>,
    asked: HashSet<u64>,
    told: u32,
    /// Of those that were not bred. Each round starts from these.
    founders: Population,
    /// This round's.
    parents: Population,
    /// Of all the rounds.
    best: Population,
    records: Vec<Record>,
    blind: Vec<[Block; BLOCKS]>,
    /// The sum of the directions of the trials that traded, and how many those are.
    directions: ([f64; SKETCH], u32),
}

impl Search {
    pub fn new(plan: Plan, schema: Schema, searched_days: usize) -> Self {
        let ingredients = Ingredients::new(&plan.fields, &plan.groups, searched_days);
        // Without the fork, neighbouring seeds would give related streams.
        let mut random = Rng::with_seed(plan.seed).fork();
        let start = |text: &String| Candidate { expression: text.clone(), origin: Origin::Blind };
        Self {
            waiting: plan.starts.iter().map(start).collect(),
            sweep: ingredients.sweep(&mut random).into_iter(),
            plan,
            schema,
            searched_days,
            ingredients,
            random,
            asked: HashSet::new(),
            told: 0,
            founders: Population::default(),
            parents: Population::default(),
            best: Population::default(),
            records: Vec::new(),
            blind: Vec::new(),
            directions: ([0.0; SKETCH], 0),
        }
    }

    /// The next batch, each with its program. It is empty when the search is over. No expression is
    /// asked for twice.
    pub fn ask(&mut self) -> (Vec<Candidate>, Vec<Program>) {
        let numbers = self.told..self.plan.trials.min(self.told + BATCH);
        numbers.map_while(|number| (0..PATIENCE).find_map(|miss| self.novel(number, miss))).unzip()
    }

    /// Takes the outcomes of the last batch, in its order.
    pub fn tell(&mut self, results: impl IntoIterator<Item = (Candidate, Outcome)>) {
        let (round, mut newcomers, mut founders) = (self.told / ROUND, Vec::new(), Vec::new());
        for (candidate, outcome) in results {
            self.told += 1;
            let Some(strength) = outcome.strength(self.searched_days) else { continue };
            self.count(&candidate, &outcome);
            let tree = Tree::parse(&candidate.expression);
            let parts = tree.as_ref().map_or(MOST_PARTS, Tree::parts);
            // The opposite is a trial of its own, so that turning a sign is never a free try.
            if let Some((tree, opposite)) = tree.zip(outcome.opposite_strength(self.searched_days))
                && opposite.overall > WORTH_REVERSING
                && self.parents.has_room_for(score(opposite, parts))
            {
                let expression = tree.negated().to_string();
                let origin = match candidate.origin {
                    Origin::Blind => Origin::Reversed,
                    other => other,
                };
                self.waiting.push_back(Candidate { expression, origin });
            }
            let score = score(strength, parts);
            let member = Member::new(self.told, candidate.expression, &outcome, score);
            founders.extend((candidate.origin != Origin::Bred).then(|| member.clone()));
            newcomers.push(member);
        }
        self.founders.admit(founders);
        self.best.admit(newcomers.clone());
        match self.told / ROUND == round {
            true => self.parents.admit(newcomers),
            false => self.parents = self.founders.clone(),
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How many it has been told of.
    pub fn trials(&self) -> u32 {
        self.told
    }

    /// The best so far, of which no two are the same bet.
    pub fn leaders(&self, most: usize) -> Vec<Leader> {
        let leader = |Member { trial, expression, sharpe, .. }: &Member| Leader {
            trial: *trial,
            expression: expression.clone(),
            sharpe: *sharpe,
        };
        self.best.leaders().take(most).map(leader).collect()
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Among the starting expressions and the templates. Evolved trials were bred to do well on
    /// every block, so with them even noise would look sound.
    pub fn probability_of_overfitting(&self) -> Option<f64> {
        probability_of_overfitting(&self.blind)
    }

    /// Of the daily PnL, over all pairs of trials.
    pub fn mean_correlation(&self) -> f64 {
        let (sum, count) = (&self.directions.0, f64::from(self.directions.1));
        let all_pairs = sum.iter().map(|value| value * value).sum::<f64>() - count;
        if count > 1.0 { all_pairs / (count * (count - 1.0)) } else { 0.0 }
    }

    fn count(&mut self, candidate: &Candidate, outcome: &Outcome) {
        let sharpe = f64::from(outcome.sharpe);
        if self.records.last().is_none_or(|best| sharpe > best.sharpe) {
            self.records.push(Record { trial: self.told, sharpe });
        }
        if candidate.origin == Origin::Blind && self.blind.len() < MOST_BLIND {
            self.blind.push(outcome.blocks());
        }
        let (sum, count) = &mut self.directions;
        sum.iter_mut()
            .zip(outcome.sketch.direction())
            .for_each(|(all, one)| *all += f64::from(one));
        *count += 1;
    }

    /// One draw, unless it has been asked for before or cannot run.
    fn novel(&mut self, number: u32, misses: u32) -> Option<(Candidate, Program)> {
        let sweep = (f64::from(self.plan.trials.min(ROUND)) * SWEEP_SHARE) as u32;
        let is_fresh = match misses < PATIENCE_WITH_ONE_KIND {
            true => number % ROUND < sweep || number.is_multiple_of(FRESH_EVERY),
            false => misses.is_multiple_of(2),
        };
        let candidate = match self.waiting.pop_front() {
            Some(candidate) => candidate,
            None if is_fresh || self.parents.leaders().next().is_none() => self.template()?,
            None => self.child()?,
        };
        let identity = alpha_fastexpr::canonical(&candidate.expression)?;
        self.asked.insert(XxHash3_128::oneshot(identity.as_bytes()) as u64).then_some(())?;
        let program = compile(&candidate.expression, &self.schema, &self.plan.settings).ok()?;
        Some((candidate, program))
    }

    /// A template has no sign of its own, so a coin gives it one.
    fn template(&mut self) -> Option<Candidate> {
        let text = self.sweep.next().or_else(|| self.ingredients.draw(&mut self.random))?;
        let tree = Tree::parse(&text)?;
        let tree = if self.random.bool() { tree.negated() } else { tree };
        Some(Candidate { expression: tree.to_string(), origin: Origin::Blind })
    }

    fn child(&mut self) -> Option<Candidate> {
        let mut parent = || Tree::parse(&self.parents.parent(&mut self.random)?.expression);
        let (parent, other) = (parent()?, parent()?);
        let mut breeder = Breeder { ingredients: &self.ingredients, random: &mut self.random };
        Some(Candidate {
            expression: breeder.child(&parent, &other)?.to_string(),
            origin: Origin::Bred,
        })
    }
}
