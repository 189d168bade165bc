//! The proxy, as a person fills it in.

use alpha_base::Problem;
use alpha_base::settings::{Key, Proxy};
use serde::{Deserialize, Serialize};

use crate::Home;

#[derive(Serialize, Deserialize, specta::Type)]
pub struct ProxyForm {
    /// Empty for the system's own.
    pub address: String,
    pub except: String,
}

/// It does not repeat the text, which may hold a password.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("That is not a proxy's address")]
#[diagnostic(
    code(bad_proxy),
    severity(Warning),
    help(
        "Write its name and port, such as proxy.example.com:8080, with no user name or password. \
         If your network uses a setup script (a .pac file), ask IT which proxy it names"
    )
)]
struct BadProxy;

impl Home {
    pub fn proxy(&self) -> Result<ProxyForm, Problem> {
        let (address, except) = self.desk()?.settings().proxy.texts();
        Ok(ProxyForm { address, except })
    }

    pub fn set_proxy(&self, ProxyForm { address, except }: &ProxyForm) -> Result<(), Problem> {
        Proxy::parse(address, except).ok_or(BadProxy)?;
        self.save(&[(Key::Proxy, address.trim().into()), (Key::ProxyExcept, except.trim().into())])
    }
}
