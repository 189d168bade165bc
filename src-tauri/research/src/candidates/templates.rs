//! Many candidates from a few templates.

use std::collections::BTreeMap;

use alpha_fastexpr::{FieldType, Template};

use super::list::MAX_ENTRIES;
use crate::{CandidateList, Checker, Proposal, ResearchError, Result};

impl Checker {
    /// Fills each template's slots, in order. `<field>` and `<operator>`, with or without a number
    /// after them, default to the dataset's fields and to all the operators.
    pub fn expand(
        &self,
        templates: &CandidateList,
        slots: &BTreeMap<String, Vec<String>>,
    ) -> Result<CandidateList> {
        let catalogue = &self.gates.catalogue;
        let data_type = FieldType::named(self.gates.contract.data_type.into());
        let values_of = |name: &str| match (
            slots.get(name),
            name.trim_end_matches(|c: char| c.is_ascii_digit()),
        ) {
            (Some(values), _) => values.clone(),
            (None, "field") => (self.gates.snapshot.fields())
                .filter(|field| field.is_own && FieldType::named(&field.kind) == data_type)
                .map(|field| field.id)
                .collect(),
            (None, "operator") => catalogue
                .operators
                .iter()
                .flat_map(|operators| operators.names())
                .map(Into::into)
                .collect(),
            _ => Vec::new(),
        };
        let mut parsed = Vec::new();
        for (place, proposal) in &templates.entries {
            let unfilled = |slot| {
                let advice =
                    "list them as in <5,10,20> or with --slot, or give the run its fixture first";
                ResearchError::bad(
                    &templates.name,
                    format!("the slot <{slot}> in {place} has no values; {advice}"),
                )
            };
            parsed.push((
                proposal,
                Template::new(&proposal.expression, values_of).map_err(unfilled)?,
            ));
        }
        let count =
            parsed.iter().fold(0, |count, (_, template)| template.count().saturating_add(count));
        if count > MAX_ENTRIES as u64 {
            let fault = format!(
                "it expands to {count} expressions, which is over the limit of {MAX_ENTRIES}"
            );
            return Err(ResearchError::bad(&templates.name, fault));
        }
        CandidateList::of(parsed.iter().flat_map(|(proposal, template)| {
            template.expand().map(|expression| Proposal { expression, ..(*proposal).clone() })
        }))
    }
}
