//! Checking one call: its operator, the number of inputs, its options and what each input is.

use super::{Checker, Kind};
use crate::finding::{Span, nearest};
use crate::signature::{Signature, is_group, is_window};
use crate::syntax::{Argument, Expr, Node};
use crate::{FieldType, Severity, Topic};

/// These are known to fail when an option is given without its name. Others may not.
const INSIST_ON_NAMES: [&str; 2] = ["winsorize", "hump"];

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, written: &str, span: &Span, arguments: &[Argument]) -> Kind {
        let name = written.to_ascii_lowercase();
        let signature = self.signature(&name, span);
        if let Some(signature) = signature {
            self.count_inputs(&name, span, signature, arguments);
        }
        let mut places = signature.iter().flat_map(|signature| &signature.required);
        let mut named = Vec::new();
        for Argument { name: label, value } in arguments {
            match label {
                None => self.input(&name, places.next().map(String::as_str), value),
                Some((label, span)) => {
                    let label = label.to_ascii_lowercase();
                    if named.contains(&label) {
                        self.error(
                            Topic::Operator,
                            span,
                            format!("the option {label:.100} is given twice"),
                        );
                    }
                    self.option(&name, signature, &label, span, value);
                    named.push(label);
                }
            }
        }
        if matches!(&*name, "bucket" | "densify") {
            Kind::Field(FieldType::Group)
        } else {
            Kind::Any
        }
    }

    fn signature(&mut self, name: &str, span: &Span) -> Option<&'a Signature> {
        let operators = self.catalogue.operators.as_ref()?;
        let known = operators.0.get(name);
        if known.is_none() && !self.is_full(Severity::Error) {
            let message = format!("there is no operator {name:.100}");
            self.report(
                Severity::Error,
                Topic::Operator,
                span,
                message,
                nearest(name, operators.names()),
            );
        }
        known?.as_ref()
    }

    fn count_inputs(
        &mut self,
        name: &str,
        span: &Span,
        signature: &Signature,
        arguments: &[Argument],
    ) {
        let Signature { required, options, variadic } = signature;
        let labels: Vec<_> = arguments
            .iter()
            .filter_map(|a| Some(a.name.as_ref()?.0.to_ascii_lowercase()))
            .collect();
        let given = arguments.len() - labels.len();
        let is_named = |place: &String| {
            labels.iter().any(|label| label == place || (is_window(label) && is_window(place)))
        };
        let takes = format!(
            "{name} takes {}{} input{} ({}), but is given {given}",
            if *variadic { "at least " } else { "" },
            required.len(),
            if required.len() == 1 { "" } else { "s" },
            required.join(", "),
        );
        if !required.iter().skip(given).all(is_named)
            || (!variadic && given > required.len() + options.len())
        {
            self.error(Topic::Operator, span, takes);
        } else if !variadic && given > required.len() {
            let severity =
                if INSIST_ON_NAMES.contains(&name) { Severity::Error } else { Severity::Warning };
            let message = format!("{takes}; an option needs its name, as in {}=…", options[0]);
            self.report(severity, Topic::Operator, span, message, None);
        }
    }

    fn option(
        &mut self,
        name: &str,
        signature: Option<&Signature>,
        label: &str,
        span: &Span,
        value: &Expr,
    ) {
        if let Some(Signature { required, options, .. }) = signature {
            let known = || options.iter().chain(required).map(String::as_str);
            if !known().any(|known| known == label || (is_window(known) && is_window(label))) {
                // A definition that lists no options may just have left them out.
                let severity = if options.is_empty() { Severity::Warning } else { Severity::Error };
                let message = format!("{name} has no option {label:.100}");
                self.report(severity, Topic::Operator, span, message, nearest(label, known()));
            }
        }
        let kind = match &value.node {
            // A bare word, as in `driver=gaussian`, is no field.
            Node::Name(word) => self.resolve(word).unwrap_or(Kind::Any),
            _ => self.kind_of(value),
        };
        if is_window(label) {
            self.window(name, kind, value);
        }
    }

    /// `place` is the parameter that this input fills, if that is known.
    fn input(&mut self, name: &str, place: Option<&str>, value: &Expr) {
        let kind = self.kind_of(value);
        let span = &value.span;
        let is_familiar =
            Signature::is_known(name) || name.starts_with("ts_") || name.starts_with("group_");
        match (place, kind) {
            (_, Kind::Field(FieldType::Matrix | FieldType::Group)) if name.starts_with("vec_") => {
                self.error(
                    Topic::Field,
                    span,
                    format!("{name} takes a VECTOR field, and this is not one"),
                );
            }
            _ if name.starts_with("vec_") => {}
            (Some(place), Kind::Text) if is_group(place) => {
                self.error(Topic::Expression, span, "a group is written without quotes".into());
            }
            (Some(place), Kind::Field(FieldType::Matrix)) if is_group(place) => {
                self.error(
                    Topic::Field,
                    span,
                    format!("{name} takes a GROUP here, such as sector, or one made by bucket"),
                );
            }
            (Some(place), Kind::Number(_)) if is_window(place) => self.window(name, kind, value),
            (Some(place), Kind::Field(FieldType::Group))
                if !is_group(place) && name != "densify" =>
            {
                self.warn(
                    span,
                    "the platform may refuse a GROUP outside a group operator's group input".into(),
                );
            }
            (None, Kind::Text) => {}
            _ => self.expect_series(
                kind,
                value,
                if is_familiar { Severity::Error } else { Severity::Warning },
            ),
        }
    }

    fn window(&mut self, name: &str, kind: Kind, value: &Expr) {
        let Kind::Number(days) = kind else { return };
        // A delay of 0 means something, so the platform may take it.
        let is_refused = days < 0.0 || (days == 0.0 && name != "ts_delay");
        if is_refused || days.fract() != 0.0 {
            let severity = if is_refused { Severity::Error } else { Severity::Warning };
            self.report(
                severity,
                Topic::Operator,
                &value.span,
                "a window is a whole number of days, from 1".into(),
                None,
            );
        }
    }
}
