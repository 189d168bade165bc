//! All that a model can do. It reads and proposes, and has no route to a person's powers.

mod auto_sync;
mod background;
mod prompts;
mod research;

use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::Limits;
use alpha_funds::{
    FindRows, FoundPassages, FoundRow, FoundRows, FundUpdate, Funds, GetRow, ListEdits,
    ListedEdits, MaterialPage, Materials, Proposed, ProviderStamped, ReadMaterial, ResponseSchema,
    SaveMaterial, SavedMaterial, SearchMaterials, SearchRows, Synced, Tables,
};
use alpha_replica::Progress;
pub(crate) use background::BackgroundSync;
use background::{Need, Outcome};
pub use prompts::GetPrompt;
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
        let is_ready = self.desk.funds().is_ready() && auto_sync::is_fresh(&self.desk);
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

    pub fn list_tables(&self, call: &Call) -> Result<Answer<Tables>, Problem> {
        self.answer(call, Funds::list_tables)
    }

    pub fn get_row(&self, call: &Call, request: &GetRow) -> Result<Answer<FoundRow>, Problem> {
        self.answer(call, |funds| funds.get_row(request))
    }

    pub fn find_rows(&self, call: &Call, request: &FindRows) -> Result<Answer<FoundRows>, Problem> {
        self.answer(call, |funds| funds.find_rows(request))
    }

    pub fn update_fund(
        &self,
        call: &Call,
        update: &FundUpdate,
    ) -> Result<Answer<Proposed>, Problem> {
        let mut answer = self.answer(call, |funds| funds.update_fund(call.client, update))?;
        answer.warnings.splice(..0, answer.result.warnings.drain(..));
        Ok(answer)
    }

    pub fn chatgpt_response_schema(&self, call: &Call) -> Result<Answer<ResponseSchema>, Problem> {
        self.answer(call, Funds::response_schema)
    }

    pub fn search_rows(
        &self,
        call: &Call,
        request: &SearchRows,
    ) -> Result<Answer<FoundRows>, Problem> {
        self.answer(call, |funds| funds.search_rows(request, call.limits))
    }

    pub fn list_edits(
        &self,
        call: &Call,
        request: &ListEdits,
    ) -> Result<Answer<ListedEdits>, Problem> {
        self.answer(call, |funds| funds.list_edits(request))
    }

    pub fn finish_provider_review(
        &self,
        call: &Call,
        provider: &str,
        notes: Option<&str>,
    ) -> Result<Answer<ProviderStamped>, Problem> {
        let mut answer =
            self.answer(call, |funds| funds.finish_provider_review(call.client, provider, notes))?;
        answer.warnings.splice(..0, answer.result.warnings.drain(..));
        Ok(answer)
    }

    pub fn list_materials(&self, call: &Call, fund_id: i64) -> Result<Answer<Materials>, Problem> {
        self.answer(call, |funds| funds.list_materials(fund_id))
    }

    pub fn save_material(
        &self,
        call: &Call,
        request: &SaveMaterial,
    ) -> Result<Answer<SavedMaterial>, Problem> {
        self.answer(call, |funds| funds.save_material(request, call.limits))
    }

    pub fn read_material(
        &self,
        call: &Call,
        request: &ReadMaterial,
    ) -> Result<Answer<MaterialPage>, Problem> {
        self.answer(call, |funds| funds.read_material(request, call.limits))
    }

    pub fn search_materials(
        &self,
        call: &Call,
        request: &SearchMaterials,
    ) -> Result<Answer<FoundPassages>, Problem> {
        self.answer(call, |funds| funds.search_materials(request, call.limits))
    }

    /// Runs `work` on a replica that is fresh, or says why it is not.
    fn answer<T>(
        &self,
        call: &Call,
        work: impl FnOnce(&Funds) -> alpha_funds::Result<T>,
    ) -> Result<Answer<T>, Problem> {
        let mut warnings = self.desk.settings().warnings.clone();
        let stale_replica = match self.is_fresh {
            true => None,
            false => auto_sync::freshen(&self.desk, call, &mut warnings)?,
        };
        Ok(Answer { result: work(self.desk.funds())?, warnings, stale_replica })
    }
}
