//! Why a value that is printed in a document is still not confirmed by it.

use serde::{Deserialize, Serialize};

/// The earlier here says more, and is the one shown where a value is printed more than once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Doubt {
    Disputed,
    AnotherFundsDocument,
    AnotherClassesDocument,
    SeveralFunds,
    Prospectus,
    DayOrMonth,
    UnknownRow,
    FundsLaunch,
    CutShort,
    Outranked,
    AnotherClass,
    AnotherListing,
    Former,
    ForComparison,
    PartOfBlend,
    Denied,
    SomeoneElses,
    OtherLabel,
    PartOfName,
    UnknownSubject,
    NoLabel,
}

impl Doubt {
    /// Whether the document shows the value to be something else, and not merely too little.
    pub fn is_other_meaning(self) -> bool {
        (Self::Outranked..=Self::PartOfName).contains(&self)
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::Disputed => "The fund's documents also give another value for this.",
            Self::AnotherFundsDocument => {
                "This document's title does not name this fund, so it may be about a sibling fund."
            }
            Self::AnotherClassesDocument => "This document seems to be about another share class.",
            Self::SeveralFunds => {
                "This document covers several funds, so the value may belong to another."
            }
            Self::Prospectus => {
                "A prospectus also lists sibling funds, so the value may belong to one of them."
            }
            Self::DayOrMonth => {
                "The document does not show whether the day or the month comes first."
            }
            Self::UnknownRow => {
                "The document lists several values, and does not show which is this fund's."
            }
            Self::FundsLaunch => {
                "This is the launch of a fund with several share classes, and this class may be younger."
            }
            Self::CutShort => "The name seems to go on in the next line.",
            Self::Outranked => {
                "The document also gives another value, under a label that fits better."
            }
            Self::AnotherClass => "The document gives this for another share class.",
            Self::AnotherListing => "The document gives this for a listing under another ticker.",
            Self::Former => "The document gives this as a former value.",
            Self::ForComparison => "The document gives this index only for comparison.",
            Self::PartOfBlend => "This index is only one part of the benchmark.",
            Self::Denied => "The sentence that gives this has a “not” in it.",
            Self::SomeoneElses => {
                "The document gives this for the manager, an index or another fund."
            }
            Self::OtherLabel => "The document gives this under a label that means something else.",
            Self::PartOfName => "This is only a part of a longer name.",
            Self::UnknownSubject => "Its label does not show that it is about this fund.",
            Self::NoLabel => "It has no label that says what it is.",
        }
    }
}
