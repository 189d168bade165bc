//! All that a model can do. It reads and proposes, and has no route to a person's powers.

mod auto_sync;
mod background;
mod list_edits;
mod lookups;
mod materials;
mod page;
mod prompts;
mod proposals;
mod query;
mod read_material;
mod research;
mod rows;
mod search_materials;
mod signals;
mod update_rows;
mod work;

use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::Limits;
use alpha_replica::Progress;
use alpha_review::{Review, Synced};
pub(crate) use background::BackgroundSync;
use background::{Need, Outcome};
pub use prompts::GetPrompt;
pub use query::{QueryRequest, QueryResult};
use serde::Serialize;

use self::auto_sync::StaleReplica;
use crate::Desk;

pub struct Assistant {
    desk: Desk,
    /// The replica's age has been looked at already, and no sync is due.
    is_fresh: bool,
}

/// One request from a client.
pub struct Call<'a> {
    /// The client's own name for itself.
    pub client: &'a str,
    pub progress: &'a dyn Fn(Progress),
    /// They count from the request's arrival, so all of its waits share one allowance.
    pub limits: &'a Limits,
}

/// A result, and what the model should know about the data behind it.
#[derive(Debug, Serialize)]
pub struct Answer<T> {
    #[serde(flatten)]
    pub result: T,
    pub warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stale_replica: Option<StaleReplica>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum SyncAnswer {
    Done(Synced),
    Unfinished { still_running: bool, progress: Option<Progress>, note: &'static str },
}

impl Assistant {
    pub(crate) fn new(desk: Desk) -> Self {
        Self { desk, is_fresh: false }
    }

    /// For one lookup, if that would not have to wait: no sync is due, and the databases are open
    /// and free.
    pub fn if_ready(self) -> Option<Self> {
        let is_ready = self.desk.review().is_ready() && auto_sync::is_fresh(&self.desk);
        is_ready.then_some(Self { is_fresh: true, ..self })
    }

    /// `discard` is accepted for old prompts, and only earns an explanation.
    pub fn sync_db(&self, call: &Call, discard: bool) -> Result<SyncAnswer, Problem> {
        loop {
            return match self.desk.background.run(Need::Now, call, |_| Duration::MAX)? {
                // It joined a lookup's sync, which turned out not to be needed.
                Outcome::NotNeeded => continue,
                Outcome::Synced(mut synced) => {
                    let kept = "Nothing was discarded: only a person can set edits aside, and a \
                                sync leaves them as they are.";
                    synced.report.warnings.extend(discard.then(|| kept.to_owned()));
                    Ok(SyncAnswer::Done(*synced))
                }
                Outcome::Running(progress) => Ok(SyncAnswer::Unfinished {
                    still_running: true,
                    progress,
                    note: "The sync goes on. Call sync_db again to wait for it.",
                }),
            };
        }
    }

    /// Like [`Self::answer`]. An unknown fund has a code of its own, whichever tool asks.
    fn answer_from<T>(
        &self,
        call: &Call,
        work: impl FnOnce(&Review) -> alpha_review::Result<T>,
    ) -> Result<Answer<T>, Problem> {
        self.answer(call, |review| Ok(work(review)?))
    }

    /// Runs `work` on a replica that is fresh, or says why it is not.
    fn answer<T>(
        &self,
        call: &Call,
        work: impl FnOnce(&Review) -> alpha_funds::Result<T>,
    ) -> Result<Answer<T>, Problem> {
        let mut warnings = self.desk.settings().warnings.clone();
        let stale_replica = match self.is_fresh {
            true => None,
            false => auto_sync::freshen(&self.desk, call, &mut warnings)?,
        };
        Ok(Answer { result: work(self.desk.review())?, warnings, stale_replica })
    }
}
