//! Evidence in words, which suit a person in the window as well as an assistant.

use alpha_facts::Doubt;

use super::{Evidence, EvidenceOutcome, OtherValue, Search, Sighting, Unreadable};

impl Evidence {
    pub(super) fn new(
        search: Search,
        outcome: EvidenceOutcome,
        otherwise: Option<OtherValue>,
        noun: &str,
    ) -> Self {
        let document = &format!("The {noun}'s own document");
        let own = match &search {
            Search::Found(seen) => seen.explanation(document),
            Search::NotFound { .. } if otherwise.is_some() => "This value was not found.".into(),
            Search::NotFound { unreadable, .. } if unreadable.is_empty() => {
                format!("This value is not in the {noun}'s documents.")
            }
            Search::NotFound { .. } => "This value is not on the pages that could be read.".into(),
            Search::NoDocument { unreadable } if unreadable.is_empty() => {
                format!("This {noun} has no documents.")
            }
            Search::NoDocument { .. } => format!("None of this {noun}'s documents could be read."),
            Search::Reading => format!("The {noun}'s documents are still being read."),
        };
        let explanation = match (&search, &otherwise) {
            (_, None) => own,
            (Search::Found(seen), Some(other)) if seen.file == other.sighting.file => {
                format!("{own} {}", other.explanation("It"))
            }
            (Search::Found(seen), Some(other)) => {
                format!(
                    "{} The proposed value is in {}. {own}",
                    other.explanation(document),
                    seen.file
                )
            }
            (_, Some(other)) => format!("{own} {}", other.explanation(document)),
        };
        Self { search, outcome, explanation, otherwise }
    }

    /// Programs match these words.
    pub fn summary(&self) -> &'static str {
        match self.search {
            Search::Found(Sighting { doubt: None, .. }) => "found in the fund's own document",
            Search::Found(_) => "found, but only as weaker evidence",
            Search::NotFound { .. } => "not found in the fund's documents",
            Search::NoDocument { .. } => "no readable document",
            Search::Reading => "the documents are still being read",
        }
    }

    /// The place that says most: where the documents give another value, or else print this one.
    pub fn place(&self) -> Option<&Sighting> {
        let found = if let Search::Found(seen) = &self.search { Some(seen) } else { None };
        self.otherwise.as_ref().map(|other| &other.sighting).or(found)
    }

    /// Whether the row has any, even if none could be read.
    pub fn has_documents(&self) -> bool {
        !matches!(&self.search, Search::NoDocument { unreadable } if unreadable.is_empty())
    }

    pub fn unreadable(&self) -> &[Unreadable] {
        match &self.search {
            Search::NotFound { unreadable, .. } | Search::NoDocument { unreadable } => unreadable,
            Search::Found(_) | Search::Reading => &[],
        }
    }
}

impl OtherValue {
    fn explanation(&self, document: &str) -> String {
        match &self.sighting.label {
            Some(label) => format!("{document} gives {} under “{label}”.", self.value),
            None => format!("{document} gives {} in its title.", self.value),
        }
    }
}

impl Sighting {
    /// Such as "kid.pdf, page 2".
    pub fn reference(&self) -> String {
        self.page.map_or_else(|| self.file.clone(), |page| format!("{}, page {page}", self.file))
    }

    fn explanation(&self, document: &str) -> String {
        match (self.doubt, &self.label) {
            (None, Some(label)) => format!("{document} gives this under “{label}”."),
            (None, None) => format!("{document} gives this in its title."),
            (Some(doubt), Some(label))
                if [Doubt::OtherLabel, Doubt::Outranked]
                    .iter()
                    .any(|other| other.sentence() == doubt) =>
            {
                format!("The document prints this as “{label}”.")
            }
            (Some(doubt), _) => doubt.into(),
        }
    }
}
