//! A run that is not created yet.

use std::sync::Arc;

use super::freezing::freeze;
use super::{Contract, FrozenPrices, RunKind, RunName};
use crate::candidates::add_own;
use crate::input::{canonical_json, hash};
use crate::ledger::{Event, Journal, new_id};
use crate::{Added, CandidateList, Checker, Fixture, Metadata, Result, RunId};

pub struct NewRun {
    pub contract: Contract,
    pub source: ResultSource,
    pub name: RunName,
    /// A person's own, to start with.
    pub candidates: CandidateList,
}

/// Where a run's results come from, which decides its kind.
pub enum ResultSource {
    /// With no fixture, it freezes the first that it is given later.
    Replay(Option<Arc<Fixture>>),
    Live {
        metadata: Arc<Metadata>,
        check_strong: bool,
    },
    Local {
        metadata: Arc<Metadata>,
        prices: FrozenPrices,
    },
}

impl NewRun {
    /// With no name and no candidates.
    pub fn new(contract: Contract, source: ResultSource) -> Self {
        Self { contract, source, name: RunName::default(), candidates: CandidateList::default() }
    }

    /// Says what the run would make of a list.
    pub fn checker(&self) -> Checker {
        let fixture = self.source.fixture().map(|fixture| hash(canonical_json(fixture)));
        Checker::of(self.frozen_contract(), self.source.metadata(), fixture)
    }

    /// `contract` is what [`Self::checked_contract`] gave.
    pub(crate) fn store(self, contract: Contract, journal: &Journal) -> Result<(RunId, Added)> {
        let id = new_id();
        journal.record(&id, &Event::RunCreated { contract: contract.into() })?;
        if let Some(metadata) = self.source.metadata() {
            freeze(journal, &id, metadata, self.source.fixture())?;
        }
        self.name.store(journal, &id)?;
        let added = add_own(journal, &id, self.candidates)?;
        Ok((id, added))
    }

    pub(crate) fn checked_contract(&self) -> Result<Contract> {
        let contract = self.frozen_contract();
        contract.check()?;
        contract.check_defaults(self.source.metadata().unwrap_or(&Metadata::default()))?;
        Ok(contract)
    }

    /// The contract as the run will freeze it.
    fn frozen_contract(&self) -> Contract {
        let asked = self.contract.clone();
        match &self.source {
            ResultSource::Replay(_) => Contract { kind: RunKind::Replay, ..asked },
            ResultSource::Live { metadata, check_strong } => asked.live_on(metadata, *check_strong),
            ResultSource::Local { prices, .. } => {
                Contract { kind: RunKind::Local(prices.clone()), ..asked }
            }
        }
    }
}

impl ResultSource {
    pub(super) fn fixture(&self) -> Option<&Fixture> {
        match self {
            Self::Replay(fixture) => fixture.as_deref(),
            Self::Live { .. } | Self::Local { .. } => None,
        }
    }

    pub(super) fn metadata(&self) -> Option<&Metadata> {
        match self {
            Self::Replay(fixture) => fixture.as_ref().map(|fixture| &fixture.metadata),
            Self::Live { metadata, .. } | Self::Local { metadata, .. } => Some(metadata),
        }
    }
}
