//! One spelling for all expressions that are certainly the same.
//!
//! A missed duplicate costs one simulation, while a false merge hides an idea for good. So there is
//! no algebra here. The result is for hashing only: the platform gets the author's own text.

use std::collections::HashSet;

use crate::parser::parse;
use crate::syntax::{Argument, Expr, Level, Node};

/// Goes into every fingerprint. Any change to the rules below must change it.
pub const IDENTITY_VERSION: &str = "identity.v2";

/// Options that are never a number of days, where `20.0` is not known to mean `20`.
const REAL_OPTIONS: [&str; 8] =
    ["std", "hump", "limit", "sigma", "scale", "longscale", "shortscale", "constant"];

/// `None` if the text does not parse.
pub fn canonical(text: &str) -> Option<String> {
    let statements = parse(text).ok()?;
    let variables = statements.iter().filter_map(|statement| Some(statement.variable.as_ref()?.0));
    let mut writer = Writer { out: String::new(), variables: variables.collect() };
    for statement in &statements {
        writer.out.extend(statement.variable.iter().flat_map(|(name, _)| [name, "="]));
        writer.expr(&statement.value, false);
        writer.out.push(';');
    }
    Some(writer.out)
}

struct Writer<'a> {
    out: String,
    variables: HashSet<&'a str>,
}

impl Writer<'_> {
    /// `is_real` says that a number here cannot be a window.
    fn expr(&mut self, expr: &Expr, is_real: bool) {
        match &expr.node {
            Node::Number(digits) => self.out += &decimal(digits, is_real),
            Node::Text(text) | Node::Name(text) => self.out += text,
            Node::Call(name, arguments) => self.call(name, arguments),
            Node::Unary(sign, operand) => {
                self.out.extend(["(", sign.symbol()]);
                self.operand(operand, expr, is_real);
                self.out.push(')');
            }
            Node::Chain(_, first, rest) => {
                // A product with data is no window, whatever the number in it.
                let mut has_data = self.is_data(first);
                self.out += &"(".repeat(rest.len());
                self.operand(first, expr, self.is_data(&rest[0].1));
                for (infix, next) in rest {
                    self.out += infix.symbol();
                    self.operand(next, expr, has_data);
                    self.out.push(')');
                    has_data |= self.is_data(next);
                }
            }
            Node::Conditional(parts) => {
                for (symbol, part) in ["(", "?", ":"].into_iter().zip(&**parts) {
                    self.out += symbol;
                    self.operand(part, expr, false);
                }
                self.out.push(')');
            }
        }
    }

    fn operand(&mut self, operand: &Expr, parent: &Expr, is_real: bool) {
        let brackets = if operand.in_parentheses && reading_is_uncertain(operand, parent) {
            ["[", "]"]
        } else {
            [""; 2]
        };
        self.out += brackets[0];
        self.expr(operand, is_real);
        self.out += brackets[1];
    }

    /// Named arguments are sorted among the places that they hold.
    fn call(&mut self, name: &str, arguments: &[Argument]) {
        let mut named: Vec<_> =
            arguments.iter().filter_map(|a| Some((a.name.as_ref()?.0, &a.value))).collect();
        named.sort_by_key(|(name, _)| *name);
        let mut named = named.into_iter();
        self.out.extend([&name.to_ascii_lowercase(), "("]);
        for argument in arguments {
            match argument.name.as_ref().and_then(|_| named.next()) {
                Some((name, value)) => {
                    self.out.extend([name, "="]);
                    self.expr(value, REAL_OPTIONS.contains(&name));
                }
                None => self.expr(&argument.value, false),
            }
            self.out.push(',');
        }
        self.out.push(')');
    }

    fn is_data(&self, expr: &Expr) -> bool {
        match &expr.node {
            Node::Name(name) => !self.variables.contains(name),
            Node::Call(_, arguments) => {
                arguments.iter().any(|argument| self.is_data(&argument.value))
            }
            _ => expr.operands().into_iter().any(|operand| self.is_data(operand)),
        }
    }
}

/// Without its parentheses, the platform might group this otherwise than we do.
fn reading_is_uncertain(inner: &Expr, outer: &Expr) -> bool {
    match (&inner.node, &outer.node) {
        (Node::Chain(Level::Power, ..), _) => true,
        (inner, Node::Chain(Level::Power, ..)) => {
            matches!(inner, Node::Unary(..) | Node::Chain(..) | Node::Conditional(_))
        }
        (Node::Chain(Level::Comparison, ..), Node::Chain(Level::Comparison, ..))
        | (Node::Conditional(_), Node::Conditional(_)) => true,
        _ => false,
    }
}

/// Exact, with no rounding through a float.
fn decimal(digits: &str, is_real: bool) -> String {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    let has_point = !fraction.is_empty() || (digits.contains('.') && !is_real);
    format!("0{whole}{}{fraction}", if has_point { "." } else { "" })
}
