//! The columns that can be edited, and the rule for each.

use crate::Via;
use crate::schema::{
    CLOSED_ON, DOMICILE, INCEPTION, NOTES, PROCESSED, RESPONSE, RESPONSE_STAMP, REVIEW_STAMP,
    Subject,
};

/// What `update_fund` accepts.
pub const FUND_COLUMNS: [(&str, Rule); 27] = [
    ("CUSIP", Rule::Cusip),
    ("CINS", Rule::Cusip),
    ("ISIN", Rule::Isin),
    ("SEDOL", Rule::Sedol),
    ("LEI", Rule::Lei),
    ("BBGID", Rule::Figi),
    ("FIGI", Rule::Figi),
    ("MIC", Rule::Mic),
    ("RIC", Rule::Ric),
    ("FundUrl", Rule::Url),
    ("FundFactSheetUrl", Rule::Url),
    ("FundProspectusUrl", Rule::Url),
    ("IndexDocumentationUrl", Rule::Url),
    (INCEPTION, Rule::Date),
    (CLOSED_ON, Rule::Date),
    (DOMICILE, Rule::Vocabulary),
    ("AssetClass", Rule::Vocabulary),
    ("FundType", Rule::Vocabulary),
    ("FundRebalancingFrequency", Rule::Vocabulary),
    ("IndexRebalancingFrequency", Rule::Vocabulary),
    ("IndexReconstructionFrequency", Rule::Vocabulary),
    ("FundName", Rule::Text),
    ("IndexName", Rule::Text),
    (RESPONSE, Rule::Response),
    (RESPONSE_STAMP, Rule::Stamp),
    (PROCESSED, Rule::Flag),
    (NOTES, Rule::Notes),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Cusip,
    Isin,
    Sedol,
    Lei,
    Figi,
    Mic,
    Ric,
    Url,
    Date,
    Vocabulary,
    Text,
    Response,
    Stamp,
    ReviewStamp,
    Flag,
    Notes,
}

impl Subject {
    /// Only a person says that a fund is closed, or that a review is finished.
    pub(crate) fn editable_columns(self, via: Via) -> Vec<(&'static str, Rule)> {
        let (for_anyone, for_a_person) = match self {
            Self::Fund => (&FUND_COLUMNS[..], "FundClosed"),
            Self::Provider => {
                (&[(REVIEW_STAMP, Rule::ReviewStamp), (NOTES, Rule::Notes)][..], "ReviewFinished")
            }
        };
        let by_a_person = matches!(via, Via::App | Via::Cli).then_some((for_a_person, Rule::Flag));
        for_anyone.iter().copied().chain(by_a_person).collect()
    }

    pub(crate) fn rule_of(self, column: &str) -> Option<Rule> {
        self.editable_columns(Via::App)
            .into_iter()
            .find(|(name, _)| *name == column)
            .map(|(_, rule)| rule)
    }
}

impl Rule {
    /// What a value must be, in words that follow "expected".
    pub fn expected(self) -> &'static str {
        match self {
            Self::Cusip => "8 letters or digits and a check digit",
            Self::Isin => "2 letters, 9 letters or digits and a check digit",
            Self::Sedol => "6 digits, or a consonant and 5 consonants or digits, and a check digit",
            Self::Lei => "18 letters or digits and 2 check digits",
            Self::Figi => {
                "2 consonants (not BS, BM, GB, GG, GH, KY or VG), G, 8 consonants or digits and a \
                 check digit"
            }
            Self::Mic => "4 letters or digits",
            Self::Ric => "a RIC such as IWDA.AS, in its own letter case",
            Self::Url => "an http or https address that is not a web archive's",
            Self::Date => "a calendar day as YYYY.MM.DD",
            Self::Vocabulary => "text, preferably a value that the column already has",
            Self::Text => "text",
            Self::Response => "an object with the keys of chatgpt_response_schema, in that order",
            Self::Stamp => "a time as YYYY.MM.DD HH:MM:SS",
            Self::ReviewStamp => "a time as YYYY-MM-DD HH:MM:SS",
            Self::Flag => "0 or 1",
            Self::Notes => "text, which is added below the existing notes",
        }
    }
}
