use std::path::PathBuf;

use alpha_base::cancel::Stopped;
use alpha_base::files::FileError;
use alpha_base::keychain::KeychainError;
use alpha_base::secrets;
use alpha_base::settings::{Key, PROXY_HINT};
use alpha_research::StopReason;

use crate::http::{Answer, Unanswered};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum BrainError {
    #[error("You are not signed in to BRAIN")]
    #[diagnostic(
        code(signed_out),
        severity(Warning),
        help("Sign in under Connections, or with `alpha-lab account sign-in`")
    )]
    SignedOut,

    #[error("BRAIN did not accept that email and password")]
    #[diagnostic(
        code(wrong_password),
        severity(Warning),
        help("Check both first: repeated failures lock the account")
    )]
    WrongPassword,

    #[error("BRAIN wants a captcha, which only a browser can show")]
    #[diagnostic(
        code(captcha),
        severity(Warning),
        help("Sign in on the platform's site, save its cookies, and import that file")
    )]
    Captcha,

    #[error("BRAIN wants an identity check, at {0}")]
    #[diagnostic(
        code(identity_check),
        severity(Warning),
        help(
            "Do it in a browser, then continue under Connections or with `alpha-lab account continue`"
        )
    )]
    IdentityCheck(String),

    #[error("The identity check has expired")]
    #[diagnostic(
        code(identity_check_expired),
        severity(Warning),
        help("Sign in again to start a new one")
    )]
    InquiryExpired,

    #[error("BRAIN has locked or limited this account ({0})")]
    #[diagnostic(
        code(account_unavailable),
        severity(Warning),
        help("Do not sign in again for now; the platform's site says what to do")
    )]
    Account(&'static str),

    #[error("The cookie file {} cannot be used: {fault}", path.display())]
    #[diagnostic(
        code(bad_cookie_file),
        severity(Warning),
        help("Save the cookies of a signed-in browser as JSON, in a file that only you can read")
    )]
    CookieFile { path: PathBuf, fault: &'static str },

    #[error("The session comes from the file that {} names", Key::LabBrainSessionFile)]
    #[diagnostic(
        code(session_file_in_use),
        severity(Warning),
        help("Save new cookies in that file, or remove the setting to sign in here")
    )]
    SessionFileInUse,

    #[error("BRAIN could not be reached: {0}")]
    #[diagnostic(code(brain_unreachable), help("Check the network, then try again. {PROXY_HINT}"))]
    Unreachable(String),

    #[error("BRAIN's answer did not arrive: {0}")]
    #[diagnostic(code(brain_unreachable), help("Check the network, then try again"))]
    AnswerLost(String),

    #[error("BRAIN gave an answer that was not expected ({status}) {said}")]
    #[diagnostic(
        code(brain_failed),
        help("Try again later; `alpha-lab doctor` shows what has changed")
    )]
    Unexpected { status: u16, said: String },

    #[error("BRAIN does not offer {what}")]
    #[diagnostic(code(not_in_catalogue), severity(Warning), help("{instead}"))]
    NotOffered { what: String, instead: String },

    #[error("A request to {0} was not sent: it leads to another host, or to a submission")]
    #[diagnostic(code(request_refused), help("Check the ALPHA_LAB_BRAIN settings"))]
    OutOfBounds(String),

    #[error("The request to BRAIN was cancelled")]
    #[diagnostic(code(cancelled), severity(Warning), help("Try again when you are ready"))]
    Cancelled,

    #[error(transparent)]
    #[diagnostic(transparent)]
    Keychain(#[from] KeychainError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),
}

const ACCOUNT_CODES: [&str; 6] =
    ["BIOMETRICS_THROTTLED", "THROTTLED", "LOCKED", "DISABLED", "INACTIVE", "NOT_APPROVED"];

impl BrainError {
    /// The reason that a run pauses with.
    pub(super) fn pause(&self) -> StopReason {
        tracing::warn!(error = %self, "pausing");
        match self {
            Self::SignedOut
            | Self::WrongPassword
            | Self::InquiryExpired
            | Self::CookieFile { .. }
            | Self::Keychain(_) => StopReason::SignInRequired,
            Self::Captcha | Self::IdentityCheck(_) => StopReason::IdentityCheckRequired,
            Self::Account(_) => StopReason::AccountUnavailable,
            Self::Unreachable(_) | Self::AnswerLost(_) => StopReason::NetworkUnavailable,
            _ => StopReason::ServiceUnavailable,
        }
    }

    /// Whether other requests might still work.
    pub(super) fn may_be_of_one_request(&self) -> bool {
        matches!(self, Self::Unexpected { .. } | Self::AnswerLost(_))
    }

    /// For an answer that is about the account, and not about what was asked.
    pub(super) fn of_account(answer: &Answer) -> Option<Self> {
        let code = ACCOUNT_CODES.into_iter().find(|code| answer.body["detail"] == *code);
        code.filter(|_| matches!(answer.status, 401 | 403)).map(Self::Account)
    }

    pub(super) fn unexpected(answer: &Answer) -> Self {
        Self::Unexpected { status: answer.status, said: secrets::redact(&answer.said()).into() }
    }

    /// For a request whose own fate does not matter, since it comes before the one that does.
    pub(super) fn beforehand(self) -> Self {
        if let Self::AnswerLost(cause) = self { Self::Unreachable(cause) } else { self }
    }
}

impl From<Unanswered> for BrainError {
    fn from(Unanswered { may_have_arrived, cause, .. }: Unanswered) -> Self {
        if may_have_arrived { Self::AnswerLost(cause) } else { Self::Unreachable(cause) }
    }
}

impl From<Stopped> for BrainError {
    fn from(_: Stopped) -> Self {
        Self::Cancelled
    }
}
