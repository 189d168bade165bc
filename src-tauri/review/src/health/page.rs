//! The findings as the window shows them: counted by kind and by group, and some of them in full.

use std::collections::BTreeMap;

use alpha_base::names;
use serde::{Deserialize, Serialize};

use super::{FindingRef, HealthCode, HealthFinding, HealthReport};

#[derive(Debug, Clone, Default, Deserialize, specta::Type)]
pub struct HealthFilter {
    pub code: Option<HealthCode>,
    pub group: Option<String>,
    /// Those that were dismissed, in place of the others.
    pub dismissed: bool,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct HealthPage {
    /// Each of these two is counted under the rest of the filter.
    pub by_code: Vec<(HealthCode, u32)>,
    pub by_group: Vec<(String, u32)>,
    pub findings: Vec<HealthFinding>,
    /// These two count all that match the filter.
    pub total: u32,
    pub fixable: u32,
    pub dismissed: u32,
    pub unread_rows: u32,
}

impl HealthReport {
    /// The gravest first.
    pub fn matching(self, filter: &HealthFilter) -> Vec<HealthFinding> {
        let mut findings = self.findings;
        findings.retain(|finding| filter.takes(finding));
        findings.sort_by_key(|finding| finding.code);
        findings
    }

    pub fn page(self, filter: &HealthFilter, limit: usize) -> HealthPage {
        let by_code =
            self.tally(&HealthFilter { code: None, ..filter.clone() }, |finding| finding.code);
        let mut by_group = self.tally(&HealthFilter { group: None, ..filter.clone() }, |finding| {
            finding.names.group.clone()
        });
        by_group.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| names::compare(&a.0, &b.0)));
        let dismissed =
            self.findings.iter().filter(|finding| finding.dismissal.is_some()).count() as u32;
        let unread_rows = self.unread_rows;
        let mut findings = self.matching(filter);
        let (total, fixable) = (
            findings.len() as u32,
            findings.iter().filter(|one| one.can_be_fixed()).count() as u32,
        );
        findings.truncate(limit);
        HealthPage { by_code, by_group, findings, total, fixable, dismissed, unread_rows }
    }

    fn tally<T: Ord>(
        &self,
        filter: &HealthFilter,
        by: impl Fn(&HealthFinding) -> T,
    ) -> Vec<(T, u32)> {
        let mut counts = BTreeMap::new();
        for finding in self.findings.iter().filter(|finding| filter.takes(finding)) {
            *counts.entry(by(finding)).or_default() += 1;
        }
        counts.into_iter().collect()
    }
}

impl HealthFilter {
    fn takes(&self, finding: &HealthFinding) -> bool {
        finding.dismissal.is_some() == self.dismissed
            && self.code.is_none_or(|code| code == finding.code)
            && self.group.as_ref().is_none_or(|group| *group == finding.names.group)
    }
}

impl FindingRef {
    pub fn is(&self, finding: &HealthFinding) -> bool {
        (&self.row.table, &self.column, self.code)
            == (&finding.table, &finding.column, finding.code)
            && self.row.key.to_string() == finding.key.to_string()
            && self.value.same_as(&finding.value)
    }
}
