//! Keeping a session alive for protected requests: one probe before the first, and one renewal for
//! each expiry. Nothing here signs in twice in a row.

use std::time::Duration;

use alpha_base::lock::{Access, FileLock};
use alpha_base::secrets::Secret;
use jiff::Timestamp;
use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

use super::cookies::Cookies;
use super::wire::Proof;
use super::{Brain, BrainError, Result};
use crate::http::Answer;

/// The keychain's entry for a session, or for one that waits for an identity check.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Kept {
    pub cookies: Cookies,
    pub inquiry: Option<String>,
}

/// The keychain's entry for "Keep me signed in".
#[derive(Serialize, Deserialize)]
pub(super) struct Login {
    pub email: String,
    pub password: Secret,
    /// A renewal has been tried, and no request has worked since.
    pub is_spent: bool,
}

/// A session that the service has just confirmed.
pub(super) struct Admitted {
    cookies: Cookies,
    pub user: String,
    pub expires_at: Option<Timestamp>,
    has_worked: bool,
}

impl Brain {
    /// Fails unless a protected request could be made now.
    pub fn admit(&mut self) -> Result<()> {
        self.admitted().map(drop)
    }

    /// A 401 proves that nothing was done, so the request is made once more if a new session is found.
    pub(super) fn call(
        &mut self,
        method: &Method,
        url: &Url,
        body: Option<&Value>,
    ) -> Result<Answer> {
        for _ in 0..2 {
            let cookies = self.admitted()?.cookies.clone();
            let answer = self.wire.send(method.clone(), url, Proof::Cookies(&cookies), body)?;
            self.heed(&answer, cookies)?;
            match &mut self.admitted {
                admitted if answer.status == 401 => *admitted = None,
                Some(admitted) if !admitted.has_worked && answer.status < 300 => {
                    admitted.has_worked = true;
                    self.allow_renewal();
                    return Ok(answer);
                }
                _ => return Ok(answer),
            }
        }
        Err(BrainError::SignedOut)
    }

    fn admitted(&mut self) -> Result<&Admitted> {
        let admitted = match self.admitted.take() {
            Some(admitted) => admitted,
            None => self.find_session().map_err(BrainError::beforehand)?,
        };
        Ok(self.admitted.insert(admitted))
    }

    fn find_session(&self) -> Result<Admitted> {
        let kept = self.kept()?;
        match self.probe(&kept)? {
            Some(admitted) => Ok(admitted),
            None if self.settings.session_file.is_some() => Err(BrainError::SignedOut),
            None => self.renew(&kept),
        }
    }

    /// The file is read each time, so that new cookies in it take effect.
    pub(super) fn kept(&self) -> Result<Kept> {
        match &self.settings.session_file {
            Some(file) => Ok(Kept { cookies: Cookies::read_private(file)?, inquiry: None }),
            None => Ok(self.session.get()?.unwrap_or_default()),
        }
    }

    /// None if it is over. With nothing kept, nothing is sent.
    pub(super) fn probe(&self, kept: &Kept) -> Result<Option<Admitted>> {
        if let Some(link) = &kept.inquiry {
            return Err(BrainError::IdentityCheck(link.clone()));
        }
        if kept.cookies.is_empty() {
            return Ok(None);
        }
        let answer = self.authentication(Method::GET, Proof::Cookies(&kept.cookies))?;
        self.heed(&answer, kept.cookies.clone())?;
        match answer.status {
            200 if answer.body.is_object() => Ok(Some(Admitted::of(kept.cookies.clone(), &answer))),
            204 | 401 => Ok(None),
            _ => Err(BrainError::unexpected(&answer)),
        }
    }

    /// One process at a time, since a new session may void the one that another has just got.
    fn renew(&self, expired: &Kept) -> Result<Admitted> {
        self.login.get::<Login>()?.ok_or(BrainError::SignedOut)?;
        let wait = self.settings.timeout + Duration::from_secs(5);
        let _only_one = FileLock::acquire(&self.renewal_lock, Access::Exclusive, wait)?
            .ok_or(BrainError::SignedOut)?;
        let kept = self.kept()?;
        if kept != *expired {
            return self.probe(&kept)?.ok_or(BrainError::SignedOut);
        }
        let login = self.login.get::<Login>()?.filter(|login| !login.is_spent);
        let login = Login { is_spent: true, ..login.ok_or(BrainError::SignedOut)? };
        self.login.set(&login)?;
        let renewed = self.start_session(&login.email, &login.password);
        if let Err(BrainError::Unreachable(_)) = renewed {
            self.allow_renewal();
        }
        renewed
    }

    /// If the keychain fails here, the next expiry waits for a person, which loses nothing.
    fn allow_renewal(&self) {
        if self.settings.session_file.is_none()
            && let Ok(Some(login @ Login { is_spent: true, .. })) = self.login.get()
        {
            let _ = self.login.set(&Login { is_spent: false, ..login });
        }
    }

    pub(super) fn start_session(&self, email: &str, password: &Secret) -> Result<Admitted> {
        let answer = self.authentication(Method::POST, Proof::Password(email, password))?;
        self.heed(&answer, Cookies::default())?;
        match answer.status {
            _ if ["captcha", "recaptcha"].iter().any(|key| answer.body.get(key).is_some()) => {
                Err(BrainError::Captcha)
            }
            401 => Err(BrainError::WrongPassword),
            _ => self.keep_session(Cookies::default(), &answer),
        }
    }

    pub(super) fn keep_session(&self, mut cookies: Cookies, answer: &Answer) -> Result<Admitted> {
        cookies.take_from(answer);
        if !matches!(answer.status, 200 | 201) || cookies.is_empty() {
            return Err(BrainError::unexpected(answer));
        }
        self.session.set(&Kept { cookies: cookies.clone(), inquiry: None })?;
        Ok(Admitted::of(cookies, answer))
    }

    pub(super) fn authentication(&self, method: Method, proof: Proof) -> Result<Answer> {
        self.wire.send(method, &self.wire.url(&self.settings.paths.authentication), proof, None)
    }

    /// Fails if the answer is for a person. An inquiry is kept, since a new sign-in would strand it.
    fn heed(&self, answer: &Answer, mut cookies: Cookies) -> Result<()> {
        let inquiry = answer.body["inquiry"].as_str();
        if answer.status != 401
            || (inquiry.is_none() && answer.header("www-authenticate") != Some("persona"))
        {
            return BrainError::of_account(answer).map_or(Ok(()), Err);
        }
        let mut usual = self.wire.url(&format!("{}/persona", self.settings.paths.authentication));
        usual.query_pairs_mut().extend_pairs(inquiry.map(|id| ("inquiry", id)));
        let link =
            answer.header("location").map_or(Ok(usual), |location| self.wire.resolve(location))?;
        if self.settings.session_file.is_none() {
            cookies.take_from(answer);
            self.session.set(&Kept { cookies, inquiry: Some(link.to_string()) })?;
        }
        Err(BrainError::IdentityCheck(link.into()))
    }
}

impl Admitted {
    fn of(cookies: Cookies, answer: &Answer) -> Self {
        let left = answer.body["token"]["expiry"]
            .as_f64()
            .and_then(|left| Duration::try_from_secs_f64(left).ok());
        Self {
            cookies,
            user: answer.body["user"]["id"].as_str().unwrap_or_default().into(),
            expires_at: left.and_then(|left| Timestamp::now().checked_add(left).ok()),
            has_worked: false,
        }
    }
}
