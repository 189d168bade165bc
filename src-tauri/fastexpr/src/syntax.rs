//! The syntax tree. It borrows its names from the text.

use strum::{EnumString, IntoStaticStr};

use crate::finding::Span;

#[derive(Debug)]
pub struct Statement<'a> {
    pub variable: Option<(&'a str, Span)>,
    pub value: Expr<'a>,
}

#[derive(Debug)]
pub struct Expr<'a> {
    pub node: Node<'a>,
    /// For a call, just its name.
    pub span: Span,
    pub in_parentheses: bool,
}

#[derive(Debug)]
pub enum Node<'a> {
    /// As written, so that no digit is lost.
    Number(&'a str),
    /// With its quotes.
    Text(&'a str),
    Name(&'a str),
    Call(&'a str, Vec<Argument<'a>>),
    Unary(Prefix, Box<Expr<'a>>),
    /// Operators of one level, from the left. A long sum is wide and not deep, so it costs no stack.
    Chain(Level, Box<Expr<'a>>, Vec<(Infix, Expr<'a>)>),
    Conditional(Box<[Expr<'a>; 3]>),
}

#[derive(Debug)]
pub struct Argument<'a> {
    pub name: Option<(&'a str, Span)>,
    pub value: Expr<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
pub enum Prefix {
    #[strum(serialize = "-")]
    Minus,
    #[strum(serialize = "+")]
    Plus,
    #[strum(serialize = "!")]
    Not,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
pub enum Infix {
    #[strum(serialize = "||")]
    Or,
    #[strum(serialize = "&&")]
    And,
    #[strum(serialize = "==")]
    Equal,
    #[strum(serialize = "!=")]
    NotEqual,
    #[strum(serialize = "<")]
    Less,
    #[strum(serialize = "<=")]
    LessEqual,
    #[strum(serialize = ">")]
    Greater,
    #[strum(serialize = ">=")]
    GreaterEqual,
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "-")]
    Subtract,
    #[strum(serialize = "*")]
    Multiply,
    #[strum(serialize = "/")]
    Divide,
    #[strum(serialize = "%")]
    Remainder,
    #[strum(serialize = "^")]
    Power,
}

/// Loosest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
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

impl Prefix {
    pub fn symbol(self) -> &'static str {
        self.into()
    }
}

impl Infix {
    pub fn symbol(self) -> &'static str {
        self.into()
    }

    pub fn level(self) -> Level {
        match self {
            Self::Or => Level::Or,
            Self::And => Level::And,
            Self::Equal
            | Self::NotEqual
            | Self::Less
            | Self::LessEqual
            | Self::Greater
            | Self::GreaterEqual => Level::Comparison,
            Self::Add | Self::Subtract => Level::Sum,
            Self::Multiply | Self::Divide | Self::Remainder => Level::Product,
            Self::Power => Level::Power,
        }
    }
}

impl<'a> Expr<'a> {
    /// What an operator applies to. A call's arguments are not among them.
    pub fn operands(&self) -> Vec<&Self> {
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
