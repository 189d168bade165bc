//! A language model behind any OpenAI-compatible endpoint.

use std::time::Instant;

use alpha_base::Problem;
use alpha_base::keychain::{KeychainError, Slot};
use alpha_base::secrets::{self, Secret};
use alpha_base::settings::{Folders, LlmSettings};
use alpha_research::{Model, ModelError, Reply, Tokens, Unusable};
use serde_json::{Value, json};
use url::Url;

use crate::http::{self, Answer, Unanswered};

const PARAMETERS: [(&str, &str); 2] = [
    ("temperature", "Some models take only 1: set ALPHA_LAB_LLM_TEMPERATURE to that"),
    ("response_format", "Choose a model and a server that have a JSON mode"),
];

pub struct Llm {
    settings: LlmSettings,
    name: String,
    key: Option<Secret>,
}

impl Llm {
    /// A key in the settings wins over the keychain's.
    pub fn new(settings: &LlmSettings, folders: &Folders) -> Result<Self, Problem> {
        let name = settings.model.clone().ok_or(ModelError::NotConfigured)?;
        let key = match &settings.api_key {
            Some(key) => Some(key.clone()),
            None => slot(folders, &settings.base_url).get()?,
        };
        // This is the default, so naming a model alone must not send anything there.
        if key.is_none() && settings.base_url.domain() == Some("api.openai.com") {
            return Err(ModelError::NoKey.into());
        }
        Ok(Self { settings: settings.clone(), name, key })
    }

    pub fn has_kept_key(folders: &Folders, endpoint: &Url) -> Result<bool, KeychainError> {
        Ok(slot(folders, endpoint).get::<Secret>()?.is_some())
    }

    /// An empty key deletes the one that is kept.
    pub fn keep_key(folders: &Folders, endpoint: &Url, key: &Secret) -> Result<(), KeychainError> {
        match key.expose().trim() {
            "" => slot(folders, endpoint).delete(),
            key => slot(folders, endpoint).set(&key),
        }
    }

    /// One tiny completion, with the same parameters as a real one and nothing of the team's in it.
    pub fn test(&self) -> Result<String, ModelError> {
        let started = Instant::now();
        let reply = self.complete("You answer in JSON.", r#"Answer with {"ready": true}."#)?;
        let is_json = serde_json::from_str::<Value>(&reply.text).is_ok();
        let caveat = if is_json { "" } else { ", but not in JSON, so its ideas may be rejected" };
        Ok(format!(
            "{} answered in {:.1} s{caveat}",
            reply.model.as_ref().unwrap_or(&self.name),
            started.elapsed().as_secs_f64()
        ))
    }

    fn post(&self, body: &Value) -> Result<Answer, Unanswered> {
        let LlmSettings { base_url, proxy, timeout, .. } = &self.settings;
        let request = http::client(base_url, proxy, *timeout)?
            .post(http::below(base_url, "/chat/completions"))
            .json(body);
        let mut answer = http::send(
            self.key.iter().fold(request, |request, key| request.bearer_auth(key.expose())),
        )?;
        self.key.iter().for_each(|key| key.hide_within(&mut answer.body));
        Ok(answer)
    }
}

impl Model for Llm {
    fn name(&self) -> &str {
        &self.name
    }

    fn temperature(&self) -> f64 {
        self.settings.temperature.as_f64().unwrap_or_default()
    }

    fn complete(&self, system: &str, user: &str) -> Result<Reply, ModelError> {
        let answer = self.post(&json!({
            "model": self.name,
            "temperature": self.settings.temperature,
            "response_format": {"type": "json_object"},
            "messages": [{"role": "system", "content": system}, {"role": "user", "content": user}],
        }));
        let answer = answer.map_err(|Unanswered { timed_out, may_have_arrived, cause }| {
            match timed_out && may_have_arrived {
                true => ModelError::TimedOut(self.settings.timeout.as_secs_f64()),
                false => ModelError::Unreachable {
                    host: self.settings.base_url.authority().into(),
                    cause,
                },
            }
        })?;
        reply_of(&answer).ok_or_else(|| failure_of(&answer))
    }
}

fn slot(folders: &Folders, endpoint: &Url) -> Slot {
    Slot::new(folders, &format!("Model key at {}", endpoint.origin().ascii_serialization()))
}

fn reply_of(Answer { status, body, .. }: &Answer) -> Option<Reply> {
    let choice = body["choices"].get(0).filter(|_| *status == 200)?;
    let [prompt, completion, total] = ["prompt_tokens", "completion_tokens", "total_tokens"]
        .map(|key| body["usage"][key].as_u64().map(|n| n as u32));
    let has_refused = choice["message"]["refusal"].as_str().is_some_and(|why| !why.is_empty());
    let unusable = match choice["finish_reason"].as_str() {
        Some("length") => Some(Unusable::CutOff),
        Some("content_filter") => Some(Unusable::Refused),
        _ => has_refused.then_some(Unusable::Refused),
    };
    Some(Reply {
        model: body["model"].as_str().map(|name| secrets::redact(&format!("{name:.200}")).into()),
        tokens: Tokens { prompt, completion, total },
        text: choice["message"]["content"].as_str().unwrap_or_default().into(),
        unusable,
    })
}

fn failure_of(answer: &Answer) -> ModelError {
    let said = Some(secrets::redact(&answer.said()).into_owned()).filter(|said| !said.is_empty());
    let said = said.unwrap_or("nothing".into());
    let blamed = PARAMETERS
        .into_iter()
        .find(|(name, _)| answer.body["error"]["param"] == *name || said.contains(name));
    match (answer.status, blamed) {
        (status @ (401 | 403), _) => ModelError::KeyRefused(status),
        (429, _) => ModelError::RateLimited { said },
        (400 | 422, Some((name, advice))) => ModelError::Parameter { name, advice, said },
        (status, _) => ModelError::Failed { status, said },
    }
}
