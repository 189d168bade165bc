//! The WorldQuant BRAIN client. It can read, simulate and check, and it cannot submit.

mod account;
mod catalogue;
mod cookies;
mod doctor;
mod error;
mod options;
mod quota;
mod results;
mod session;
mod simulate;
mod submitted;
mod wire;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use account::{Account, Session};
use alpha_base::cancel::Cancel;
use alpha_base::keychain::Slot;
use alpha_base::settings::{BrainSettings, Folders};
pub use catalogue::Dataset;
pub use error::BrainError;
pub use quota::Quota;
use reqwest::Method;
use serde_json::Value;
use url::Url;

use self::quota::Meter;
use self::session::Admitted;
use self::wire::Wire;
use crate::http::Answer;

type Result<T, E = BrainError> = std::result::Result<T, E>;

const READ_RETRIES: i32 = 3;
/// How long a table or a page may stay "still working".
const PATIENCE: Duration = Duration::from_mins(3);

/// Making one contacts nothing.
pub struct Brain {
    settings: BrainSettings,
    wire: Wire,
    cancel: Cancel,
    session: Slot,
    login: Slot,
    renewal_lock: PathBuf,
    meter: Meter,
    admitted: Option<Admitted>,
    /// Creates in a row that got no answer.
    misses: u32,
}

impl Brain {
    pub fn new(settings: &BrainSettings, folders: &Folders, cancel: &Cancel) -> Result<Self> {
        let host = settings.base_url.origin().ascii_serialization();
        Ok(Self {
            wire: Wire::new(settings)?,
            settings: settings.clone(),
            cancel: cancel.clone(),
            session: Slot::new(&folders.config, &format!("Session at {host}")),
            login: Slot::new(&folders.config, &format!("Password at {host}")),
            renewal_lock: folders.data.join("brain.lock"),
            meter: Meter::new(folders, host),
            admitted: None,
            misses: 0,
        })
    }

    /// A request that changes nothing, and so may be made again when it fails.
    fn read(&mut self, method: &Method, url: &Url) -> Result<Answer> {
        let mut retries = 0..READ_RETRIES;
        loop {
            let error = match self.call(method, url, None) {
                Ok(answer) if matches!(answer.status, 408 | 500..) => {
                    BrainError::unexpected(&answer)
                }
                Err(error @ (BrainError::Unreachable(_) | BrainError::AnswerLost(_))) => error,
                settled => return settled,
            };
            let retry = retries.next().ok_or(error)?;
            self.cancel.sleep(self.wire.wait(None, 2f64.powi(retry) / 2.0))?;
        }
    }

    /// Reads until the answer is neither "still working" nor "too many requests".
    fn read_patiently(&mut self, method: &Method, url: &Url) -> Result<Answer> {
        let started = Instant::now();
        loop {
            let answer = self.read(method, url)?;
            match self.delay_of(&answer) {
                None => return Ok(answer),
                Some(_) if started.elapsed() > PATIENCE => {
                    return Err(BrainError::unexpected(&answer));
                }
                Some(wait) => self.cancel.sleep(wait)?,
            }
        }
    }

    fn fetch(&mut self, url: &Url) -> Result<Value> {
        match self.read_patiently(&Method::GET, url)? {
            answer if answer.status == 200 => Ok(answer.body),
            answer => Err(BrainError::unexpected(&answer)),
        }
    }

    /// For an answer that means "ask again".
    fn delay_of(&self, answer: &Answer) -> Option<Duration> {
        let is_working = answer.status == 200
            && (answer.body.is_null()
                || answer.number("retry-after").is_some_and(|wait| wait > 0.0));
        (is_working || answer.status == 429).then(|| self.wire.wait(Some(answer), 5.0))
    }
}
