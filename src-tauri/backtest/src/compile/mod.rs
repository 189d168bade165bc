//! From text and settings to a program, knowing only the names of the data.

mod arguments;
mod call;
mod options;
mod program;
mod values;

use std::collections::HashMap;

use alpha_fastexpr::{Catalogue, Finding, Severity, Span, Topic};

use crate::graph::Graph;
use crate::{Schema, Settings};
pub(crate) use call::Lower;
use program::Members;
pub use program::Program;
use values::Value;

/// The most days that a window or a delay may reach back.
pub const MAX_WINDOW: usize = 10_000;

/// Past this many, further findings would only bury the first.
const MAX_FINDINGS: usize = 20;

/// Fails with every error found, in the order of the text.
pub fn compile(text: &str, schema: &Schema, settings: &Settings) -> Result<Program, Vec<Finding>> {
    compile_with_warnings(text, schema, settings, &mut Vec::new())
}

fn compile_with_warnings(
    text: &str,
    schema: &Schema,
    settings: &Settings,
    warnings: &mut Vec<Finding>,
) -> Result<Program, Vec<Finding>> {
    let statements = alpha_fastexpr::parse(text).map_err(|finding| vec![finding])?;
    let mut graph = Graph::default();
    let members = Members::of(settings.universe, &mut graph);
    let mut compiler = Compiler {
        text,
        schema,
        settings,
        graph,
        members,
        variables: HashMap::new(),
        findings: program::missing_data(schema, settings),
        warnings,
    };
    let mut signal = None;
    for statement in &statements {
        let value = compiler.value(&statement.value);
        match &statement.variable {
            Some((name, _)) => _ = compiler.variables.insert(name.to_ascii_lowercase(), value),
            None => signal = compiler.series(value, &statement.value.span),
        }
    }
    let Compiler { graph, mut findings, .. } = compiler;
    findings.sort_by_key(|finding| (finding.line, finding.column));
    match signal {
        Some(signal) if findings.is_empty() => {
            Ok(Program::new(graph, signal, members, schema, settings))
        }
        _ => Err(findings),
    }
}

/// The errors of [`compile`], with warnings such as that of a variable that is never used.
pub fn check(text: &str, schema: &Schema, settings: &Settings) -> Vec<Finding> {
    let mut own = Vec::new();
    let errors = compile_with_warnings(text, schema, settings, &mut own).err();
    let mut findings = [errors.unwrap_or_default(), own].concat();
    let place = |finding: &Finding| (finding.line, finding.column);
    let mut warnings = alpha_fastexpr::check(text, &Catalogue::default());
    warnings.retain(|warning| {
        !warning.is_error() && findings.iter().all(|known| place(known) != place(warning))
    });
    findings.extend(warnings);
    findings.sort_by_key(place);
    findings
}

/// Its methods give `None` once they have reported why, and what depends on that stays silent.
struct Compiler<'a> {
    text: &'a str,
    schema: &'a Schema,
    settings: &'a Settings,
    graph: Graph,
    members: Members,
    /// By name in lower case.
    variables: HashMap<String, Option<Value>>,
    findings: Vec<Finding>,
    warnings: &'a mut Vec<Finding>,
}

impl Compiler<'_> {
    fn refuse<T>(&mut self, topic: Topic, span: &Span, message: impl Into<String>) -> Option<T> {
        self.suggest(topic, span, message.into(), |_| None)
    }

    fn warn(&mut self, topic: Topic, span: &Span, message: String) {
        if self.warnings.len() < MAX_FINDINGS {
            self.warnings.push(Finding::new(Severity::Warning, topic, self.text, span, message));
        }
    }

    fn suggest<T>(
        &mut self,
        topic: Topic,
        span: &Span,
        message: String,
        nearest: impl FnOnce(&Self) -> Option<String>,
    ) -> Option<T> {
        if self.findings.len() < MAX_FINDINGS {
            let finding = Finding::new(Severity::Error, topic, self.text, span, message);
            self.findings.push(Finding { suggestion: nearest(self), ..finding });
        }
        None
    }
}
