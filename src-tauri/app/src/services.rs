//! Reaching BRAIN and the model for a person. An [`crate::Assistant`] cannot reach either.

use alpha_base::cancel::Cancel;
use alpha_base::checkup::Checkup;
use alpha_base::secrets::Secret;
use alpha_base::settings::LlmSettings;
use alpha_base::{Problem, ProblemCode, keychain};
use alpha_research::{CandidateId, CheckReport, Execution, Lab, Model, RunId, RunKind, RunSummary};
use alpha_services::{Brain, Llm};
use serde::Serialize;

use crate::Desk;

#[derive(Debug, Serialize, specta::Type)]
pub struct ModelSetup {
    pub endpoint: String,
    pub model: Option<String>,
    pub key_in_keychain: bool,
    pub key_in_settings: bool,
}

impl Desk {
    pub fn brain(&self, cancel: &Cancel) -> Result<Brain, Problem> {
        Ok(Brain::new(&self.settings().lab.brain.clone()?, &self.settings().folders, cancel)?)
    }

    pub fn model(&self) -> Result<Llm, Problem> {
        Llm::new(&self.settings().lab.llm.clone()?, &self.settings().folders)
    }

    pub fn model_setup(&self) -> Result<ModelSetup, Problem> {
        let LlmSettings { base_url, model, api_key, .. } = self.settings().lab.llm.clone()?;
        Ok(ModelSetup {
            key_in_keychain: Llm::has_kept_key(&self.settings().folders, &base_url)?,
            key_in_settings: api_key.is_some(),
            endpoint: base_url.into(),
            model,
        })
    }

    /// With no key given, the one that is kept for that endpoint stays.
    pub fn set_up_model(
        &self,
        endpoint: &str,
        model: &str,
        key: Option<&Secret>,
    ) -> Result<(), Problem> {
        let folders = &self.settings().folders;
        let endpoint = LlmSettings::save(folders, endpoint, model)?;
        Ok(key.map_or(Ok(()), |key| Llm::keep_key(folders, &endpoint, key))?)
    }

    /// Executes a run of any kind, with the services that it needs.
    pub fn execute(
        &self,
        lab: &Lab,
        run: &RunId,
        execution: &Execution,
    ) -> Result<RunSummary, Problem> {
        let contract = lab.runs().contract(run)?;
        // Without a model the run still simulates, and stops where it would repair.
        let warn = |problem: &Problem| tracing::warn!(error = problem.message, "no repairs");
        let model = contract.repair.then(|| self.model().inspect_err(warn).ok()).flatten();
        let execution =
            Execution { model: model.as_ref().map(|model| model as &dyn Model), ..*execution };
        Ok(match contract.kind {
            RunKind::Replay => lab.executor().replay(run, &execution)?,
            RunKind::Local(_) => lab.executor().local(run, &execution)?,
            RunKind::Live { .. } => {
                lab.executor().execute(run, &mut self.brain(execution.cancel)?, &execution)?
            }
        })
    }

    /// With no session it fails, and the checks that the candidate has stay its latest.
    pub fn platform_check(
        &self,
        lab: &Lab,
        candidate: &CandidateId,
        cancel: &Cancel,
    ) -> Result<CheckReport, Problem> {
        let (checkable, mut brain) = (lab.checks().checkable(candidate)?, self.brain(cancel)?);
        brain.admit()?;
        Ok(lab.checks().request(&checkable, &mut brain, cancel)?)
    }

    /// It only reads, and spends neither quota nor tokens.
    pub fn research_doctor(&self, cancel: &Cancel) -> Vec<Checkup> {
        let keychain = keychain::require().map(|()| "Secrets are kept there".into());
        let mut checkups = vec![Checkup::of("Keychain", keychain.map_err(Into::into)).optional()];
        match self.brain(cancel) {
            Ok(mut brain) => checkups.extend(brain.doctor()),
            Err(problem) => checkups.push(Checkup::of("BRAIN", Err(problem))),
        }
        checkups.push(match self.model() {
            Err(problem) if problem.code == ProblemCode::NoModel => {
                Checkup::skipped("Model", problem.message)
            }
            model => Checkup::of(
                "Model",
                model.map(|model| format!("{} is set up, and was not asked", model.name())),
            ),
        });
        checkups
    }
}
