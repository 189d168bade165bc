//! What a person does with their account: signing in and out, and seeing how it stands.

use std::path::Path;

use alpha_base::secrets::Secret;
use jiff::Timestamp;
use reqwest::Method;
use serde::Serialize;

use super::cookies::Cookies;
use super::session::{Admitted, Kept, Login};
use super::wire::Proof;
use super::{Brain, BrainError, Quota, Result};

#[derive(Debug, Serialize, specta::Type)]
pub struct Account {
    pub session: Session,
    /// The email whose password is kept, if its next renewal is still to be tried.
    pub renews_as: Option<String>,
    pub from_file: bool,
    /// As of the last simulation today.
    pub quota: Option<Quota>,
}

#[derive(Debug, Serialize, specta::Type)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Session {
    SignedOut,
    Expired,
    IdentityCheck { link: String },
    SignedIn { user: String, expires_at: Option<Timestamp> },
}

impl Brain {
    /// It renews nothing.
    pub fn account(&self) -> Result<Account> {
        let kept = self.kept()?;
        self.account_with(match self.probe(&kept) {
            Ok(None) if kept.cookies.is_empty() => Session::SignedOut,
            Ok(None) => Session::Expired,
            Ok(Some(admitted)) => Session::after(Ok(admitted))?,
            Err(error) => Session::after(Err(error))?,
        })
    }

    pub fn sign_in(&self, email: &str, password: Secret, keep: bool) -> Result<Account> {
        self.refuse_if_from_file()?;
        let email = email.trim();
        if email.is_empty() || password.expose().is_empty() {
            return Err(BrainError::WrongPassword);
        }
        let session = Session::after(self.start_session(email, &password))?;
        match keep {
            true => self.login.set(&Login { email: email.into(), password, is_spent: false })?,
            false => self.login.delete()?,
        }
        self.account_with(session)
    }

    /// Goes on with the same inquiry. While that is unfinished, the account says so still.
    pub fn continue_sign_in(&self) -> Result<Account> {
        let Kept { cookies, inquiry: Some(link) } = self.kept()? else { return self.account() };
        let answer = self.wire.send(
            Method::POST,
            &self.wire.resolve(&link)?,
            Proof::Cookies(&cookies),
            None,
        )?;
        BrainError::of_account(&answer).map_or(Ok(()), Err)?;
        match answer.status {
            401 | 403 => self.account_with(Session::IdentityCheck { link }),
            410 => self.session.delete().map_err(Into::into).and(Err(BrainError::InquiryExpired)),
            _ => self.account_with(Session::after(self.keep_session(cookies, &answer))?),
        }
    }

    /// The session goes in the keychain, so the file can then be deleted.
    pub fn import_cookies(&self, file: &Path) -> Result<Account> {
        self.refuse_if_from_file()?;
        let kept = Kept { cookies: Cookies::read_session(file)?, inquiry: None };
        let ended = || BrainError::CookieFile { path: file.into(), fault: "its session has ended" };
        let admitted = self.probe(&kept).and_then(|admitted| admitted.ok_or_else(ended));
        if admitted.is_ok() {
            self.session.set(&kept)?;
        }
        let session = Session::after(admitted)?;
        // The kept password may be another account's.
        self.login.delete()?;
        self.account_with(session)
    }

    /// Both secrets go, whether or not the service can be told.
    pub fn sign_out(&self) -> Result<Account> {
        let kept = self.session.get::<Kept>()?.filter(|kept| !kept.cookies.is_empty());
        self.login.delete()?;
        self.session.delete()?;
        if let Some(Err(error)) =
            kept.map(|kept| self.authentication(Method::DELETE, Proof::Cookies(&kept.cookies)))
        {
            tracing::warn!(%error, "the session was forgotten here, and will expire by itself there");
        }
        self.refuse_if_from_file()?;
        self.account_with(Session::SignedOut)
    }

    fn account_with(&self, session: Session) -> Result<Account> {
        let from_file = self.settings.session_file.is_some();
        let login = if from_file { None } else { self.login.get::<Login>()? };
        let renews_as = login.filter(|login| !login.is_spent).map(|login| login.email);
        Ok(Account { session, renews_as, from_file, quota: self.quota() })
    }

    fn refuse_if_from_file(&self) -> Result<()> {
        self.settings.session_file.as_ref().map_or(Ok(()), |_| Err(BrainError::SessionFileInUse))
    }
}

impl Session {
    fn after(attempt: Result<Admitted>) -> Result<Self> {
        match attempt {
            Ok(Admitted { user, expires_at, .. }) => Ok(Self::SignedIn { user, expires_at }),
            Err(BrainError::IdentityCheck(link)) => Ok(Self::IdentityCheck { link }),
            Err(error) => Err(error),
        }
    }
}
