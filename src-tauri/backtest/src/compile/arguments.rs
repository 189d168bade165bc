//! Matching a call's arguments to its operator's parameters.

use alpha_fastexpr::syntax::{Argument, Expr, Node};
use alpha_fastexpr::{Span, Topic, nearest};

use super::call::Call;
use super::values::Value;
use super::{Compiler, MAX_WINDOW};
use crate::{OPERATORS, Operator, Parameter, ParameterKind};

/// Other names that BRAIN's own pages give to parameters.
const ALIASES: [(&str, &str); 4] =
    [("lookback", "d"), ("days", "d"), ("g", "group"), ("alpha", "x")];

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        name: &str,
        span: &Span,
        arguments: &[Argument],
    ) -> Option<Value> {
        let Some(operator) = Operator::named(name) else {
            return self.unknown_operator(&name.to_ascii_lowercase(), span);
        };
        let mut call = Call::new(self, operator, span);
        let mut is_sound = true;
        for (parameter, expr) in call.compiler.bind(operator, span, arguments)? {
            is_sound &= call.take(parameter, expr).is_some();
        }
        if is_sound { (operator.lower)(&mut call) } else { None }
    }

    fn unknown_operator(&mut self, name: &str, span: &Span) -> Option<Value> {
        if name.starts_with("vec_") {
            let message = format!("{name:.100} cannot run locally: prices have no vector fields");
            return self.refuse(Topic::Operator, span, message);
        }
        let message =
            format!("{name:.100} cannot run locally: it is not one of the base operators");
        let names = OPERATORS.iter().map(|operator| operator.name);
        self.suggest(Topic::Operator, span, message, |_| nearest(name, names))
    }

    /// What was given, in the order of the parameters.
    fn bind<'e, 't>(
        &mut self,
        operator: &Operator,
        span: &Span,
        arguments: &'e [Argument<'t>],
    ) -> Option<Vec<(&'static Parameter, &'e Expr<'t>)>> {
        let Operator { name, parameters, variadic, .. } = *operator;
        let required = operator.required().count();
        let unnamed = arguments.iter().filter(|argument| argument.name.is_none());
        let mut bound: Vec<(usize, &Expr)> = unnamed
            .enumerate()
            .map(|(at, given)| (if variadic { at.min(required - 1) } else { at }, &given.value))
            .collect();
        let has_too_many = !variadic && bound.len() > parameters.len();
        for Argument { name: label, value } in arguments {
            let Some((label, span)) = label else { continue };
            let Some(at) = parameters.iter().position(|parameter| is_called(parameter, label))
            else {
                let message = format!("{name} has no option {label:.100}");
                let names = parameters.iter().map(|parameter| parameter.name);
                return self.suggest(Topic::Operator, span, message, |_| nearest(label, names));
            };
            if bound.iter().any(|(taken, _)| *taken == at) {
                return self.refuse(Topic::Operator, span, format!("{label} is given twice"));
            }
            bound.push((at, value));
        }
        let missing = (0..required).find(|at| bound.iter().all(|(taken, _)| taken != at));
        let fault = match missing {
            Some(at) => format!("is missing its input {}", parameters[at].name),
            None if has_too_many => "is given too many inputs".into(),
            None => {
                bound.sort_by_key(|(at, _)| *at);
                return Some(bound.into_iter().map(|(at, expr)| (&parameters[at], expr)).collect());
            }
        };
        let message = format!("{name} {fault}; it is used as {}", operator.signature());
        self.refuse(Topic::Operator, span, message)
    }
}

impl Call<'_, '_> {
    fn take(&mut self, parameter: &'static Parameter, expr: &Expr) -> Option<()> {
        let (compiler, span) = (&mut *self.compiler, &expr.span);
        let value = match (&expr.node, parameter.kind) {
            // A bare word, as in `driver=gaussian`.
            (Node::Name(word), ParameterKind::Text)
                if !compiler.variables.contains_key(&word.to_ascii_lowercase()) =>
            {
                Some(Value::Text((*word).into()))
            }
            _ => compiler.value(expr),
        };
        match parameter.kind {
            ParameterKind::Series => self.series.push(compiler.series(value, span)?),
            ParameterKind::Group => self.group = compiler.group(value, span)?,
            ParameterKind::Window => {
                self.options.push((parameter.name, value?, span.clone()));
                let least = usize::from(self.operator.name != "ts_delay");
                self.days = self.whole(parameter.name, least..=MAX_WINDOW)?;
            }
            ParameterKind::Number => {
                self.options.push((parameter.name, value?, span.clone()));
                self.number(parameter.name)?;
            }
            ParameterKind::Flag | ParameterKind::Text => {
                self.options.push((parameter.name, value?, span.clone()));
            }
        }
        Some(())
    }
}

fn is_called(parameter: &Parameter, label: &str) -> bool {
    let aliases = ALIASES.iter().filter(|(_, name)| *name == parameter.name);
    aliases
        .map(|(alias, _)| alias)
        .chain([&parameter.name])
        .any(|name| name.eq_ignore_ascii_case(label))
}
