//! Checking names and the kinds of values against a catalogue.

mod call;

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::finding::{Span, nearest};
use crate::syntax::{Expr, Infix, Node, Prefix, Statement, SyntaxError};
use crate::{Catalogue, FieldType, Finding, Severity, Topic};

/// Past this many, further findings of that severity would only bury the first.
const MAX_FINDINGS: usize = 20;
const CONSTANTS: [&str; 4] = ["true", "false", "nan", "inf"];
/// Every region has these, whichever dataset was captured.
const GROUPS: [&str; 6] = ["market", "sector", "industry", "subindustry", "country", "exchange"];

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{\{[^{}]*\}\}|<[A-Za-z_][A-Za-z0-9_ ]*/?>|(?-u:\b)(?:TODO|PLACEHOLDER)(?-u:\b)")
        .expect("a pattern")
});

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Field(FieldType),
    Number(f64),
    Text,
    /// Computed, or not known.
    Any,
}

struct Checker<'a> {
    text: &'a str,
    catalogue: &'a Catalogue,
    /// By name in lower case, since it is not known whether case counts.
    variables: HashMap<String, Variable>,
    findings: Vec<Finding>,
}

struct Variable {
    kind: Kind,
    span: Span,
    is_used: bool,
}

/// In the order of the text. The expression is valid if none is an error.
pub fn check(text: &str, catalogue: &Catalogue) -> Vec<Finding> {
    let statements = match parse(text) {
        Ok(statements) => statements,
        Err(finding) => return vec![finding],
    };
    let mut checker = Checker { text, catalogue, variables: HashMap::new(), findings: Vec::new() };
    for (number, statement) in (1..).zip(&statements) {
        let kind = checker.kind_of(&statement.value);
        match &statement.variable {
            Some((name, span)) => {
                let is_used = checker
                    .variables
                    .get(&name.to_ascii_lowercase())
                    .is_some_and(|old| old.is_used);
                checker.variables.insert(
                    name.to_ascii_lowercase(),
                    Variable { kind, span: span.clone(), is_used },
                );
            }
            None if number == statements.len() && kind == Kind::Field(FieldType::Group) => {
                let message = "this is a group, which sorts stocks into classes and scores none";
                checker.warn(&statement.value.span, message.into())
            }
            None if number == statements.len() => {
                checker.expect_series(kind, &statement.value, Severity::Error)
            }
            None => {
                checker.warn(&statement.value.span, "this statement's value is never used".into())
            }
        }
    }
    let mut unused: Vec<_> =
        checker.variables.values().filter(|v| !v.is_used).map(|v| v.span.clone()).collect();
    unused.sort_by_key(|span| span.start);
    for span in unused {
        checker.warn(&span, format!("the variable {} is never used", &text[span.clone()]));
    }
    checker.findings.sort_by_key(|finding| (finding.line, finding.column));
    checker.findings
}

/// The statements in order. The last is the alpha, and assigns nothing.
pub fn parse(text: &str) -> Result<Vec<Statement<'_>>, Finding> {
    crate::parser::parse(text).map_err(|error| unparsed(text, error))
}

/// A placeholder is looked for only here, since `a < b > c` is none.
fn unparsed(text: &str, error: SyntaxError) -> Finding {
    let placeholder = PLACEHOLDER.find(text).filter(|_| text.len() <= crate::MAX_BYTES);
    let SyntaxError { span, message } = placeholder.map_or(error, |found| {
        SyntaxError::at(
            found.range(),
            format!("the placeholder {:.40} was never filled in", found.as_str()),
        )
    });
    Finding::new(Severity::Error, Topic::Expression, text, &span, message)
}

impl Checker<'_> {
    fn kind_of(&mut self, expr: &Expr) -> Kind {
        match &expr.node {
            Node::Number(digits) => digits.parse().map_or(Kind::Any, Kind::Number),
            Node::Text(_) => Kind::Text,
            Node::Name(name) => {
                self.resolve(name).unwrap_or_else(|| self.unknown_name(name, &expr.span))
            }
            Node::Call(name, arguments) => self.call(name, &expr.span, arguments),
            node => {
                let mut last = Kind::Any;
                for operand in expr.operands() {
                    last = self.kind_of(operand);
                    self.expect_series(last, operand, Severity::Error);
                }
                match (node, last) {
                    (Node::Unary(Prefix::Minus, _), Kind::Number(number)) => Kind::Number(-number),
                    (Node::Chain(_, _, rest), _)
                        if rest.iter().any(|(infix, _)| *infix == Infix::Remainder) =>
                    {
                        self.warn(&expr.span, "the platform may not know `%`".into());
                        Kind::Any
                    }
                    _ => Kind::Any,
                }
            }
        }
    }

    fn resolve(&mut self, name: &str) -> Option<Kind> {
        let name = name.to_ascii_lowercase();
        if let Some(variable) = self.variables.get_mut(&name) {
            variable.is_used = true;
            return Some(variable.kind);
        }
        match self.catalogue.fields.as_ref().map(|fields| fields.0.get(&name)) {
            _ if GROUPS.contains(&&*name) => Some(Kind::Field(FieldType::Group)),
            Some(Some(&kind)) => Some(Kind::Field(kind)),
            Some(None) if !CONSTANTS.contains(&&*name) => None,
            _ => Some(Kind::Any),
        }
    }

    fn unknown_name(&mut self, name: &str, span: &Span) -> Kind {
        let Catalogue { operators, fields } = self.catalogue;
        match operators.as_ref().and_then(|operators| operators.0.get(&name.to_ascii_lowercase())) {
            // Some, such as `universe_size`, are written without parentheses.
            Some(None) => {}
            Some(Some(signature)) if signature.required.is_empty() => {}
            Some(Some(_)) => self.error(
                Topic::Field,
                span,
                format!("{name} is an operator, and needs its inputs"),
            ),
            None if self.is_full(Severity::Error) => {}
            None => {
                let fields = fields.iter().flat_map(|fields| fields.0.keys());
                let suggestion = nearest(
                    name,
                    fields.chain(self.variables.keys()).map(String::as_str).chain(GROUPS),
                );
                self.report(
                    Severity::Error,
                    Topic::Field,
                    span,
                    format!("there is no field or variable {name:.100}"),
                    suggestion,
                );
            }
        }
        Kind::Any
    }

    /// For a place that wants one number per stock and day.
    fn expect_series(&mut self, kind: Kind, expr: &Expr, severity: Severity) {
        let (topic, message) = match kind {
            Kind::Field(FieldType::Vector) => {
                (Topic::Field, "this is a VECTOR; reduce it first, with vec_avg or vec_sum")
            }
            Kind::Text => (Topic::Expression, "a string can only be the value of a named option"),
            _ => return,
        };
        self.report(severity, topic, &expr.span, message.into(), None);
    }

    fn error(&mut self, topic: Topic, span: &Span, message: String) {
        self.report(Severity::Error, topic, span, message, None);
    }

    fn warn(&mut self, span: &Span, message: String) {
        self.report(Severity::Warning, Topic::Expression, span, message, None);
    }

    fn report(
        &mut self,
        severity: Severity,
        topic: Topic,
        span: &Span,
        message: String,
        suggestion: Option<String>,
    ) {
        if !self.is_full(severity) {
            self.findings.push(Finding {
                suggestion,
                ..Finding::new(severity, topic, self.text, span, message)
            });
        }
    }

    fn is_full(&self, severity: Severity) -> bool {
        self.findings.iter().filter(|finding| finding.severity == severity).count() >= MAX_FINDINGS
    }
}
