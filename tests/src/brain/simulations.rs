use std::collections::HashSet;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{ok, refusal, results};
use crate::http::{Reply, Request};

const WAIT: Duration = Duration::from_millis(200);
const RETRY_AFTER: &str = "Retry-After: 0.2";

pub struct Simulations {
    pub all: Vec<Simulation>,
    pub slots: usize,
    /// A simulation ends once it has been asked about this often, however long that takes. A list of
    /// alphas, or a start that finds no slot, asks about all of them.
    pub looks_to_end: u32,
    /// How many may start in all.
    pub quota: usize,
    pub resets_in_seconds: u32,
    /// `REGULAR_SUBMISSION` then fails in every check.
    pub submissions_spent: bool,
    /// The expressions of the alphas that the account has submitted.
    pub submitted: Vec<String>,
    pub most_at_once: usize,
    pub refused_for_slots: u32,
    /// Those that came before their `Retry-After` was over.
    pub early_polls: u32,
    refused_for_quota: u32,
    checking: HashSet<String>,
    comparing: HashSet<String>,
}

pub struct Simulation {
    pub expression: String,
    pub settings: Value,
    /// A repeat gets the same one.
    pub alpha: String,
    pub(super) created: Timestamp,
    looks: u32,
    told_to_wait: Instant,
}

impl Default for Simulations {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            slots: 3,
            looks_to_end: 2,
            quota: 5000,
            resets_in_seconds: 3600,
            submissions_spent: false,
            submitted: Vec::new(),
            most_at_once: 0,
            refused_for_slots: 0,
            early_polls: 0,
            refused_for_quota: 0,
            checking: HashSet::new(),
            comparing: HashSet::new(),
        }
    }
}

/// Load only makes a wait longer, so it can never make a poll seem early.
#[expect(clippy::disallowed_methods, reason = "only a clock can tell if `Retry-After` was obeyed")]
fn now() -> Instant {
    Instant::now()
}

impl Simulations {
    pub(super) fn create(&mut self, request: &Request) -> Reply {
        let (expression, settings) =
            (request.body["regular"].as_str().expect("an expression"), &request.body["settings"]);
        let number = self.all.len();
        let running = self.all.iter().filter(|one| one.looks < self.looks_to_end).count();
        let reset = format!("X-Ratelimit-Reset: {}", self.resets_in_seconds);
        if number >= self.quota {
            self.refused_for_quota += 1;
            let blamed = if self.refused_for_quota % 2 == 1 { "DAILY" } else { "CONCURRENT" };
            return Reply::json(
                429,
                &[&reset],
                json!({"detail": format!("{blamed}_SIMULATION_LIMIT_EXCEEDED")}),
            );
        }
        if running >= self.slots {
            self.refused_for_slots += 1;
            self.look_at_all();
            return refusal(429, "CONCURRENT_SIMULATION_LIMIT_EXCEEDED");
        }
        if settings["neutralization"] == "CROWDING" {
            return Reply::json(
                400,
                &[],
                json!({"settings": {"neutralization": ["\"CROWDING\" is not a valid choice."]}}),
            );
        }
        let earlier =
            self.all.iter().find(|one| one.expression == expression && one.settings == *settings);
        let (alpha, created) = earlier
            .map_or((format!("aB3d{number:04}"), Timestamp::now()), |one| {
                (one.alpha.clone(), one.created)
            });
        self.most_at_once = self.most_at_once.max(running + 1);
        self.all.push(Simulation {
            expression: expression.into(),
            settings: settings.clone(),
            alpha,
            created,
            looks: 0,
            told_to_wait: now(),
        });
        let host = request
            .header("host")
            .filter(|_| number.is_multiple_of(2))
            .map(|host| format!("http://{host}"));
        let location = format!("Location: {}/simulations/sim{number}", host.unwrap_or_default());
        let limit = format!("X-Ratelimit-Limit: {}", self.quota);
        let remaining = format!("X-Ratelimit-Remaining: {}", self.quota - number - 1);
        Reply::json(201, &[&location, RETRY_AFTER, &limit, &remaining, &reset], Value::Null)
    }

    pub(super) fn poll(&mut self, id: &str) -> Reply {
        let found = id
            .strip_prefix("sim")
            .and_then(|number| self.all.get_mut(number.parse::<usize>().ok()?));
        let Some(simulation) = found else { return refusal(404, "Not found.") };
        self.early_polls += u32::from(simulation.told_to_wait.elapsed() < WAIT);
        simulation.looks += 1;
        if simulation.looks >= self.looks_to_end {
            return ok(simulation.ending());
        }
        simulation.told_to_wait = now();
        Reply::json(200, &[RETRY_AFTER], json!({"progress": 0.35}))
    }

    pub(super) fn alpha(&mut self, id: &str, rest: &[&str]) -> Reply {
        match (self.all.iter().find(|one| one.alpha == id), rest) {
            (Some(one), []) => ok(one.result()),
            (Some(one), ["check"]) if self.checking.remove(id) => {
                ok(one.checks(self.submissions_spent))
            }
            (Some(_), ["check"]) => {
                self.checking.insert(id.into());
                Reply::json(200, &[RETRY_AFTER], Value::Null)
            }
            (Some(one), ["recordsets", "pnl"]) => ok(results::pnl(&one.expression)),
            (Some(one), ["correlations", "self"]) if self.comparing.remove(id) => {
                ok(results::correlations(&one.expression, &self.submitted))
            }
            (Some(_), ["correlations", "self"]) => {
                self.comparing.insert(id.into());
                Reply::json(200, &[RETRY_AFTER], Value::Null)
            }
            _ => refusal(404, "Not found."),
        }
    }

    pub(super) fn list(&mut self, request: &Request) -> Reply {
        let query = |key| request.query(key).unwrap_or_default();
        let since: Timestamp = query("dateCreated>").parse().expect("a time");
        let (limit, offset) =
            (query("limit").parse().expect("a limit"), query("offset").parse().unwrap_or(0));
        if limit > 100 || offset > 1000 {
            return Reply::json(400, &[], json!(["Invalid query"]));
        }
        self.look_at_all();
        let ended = self.all.iter().rev().filter(|one| {
            one.has_alpha() && one.looks >= self.looks_to_end && one.created >= since
        });
        ok(
            json!({"count": ended.clone().count(), "results": ended.skip(offset).take(limit).map(Simulation::result).collect::<Value>()}),
        )
    }

    fn look_at_all(&mut self) {
        self.all.iter_mut().for_each(|one| one.looks += 1);
    }
}
