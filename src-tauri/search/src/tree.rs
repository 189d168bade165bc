//! An expression as a tree that can be cut and grafted. Variables are written out in full.

use std::collections::HashMap;
use std::fmt;

use alpha_backtest::{OPERATORS, ParameterKind};
use alpha_fastexpr::syntax::{Argument, Expr, Infix, Level, Node as Syntax, Prefix};

/// Writing variables out can double a tree with each statement, so there has to be a bound.
const MOST_NODES: usize = 400;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tree {
    pub node: Node,
    pub children: Vec<Tree>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Node {
    Field(String),
    Group(String),
    Window(u32),
    /// Any other number, flag or text, as it was written.
    Literal(String),
    Negative,
    Infix(Infix),
    Call(&'static str),
    /// An argument that is given by this name.
    Named(String),
}

impl Tree {
    /// None if it does not parse, calls an unknown operator or is very large.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (mut reader, mut last) = (Reader::default(), None);
        for statement in alpha_fastexpr::parse(text).ok()? {
            let tree = reader.read(&statement.value, ParameterKind::Series)?;
            if let Some((name, _)) = statement.variable {
                reader.variables.insert(name.to_ascii_lowercase(), tree.clone());
            }
            last = Some(tree);
        }
        last
    }

    pub(crate) fn new(node: Node, children: impl Into<Vec<Self>>) -> Self {
        Self { node, children: children.into() }
    }

    pub(crate) fn negated(mut self) -> Self {
        match self.node {
            Node::Negative => self.children.remove(0),
            _ => Self::new(Node::Negative, [self]),
        }
    }

    /// Itself and all below it, parents first.
    pub(crate) fn subtrees(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::subtrees)).collect()
    }

    /// With another tree at that place of [`Self::subtrees`].
    pub(crate) fn replacing(&self, place: usize, other: &Self) -> Self {
        let Some(mut left) = place.checked_sub(1) else { return other.clone() };
        let mut tree = self.clone();
        for child in &mut tree.children {
            match left.checked_sub(child.subtrees().len()) {
                Some(beyond) => left = beyond,
                None => {
                    *child = child.replacing(left, other);
                    break;
                }
            }
        }
        tree
    }

    pub(crate) fn with_windows(&self, change: &impl Fn(u32) -> u32) -> Self {
        let node = match &self.node {
            Node::Window(days) => Node::Window(change(*days)),
            other => other.clone(),
        };
        Self { node, children: self.children.iter().map(|one| one.with_windows(change)).collect() }
    }

    /// How many fields and operators it has. A sign is free.
    pub(crate) fn parts(&self) -> usize {
        let own = matches!(self.node, Node::Field(_) | Node::Infix(_) | Node::Call(_));
        usize::from(own) + self.children.iter().map(Self::parts).sum::<usize>()
    }

    /// Whether it gives data, and not a group, a constant or an argument's name.
    pub(crate) fn is_series(&self) -> bool {
        match self.node {
            Node::Field(_) => true,
            Node::Call("bucket" | "densify") => false,
            Node::Negative | Node::Infix(_) | Node::Call(_) => {
                self.children.iter().any(Self::is_series)
            }
            Node::Group(_) | Node::Window(_) | Node::Literal(_) | Node::Named(_) => false,
        }
    }

    /// Whether it needs brackets to stand on that side of `infix`.
    fn is_looser(&self, infix: Infix, on_the_right: bool) -> bool {
        let level = infix.level();
        match self.node {
            Node::Infix(own) if own.level() == level => {
                on_the_right || matches!(level, Level::Power | Level::Comparison)
            }
            Node::Infix(own) => own.level() < level,
            Node::Negative => on_the_right || level == Level::Power,
            _ => false,
        }
    }
}

#[derive(Default)]
struct Reader {
    variables: HashMap<String, Tree>,
}

impl Reader {
    /// `wanted` is what its place takes, which tells a window from a number and a group from a field.
    fn read(&self, expr: &Expr, wanted: ParameterKind) -> Option<Tree> {
        let series = |expr| self.read(expr, ParameterKind::Series);
        let leaf = |node| Tree::new(node, []);
        let tree = match &expr.node {
            Syntax::Number(digits) => match (wanted, digits.parse()) {
                (ParameterKind::Window, Ok(days)) => leaf(Node::Window(days)),
                _ => leaf(Node::Literal((*digits).into())),
            },
            Syntax::Text(text) => leaf(Node::Literal((*text).into())),
            Syntax::Name(name) => self.name(name.to_ascii_lowercase(), wanted),
            Syntax::Call(name, arguments) => self.call(name, arguments)?,
            Syntax::Unary(Prefix::Plus, operand) => series(operand)?,
            Syntax::Unary(Prefix::Minus, operand) => series(operand)?.negated(),
            Syntax::Unary(Prefix::Not, operand) => Tree::new(Node::Call("not"), [series(operand)?]),
            Syntax::Chain(_, first, rest) => {
                rest.iter().try_fold(series(first)?, |left, (infix, right)| {
                    bounded(Tree::new(Node::Infix(*infix), [left, series(right)?]))
                })?
            }
            Syntax::Conditional(parts) => {
                let parts: Option<Vec<_>> = parts.iter().map(series).collect();
                Tree::new(Node::Call("if_else"), parts?)
            }
        };
        bounded(tree)
    }

    fn name(&self, name: String, wanted: ParameterKind) -> Tree {
        let node = match (self.variables.get(&name), wanted) {
            (Some(Tree { node: Node::Literal(text), .. }), ParameterKind::Window) => {
                text.parse().map_or_else(|_| Node::Literal(text.clone()), Node::Window)
            }
            (Some(Tree { node: Node::Field(name), .. }), ParameterKind::Group) => {
                Node::Group(name.clone())
            }
            (Some(value), _) => return value.clone(),
            (None, _) if matches!(&*name, "true" | "false" | "nan") => Node::Literal(name),
            (None, ParameterKind::Series) => Node::Field(name),
            (None, ParameterKind::Group) => Node::Group(name),
            (None, _) => Node::Literal(name),
        };
        Tree::new(node, [])
    }

    fn call(&self, name: &str, arguments: &[Argument]) -> Option<Tree> {
        let operator = OPERATORS.iter().find(|known| known.name.eq_ignore_ascii_case(name))?;
        let argument = |(place, argument): (usize, &Argument)| match argument.name {
            Some((name, _)) => {
                let mut parameters = operator.parameters.iter();
                let parameter = parameters.find(|known| known.name.eq_ignore_ascii_case(name))?;
                let value = self.read(&argument.value, parameter.kind)?;
                Some(Tree::new(Node::Named(name.into()), [value]))
            }
            None if operator.variadic => self.read(&argument.value, ParameterKind::Series),
            None => self.read(&argument.value, operator.parameters.get(place)?.kind),
        };
        let children: Option<Vec<_>> = arguments.iter().enumerate().map(argument).collect();
        Some(Tree::new(Node::Call(operator.name), children?))
    }
}

fn bounded(tree: Tree) -> Option<Tree> {
    fn nodes(tree: &Tree) -> usize {
        1 + tree.children.iter().map(nodes).sum::<usize>()
    }
    (nodes(&tree) <= MOST_NODES).then_some(tree)
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = |place: usize, in_brackets: bool| match in_brackets {
            true => format!("({})", self.children[place]),
            false => self.children[place].to_string(),
        };
        match &self.node {
            Node::Field(text) | Node::Group(text) | Node::Literal(text) => f.write_str(text),
            Node::Window(days) => write!(f, "{days}"),
            Node::Named(name) => write!(f, "{name}={}", self.children[0]),
            Node::Negative => {
                let is_compound = matches!(self.children[0].node, Node::Infix(_) | Node::Negative);
                write!(f, "-{}", operand(0, is_compound))
            }
            Node::Infix(infix) => {
                let side = |at: usize| operand(at, self.children[at].is_looser(*infix, at == 1));
                write!(f, "{} {} {}", side(0), infix.symbol(), side(1))
            }
            Node::Call(name) => {
                let arguments: Vec<_> = self.children.iter().map(Self::to_string).collect();
                write!(f, "{name}({})", arguments.join(", "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_writes_what_it_read_and_reads_that_again_as_the_same_tree() {
        for (text, written) in [
            ("RANK( -ts_delta(Close,5) )", "rank(-ts_delta(close, 5))"),
            ("(a - b) - (c - d) * -e / (f / g)", "a - b - (c - d) * (-e) / (f / g)"),
            ("-(a + b) + (-a) ^ (b ^ c)", "-(a + b) + (-a) ^ (b ^ c)"),
            ("a > 0 && !b ? - -a : 1.5", "if_else(a > 0 && not(b), a, 1.5)"),
            ("d = 5; x = a - b; ts_mean(x, d) / x", "ts_mean(a - b, 5) / (a - b)"),
            (
                "winsorize(add(a, b, c, filter=true), std=4)",
                "winsorize(add(a, b, c, filter=true), std=4)",
            ),
        ] {
            let tree = Tree::parse(text).unwrap();
            assert_eq!(tree.to_string(), written);
            assert_eq!(Tree::parse(written), Some(tree));
        }
    }

    #[test]
    fn it_tells_windows_and_groups_from_numbers_and_fields() {
        let tree = Tree::parse("g = sector; group_rank(ts_mean(close * 5, 5), g)").unwrap();
        let doubled = tree.with_windows(&|days| days * 2);
        assert_eq!(doubled.to_string(), "group_rank(ts_mean(close * 5, 10), sector)");
        assert_eq!((tree.parts(), &tree.children[1].node), (4, &Node::Group("sector".into())));
        let volume = Tree::parse("volume").unwrap();
        assert_eq!(
            tree.replacing(2, &volume).to_string(),
            "group_rank(ts_mean(volume, 5), sector)"
        );
    }

    #[test]
    fn variables_that_double_at_each_step_give_no_tree() {
        assert_eq!(Tree::parse(&format!("x = close; {} x", "x = x + x; ".repeat(60))), None);
    }
}
