//! The operators that run locally, and what each takes.

mod table;

use serde::Serialize;

use crate::compile::Lower;
pub use table::OPERATORS;

#[derive(Debug, Clone, Copy)]
pub struct Operator {
    pub name: &'static str,
    pub family: Family,
    /// The required ones come first. Any may be given by its name.
    pub parameters: &'static [Parameter],
    /// Whether it takes further series after the required ones. Its options then need their names.
    pub variadic: bool,
    /// One plain sentence.
    pub summary: &'static str,
    pub(crate) lower: Lower,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: ParameterKind,
    /// As it would be written. A parameter without one is required.
    pub default: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum ParameterKind {
    /// A number for each stock and day, which may be a constant.
    Series,
    Group,
    /// A whole number of days.
    Window,
    Number,
    /// `true` or `false`.
    Flag,
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, specta::Type)]
#[serde(rename = "OperatorFamily", rename_all = "snake_case")]
pub enum Family {
    Arithmetic,
    Logic,
    TimeSeries,
    CrossSection,
    Group,
    Transform,
}

impl Operator {
    /// Letter case does not count.
    pub fn named(name: &str) -> Option<&'static Self> {
        OPERATORS.iter().find(|operator| operator.name.eq_ignore_ascii_case(name))
    }

    /// Such as `ts_rank(x, d, constant=0)`.
    pub fn signature(&self) -> String {
        let required = self.required().map(|parameter| parameter.name.to_owned());
        let more = self.variadic.then(|| "...".to_owned());
        let options = self.parameters.iter().filter_map(|parameter| {
            parameter.default.map(|default| format!("{}={default}", parameter.name))
        });
        let parts: Vec<_> = required.chain(more).chain(options).collect();
        format!("{}({})", self.name, parts.join(", "))
    }

    pub fn required(&self) -> impl Iterator<Item = &'static Parameter> + use<> {
        self.parameters.iter().filter(|parameter| parameter.default.is_none())
    }
}
