//! The live adapter. The service has no idempotency key, so a create is sent at most once, and its
//! outcome is told as exactly one of started, not started and unknown.

use std::time::Duration;

use alpha_base::secrets;
use alpha_research::adapter::{Adapter, Check, Creation, Pnl, Polled, Request, SimulationResult};
use alpha_research::{AdapterMode, AlphaId, CheckStatus, ErrorClass, SimulationId, StopReason};
use jiff::Timestamp;
use reqwest::Method;
use serde_json::{Value, json};
use url::Url;

use super::catalogue::with;
use super::wire::plain_id;
use super::{Brain, BrainError, Result, results};
use crate::http::Answer;

/// After this many, the fault is taken to be the service's, and no more candidates are risked.
const MOST_MISSES: u32 = 2;
/// For the difference between this computer's clock and the service's.
const LOOK_BACK: Duration = Duration::from_mins(2);
const ALPHA_PAGE: usize = 100;
const ALPHA_WINDOW: usize = 1000;

impl Adapter for Brain {
    fn mode(&self) -> AdapterMode {
        AdapterMode::Live
    }

    fn create(&mut self, request: &Request) -> Creation {
        if self.misses >= MOST_MISSES {
            return Creation::Paused(StopReason::ServiceUnavailable);
        }
        let body =
            json!({"type": "REGULAR", "regular": request.expression, "settings": request.settings});
        let url = self.wire.url(&self.settings.paths.simulations);
        match self.call(&Method::POST, &url, Some(&body)) {
            Ok(answer) => self.creation(&answer),
            Err(error @ BrainError::AnswerLost(_)) => self.missed(&error),
            Err(error) => Creation::Paused(error.pause()),
        }
    }

    fn recover(&mut self, request: &Request) -> Creation {
        self.search(request).map_or_else(|error| Creation::Paused(error.pause()), Creation::Ended)
    }

    fn poll(&mut self, request: &Request, external_id: &SimulationId) -> Polled {
        let polled = match self.look_at(request, external_id) {
            // If the account's alphas can be read, the fault lies with this simulation alone.
            Err(error) if error.may_be_of_one_request() => {
                self.search(request).map(Polled::Answered)
            }
            polled => polled,
        };
        polled.unwrap_or_else(|error| Polled::Paused(error.pause()))
    }

    fn check(&mut self, alpha_id: &AlphaId) -> Polled<Vec<Check>> {
        let failed = |error: BrainError| {
            Polled::Answered(vec![Check::of_request(CheckStatus::Error, error.to_string())])
        };
        let answer = match self
            .alpha_url(alpha_id, "/check")
            .and_then(|url| self.read(&Method::GET, &url))
        {
            Ok(answer) => answer,
            Err(error) if error.may_be_of_one_request() && self.is_answering() => {
                return failed(error);
            }
            Err(error) => return Polled::Paused(error.pause()),
        };
        match (self.delay_of(&answer), answer.body["is"]["checks"].as_array()) {
            (Some(wait), _) => Polled::Working(wait),
            (None, Some(checks)) => Polled::Answered(checks.iter().map(results::check).collect()),
            (None, None) => failed(BrainError::unexpected(&answer)),
        }
    }

    fn pnl(&mut self, alpha_id: &AlphaId) -> Option<Pnl> {
        let url = self.alpha_url(alpha_id, "/recordsets/pnl").ok()?;
        results::pnl(&self.fetch(&url).ok()?)
    }
}

impl Brain {
    fn creation(&mut self, answer: &Answer) -> Creation {
        let said = answer.said();
        let location = answer.header("location").and_then(|location| location.split('?').next());
        let id = location.and_then(|path| plain_id(path.trim_end_matches('/').rsplit('/').next()?));
        match (answer.status, id) {
            (200..300, Some(id)) => {
                self.misses = 0;
                self.meter.note(answer, answer.number("x-ratelimit-remaining"));
                Creation::Started {
                    external_id: id.into(),
                    wait: self.wire.wait(Some(answer), 5.0),
                }
            }
            (429, _) if said.contains("DAILY") => {
                self.meter.note(answer, Some(0.0));
                Creation::Paused(StopReason::QuotaSpent)
            }
            // Once the day's quota is spent, the service may blame the slots.
            (429, _) if self.is_quota_spent() => Creation::Paused(StopReason::QuotaSpent),
            (429, _) => Creation::Busy(self.wire.wait(Some(answer), 15.0)),
            // A refusal that is not JSON comes from a proxy, and says nothing of the candidate.
            (400 | 409 | 422, _) if !answer.body.is_null() => {
                Creation::Ended(results::refusal(&said, ErrorClass::PlatformTerminalFailure))
            }
            (403, _) if !answer.body.is_null() => {
                tracing::warn!(said = %secrets::redact(&said), "a simulation was forbidden");
                Creation::Paused(StopReason::NotPermitted)
            }
            (400..500, _) if answer.status != 408 => {
                Creation::Paused(BrainError::unexpected(answer).pause())
            }
            _ => self.missed(&BrainError::unexpected(answer)),
        }
    }

    fn missed(&mut self, error: &BrainError) -> Creation {
        self.misses += 1;
        Creation::Ended(SimulationResult::failed(ErrorClass::Unknown).saying(error.to_string()))
    }

    fn is_answering(&mut self) -> bool {
        self.fetch(&self.alphas_since(Timestamp::now())).is_ok()
    }

    fn look_at(&mut self, request: &Request, id: &SimulationId) -> Result<Polled> {
        let url = self.wire.url(&format!("{}/{id}", self.settings.paths.simulations));
        let answer = self.read(&Method::GET, &url)?;
        let working = Polled::Working(self.wire.wait(Some(&answer), 5.0));
        match answer.status {
            200 => {}
            429 => return Ok(working),
            // The service has forgotten it, but its alpha may remain.
            404 => return self.search(request).map(Polled::Answered),
            _ => return Err(BrainError::unexpected(&answer)),
        }
        let (simulation, message) =
            (&answer.body, answer.body["message"].as_str().unwrap_or_default());
        let failed = |class| SimulationResult::failed(class).saying(results::plain(message));
        let result = match (simulation["status"].as_str(), simulation["alpha"].as_str()) {
            (None | Some("WAITING" | "SIMULATING"), _) => return Ok(working),
            (Some("ERROR"), _) if simulation["location"].is_object() => {
                results::refusal(message, ErrorClass::InvalidExpression)
            }
            (Some("ERROR"), _) => results::refusal(message, ErrorClass::PlatformTerminalFailure),
            (Some("FAIL"), _) => failed(ErrorClass::PlatformTerminalFailure),
            (Some("TIMEOUT"), _) => failed(ErrorClass::Timeout),
            (Some("CANCELLED"), _) => failed(ErrorClass::Cancelled),
            (Some(_), Some(alpha)) => return self.result_of(&alpha.into(), message),
            (Some(_), None) if self.delay_of(&answer).is_some() => return Ok(working),
            (Some(status), None) => SimulationResult::failed(ErrorClass::Unknown)
                .saying(format!("{status:.80} with no alpha")),
        };
        Ok(Polled::Answered(result))
    }

    fn result_of(&mut self, alpha_id: &AlphaId, warning: &str) -> Result<Polled> {
        let answer = self.read(&Method::GET, &self.alpha_url(alpha_id, "")?)?;
        match self.delay_of(&answer) {
            Some(wait) => Ok(Polled::Working(wait)),
            None if answer.status == 200 && answer.body["id"] == alpha_id.as_ref() => {
                Ok(Polled::Answered(self.normalise(&answer.body).saying(results::plain(warning))))
            }
            // One alpha that cannot be read must not hold up the others.
            None => Ok(Polled::Answered(
                SimulationResult::failed(ErrorClass::Unknown)
                    .saying(BrainError::unexpected(&answer).to_string()),
            )),
        }
    }

    /// Looks among the account's alphas. It cannot find a simulation that is still going, one that
    /// failed, or the repeat of an older alpha.
    fn search(&mut self, request: &Request) -> Result<SimulationResult> {
        let since = self.alphas_since(request.sent_at - LOOK_BACK);
        let mut window = since.clone();
        loop {
            let mut oldest = String::new();
            for offset in (0..ALPHA_WINDOW).step_by(ALPHA_PAGE) {
                let page = self.fetch(&with(&window, &[("offset", &offset.to_string())]))?;
                let alphas = page["results"].as_array().map_or(&[][..], Vec::as_slice);
                if let Some(alpha) = alphas.iter().find(|alpha| results::answers(alpha, request)) {
                    return Ok(self.normalise(alpha));
                }
                let Some(last) = alphas.get(ALPHA_PAGE - 1) else { return Ok(not_found()) };
                oldest = last["dateCreated"].as_str().unwrap_or_default().into();
            }
            let earlier = with(&since, &[("dateCreated<", &oldest)]);
            if std::mem::replace(&mut window, earlier) == window {
                return Ok(not_found());
            }
        }
    }

    /// The newest first.
    pub(super) fn alphas_since(&self, time: Timestamp) -> Url {
        let (limit, since) =
            (ALPHA_PAGE.to_string(), time.strftime("%Y-%m-%dT%H:%M:%S+00:00").to_string());
        with(
            &self.wire.url("/users/self/alphas"),
            &[("limit", &limit), ("order", "-dateCreated"), ("dateCreated>", &since)],
        )
    }

    pub(super) fn alpha_url(&self, id: &AlphaId, rest: &str) -> Result<Url> {
        let id = plain_id(id.as_ref())
            .ok_or_else(|| BrainError::OutOfBounds(format!("the alpha {id:.80}")))?;
        Ok(self.wire.url(&format!("{}/{id}{rest}", self.settings.paths.alphas)))
    }

    fn normalise(&self, alpha: &Value) -> SimulationResult {
        results::of_alpha(alpha, self.admitted.as_ref().map_or("", |admitted| &admitted.user))
    }
}

fn not_found() -> SimulationResult {
    SimulationResult::failed(ErrorClass::Unknown).saying("No alpha of the account matches it.")
}
