//! Whether a fact is about the fund's own share class and listing.

use super::testimony::Witness;
use crate::fact::Fact;
use crate::{Doubt, Field, Meaning, Subject, Value};

impl Witness<'_> {
    /// How much a fact counts, or why it does not.
    pub(super) fn rank(&self, fact: &Fact) -> Result<u8, Doubt> {
        if fact.meaning.field() != Some(self.field) {
            return Err(Doubt::OtherLabel);
        }
        match fact.subject {
            Subject::Unknown => return Err(Doubt::UnknownSubject),
            // A sub-fund is where its umbrella is.
            Subject::Umbrella if self.field == Field::Domicile => {}
            subject if subject > Subject::Class => return Err(Doubt::SomeoneElses),
            _ => {}
        }
        fact.doubt.map_or(Ok(()), Err)?;
        self.check_scope(fact)?;
        let home = self.owner.isin.as_deref().and_then(crate::Country::of_isin);
        match (fact.meaning, &fact.value) {
            (_, Value::EitherDate(..)) => Err(Doubt::DayOrMonth),
            // A fund is also authorised where it is merely sold.
            (Meaning::Authorisation, &Value::Country(country))
                if home.is_some_and(|home| home != country) =>
            {
                Err(Doubt::OtherLabel)
            }
            (Meaning::Launch, _) if fact.subject == Subject::Class || fact.row.is_some() => Ok(2),
            (Meaning::Launch, _) if fact.subject == Subject::Unsaid => Ok(1),
            (Meaning::Launch, _) if self.names_other_classes() => Err(Doubt::FundsLaunch),
            (Meaning::FirstPrice | Meaning::TrackedIndex, _) => Ok(2),
            (Meaning::Benchmark | Meaning::Domicile, _) => Ok(1),
            _ => Ok(0),
        }
    }

    fn check_scope(&self, fact: &Fact) -> Result<(), Doubt> {
        let Self { document, owner, field, labels, .. } = self;
        let isin = owner.isin.as_deref().unwrap_or_default();
        let has_other_isin =
            |fact: &Fact| document.isins.iter().any(|other| other != isin && fact.is_beside(other));
        let has_isin = |fact: &Fact| fact.is_beside(isin) && !has_other_isin(fact);
        let has_ticker = |fact: &Fact| fact.is_beside(&owner.ticker);
        // With one share class, every listing is its own.
        let is_any_listing = field.is_of_listing() && document.isins.len() == 1;
        let has_class = |fact: &Fact| {
            // A listing's currency is not its share class's.
            !is_any_listing
                && fact.class_beside(labels).is_some_and(|class| owner.class.fits(&class))
        };
        // A row with both of the fund's codes is about it, in a sibling's document too.
        if has_ticker(fact) && has_isin(fact) && owner.doubt != Some(Doubt::AnotherFundsDocument) {
            return Ok(());
        }
        owner.doubt.map_or(Ok(()), Err)?;
        if *field == Field::Isin
            && let Some(own) = document.own_isin()
        {
            return if fact.code() == Some(own) { Ok(()) } else { Err(Doubt::AnotherClass) };
        }
        let siblings = || document.facts.iter().filter(|other| other.shares_label_with(fact));
        let signs: [&dyn Fn(&Fact) -> bool; 3] = [&has_ticker, &has_isin, &has_class];
        match signs.into_iter().find(|sign| siblings().any(sign)) {
            Some(sign) if sign(fact) => Ok(()),
            Some(_) if field.is_of_listing() => Err(Doubt::AnotherListing),
            Some(_) => Err(Doubt::AnotherClass),
            None if fact.class.is_some() && owner.class.codes.is_empty() => Err(Doubt::UnknownRow),
            None if fact.class.is_some() || !isin.is_empty() && has_other_isin(fact) => {
                Err(Doubt::AnotherClass)
            }
            None if fact.row.is_none()
                || siblings().all(|other| self.key(&other.value) == self.key(&fact.value)) =>
            {
                Ok(())
            }
            None if is_any_listing => Ok(()),
            None => Err(Doubt::UnknownRow),
        }
    }

    /// Whether the document covers other share classes too, so that the fund may be older than this one.
    fn names_other_classes(&self) -> bool {
        let Self { document, owner, labels, .. } = self;
        let is_other = |fact: &Fact| match (fact.meaning, fact.code()) {
            (Meaning::Isin, Some(isin)) => {
                owner.isin.as_deref().map_or(fact.row.is_some(), |own| own != isin)
            }
            (Meaning::Launch, _) => {
                (fact.class.is_some() || fact.row.is_some()) && self.check_scope(fact).is_err()
            }
            _ => false,
        };
        let title_lists_classes = owner.isin.is_none()
            && owner.names.first().is_some_and(|name| !name.class(labels).is_single());
        title_lists_classes
            || document.facts.iter().any(|fact| fact.subject <= Subject::Class && is_other(fact))
    }
}
