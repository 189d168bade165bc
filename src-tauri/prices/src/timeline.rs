//! Values that change seldom: groups, membership and accounts.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// The day from which a value that has no date counts.
pub(crate) const ALWAYS: Date = Date::MIN;

/// For each symbol, the days on which its value changes. It knows no calendar, so it holds for days
/// and symbols that are imported later.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Timeline {
    /// For a group, what its values are the indexes of.
    pub(crate) labels: Vec<String>,
    /// In the order of their dates. NaN ends a value.
    pub(crate) steps: BTreeMap<String, Vec<(Date, f32)>>,
}

impl Timeline {
    /// Labels that differ only in letter case or by a full stop are one. Of two for one day, the
    /// later counts. `None` ends a symbol's time in a group.
    pub(crate) fn of_labels<'a>(
        steps: impl IntoIterator<Item = (&'a str, Date, Option<&'a str>)>,
    ) -> Self {
        let steps = Vec::from_iter(steps);
        let labels = commonest_spellings(steps.iter().filter_map(|step| step.2));
        let codes = BTreeMap::from_iter(labels.keys().zip(0u32..));
        let code = |label| codes[&folded(label)] as f32;
        let coded = |&(symbol, from, label): &(&'a str, Date, Option<&'a str>)| {
            (symbol, from, label.map_or(f32::NAN, code))
        };
        let steps = Self::of_numbers(steps.iter().map(coded)).steps;
        Self { labels: labels.into_values().map(String::from).collect(), steps }
    }

    /// Of two values for one day the later counts.
    pub(crate) fn of_numbers<'a>(given: impl IntoIterator<Item = (&'a str, Date, f32)>) -> Self {
        let mut by_symbol = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (symbol, from, value) in given {
            by_symbol.entry(symbol).or_default().insert(from, value);
        }
        let changes = |(symbol, steps): (&str, BTreeMap<Date, f32>)| {
            let mut steps = Vec::from_iter(steps);
            steps.dedup_by_key(|step| step.1.to_bits());
            (symbol.to_owned(), steps)
        };
        Self { labels: Vec::new(), steps: by_symbol.into_iter().map(changes).collect() }
    }

    /// For two timelines of one group.
    pub(crate) fn followed_by(&self, later: &Self) -> Self {
        Self::of_labels(self.labelled().chain(later.labelled()))
    }

    fn labelled(&self) -> impl Iterator<Item = (&str, Date, Option<&str>)> {
        let label = |code: f32| self.labels.get(code as usize).filter(|_| !code.is_nan());
        self.steps.iter().flat_map(move |(symbol, steps)| {
            steps
                .iter()
                .map(move |&(from, code)| (&**symbol, from, label(code).map(String::as_str)))
        })
    }

    /// Day after day, with each value carried forward; or one row, if nothing changes in those days.
    pub(crate) fn on(&self, dates: &[Date], symbols: &[String]) -> Vec<f32> {
        let mut changes = Vec::new();
        for (symbol, name) in symbols.iter().enumerate() {
            for &(from, value) in self.steps.get(name).into_iter().flatten() {
                changes.push((dates.partition_point(|&date| date < from), symbol, value));
            }
        }
        changes.retain(|change| change.0 < dates.len());
        changes.sort_by_key(|change| change.0);
        let days = if changes.iter().all(|change| change.0 == 0) { 1 } else { dates.len() };

        let (mut row, mut changes) = (vec![f32::NAN; symbols.len()], changes.iter().peekable());
        let mut values = Vec::with_capacity(days * symbols.len());
        for day in 0..days {
            while let Some(&(_, symbol, value)) = changes.next_if(|change| change.0 == day) {
                row[symbol] = value;
            }
            values.extend_from_slice(&row);
        }
        values
    }
}

/// For each label, as it is [`folded`].
fn commonest_spellings<'a>(labels: impl Iterator<Item = &'a str>) -> BTreeMap<String, &'a str> {
    let mut counts = BTreeMap::<_, usize>::new();
    labels.for_each(|label| *counts.entry(label).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| count);
    counts.into_iter().map(|(label, _)| (folded(label), label)).collect()
}

fn folded(label: &str) -> String {
    label.trim_end_matches('.').to_lowercase()
}
