//! `alpha-lab account`.

use std::path::PathBuf;

use alpha_app::{Cancel, Desk, Problem, Session, keychain};

use crate::terminal::words::local_time;
use crate::terminal::{Report, ask};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Say whether you are signed in, and the time and quota left
    Status,
    /// Sign in, and keep the session in the keychain; the password is typed or piped in
    SignIn {
        /// The email address of your BRAIN account
        #[arg(long)]
        email: String,
        /// Keep the password too, so that an expired session can be renewed
        #[arg(long)]
        keep: bool,
    },
    /// Take the session from a browser's cookies, saved as JSON
    Import {
        /// The JSON file of cookies
        file: PathBuf,
    },
    /// Finish signing in, after you have passed BRAIN's identity check
    Continue,
    /// End the session, and delete it and the password from the keychain
    SignOut,
}

impl Command {
    pub(super) fn run(self, desk: &Desk) -> Result<Report, Problem> {
        let brain = desk.brain(&Cancel::default())?;
        if matches!(self, Self::SignIn { .. } | Self::Import { .. }) {
            // This process is about to end, and a session that it alone knew would end with it.
            keychain::require()?;
        }
        let account = match self {
            Self::Status => brain.account(),
            Self::SignIn { email, keep } => brain.sign_in(&email, ask::secret("Password:")?, keep),
            Self::Import { file } => brain.import_cookies(&file),
            Self::Continue => brain.continue_sign_in(),
            Self::SignOut => brain.sign_out(),
        }?;
        let mut report = Report::saying(
            &account,
            match &account.session {
                Session::SignedOut => "Signed out".into(),
                Session::Expired => "The session has ended".into(),
                Session::IdentityCheck { link } => format!(
                    "Do the identity check at {link}, then run `alpha-lab account continue`"
                ),
                Session::SignedIn { user, expires_at: None } => format!("Signed in as {user}"),
                Session::SignedIn { user, expires_at: Some(end) } => {
                    format!("Signed in as {user} until {}", local_time(*end))
                }
            },
        )?;
        if let Some(email) = &account.renews_as {
            report.line(format!("It renews itself as {email}"));
        }
        if let Some(quota) = &account.quota {
            report.line(format!(
                "Simulations left until {}: {}",
                local_time(quota.resets_at),
                quota.remaining
            ));
        }
        Ok(report)
    }
}
