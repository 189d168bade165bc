//! A stand-in for WorldQuant BRAIN behind real HTTP, written from public descriptions of the service.
//! All of its data is invented. A test that reaches `/submit` fails.

mod account;
mod catalogue;
mod results;
mod simulations;

use std::collections::VecDeque;
use std::io::Write;
use std::process::{Child, Stdio};
use std::sync::MutexGuard;

pub use account::{Account, EMAIL, Gate, PASSWORD, TOKEN_PREFIX, USER};
pub use results::{Fate, idea};
use serde_json::json;
pub use simulations::{Simulation, Simulations};

use crate::http::{Reply, Request, Server};
use crate::{Home, Output};

pub struct Brain(Server<Service>);

#[derive(Default)]
pub struct Service {
    pub account: Account,
    pub simulations: Simulations,
    /// Each applies once, to the next request that starts with its text, such as `GET /alphas/`.
    pub faults: VecDeque<(&'static str, Fault)>,
    /// Each request that starts with one of these is refused with its status.
    pub refusals: Vec<(&'static str, u16)>,
    /// With one, a request in twenty meets a fault.
    pub chaos: Option<fastrand::Rng>,
    pub faults_met: u32,
    /// It hangs up on everything.
    pub is_down: bool,
    pub requests: Vec<Request>,
    /// This client is killed once `requests` is this long. The last takes effect, and is not heard.
    pub doomed: Option<(Child, usize)>,
}

#[derive(Debug, Clone)]
pub enum Fault {
    /// The request takes effect, and the connection is closed.
    AnswerDropped,
    /// The request has no effect, and the connection is closed.
    RequestDropped,
    /// The request takes effect, and a proxy answers 502 in HTML.
    BadGateway,
    RateLimited,
    SessionExpires,
    /// A 307 to this address.
    Redirect(String),
}

impl Brain {
    /// A service that `home` is set up to use.
    pub fn named_in(home: &Home) -> Self {
        let brain = Self(Server::start(Service::default(), Service::answer));
        home.set_lab("BRAIN_BASE_URL", brain.0.url(""))
            .set_lab("BRAIN_FIELDS_PAGE_PAUSE_SECONDS", "0")
            .set_lab("BRAIN_MAX_RETRY_AFTER_SECONDS", "0.3");
        brain
    }

    pub fn service(&self) -> MutexGuard<'_, Service> {
        self.0.state()
    }

    pub fn next(&self, request: &'static str, fault: Fault) {
        self.service().faults.push_back((request, fault));
    }

    /// How many requests have started with this text.
    pub fn count(&self, request: &str) -> usize {
        self.service().requests.iter().filter(|one| one.head.starts_with(request)).count()
    }

    /// The expression of each simulation that has spent quota.
    pub fn simulated(&self) -> Vec<String> {
        self.service().simulations.all.iter().map(|one| one.expression.clone()).collect()
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let service = self.service();
            let submission =
                service.requests.iter().find(|one| one.target().to_lowercase().contains("submit"));
            assert!(submission.is_none(), "a submission was attempted: {submission:?}");
        }
    }
}

impl Home {
    /// `alpha-lab account sign-in`, with the password piped in.
    pub fn sign_in(&self, password: &str, flags: &str) -> Output {
        let mut command = self.lab_command(&format!("account sign-in --email {EMAIL} {flags}"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect("start alpha-lab");
        // It may have refused before reading.
        let _ = writeln!(child.stdin.take().expect("piped"), "{password}");
        child.wait_with_output().expect("its output").into()
    }
}

impl Service {
    fn answer(&mut self, request: &Request) -> Reply {
        self.requests.push(request.clone());
        if let Some((client, _)) = self.doomed.as_mut().filter(|(_, at)| self.requests.len() >= *at)
        {
            client.kill().expect("kill the client");
        }
        let refused = self.refusals.iter().find(|(start, _)| request.head.starts_with(start));
        if let Some(&(_, status)) = refused {
            return refusal(status, "You cannot do that.");
        }
        let fault = self.fault_for(request);
        self.faults_met += u32::from(fault.is_some());
        match fault {
            None => self.route(request),
            Some(Fault::RequestDropped) => Reply::default(),
            Some(Fault::RateLimited) => Reply::json(
                429,
                &["Retry-After: 0.2"],
                json!({"message": "API rate limit exceeded"}),
            ),
            Some(Fault::Redirect(to)) => Reply::new(&format!("307 Moved\r\nLocation: {to}"), ""),
            Some(Fault::SessionExpires) => {
                self.account.expire();
                self.route(request)
            }
            Some(Fault::AnswerDropped) => {
                self.route(request);
                Reply::default()
            }
            Some(Fault::BadGateway) => {
                self.route(request);
                Reply::new("502 Bad Gateway", "<html>Bad gateway</html>")
            }
        }
    }

    fn fault_for(&mut self, request: &Request) -> Option<Fault> {
        use Fault::*;
        if self.is_down {
            return Some(RequestDropped);
        }
        if let Some(at) = self.faults.iter().position(|(start, _)| request.head.starts_with(start))
        {
            return self.faults.remove(at).map(|(_, fault)| fault);
        }
        let faults = [AnswerDropped, RequestDropped, BadGateway, RateLimited, SessionExpires];
        faults.get(self.chaos.as_mut()?.usize(..faults.len() * 20)).cloned()
    }

    fn route(&mut self, request: &Request) -> Reply {
        assert_eq!(request.header("accept"), Some("application/json;version=2.0"));
        let path: Vec<_> = request.path().split('/').skip(1).collect();
        match (request.method(), &path[..]) {
            (_, ["authentication", ..]) => self.account.answer(request),
            // A careless server repeats what it was sent.
            _ if !self.account.admits(request) => {
                let sent = request.header("cookie").unwrap_or_default();
                refusal(401, &format!("Incorrect authentication credentials. {sent}"))
            }
            ("OPTIONS", ["simulations"]) => ok(catalogue::options()),
            ("GET", ["operators"]) => ok(catalogue::operators()),
            ("GET", ["data-sets"]) => catalogue::datasets(request),
            ("GET", ["data-fields"]) => catalogue::fields(request),
            ("POST", ["simulations"]) => self.simulations.create(request),
            ("GET", ["simulations", id]) => self.simulations.poll(id),
            ("GET", ["alphas", id, rest @ ..]) => self.simulations.alpha(id, rest),
            ("GET", ["users", "self", "alphas"]) => self.simulations.list(request),
            _ => refusal(404, "Not found."),
        }
    }
}

fn ok(body: serde_json::Value) -> Reply {
    Reply::json(200, &[], body)
}

fn refusal(status: u16, detail: &str) -> Reply {
    Reply::json(status, &[], json!({"detail": detail}))
}
