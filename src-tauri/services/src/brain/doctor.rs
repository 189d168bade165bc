//! Tests what this client assumes of the service, as far as reading can. It spends no quota.

use alpha_base::Problem;
use alpha_base::checkup::{Checkup, Health};
use alpha_research::{AlphaId, Cell};
use jiff::Timestamp;
use reqwest::Method;
use serde_json::Value;

use super::catalogue::{PAGE, PRICES, WINDOW, with};
use super::cookies::Cookies;
use super::wire::Proof;
use super::{Brain, Session, results};

type Seen = Result<String, Problem>;
type Test = fn(&mut Brain, &Cell) -> Seen;
type AlphaTest = fn(&mut Brain, &AlphaId) -> Seen;

const OF_THE_SERVICE: [(&str, Test); 7] = [
    ("Signed out is 204", signed_out),
    ("Operators", |brain, _| Ok(format!("{} can be used", brain.operators()?.len()))),
    ("Datasets", datasets),
    ("Fields by dataset", fields),
    ("Page cap", |brain, cell| refuses(brain, cell, PAGE + 1, 0)),
    ("Window cap", |brain, cell| refuses(brain, cell, PAGE, WINDOW)),
    ("Unknown simulation is 404", unknown_simulation),
];

const OF_AN_ALPHA: [(&str, AlphaTest); 3] =
    [("Metrics", metrics), ("Platform check", checks), ("PnL table", pnl)];

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("Expected {0}")]
#[diagnostic(
    code(assumption_failed),
    help("The service differs from what Alpha Desk assumes; report this before a live run")
)]
struct Differs(String);

impl Brain {
    pub fn doctor(&mut self) -> Vec<Checkup> {
        if let Ok(Session::SignedOut) = self.account().map(|account| account.session) {
            return vec![Checkup::skipped("BRAIN", "Nobody has signed in, so nothing was sent")];
        }
        let mut checkups = vec![Checkup::of("BRAIN session", session(self))];
        if checkups[0].health == Health::Failed {
            return checkups;
        }
        let cells = self.cells().map_err(Problem::from);
        let first = cells.iter().flatten().min_by_key(|cell| **cell != Cell::default());
        let cell = first.cloned().unwrap_or_default();
        let listed = cells.and_then(|cells| {
            expect(
                !cells.is_empty(),
                format!("a list of regions, universes and delays ({} found)", cells.len()),
            )
        });
        checkups.push(Checkup::of("Simulation settings", listed));
        for (name, test) in OF_THE_SERVICE {
            let _ = self.cancel.sleep(self.settings.page_pause);
            checkups.push(Checkup::of(name, test(self, &cell)));
        }
        let newest = newest_alpha(self);
        checkups.push(Checkup::of(
            "Finding a lost answer",
            newest.clone().map(|_| "Alphas are listed by date".into()),
        ));
        checkups.extend(OF_AN_ALPHA.map(|(name, test)| match &newest {
            Ok(Some(alpha)) => Checkup::of(name, test(self, alpha)),
            _ => Checkup::skipped(name, "This needs an account that has simulated an alpha"),
        }));
        checkups.push(Checkup::skipped(
            "Simulating",
            "A simulation cannot be tested without spending quota",
        ));
        checkups
    }
}

fn expect(holds: bool, what: impl Into<String>) -> Seen {
    if holds { Ok(format!("Got {}", what.into())) } else { Err(Differs(what.into()).into()) }
}

fn session(brain: &mut Brain) -> Seen {
    brain.admit()?;
    let knows_its_end =
        brain.admitted.as_ref().is_some_and(|admitted| admitted.expires_at.is_some());
    expect(knows_its_end, "a session, with the time that it has left")
}

fn signed_out(brain: &mut Brain, _: &Cell) -> Seen {
    let status = brain.authentication(Method::GET, Proof::Cookies(&Cookies::default()))?.status;
    expect(
        status == 204,
        format!("the answer “signed out” to a request with no cookie (status {status})"),
    )
}

fn datasets(brain: &mut Brain, cell: &Cell) -> Seen {
    let page = brain
        .fetch(&with(&brain.scoped(&brain.settings.paths.datasets, cell), &[("limit", "1")]))?;
    expect(
        page["count"].is_u64() && page["results"][0]["id"].is_string(),
        format!("the datasets of {cell}, with their number"),
    )
}

fn page_of_fields(brain: &Brain, cell: &Cell, limit: usize, offset: usize) -> url::Url {
    let query =
        [("dataset.id", PRICES), ("limit", &limit.to_string()), ("offset", &offset.to_string())];
    with(&brain.scoped(&brain.settings.paths.fields, cell), &query)
}

fn fields(brain: &mut Brain, cell: &Cell) -> Seen {
    let page = brain.fetch(&page_of_fields(brain, cell, PAGE, 0))?;
    let fits = |row: &Value| row["dataset"]["id"] == PRICES && row["type"].is_string();
    let all_fit =
        page["results"].as_array().is_some_and(|rows| !rows.is_empty() && rows.iter().all(fits));
    expect(all_fit, format!("only the fields of {PRICES}, each with its type"))
}

fn refuses(brain: &mut Brain, cell: &Cell, limit: usize, offset: usize) -> Seen {
    let status =
        brain.read_patiently(&Method::GET, &page_of_fields(brain, cell, limit, offset))?.status;
    expect(
        status == 400,
        format!(
            "a refusal to list {limit} fields from number {offset}, which is past its limit (status {status})"
        ),
    )
}

fn unknown_simulation(brain: &mut Brain, _: &Cell) -> Seen {
    let url = brain.wire.url(&format!("{}/{}", brain.settings.paths.simulations, "0".repeat(22)));
    let status = brain.read_patiently(&Method::GET, &url)?.status;
    expect(
        status == 404,
        format!("the answer “not found” for a simulation that does not exist (status {status})"),
    )
}

fn newest_alpha(brain: &mut Brain) -> Result<Option<AlphaId>, Problem> {
    let tomorrow = Timestamp::now() + std::time::Duration::from_hours(24);
    let none = brain.fetch(&brain.alphas_since(tomorrow))?;
    expect(
        none["results"].as_array().is_some_and(Vec::is_empty),
        "no alpha that is dated tomorrow",
    )?;
    let all = brain.fetch(&brain.alphas_since(Timestamp::UNIX_EPOCH))?;
    let regular =
        all["results"].as_array().into_iter().flatten().find(|alpha| alpha["type"] == "REGULAR");
    Ok(regular.and_then(|alpha| alpha["id"].as_str()).map(Into::into))
}

fn metrics(brain: &mut Brain, id: &AlphaId) -> Seen {
    let alpha = brain.fetch(&brain.alpha_url(id, "")?)?;
    let has_all =
        ["sharpe", "fitness", "turnover"].iter().all(|key| alpha["is"].get(key).is_some());
    expect(
        has_all && alpha["regular"]["code"].is_string(),
        "the newest alpha's code, Sharpe, fitness and turnover",
    )
}

fn checks(brain: &mut Brain, id: &AlphaId) -> Seen {
    let answer = brain.fetch(&brain.alpha_url(id, "/check")?)?;
    expect(answer["is"]["checks"][0]["result"].is_string(), "a list of checks with their results")
}

fn pnl(brain: &mut Brain, id: &AlphaId) -> Seen {
    let table = brain.fetch(&brain.alpha_url(id, "/recordsets/pnl")?)?;
    expect(
        results::pnl(&table).is_some_and(|days| !days.is_empty()),
        "a table with the columns date and pnl",
    )
}
