use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{ok, refusal};
use crate::http::{Reply, Request};

pub const EMAIL: &str = "researcher@example.org";
pub const PASSWORD: &str = "horse-staple-7391";
pub const USER: &str = "ZZ00417";
pub const TOKEN_PREFIX: &str = "eyJzZXNzaW9u";

#[derive(Default)]
pub struct Account {
    pub gate: Gate,
    pub inquiries: u32,
    /// A new session voids the one before.
    token: Option<String>,
    sessions: u32,
}

/// What stands between the right password and a session.
#[derive(Default, Clone, Copy, PartialEq)]
pub enum Gate {
    #[default]
    Open,
    IdentityCheck,
    Captcha,
    Locked,
}

impl Account {
    pub fn expire(&mut self) {
        self.token = None;
    }

    /// As a browser would get one. Returns the cookie's value.
    pub fn start_session(&mut self) -> String {
        self.sessions += 1;
        self.token.insert(format!("{TOKEN_PREFIX}.{}", self.sessions)).clone()
    }

    pub(super) fn admits(&self, request: &Request) -> bool {
        let cookies = request.header("cookie").unwrap_or_default().split("; ");
        let sent: Vec<_> = cookies.filter_map(|cookie| cookie.strip_prefix("t=")).collect();
        self.token.as_deref().is_some_and(|token| sent == [token])
    }

    pub(super) fn answer(&mut self, request: &Request) -> Reply {
        let proof = format!("Basic {}", BASE64_STANDARD.encode(format!("{EMAIL}:{PASSWORD}")));
        match (request.method(), request.query("inquiry"), self.gate) {
            ("GET", ..) if self.admits(request) => ok(session()),
            ("GET", ..) => Reply::json(204, &[], Value::Null),
            ("DELETE", ..) => {
                self.expire();
                ok(json!({}))
            }
            (_, Some(id), _) if id != format!("inq_{}", self.inquiries) => refusal(410, "Gone"),
            (_, Some(_), Gate::IdentityCheck) => refusal(403, "INQUIRY_INCOMPLETE"),
            (_, None, _) if request.header("authorization") != Some(&proof) => {
                refusal(401, "INVALID_CREDENTIALS")
            }
            (.., Gate::Locked) => refusal(401, "LOCKED"),
            (.., Gate::Captcha) => {
                Reply::json(401, &[], json!({"recaptcha": ["This field is required."]}))
            }
            (.., Gate::IdentityCheck) => {
                self.inquiries += 1;
                let id = format!("inq_{}", self.inquiries);
                let location = format!("Location: /authentication/persona?inquiry={id}");
                Reply::json(401, &["WWW-Authenticate: persona", &location], json!({"inquiry": id}))
            }
            (.., Gate::Open) => {
                let cookie =
                    format!("Set-Cookie: t={}; httponly; Path=/; secure", self.start_session());
                Reply::json(201, &[&cookie], session())
            }
        }
    }
}

fn session() -> Value {
    json!({"user": {"id": USER}, "token": {"expiry": 13950.4}, "permissions": []})
}
