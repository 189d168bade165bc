//! An expression with slots: `<operator>(<field>, <5,10,20>)`.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A name, or a list of two or more values.
static SLOT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)<(?:([A-Za-z_]\w*)|(-?[\w.]+(?:, ?-?[\w.]+)+))>").expect("a pattern")
});

#[derive(Debug)]
pub struct Template<'a> {
    text: &'a str,
    /// Each slot as it is written, with its values, in the order in which they first appear.
    slots: Vec<(&'a str, Vec<String>)>,
}

impl<'a> Template<'a> {
    /// `values_of` gives a named slot's values. It fails with the name of a slot that has none.
    pub fn new(text: &'a str, values_of: impl Fn(&str) -> Vec<String>) -> Result<Self, &'a str> {
        let mut slots: Vec<(&str, Vec<String>)> = Vec::new();
        for slot in SLOT.captures_iter(text) {
            let written = slot.get_match().as_str();
            let values = match slot.get(1) {
                // A name that is repeated takes one value; a list that is repeated does not.
                Some(_) if slots.iter().any(|(known, _)| *known == written) => continue,
                Some(name) => Some(values_of(name.as_str()))
                    .filter(|values| !values.is_empty())
                    .ok_or(name.as_str())?,
                None => slot[2].split(',').map(|value| value.trim().to_owned()).collect(),
            };
            slots.push((written, values));
        }
        Ok(Self { text, slots })
    }

    /// Costs nothing, however large it is.
    pub fn count(&self) -> u64 {
        self.slots.iter().fold(1, |count, (_, values)| count.saturating_mul(values.len() as u64))
    }

    /// Like an odometer: the last slot changes fastest.
    pub fn expand(&self) -> impl Iterator<Item = String> {
        (0..self.count()).map(|mut rest| {
            let mut chosen = vec![""; self.slots.len()];
            for (choice, (_, values)) in chosen.iter_mut().zip(&self.slots).rev() {
                *choice = &values[(rest % values.len() as u64) as usize];
                rest /= values.len() as u64;
            }
            let mut next = 0;
            let fill = |slot: &Captures| {
                let earlier = self.slots[..next].iter().position(|(known, _)| *known == &slot[0]);
                chosen[earlier.filter(|_| slot.get(1).is_some()).unwrap_or_else(|| {
                    next += 1;
                    next - 1
                })]
            };
            SLOT.replace_all(self.text, fill).into_owned()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(name: &str) -> Vec<String> {
        if name == "field" { vec!["a".into(), "b".into()] } else { Vec::new() }
    }

    #[test]
    fn slots_expand_in_a_fixed_order() {
        let template = Template::new("<field> < <1,2> ? <field> : <1,2>", fields).unwrap();
        let all: Vec<_> = template.expand().collect();
        assert_eq!((template.count(), all.len()), (8, 8));
        assert_eq!(
            [&all[0], &all[1], &all[2], &all[7]],
            ["a < 1 ? a : 1", "a < 1 ? a : 2", "a < 2 ? a : 1", "b < 2 ? b : 2"]
        );
        assert_eq!(Template::new("f(<days>)", fields).unwrap_err(), "days");
        assert_eq!(Template::new(&"<1,2,3>".repeat(99), fields).unwrap().count(), u64::MAX);
    }
}
