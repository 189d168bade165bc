//! What names, numbers and the signs between them stand for.

use alpha_fastexpr::syntax::{Expr, Infix, Node, Prefix};
use alpha_fastexpr::{Span, Topic, nearest};

use super::Compiler;
use crate::graph::{Id, Op, Source};
use crate::kernels::{Binary, Daily, Unary};
use crate::{MARKET, Operator};

/// People write these without thinking of them as data, so their absence gets its own words.
const USUAL_GROUPS: [&str; 5] = ["sector", "industry", "subindustry", "country", "exchange"];

#[derive(Debug, Clone)]
pub(crate) enum Value {
    /// Known now, so it can be a window or an option.
    Number(f64),
    Text(String),
    Series(Id),
    /// A series of small whole numbers from 0.
    Group(Id),
}

impl Compiler<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Option<Value> {
        match &expr.node {
            Node::Number(digits) => Some(Value::Number(digits.parse().unwrap_or(f64::NAN))),
            Node::Text(quoted) => Some(Value::Text(quoted[1..quoted.len() - 1].into())),
            Node::Name(name) => self.name(name, &expr.span),
            Node::Call(name, arguments) => self.call(name, &expr.span, arguments),
            Node::Unary(prefix, operand) => self.prefixed(*prefix, operand),
            Node::Chain(_, first, rest) => {
                let mut left = self.value(first);
                for (infix, next) in rest {
                    let right = self.value(next);
                    left = self.infixed(*infix, (left, &first.span), (right, &next.span), expr);
                }
                left
            }
            Node::Conditional(parts) => {
                let [condition, x, y] = parts.each_ref().map(|part| {
                    let value = self.value(part);
                    self.series(value, &part.span)
                });
                Some(Value::Series(self.graph.daily(Daily::IfElse, &[condition?, x?, y?])))
            }
        }
    }

    pub(super) fn series(&mut self, value: Option<Value>, span: &Span) -> Option<Id> {
        match value? {
            Value::Number(number) => Some(self.graph.constant(number)),
            Value::Series(id) => Some(id),
            // It is no error, since arithmetic on groups is how two of them are combined.
            Value::Group(id) => {
                if let Op::Source(Source::Group(name)) = &self.graph[id].op {
                    let message = format!(
                        "{name} is a group, and its numbers are only labels; to compare the stocks \
                         within it, write group_rank(x, {name})"
                    );
                    self.warn(Topic::Field, span, message);
                }
                Some(id)
            }
            Value::Text(_) => {
                self.refuse(Topic::Expression, span, "a string can only be the value of an option")
            }
        }
    }

    pub(super) fn group(&mut self, value: Option<Value>, span: &Span) -> Option<Id> {
        match value? {
            Value::Group(id) => Some(id),
            Value::Text(_) => {
                self.refuse(Topic::Expression, span, "a group is written without quotes")
            }
            Value::Series(id) if matches!(self.graph[id].op, Op::Source(Source::Field(_))) => {
                let message = "this must be a group, such as sector, or one made by bucket";
                self.refuse(Topic::Field, span, message)
            }
            computed => {
                let codes = self.series(Some(computed), span)?;
                Some(self.graph.daily(Daily::Densify, &[codes]))
            }
        }
    }

    fn name(&mut self, written: &str, span: &Span) -> Option<Value> {
        let name = written.to_ascii_lowercase();
        if let Some(value) = self.variables.get(&name) {
            return value.clone();
        }
        Some(match &*name {
            MARKET => Value::Group(self.graph.constant(0.0)),
            _ if self.schema.has_field(&name) => Value::Series(self.graph.field(&name)),
            _ if self.schema.has_group(&name) => {
                Value::Group(self.graph.source(Source::Group(name)))
            }
            "true" => Value::Number(1.0),
            "false" => Value::Number(0.0),
            "nan" => Value::Number(f64::NAN),
            "inf" => Value::Number(f64::INFINITY),
            _ => return self.unknown_name(&name, span),
        })
    }

    fn unknown_name(&mut self, name: &str, span: &Span) -> Option<Value> {
        if let Some(operator) = Operator::named(name) {
            let message = format!("{name} is an operator, and is used as {}", operator.signature());
            return self.refuse(Topic::Field, span, message);
        }
        let message = if USUAL_GROUPS.contains(&name) {
            format!("these prices have no group {name}, which an import of groups would add")
        } else {
            format!("there is no field or variable {name:.100}")
        };
        self.suggest(Topic::Field, span, message, |Self { schema, variables, .. }| {
            let variables = variables.keys().map(String::as_str);
            nearest(name, schema.fields().chain(schema.groups()).chain(variables))
        })
    }

    fn prefixed(&mut self, prefix: Prefix, operand: &Expr) -> Option<Value> {
        let value = self.value(operand)?;
        let op = match (prefix, &value) {
            (Prefix::Plus, _) => return Some(value),
            (Prefix::Minus, Value::Number(number)) => return Some(Value::Number(-number)),
            (Prefix::Minus, _) => Unary::Negate,
            (Prefix::Not, _) => Unary::Not,
        };
        let x = self.series(Some(value), &operand.span)?;
        Some(Value::Series(self.graph.unary(op, x)))
    }

    fn infixed(
        &mut self,
        infix: Infix,
        left: (Option<Value>, &Span),
        right: (Option<Value>, &Span),
        chain: &Expr,
    ) -> Option<Value> {
        if let (Some(Value::Number(x)), Some(Value::Number(y))) = (&left.0, &right.0)
            && let Some(number) = arithmetic(infix, *x, *y)
        {
            return Some(Value::Number(number));
        }
        let op = match infix {
            Infix::Or => Binary::Or,
            Infix::And => Binary::And,
            Infix::Equal => Binary::Equal,
            Infix::NotEqual => Binary::NotEqual,
            Infix::Less => Binary::Less,
            Infix::LessEqual => Binary::LessEqual,
            Infix::Greater => Binary::Greater,
            Infix::GreaterEqual => Binary::GreaterEqual,
            Infix::Add => Binary::Add,
            Infix::Subtract => Binary::Subtract,
            Infix::Multiply => Binary::Multiply,
            Infix::Divide => Binary::Divide,
            Infix::Power => Binary::Power,
            Infix::Remainder => {
                return self.refuse(Topic::Operator, &chain.span, "`%` cannot run locally");
            }
        };
        let (x, y) = (self.series(left.0, left.1), self.series(right.0, right.1));
        Some(Value::Series(self.graph.binary(op, x?, y?)))
    }
}

/// So that a window can be written as `2 * days`.
fn arithmetic(infix: Infix, x: f64, y: f64) -> Option<f64> {
    let number = match infix {
        Infix::Add => x + y,
        Infix::Subtract => x - y,
        Infix::Multiply => x * y,
        Infix::Divide => x / y,
        _ => return None,
    };
    Some(if (number as f32).is_finite() { number } else { f64::NAN })
}
