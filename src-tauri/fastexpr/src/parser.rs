//! From tokens to statements, by precedence climbing.

use crate::finding::Span;
use crate::lexer::{Kind, Token, tokens};
use crate::syntax::{Argument, Expr, Infix, Level, Node, Statement, SyntaxError};

pub const MAX_BYTES: usize = 64 * 1024;
/// How many calls, parentheses and operators may enclose one another.
pub const MAX_DEPTH: usize = 200;

type Parsed<T> = Result<T, SyntaxError>;

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: usize,
}

/// The last statement is the alpha, and assigns nothing.
pub(crate) fn parse(text: &str) -> Parsed<Vec<Statement<'_>>> {
    if text.len() > MAX_BYTES {
        return Err(SyntaxError::at(
            0..0,
            format!("the expression is longer than the limit of {MAX_BYTES} bytes"),
        ));
    }
    let mut parser = Parser { tokens: tokens(text)?, at: 0, depth: 0 };
    let mut statements = Vec::new();
    while parser.peek().kind != Kind::End {
        if parser.eat(";") {
            continue;
        }
        statements.push(Statement { variable: parser.label(), value: parser.expression()? });
        if parser.peek().kind != Kind::End && !parser.eat(";") {
            return Err(parser.unexpected("an operator, or `;` to end the statement"));
        }
    }
    match statements.last() {
        None => Err(SyntaxError::at(0..0, "the expression is empty")),
        Some(Statement { variable: Some((name, span)), .. }) => Err(SyntaxError::at(
            span.clone(),
            format!("the last statement must be the alpha, not an assignment; end with `; {name}`"),
        )),
        Some(_) => Ok(statements),
    }
}

impl<'a> Parser<'a> {
    fn expression(&mut self) -> Parsed<Expr<'a>> {
        let condition = self.binary(None)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.deeper(Self::expression)?;
        if !self.eat(":") {
            return Err(self.unexpected("the `:` of `? :`"));
        }
        let span = condition.span.clone();
        Ok(expr(
            Node::Conditional(Box::new([condition, then, self.deeper(Self::expression)?])),
            span,
        ))
    }

    /// Takes the operators that bind more tightly than `above`.
    fn binary(&mut self, above: Option<Level>) -> Parsed<Expr<'a>> {
        let mut left = self.unary()?;
        while let Some(level) = self.infix().map(Infix::level).filter(|&level| Some(level) > above)
        {
            let span = self.peek().span.clone();
            // Only a power groups from the right.
            let above = if level == Level::Power { Level::Product } else { level };
            let mut rest = Vec::new();
            while let Some(infix) = self.infix().filter(|infix| infix.level() == level) {
                self.take();
                rest.push((infix, self.deeper(|parser| parser.binary(Some(above)))?));
            }
            left = expr(Node::Chain(level, Box::new(left), rest), span);
        }
        Ok(left)
    }

    /// A sign binds more tightly than `^`, so `-x ^ 2` is `(-x) ^ 2`.
    fn unary(&mut self) -> Parsed<Expr<'a>> {
        let Token { kind, text, span } = self.peek().clone();
        if let Ok(prefix) = text.parse() {
            self.take();
            return Ok(expr(Node::Unary(prefix, Box::new(self.deeper(Self::unary)?)), span));
        }
        if kind == Kind::End || (kind == Kind::Symbol && text != "(") {
            return Err(self.unexpected("a value"));
        }
        self.take();
        let node = match (kind, text) {
            (Kind::Number, _) => Node::Number(text),
            (Kind::Text, _) => Node::Text(text),
            (Kind::Name, _) if self.peek().text == "(" => {
                Node::Call(text, self.deeper(Self::arguments)?)
            }
            (Kind::Name, _) => Node::Name(text),
            _ => {
                let inner = self.deeper(Self::expression)?;
                self.close(span, "an operator or `)`")?;
                return Ok(Expr { in_parentheses: true, ..inner });
            }
        };
        Ok(expr(node, span))
    }

    fn arguments(&mut self) -> Parsed<Vec<Argument<'a>>> {
        let opening = self.take().span;
        let mut arguments = Vec::new();
        while if arguments.is_empty() { self.peek().text != ")" } else { self.eat(",") } {
            arguments.push(Argument { name: self.label(), value: self.expression()? });
        }
        self.close(opening, "`,` or `)`")?;
        Ok(arguments)
    }

    /// `name =`, before a statement's value or an option's.
    fn label(&mut self) -> Option<(&'a str, Span)> {
        (self.peek().kind == Kind::Name && self.tokens[self.at + 1].text == "=").then(|| {
            let (name, _) = (self.take(), self.take());
            (name.text, name.span)
        })
    }

    fn close(&mut self, opening: Span, expected: &str) -> Parsed<()> {
        match self.eat(")") {
            true => Ok(()),
            false if matches!(self.peek().text, "" | ";") => {
                Err(SyntaxError::at(opening, "this `(` is never closed"))
            }
            false => Err(self.unexpected(expected)),
        }
    }

    fn deeper<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            let message = format!("the expression is nested deeper than the limit of {MAX_DEPTH}");
            return Err(SyntaxError::at(self.peek().span.clone(), message));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn unexpected(&self, expected: &str) -> SyntaxError {
        let Token { kind, text, span } = self.peek();
        let found = match kind {
            Kind::End => "the expression ends".into(),
            Kind::Text => "found a string".into(),
            _ => format!("found `{text:.40}`"),
        };
        SyntaxError::at(span.clone(), format!("expected {expected}, but {found}"))
    }

    fn infix(&self) -> Option<Infix> {
        self.peek().text.parse().ok()
    }

    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.at]
    }

    fn take(&mut self) -> Token<'a> {
        self.at += 1;
        self.tokens[self.at - 1].clone()
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.peek().text == symbol;
        self.at += usize::from(is_next);
        is_next
    }
}

fn expr(node: Node, span: Span) -> Expr {
    Expr { node, span, in_parentheses: false }
}
