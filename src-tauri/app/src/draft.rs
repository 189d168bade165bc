//! The candidates that a person has entered in the form for a run.

use std::collections::BTreeMap;

use alpha_base::Problem;
use alpha_research::{CandidateList, Checker, Finalists, Lab};
use serde::Deserialize;

#[derive(Deserialize, specta::Type)]
pub struct Draft {
    /// One expression a line.
    text: String,
    /// The lines have slots to fill.
    templates: bool,
    /// The list that was picked last goes with them.
    with_file: bool,
    /// Settings for every template, such as `decay: <0,4,8>`.
    sweep: String,
    /// They go first, with a record of their local results.
    finalists: Option<Finalists>,
    /// A candidate that has been simulated before takes that result.
    reuse: bool,
}

impl Draft {
    /// `picked` is the list that was last read from a file.
    pub fn list(
        &self,
        lab: &Lab,
        picked: &CandidateList,
        checker: &Checker,
    ) -> Result<CandidateList, Problem> {
        let mut list = CandidateList::of_lines(&self.text)?;
        if self.with_file {
            list.append(picked.clone());
        }
        if self.templates {
            list.sweep(&self.sweep)?;
            list = checker.expand(&list, &BTreeMap::new())?;
        }
        if let Some(finalists) = &self.finalists {
            let own = std::mem::replace(&mut list, lab.runs().for_brain(finalists)?);
            list.append(own);
        }
        list.reuse = self.reuse;
        Ok(list)
    }
}
