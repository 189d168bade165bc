//! A run that is not created yet.

use std::sync::Arc;

use super::{Contract, RunName};
use crate::{AdapterMode, CandidateList, Checker, Fixture, Metadata, Result};

pub struct NewRun {
    pub contract: Contract,
    pub source: ResultSource,
    pub name: RunName,
    /// A person's own, to start with.
    pub candidates: CandidateList,
}

/// Where a run's results come from, which decides its adapter mode.
pub enum ResultSource {
    /// With no fixture, it freezes the first that it is given later.
    Replay(Option<Arc<Fixture>>),
    Live(Arc<Metadata>),
}

impl NewRun {
    /// With no name and no candidates.
    pub fn new(contract: Contract, source: ResultSource) -> Self {
        Self { contract, source, name: RunName::default(), candidates: CandidateList::default() }
    }

    /// Says what the run would make of a list.
    pub fn checker(&self) -> Checker {
        Checker::of(self.contract.clone(), self.source.metadata())
    }

    /// The contract as the run will freeze it.
    pub(super) fn checked_contract(&self) -> Result<Contract> {
        let asked = self.contract.clone();
        let contract = match &self.source {
            ResultSource::Replay(_) => Contract { adapter_mode: AdapterMode::Replay, ..asked },
            ResultSource::Live(metadata) => asked.live_on(metadata),
        };
        contract.check()?;
        contract.check_defaults(self.source.metadata().unwrap_or(&Metadata::default()))?;
        Ok(contract)
    }
}

impl ResultSource {
    pub(super) fn fixture(&self) -> Option<&Fixture> {
        match self {
            Self::Replay(fixture) => fixture.as_deref(),
            Self::Live(_) => None,
        }
    }

    pub(super) fn metadata(&self) -> Option<&Metadata> {
        match self {
            Self::Replay(fixture) => fixture.as_ref().map(|fixture| &fixture.metadata),
            Self::Live(metadata) => Some(metadata),
        }
    }
}
