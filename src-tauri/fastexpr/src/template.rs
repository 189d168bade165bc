//! An expression with slots: `<operator>(<field>, <5,10,20>)`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

/// A name, or a list of two or more values.
static SLOT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)<(?:([A-Za-z_]\w*)|(-?[\w.]+(?:, ?-?[\w.]+)+))>").expect("a pattern")
});

#[derive(Debug)]
pub struct Template<'a> {
    /// Each use of a slot: the text before it, and the slot's place in `slots`.
    uses: Vec<(&'a str, usize)>,
    end: &'a str,
    /// Each slot's values, in the order in which the slots first appear.
    slots: Vec<Cow<'a, [String]>>,
}

impl<'a> Template<'a> {
    /// `values_of` gives a named slot's values. It fails with the name of a slot that has none.
    pub fn new(text: &'a str, values_of: impl Fn(&str) -> &'a [String]) -> Result<Self, &'a str> {
        let (mut uses, mut slots, mut named, mut read) =
            (Vec::new(), Vec::new(), HashMap::new(), 0);
        for slot in SLOT.captures_iter(text) {
            let name = slot.get(1).map(|name| name.as_str());
            // A name that is repeated takes one value; a list that is repeated does not.
            let at = name.map_or(slots.len(), |name| *named.entry(name).or_insert(slots.len()));
            if at == slots.len() {
                slots.push(match name {
                    Some(name) if values_of(name).is_empty() => return Err(name),
                    Some(name) => Cow::Borrowed(values_of(name)),
                    None => slot[2].split(',').map(|value| value.trim().to_owned()).collect(),
                });
            }
            uses.push((&text[read..slot.get_match().start()], at));
            read = slot.get_match().end();
        }
        Ok(Self { uses, end: &text[read..], slots })
    }

    /// Costs nothing, however large it is.
    pub fn count(&self) -> u64 {
        self.slots.iter().fold(1, |count, values| count.saturating_mul(values.len() as u64))
    }

    /// The length of all its expressions together, found without making them.
    pub fn bytes(&self) -> u64 {
        let count = self.count();
        let per_use = |values: &Cow<[String]>| {
            let all: usize = values.iter().map(String::len).sum();
            (count / values.len() as u64).saturating_mul(all as u64)
        };
        let filled: Vec<_> = self.slots.iter().map(per_use).collect();
        let fixed = self.end.len() + self.uses.iter().map(|(text, _)| text.len()).sum::<usize>();
        let each_use = self.uses.iter().map(|&(_, slot)| filled[slot]);
        each_use.fold(count.saturating_mul(fixed as u64), u64::saturating_add)
    }

    /// Like an odometer: the last slot changes fastest.
    pub fn expand(&self) -> impl Iterator<Item = String> {
        (0..self.count()).map(|mut rest| {
            let mut chosen = vec![""; self.slots.len()];
            for (choice, values) in chosen.iter_mut().zip(&self.slots).rev() {
                *choice = &values[(rest % values.len() as u64) as usize];
                rest /= values.len() as u64;
            }
            let filled = self.uses.iter().flat_map(|&(text, slot)| [text, chosen[slot]]);
            filled.chain([self.end]).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields<'a>(name: &str) -> &'a [String] {
        static FIELDS: LazyLock<[String; 2]> = LazyLock::new(|| ["a".into(), "b".into()]);
        if name == "field" { &*FIELDS } else { &[] }
    }

    #[test]
    fn the_size_is_known_before_any_expression_is_made() {
        let template = Template::new("f(<field>, <1,20,300>) + <field> ", fields).unwrap();
        assert_eq!(template.bytes(), template.expand().map(|one| one.len() as u64).sum::<u64>());
        assert_eq!(Template::new(&"<1,2,3>".repeat(99), fields).unwrap().bytes(), u64::MAX);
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
