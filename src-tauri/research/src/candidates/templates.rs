//! Many candidates from a few templates.

use std::collections::BTreeMap;

use alpha_base::files::MIB;
use alpha_fastexpr::{FieldType, Template};

use super::list::{MAX_BYTES, MAX_ENTRIES};
use super::sweep::Sweep;
use crate::input::canonical_json;
use crate::{CandidateList, Checker, ResearchError, Result};

impl Checker {
    /// Fills each template's slots in order, the expression's before the settings'. `<field>` and
    /// `<operator>`, with or without a number after them, default to the dataset's fields and to
    /// all the operators.
    pub fn expand(
        &self,
        templates: &CandidateList,
        slots: &BTreeMap<String, Vec<String>>,
    ) -> Result<CandidateList> {
        let data_type = FieldType::named(self.gates.contract.data_type.into());
        let fields: Vec<_> = (self.gates.metadata.fields())
            .filter(|field| field.is_own && FieldType::named(&field.kind) == data_type)
            .map(|field| field.id)
            .collect();
        let operators = self.gates.catalogue.operators.iter().flat_map(|all| all.names());
        let operators: Vec<String> = operators.map(Into::into).collect();
        let values_of = |name: &str| match (
            slots.get(name),
            name.trim_end_matches(|c: char| c.is_ascii_digit()),
        ) {
            (Some(values), _) => &values[..],
            (None, "field") => &fields,
            (None, "operator") => &operators,
            _ => &[],
        };
        let bad = |fault: String| ResearchError::bad(&templates.name, fault);
        let (mut parsed, mut count, mut bytes) = (Vec::new(), 0, 0);
        let sweeps: Vec<_> = templates
            .entries
            .iter()
            .map(|(place, proposal)| (place, Sweep::of(proposal)))
            .collect();
        for (place, sweep) in &sweeps {
            if sweep.text.len() as u64 > MIB {
                return Err(bad(format!("{place} is over the limit of 1 MiB for a template")));
            }
            let template = Template::new(&sweep.text, values_of).map_err(|slot| {
                let advice =
                    "list them as in <5,10,20> or with --slot, or give the run its fixture first";
                bad(format!("the slot <{slot}> in {place} has no values; {advice}"))
            })?;
            // Each expression gets a copy of the claim and the settings.
            let copies = template.count().saturating_mul(canonical_json(&sweep.rest).len() as u64);
            count = template.count().saturating_add(count);
            bytes = template.bytes().saturating_add(copies).saturating_add(bytes);
            if count > MAX_ENTRIES as u64 {
                return Err(bad(format!(
                    "by {place} it expands to {count} expressions, which is over the limit of {MAX_ENTRIES}"
                )));
            }
            if bytes > MAX_BYTES {
                let [size, most] = [bytes, MAX_BYTES].map(|bytes| bytes.div_ceil(MIB));
                return Err(bad(format!(
                    "by {place} it expands to {size} MiB of text, which is over the limit of {most} MiB"
                )));
            }
            parsed.push((sweep, template));
        }
        let filled = parsed
            .iter()
            .flat_map(|(sweep, template)| template.expand().map(|text| sweep.proposal(&text)));
        let mut list = CandidateList::of(filled)?;
        list.ignored_columns.clone_from(&templates.ignored_columns);
        Ok(list)
    }
}
