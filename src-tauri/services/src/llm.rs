//! A language model behind any OpenAI-compatible endpoint.

use std::sync::Mutex;
use std::time::Instant;

use alpha_base::Problem;
use alpha_base::keychain::{KeychainError, Slot};
use alpha_base::mutex::lock;
use alpha_base::secrets::{self, Secret};
use alpha_base::settings::{Folders, LlmSettings};
use alpha_research::{Model, ModelError, Reply, Tokens, Unusable};
use serde_json::{Value, json};
use url::Url;

use crate::http::{self, Answer, Unanswered};

const JSON_MODE: &str = "response_format";
/// A request does without these where they are refused. LM Studio and Anthropic have no such JSON
/// mode, and many recent models take no temperature.
const OPTIONAL: [&str; 2] = ["temperature", JSON_MODE];

pub struct Llm {
    settings: LlmSettings,
    name: String,
    key: Option<Secret>,
    /// The optional parameters that this server has refused.
    refused: Mutex<Vec<&'static str>>,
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
        Ok(Self { settings: settings.clone(), name, key, refused: Mutex::default() })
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

    fn ask(&self, system: &str, user: &str, without: &[&str]) -> Result<Answer, ModelError> {
        let mut body = json!({
            "model": self.name,
            "temperature": self.settings.temperature,
            JSON_MODE: {"type": "json_object"},
            "messages": [{"role": "system", "content": system}, {"role": "user", "content": user}],
        });
        if let Some(parameters) = body.as_object_mut() {
            parameters.retain(|name, _| !without.contains(&name.as_str()));
        }
        self.post(&body).map_err(
            |Unanswered { timed_out, may_have_arrived, cause }| match timed_out && may_have_arrived
            {
                true => ModelError::TimedOut(self.settings.timeout.as_secs_f64()),
                false => ModelError::Unreachable {
                    host: self.settings.base_url.authority().into(),
                    cause,
                },
            },
        )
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

    /// A refused request has cost nothing, so it is sent again without the parameter to blame.
    fn complete(&self, system: &str, user: &str) -> Result<Reply, ModelError> {
        let mut refused = lock(&self.refused);
        loop {
            let answer = self.ask(system, user, &refused)?;
            if let Some(name) = blamed(&answer).find(|name| !refused.contains(name)) {
                refused.push(name);
                continue;
            }
            let mut reply = reply_of(&answer).ok_or_else(|| failure_of(&answer))?;
            if let Some(json) = json_within(&reply.text).filter(|_| refused.contains(&JSON_MODE)) {
                reply.text = json.into();
            }
            return Ok(reply);
        }
    }
}

fn slot(folders: &Folders, endpoint: &Url) -> Slot {
    Slot::new(&folders.config, &format!("Model key at {}", endpoint.origin().ascii_serialization()))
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

/// With no JSON mode, a model may think aloud first, or put words around its answer.
fn json_within(text: &str) -> Option<&str> {
    let answer = text.rsplit("</think>").next()?;
    let object = answer.get(answer.find('{')?..=answer.rfind('}')?)?;
    serde_json::from_str::<Value>(object).is_ok().then_some(object)
}

/// The optional parameters that a refusal names.
fn blamed(answer: &Answer) -> impl Iterator<Item = &'static str> {
    OPTIONAL.into_iter().filter(|name| {
        matches!(answer.status, 400 | 422)
            && (answer.body["error"]["param"] == *name || answer.said().contains(name))
    })
}

fn failure_of(answer: &Answer) -> ModelError {
    let said = Some(secrets::redact(&answer.said()).into_owned()).filter(|said| !said.is_empty());
    let said = said.unwrap_or("nothing".into());
    match (answer.status, blamed(answer).next()) {
        (status @ (401 | 403), _) => ModelError::KeyRefused(status),
        (429, _) => ModelError::RateLimited { said },
        (_, Some(name)) => {
            let advice = "Leaving it out did not help, so choose another model or server";
            ModelError::Parameter { name, advice, said }
        }
        (status, _) => ModelError::Failed { status, said },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_json_is_found_among_a_models_other_words() {
        for (text, expected) in [
            ("Here it is:\n```json\n{\"a\": {}}\n```\nGood luck.", Some(r#"{"a": {}}"#)),
            (r#"<think>Perhaps {"a": 0}.</think> {"a": 1}"#, Some(r#"{"a": 1}"#)),
            (r#"{"a": 0} or {"a": 1}"#, None),
            ("} no {", None),
        ] {
            assert_eq!(json_within(text), expected, "{text}");
        }
    }
}
