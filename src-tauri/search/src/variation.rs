//! The ways in which a good expression gives new ones.

use alpha_fastexpr::syntax::Infix;
use fastrand::Rng;

use crate::templates::{Ingredients, pick};
use crate::tree::{Node, Tree};

/// No child has more fields and operators, unless its parent had.
const MOST_PARTS: usize = 12;

const WRAPPERS: &[&str] = &[
    "rank(X)",
    "zscore(X)",
    "abs(X)",
    "sign(X)",
    "winsorize(X)",
    "group_rank(X, G)",
    "group_zscore(X, G)",
    "group_neutralize(X, G)",
    "ts_mean(X, D)",
    "ts_decay_linear(X, D)",
    "ts_delta(X, D)",
    "ts_delay(X, D)",
    "ts_zscore(X, D)",
    "ts_rank(X, D)",
    "ts_std_dev(X, D)",
];
/// Operators that take the same arguments, and answer a like question.
const INTERCHANGEABLE: [&[&str]; 6] = [
    &["rank", "zscore", "quantile"],
    &["group_rank", "group_zscore", "group_neutralize"],
    &["ts_mean", "ts_decay_linear", "ts_delay", "ts_std_dev"],
    &["ts_delta", "ts_av_diff", "ts_zscore", "ts_rank", "ts_scale"],
    &["ts_arg_max", "ts_arg_min"],
    &["ts_corr", "ts_covariance"],
];
/// Each keeps the order of the stocks.
const ORDER_KEEPING: [&str; 4] = ["rank", "zscore", "quantile", "winsorize"];

pub(crate) struct Breeder<'a> {
    pub ingredients: &'a Ingredients,
    pub random: &'a mut Rng,
}

impl Breeder<'_> {
    /// One change to `parent`, which may borrow from `other`. None if the change that was drawn
    /// does not apply, or gives nonsense.
    pub(crate) fn child(&mut self, parent: &Tree, other: &Tree) -> Option<Tree> {
        let child = match self.random.u32(..100) {
            ..25 => self.change(parent, Self::next_window),
            25..35 => self.change(parent, Self::other_name),
            35..50 => self.change(parent, Self::other_operator),
            50..68 => self.change(parent, Self::wrapped),
            68..80 => self.change(parent, Self::pruned),
            80..86 => self.graft(parent, other),
            86..92 => self.template().and_then(|template| self.graft(parent, &template)),
            92..97 => Some(sum(parent, other)),
            _ => self.template().map(|template| product(parent, &template)),
        }?;
        let is_small = child.parts() <= MOST_PARTS.max(parent.parts());
        (is_small && !child.subtrees().into_iter().any(is_pointless)).then_some(child)
    }

    /// Changes one of the places to which `change` applies.
    fn change(
        &mut self,
        tree: &Tree,
        mut change: impl FnMut(&mut Self, &Tree) -> Option<Tree>,
    ) -> Option<Tree> {
        let mut places: Vec<_> = tree.subtrees().into_iter().enumerate().collect();
        places.sort_by_cached_key(|_| self.random.u64(..));
        places.into_iter().find_map(|(at, part)| Some(tree.replacing(at, &change(self, part)?)))
    }

    fn next_window(&mut self, part: &Tree) -> Option<Tree> {
        let Node::Window(days) = part.node else { return None };
        let windows = &self.ingredients.windows;
        let (place, step) = (windows.partition_point(|&one| one < days), self.random.i32(-2..=2));
        let next = windows.get(place.checked_add_signed(step as isize)?)?;
        Some(Tree::new(Node::Window(*next), []))
    }

    fn other_name(&mut self, part: &Tree) -> Option<Tree> {
        let node = match part.node {
            Node::Field(_) => Node::Field(pick(&self.ingredients.fields, self.random)?.clone()),
            Node::Group(_) => Node::Group(pick(&self.ingredients.groups, self.random)?.clone()),
            _ => return None,
        };
        (node != part.node).then(|| Tree::new(node, []))
    }

    fn other_operator(&mut self, part: &Tree) -> Option<Tree> {
        let node = match part.node {
            Node::Call(name) => {
                let alike = INTERCHANGEABLE.iter().find(|alike| alike.contains(&name))?;
                Node::Call(pick(alike, self.random)?)
            }
            Node::Infix(Infix::Add | Infix::Divide) => Node::Infix(Infix::Subtract),
            Node::Infix(Infix::Subtract) => Node::Infix(Infix::Divide),
            Node::Infix(Infix::Multiply) => Node::Infix(Infix::Add),
            _ => return None,
        };
        Some(Tree::new(node, part.children.clone()))
    }

    fn wrapped(&mut self, part: &Tree) -> Option<Tree> {
        if !part.is_series() || part.node == Node::Negative {
            return None;
        }
        let wrapper = Tree::parse(&self.ingredients.fill_one_of(WRAPPERS, self.random)?)?;
        Some(wrapper.replacing(1, part))
    }

    fn pruned(&mut self, part: &Tree) -> Option<Tree> {
        let inputs: Vec<_> = part.children.iter().filter(|child| child.is_series()).collect();
        let kept = pick(&inputs, self.random).filter(|_| part.is_series())?;
        (part.node != Node::Negative).then(|| (*kept).clone())
    }

    fn graft(&mut self, tree: &Tree, donor: &Tree) -> Option<Tree> {
        let cuttings: Vec<_> = donor.subtrees().into_iter().filter(|one| one.is_series()).collect();
        let cutting = *pick(&cuttings, self.random)?;
        self.change(tree, |_, part| part.is_series().then(|| cutting.clone()))
    }

    fn template(&mut self) -> Option<Tree> {
        Tree::parse(&self.ingredients.draw(self.random)?)
    }
}

/// Both bets at once, at about equal weights.
fn sum(first: &Tree, second: &Tree) -> Tree {
    match ranked(second) {
        against @ Tree { node: Node::Negative, .. } => {
            Tree::new(Node::Infix(Infix::Subtract), [ranked(first), against.negated()])
        }
        along => Tree::new(Node::Infix(Infix::Add), [ranked(first), along]),
    }
}

/// The bet, made larger where `weight` is high.
fn product(bet: &Tree, weight: &Tree) -> Tree {
    Tree::new(Node::Infix(Infix::Multiply), [scaled("zscore", bet), ranked(weight)])
}

fn ranked(tree: &Tree) -> Tree {
    scaled("rank", tree)
}

/// On that operator's scale, with any sign outside it.
fn scaled(operator: &'static str, tree: &Tree) -> Tree {
    match tree.node {
        Node::Negative => scaled(operator, &tree.children[0]).negated(),
        Node::Call(name) if name.strip_prefix("group_") == Some(operator) => tree.clone(),
        Node::Call(name) if ORDER_KEEPING.contains(&name) => scaled(operator, &tree.children[0]),
        _ => Tree::new(Node::Call(operator), [tree.clone()]),
    }
}

/// Whether its outermost step adds nothing, so that a trial of it would be wasted.
fn is_pointless(tree: &Tree) -> bool {
    let inner = tree.children.first().map(|child| &child.node);
    match (&tree.node, inner) {
        (Node::Negative, Some(Node::Negative)) => true,
        (Node::Call("rank" | "quantile" | "group_rank"), Some(Node::Call(inner)))
            if ORDER_KEEPING.contains(inner) =>
        {
            true
        }
        (Node::Call("rank"), Some(Node::Call("group_rank"))) => true,
        (Node::Call("zscore" | "abs" | "sign" | "winsorize"), inner) => inner == Some(&tree.node),
        (Node::Call("ts_delay" | "ts_delta"), _) => false,
        _ => match &tree.children[..] {
            [.., Tree { node: Node::Window(1), .. }] => true,
            [first, second, ..] => first == second && first.is_series(),
            _ => false,
        },
    }
}
