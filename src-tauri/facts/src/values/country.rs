//! Countries, by name or by code.

use isocountry::CountryCode;
use serde::{Deserialize, Serialize};

use crate::Labels;
use crate::labels::Term;
use crate::token::{Case, Token};

/// It is stored as its two-letter ISO code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Country(CountryCode);

impl Country {
    pub(crate) fn read(labels: &Labels, tokens: &[Token], at: usize) -> Option<(Self, usize)> {
        labels.longest(tokens, at, Term::country).or_else(|| {
            let is_alone = tokens.get(at + 1).is_none_or(Token::starts_line);
            let code = &tokens.get(at).filter(|token| token.case == Case::Upper && is_alone)?.key;
            let code = CountryCode::for_alpha2_caseless(code)
                .or_else(|_| CountryCode::for_alpha3_caseless(code));
            Some((Self(code.ok()?), at + 1))
        })
    }

    /// The country whose agency gave out an ISIN.
    pub(crate) fn of_isin(isin: &str) -> Option<Self> {
        CountryCode::for_alpha2(isin.get(..2)?).ok().map(Self)
    }

    pub(crate) fn iso_name(self) -> &'static str {
        self.0.name()
    }
}

impl TryFrom<String> for Country {
    type Error = String;

    fn try_from(code: String) -> Result<Self, String> {
        CountryCode::for_alpha2(&code)
            .map(Self)
            .map_err(|_| format!("{code} is not a country's two-letter code"))
    }
}

impl From<Country> for String {
    fn from(country: Country) -> Self {
        country.0.alpha2().into()
    }
}
