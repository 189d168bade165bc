//! Who asked for a change to the ledger, when and why.

use jiff::Timestamp;

use crate::edit::Provenance;
use crate::{Decision, Person, Via};

/// One request that may change edits.
#[derive(Debug, Clone)]
pub(crate) struct Action {
    pub name: ActionName,
    pub actor: String,
    pub via: Via,
    pub reason: Option<String>,
    pub at: Timestamp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ActionName {
    Propose,
    /// Proposes the values that documents give.
    Fill,
    Import,
    Correct,
    Approve,
    Reject,
    Undo,
    SameRow,
    Discard,
    Send,
    SendFailed,
    Sync,
    List,
    Dismiss,
    Export,
    Join,
    Offer,
    Take,
    /// What colleagues have done arrives from the team record.
    Receive,
}

impl Action {
    pub(crate) fn new(name: ActionName, actor: &str, via: Via) -> Self {
        Self { name, actor: actor.into(), via, reason: None, at: Timestamp::now() }
    }

    pub(crate) fn by(person: &Person, name: ActionName) -> Self {
        Self::new(name, &person.name, person.via)
    }

    /// For an edit that the acting person causes.
    pub(crate) fn as_provenance(&self, sources: Vec<String>) -> Provenance {
        Provenance {
            client: self.actor.clone(),
            by_person: true,
            proposer: None,
            at: self.at,
            sources,
        }
    }

    pub(crate) fn as_decision(&self) -> Decision {
        Decision { by: self.actor.clone(), via: self.via, at: self.at, reason: self.reason.clone() }
    }
}
