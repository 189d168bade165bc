//! Creating a search: what a person chooses, and what is checked before anything is stored.

use std::num::NonZeroU32;

use alpha_backtest::{DAYS_A_YEAR, Finding, MARKET, Schema, Settings, compile};
use alpha_base::words::grouped;
use alpha_search::{Days, Plan, SEARCH_VERSION};
use serde::Deserialize;

use super::stored::Terms;
use super::{SearchEvent, Searches};
use crate::ledger::Event;
use crate::local::rules;
use crate::trials::TrialLog;
use crate::{
    CandidateList, NewRun, ResearchError, Result, ResultSource, RunId, RunName, SettingsForm,
};

const MOST_STARTS: usize = 1000;
/// For the finalists.
const ROOM: NonZeroU32 = NonZeroU32::new(200).expect("not 0");

pub struct NewSearch {
    /// The price set's name.
    pub prices: String,
    pub trials: u32,
    pub seed: u64,
    /// The fields and groups to build from. With none, all of the set's.
    pub fields: Vec<String>,
    pub starts: CandidateList,
    pub settings: Settings,
    /// Each one more makes the test on the held-back days stricter, for later searches too.
    pub finalists: u32,
    pub name: RunName,
}

/// A search as it is typed in the window.
#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct SearchForm {
    pub prices: String,
    pub trials: u32,
    pub seed: u32,
    pub fields: Vec<String>,
    /// One expression a line.
    pub starts: String,
    pub settings: SettingsForm,
    pub name: String,
}

impl NewSearch {
    pub const MOST_TRIALS: u32 = 1_000_000;
    pub const USUAL_FINALISTS: u32 = 5;
    pub const MOST_FINALISTS: u32 = 20;

    pub fn new(prices: &str, trials: u32, seed: u64) -> Self {
        Self {
            prices: prices.into(),
            trials,
            seed,
            fields: Vec::new(),
            starts: CandidateList::default(),
            settings: Settings::default(),
            finalists: Self::USUAL_FINALISTS,
            name: RunName::default(),
        }
    }

    /// With settings as BRAIN names them.
    pub fn with_settings(self, given: &crate::Settings) -> Result<Self> {
        Ok(Self { settings: rules::parse(given).map_err(bad_settings)?, ..self })
    }

    fn check_sizes(&self) -> Result<()> {
        let starts = self.starts.len();
        for (what, count, most) in [
            ("The number of trials", self.trials, Self::MOST_TRIALS),
            ("The number of finalists", self.finalists, Self::MOST_FINALISTS),
        ] {
            if !(1..=most).contains(&count) {
                return Err(ResearchError::bad(
                    what,
                    format!("it must be from 1 to {}", grouped(most)),
                ));
            }
        }
        let most = MOST_STARTS.min(self.trials as usize);
        if starts > most {
            let fault =
                format!("it has {starts} expressions, and this search can start from {most}");
            return Err(ResearchError::bad(&self.starts.name, fault));
        }
        Ok(())
    }

    fn plan(&self, schema: &Schema, settings: Settings) -> Result<Plan> {
        let chosen: Vec<_> =
            self.fields.iter().map(|name| name.trim().to_ascii_lowercase()).collect();
        let known = || schema.fields().chain(schema.groups());
        if let Some(name) = chosen.iter().find(|name| known().all(|known| known != *name)) {
            let fault = match alpha_fastexpr::nearest(name, known()) {
                Some(near) => format!("the price set has no {name:.60}; did you mean {near}?"),
                None => format!(
                    "the price set has no {name:.60}, but {}",
                    known().collect::<Vec<_>>().join(", ")
                ),
            };
            return Err(ResearchError::bad("The list of fields", fault));
        }
        let is_chosen = |name: &&str| chosen.is_empty() || chosen.iter().any(|one| one == name);
        let fields: Vec<_> = schema.fields().filter(is_chosen).map(String::from).collect();
        if fields.is_empty() {
            return Err(ResearchError::bad(
                "The list of fields",
                "it needs a field beside its groups",
            ));
        }
        let groups = schema.groups().filter(is_chosen).filter(|group| *group != MARKET);
        Ok(Plan {
            seed: self.seed,
            trials: self.trials,
            fields,
            groups: groups.map(String::from).collect(),
            starts: self.checked_starts(schema, &settings)?,
            settings,
        })
    }

    fn checked_starts(&self, schema: &Schema, settings: &Settings) -> Result<Vec<String>> {
        for (place, proposal) in &self.starts.entries {
            let fault = match compile(&proposal.expression, schema, settings) {
                Err(findings) => format!("{place} cannot run: {}", messages(&findings)),
                Ok(_) if proposal.settings.is_empty() => continue,
                Ok(_) => {
                    format!("{place} has settings of its own, but a search has the same for all")
                }
            };
            return Err(ResearchError::bad(&self.starts.name, fault));
        }
        Ok(self.starts.expressions().map(String::from).collect())
    }
}

impl SearchForm {
    pub fn parse(self) -> Result<NewSearch> {
        let mut starts = CandidateList::of_lines(&self.starts)?;
        starts.name = "The list of starting expressions".into();
        Ok(NewSearch {
            fields: self.fields,
            starts,
            settings: self.settings.parse().map_err(bad_settings)?,
            name: RunName::new(&self.name)?,
            ..NewSearch::new(&self.prices, self.trials, self.seed.into())
        })
    }
}

impl Searches<'_> {
    /// Freezes the newest version of the prices, and the count of trials made on them so far.
    pub fn create(self, new: NewSearch) -> Result<RunId> {
        new.check_sizes()?;
        // The days end the search and its test, so the engine's own settings need no last day.
        let settings = Settings { to: None, ..new.settings.clone() };
        let mut run = self.lab.runs().local(&new.prices, &settings)?;
        let ResultSource::Local { metadata, prices } = &mut run.source else {
            unreachable!("the source of a local run")
        };
        let set = run.contract.dataset.clone();
        let snapshot = super::prices::snapshot(self.lab, &set, prices)?;
        let days = Days::of(snapshot.dates(), settings.from, new.settings.to)
            .map_err(|fault| ResearchError::bad(format!("The price set {set}"), fault))?;
        let plan = new.plan(&rules::schema(metadata), settings)?;
        let searched_days = days.searched(snapshot.dates()).len() as u32;
        // So the finalists' own records leave out the held-back days.
        prices.last_day = days.last_searched;
        run.contract.sample_years = f64::from(searched_days) / DAYS_A_YEAR;
        let run = NewRun { contract: run.contract.sized_for(ROOM), name: new.name, ..run };
        let contract = run.checked_contract()?;
        self.lab.write(|journal| {
            let (id, _) = run.store(contract, journal)?;
            let terms = Terms {
                rules: SEARCH_VERSION.into(),
                plan,
                days,
                searched_days,
                most_finalists: new.finalists,
                earlier_trials: TrialLog(&journal.db).count(&set)?,
            };
            journal.record(&id, &Event::Search(SearchEvent::Planned(terms).into()))?;
            Ok(id)
        })
    }
}

fn bad_settings(findings: Vec<Finding>) -> ResearchError {
    ResearchError::bad("The settings", messages(&findings))
}

pub(super) fn messages(findings: &[Finding]) -> String {
    let message = |finding: &Finding| match &finding.suggestion {
        Some(name) => format!("{}; did you mean {name}?", finding.message),
        None => finding.message.clone(),
    };
    findings.iter().filter(|one| one.is_error()).map(message).collect::<Vec<_>>().join("; ")
}
