//! The syntax tree. It borrows its names from the text.

use crate::finding::Span;

#[derive(Debug)]
pub(crate) struct Statement<'a> {
    pub variable: Option<(&'a str, Span)>,
    pub value: Expr<'a>,
}

#[derive(Debug)]
pub(crate) struct Expr<'a> {
    pub node: Node<'a>,
    /// For a call, just its name.
    pub span: Span,
    pub in_parentheses: bool,
}

#[derive(Debug)]
pub(crate) enum Node<'a> {
    Number(&'a str),
    /// With its quotes.
    Text(&'a str),
    Name(&'a str),
    Call(&'a str, Vec<Argument<'a>>),
    Unary(&'a str, Box<Expr<'a>>),
    /// Operators of one level, from the left. A long sum is wide and not deep, so it costs no stack.
    Chain(Level, Box<Expr<'a>>, Vec<(&'a str, Expr<'a>)>),
    Conditional(Box<[Expr<'a>; 3]>),
}

#[derive(Debug)]
pub(crate) struct Argument<'a> {
    pub name: Option<(&'a str, Span)>,
    pub value: Expr<'a>,
}

/// Loosest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
}

#[derive(Debug)]
pub(crate) struct SyntaxError {
    pub span: Span,
    pub message: String,
}

impl Level {
    pub(crate) fn of(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "||" => Self::Or,
            "&&" => Self::And,
            "==" | "!=" | "<" | "<=" | ">" | ">=" => Self::Comparison,
            "+" | "-" => Self::Sum,
            "*" | "/" | "%" => Self::Product,
            "^" => Self::Power,
            _ => return None,
        })
    }
}

impl<'a> Expr<'a> {
    /// What an operator applies to. A call's arguments are not among them.
    pub(crate) fn operands(&self) -> Vec<&Self> {
        match &self.node {
            Node::Unary(_, operand) => vec![operand],
            Node::Chain(_, first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, next)| next)).collect()
            }
            Node::Conditional(parts) => parts.iter().collect(),
            _ => Vec::new(),
        }
    }
}

impl SyntaxError {
    pub(crate) fn at(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }
}
