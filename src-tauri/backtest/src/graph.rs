//! An expression as a graph of primitive operations, in which equal parts are one node.

use std::collections::HashMap;
use std::ops::Index;

use twox_hash::XxHash3_128;

use crate::kernels::{Binary, Daily, Scan, Statistic, Unary};

/// A node's inputs always come before it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    by_key: HashMap<Key, Id>,
}

/// A node's place in its graph.
pub(crate) type Id = usize;

/// Equal for nodes that compute the same thing, in whichever graph.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u128);

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub op: Op,
    pub inputs: Vec<Id>,
    pub key: Key,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Op {
    Source(Source),
    /// Reads only that day's row of each input, so a chain of them needs no grid in between.
    Daily(Daily),
    /// Its input of so many days ago.
    Delay(usize),
    Window(Statistic, usize),
    Scan(Scan),
    /// Over the input, its groups, and its count, mean, deviation, lowest and highest in the window.
    GroupBackfill {
        days: usize,
        deviations: f64,
    },
}

/// What is there without being computed.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Source {
    Field(String),
    Group(String),
    Membership,
    Constant(f32),
}

impl Graph {
    pub(crate) fn add(&mut self, op: Op, inputs: &[Id]) -> Id {
        let mut spelling = format!("{op:?}").into_bytes();
        spelling.extend(inputs.iter().flat_map(|&input| self[input].key.0.to_le_bytes()));
        let key = Key(XxHash3_128::oneshot(&spelling));
        *self.by_key.entry(key).or_insert_with(|| {
            self.nodes.push(Node { op, inputs: inputs.into(), key });
            self.nodes.len() - 1
        })
    }

    pub(crate) fn source(&mut self, source: Source) -> Id {
        self.add(Op::Source(source), &[])
    }

    pub(crate) fn field(&mut self, name: &str) -> Id {
        self.source(Source::Field(name.into()))
    }

    pub(crate) fn constant(&mut self, value: f64) -> Id {
        self.source(Source::Constant((value as f32).clamp(f32::MIN, f32::MAX)))
    }

    pub(crate) fn daily(&mut self, op: Daily, inputs: &[Id]) -> Id {
        self.add(Op::Daily(op), inputs)
    }

    pub(crate) fn unary(&mut self, op: Unary, x: Id) -> Id {
        match (op, &self[x].op, &self[x].inputs[..]) {
            // As in `-ts_delta(x, d)`, which is common enough to save a pass for.
            (Unary::Negate, Op::Daily(Daily::Binary(Binary::Subtract)), &[left, right]) => {
                self.binary(Binary::Subtract, right, left)
            }
            _ => self.daily(Daily::Unary(op), &[x]),
        }
    }

    pub(crate) fn binary(&mut self, op: Binary, x: Id, y: Id) -> Id {
        match (op, self.constant_of(y)) {
            (Binary::Multiply | Binary::Power, Some(1.0)) | (Binary::Add, Some(0.0)) => x,
            (Binary::Multiply, Some(-1.0)) => self.unary(Unary::Negate, x),
            (Binary::Power, Some(2.0)) => self.binary(Binary::Multiply, x, x),
            (Binary::Power, Some(0.5)) => self.unary(Unary::Sqrt, x),
            _ => self.daily(Daily::Binary(op), &[x, y]),
        }
    }

    pub(crate) fn with_constant(&mut self, op: Binary, x: Id, y: f64) -> Id {
        let y = self.constant(y);
        self.binary(op, x, y)
    }

    pub(crate) fn delay(&mut self, x: Id, days: usize) -> Id {
        if days == 0 { x } else { self.add(Op::Delay(days), &[x]) }
    }

    pub(crate) fn window(&mut self, statistic: Statistic, inputs: &[Id], days: usize) -> Id {
        self.add(Op::Window(statistic, days), inputs)
    }

    pub(crate) fn constant_of(&self, id: Id) -> Option<f32> {
        match self[id].op {
            Op::Source(Source::Constant(value)) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The nodes that the roots depend on, inputs first. What `is_known` needs none of its inputs.
    pub(crate) fn needed(&self, roots: &[Id], is_known: impl Fn(Id) -> bool) -> Vec<Id> {
        let mut is_needed = vec![false; self.len()];
        roots.iter().for_each(|&root| is_needed[root] = true);
        for id in (0..self.len()).rev() {
            if is_needed[id] && !is_known(id) {
                self[id].inputs.iter().for_each(|&input| is_needed[input] = true);
            }
        }
        (0..self.len()).filter(|&id| is_needed[id]).collect()
    }
}

impl Index<Id> for Graph {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Op {
    /// Whether computing it takes much longer than reading it back would.
    pub(crate) fn is_costly(&self) -> bool {
        match self {
            Self::Source(_) | Self::Delay(_) => false,
            Self::Daily(op) => op.is_costly(),
            Self::Window(..) | Self::Scan(_) | Self::GroupBackfill { .. } => true,
        }
    }
}
