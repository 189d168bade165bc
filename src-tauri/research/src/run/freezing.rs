//! What a run freezes at its first use: its metadata, and a replay's fixture.

use std::path::Path;

use alpha_base::files;

use super::gates::{Gates, duplicate};
use super::recording::fixture_of;
use crate::input::{canonical_json, hash};
use crate::ledger::{Event, Journal, RunReader};
use crate::{CandidateState, Fixture, Lab, Metadata, ResearchError, Result, RunId, RunKind};

/// Gives a replay its fixture, and makes a fixture of any other run.
#[derive(Clone, Copy)]
pub struct Fixtures<'a> {
    pub(crate) lab: &'a Lab,
}

impl Fixtures<'_> {
    /// Freezes a fixture without executing, so that candidates can be checked against it first.
    pub fn freeze(self, id: &RunId, fixture: &Fixture) -> Result<()> {
        self.lab.write(|journal| freeze(journal, id, &fixture.metadata, Some(fixture)))
    }

    pub fn is_frozen(self, id: &RunId) -> Result<bool> {
        self.lab.read(|db| Ok(RunReader { db, id }.get()?.fixture.is_some()))
    }

    pub fn export(self, id: &RunId, to: &Path) -> Result<()> {
        let fixture = self.lab.read(|db| fixture_of(RunReader { db, id }))?;
        self.lab.refuse_own_file(to)?;
        Ok(files::write_atomically(to, format!("{:#}\n", serde_json::json!(fixture)))?)
    }
}

/// Keeps the metadata and the fixture at their first use, and refuses any other later.
pub(super) fn freeze(
    journal: &Journal,
    id: &RunId,
    metadata: &Metadata,
    fixture: Option<&Fixture>,
) -> Result<()> {
    let reader = journal.run(id);
    let run = reader.get()?;
    match run.contract.kind {
        RunKind::Live { .. } | RunKind::Local(_) if fixture.is_some() => {
            return Err(ResearchError::TakesNoFixture(run.contract.kind.mode()));
        }
        RunKind::Replay | RunKind::Live { .. } | RunKind::Local(_) => {}
    }
    if metadata.dataset_id != run.contract.dataset {
        return Err(ResearchError::OtherDataset {
            run: run.contract.dataset,
            fixture: metadata.dataset_id.clone(),
        });
    }
    if let Some(frozen) = run.metadata {
        let is_same = run.fixture == fixture.map(|fixture| hash(canonical_json(fixture)))
            && frozen == hash(canonical_json(metadata));
        return if is_same { Ok(()) } else { Err(ResearchError::NotAsFrozen("fixture")) };
    }
    let cell = &run.contract.cell;
    if let Some(other) = fixture.map(|fixture| fixture.cell(cell)).filter(|own| own != cell) {
        return Err(ResearchError::OtherCell { run: cell.to_string(), fixture: other.to_string() });
    }
    for parent in fixture
        .iter()
        .flat_map(|fixture| &fixture.candidates)
        .filter(|proposal| proposal.parent_place().is_none())
        .filter_map(|proposal| proposal.parent_candidate_id.as_ref())
    {
        reader.candidate(parent)?.ok_or_else(|| {
            ResearchError::bad("The fixture", format!("the parent {parent} is not in this run"))
        })?;
    }
    let kept = |fixture| journal.store_frozen(fixture, Some(fixture));
    let frozen = Event::MetadataFrozen {
        metadata: journal.store_frozen(metadata, None)?,
        fixture: fixture.map(kept).transpose()?,
    };
    journal.record(id, &frozen)?;

    // Those that were added meanwhile may have taken a default that this metadata forbids.
    let gates = Gates::new(run.contract, Some(metadata.clone()));
    for mut candidate in
        reader.candidates()?.into_iter().filter(|c| c.state == CandidateState::Proposed)
    {
        let identity = gates.identify(&candidate.proposal, candidate.by);
        match reader.with_fingerprint(&identity.fingerprint)? {
            None => journal
                .record(id, &Event::CandidateSettingsResolved { id: candidate.id, identity })?,
            Some(twin) if twin != candidate.id => {
                gates.apply(journal, id, &mut candidate, duplicate())?
            }
            Some(_) => {}
        }
    }
    Ok(())
}
