//! Reading the options of a call, or their defaults.

use std::ops::RangeInclusive;

use alpha_fastexpr::Topic;

use super::call::Call;
use super::values::Value;
use crate::kernels::Driver;

const MAX_EDGES: usize = 1000;

impl Call<'_, '_> {
    pub(super) fn is_given(&self, name: &str) -> bool {
        self.options.iter().any(|(given, ..)| *given == name)
    }

    pub(super) fn number(&mut self, name: &str) -> Option<f64> {
        self.read(name, "a fixed number", finite)
    }

    pub(super) fn size(&mut self, name: &str) -> Option<f64> {
        self.read(name, "a number from 0", |text| finite(text).filter(|size| *size >= 0.0))
    }

    pub(super) fn whole(&mut self, name: &str, range: RangeInclusive<usize>) -> Option<usize> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(name, &wanted, |text| text.parse().ok().filter(|whole| range.contains(whole)))
    }

    pub(super) fn flag(&mut self, name: &str) -> Option<bool> {
        self.read(name, "true or false", |text| match text {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        })
    }

    pub(super) fn driver(&mut self) -> Option<Driver> {
        self.read("driver", "gaussian, cauchy or uniform", |text| text.parse().ok())
    }

    /// The numbers that count as gaps.
    pub(super) fn ignored(&mut self) -> Option<Vec<f64>> {
        self.read("ignore", r#"a list such as "NaN 0""#, |text| {
            let numbers: Option<Vec<f64>> = items(text).map(|item| item.parse().ok()).collect();
            numbers.map(|numbers| numbers.into_iter().filter(|number| number.is_finite()).collect())
        })
    }

    /// The edges between buckets, which rise.
    pub(super) fn edges(&mut self) -> Option<Vec<f32>> {
        let numbers = |text: &str| items(text).map(finite).collect::<Option<Vec<_>>>();
        let checked = |edges: Vec<f64>| {
            let is_sound =
                (1..=MAX_EDGES).contains(&edges.len()) && edges.is_sorted_by(|a, b| a < b);
            is_sound.then(|| edges.into_iter().map(|edge| edge as f32).collect())
        };
        match (self.is_given("range"), self.is_given("buckets")) {
            (true, false) => {
                let wanted = format!(
                    r#"a start, an end and a step, such as "0, 1, 0.1", that give at most {MAX_EDGES} edges"#
                );
                self.read("range", &wanted, |text| checked(steps(numbers(text)?.try_into().ok()?)))
            }
            (false, true) => {
                let wanted = format!(r#"at most {MAX_EDGES} rising numbers, such as "2, 5, 10""#);
                self.read("buckets", &wanted, |text| checked(numbers(text)?))
            }
            _ => {
                let message = r#"bucket needs either range="0, 1, 0.1" or buckets="2, 5, 10""#;
                self.compiler.refuse(Topic::Operator, self.span, message)
            }
        }
    }

    /// Every option is read as text, since BRAIN's own examples put numbers in quotes.
    fn read<T>(
        &mut self,
        name: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let (text, span) = match self.options.iter().find(|(given, ..)| *given == name) {
            Some((_, Value::Number(number), span)) => (Some(number.to_string()), span),
            Some((_, Value::Text(text), span)) => (Some(text.trim().into()), span),
            Some((_, Value::Series(_) | Value::Group(_), span)) => (None, span),
            None => {
                let parameter = self.operator.parameters.iter().find(|known| known.name == name);
                let default = parameter.and_then(|parameter| parameter.default);
                (default.map(|default| default.trim_matches('"').into()), self.span)
            }
        };
        text.and_then(|text| parse(&text.to_ascii_lowercase())).or_else(|| {
            let name = if name == "d" { "the number of days" } else { name };
            let message = format!("in {}, {name} must be {wanted}", self.operator.name);
            self.compiler.refuse(Topic::Operator, span, message)
        })
    }
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ']).filter(|item| !item.is_empty())
}

/// Each edge is rounded to the decimal that was meant, since 0.1 + 0.2 misses 0.3.
fn steps([start, end, step]: [f64; 3]) -> Vec<f64> {
    let edge = |at: usize| ((start + at as f64 * step) * 1e12).round() / 1e12;
    (0..=MAX_EDGES).map(edge).take_while(|edge| *edge <= end).collect()
}
