//! How a signal becomes positions, and which days are measured. The names are BRAIN's.

use std::fmt;
use std::str::FromStr;

use alpha_fastexpr::{Finding, nearest};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub const MAX_DECAY: u32 = 512;

const NAMES: &str = "universe delay neutralization decay truncation pasteurization nanHandling fill cost_bps from to";
/// BRAIN's settings that mean nothing on a team's own prices, so that a pasted object still runs.
const IGNORED: &str = "region instrumentType unitHandling language visualization testPeriod \
    maxTrade maxPosition startDate endDate selectionHandling selectionLimit componentActivation";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Value", try_from = "Value")]
pub struct Settings {
    pub universe: Universe,
    pub neutralization: Neutralization,
    /// The days over which the signal is averaged, the newest heaviest. 0 turns it off.
    pub decay: u32,
    /// The most of the book that one stock should take. 0 turns it off.
    pub truncation: f64,
    /// Whether operators that compare stocks see only the universe.
    pub pasteurization: bool,
    pub nan_handling: bool,
    pub fill: Fill,
    /// Charged on the dollars traded.
    pub cost_bps: f64,
    /// The first and last measured days, by the date on which a PnL ends.
    pub from: Option<Date>,
    pub to: Option<Date>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Universe {
    /// Every symbol with a close that day.
    #[default]
    All,
    /// The largest of them by mean dollar volume over the last 63 days.
    Top(u32),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Neutralization {
    None,
    #[default]
    Market,
    /// By a group's name, in lower case.
    Group(String),
}

/// The prices at which the position from a day's signal is entered and left.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", ascii_case_insensitive)]
pub enum Fill {
    /// From that day's close to the next.
    #[default]
    SameClose,
    /// From the next day's open to the one after.
    NextOpen,
    /// From the next day's close to the one after.
    NextClose,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            universe: Universe::default(),
            neutralization: Neutralization::default(),
            decay: 0,
            truncation: 0.0,
            pasteurization: true,
            nan_handling: false,
            fill: Fill::default(),
            cost_bps: 0.0,
            from: None,
            to: None,
        }
    }
}

impl Settings {
    /// What is left out or null keeps its default. Letter case does not count, and a number may be
    /// given as text.
    pub fn from_json(json: &Value) -> Result<Self, Vec<Finding>> {
        let Some(entries) = json.as_object() else {
            let message = r#"the settings must be a JSON object, such as {"decay": 4}"#;
            return Err(vec![Finding::of_setting(message.into())]);
        };
        let mut settings = Self::default();
        let given = entries.iter().filter(|(_, value)| !value.is_null());
        let mut findings: Vec<_> =
            given.filter_map(|(name, value)| settings.set(name, value).err()).collect();
        if let Some((from, to)) = settings.from.zip(settings.to).filter(|(from, to)| from > to) {
            findings.push(Finding::of_setting(format!("from ({from}) is later than to ({to})")));
        }
        if findings.is_empty() { Ok(settings) } else { Err(findings) }
    }

    /// One spelling for equal settings. `from` and `to` are there only if set.
    pub fn to_json(&self) -> Value {
        let switch = |is_on| if is_on { "ON" } else { "OFF" };
        let mut json = json!({
            "universe": self.universe.to_string(),
            "delay": 1,
            "neutralization": self.neutralization.to_string(),
            "decay": self.decay,
            "truncation": self.truncation,
            "pasteurization": switch(self.pasteurization),
            "nanHandling": switch(self.nan_handling),
            "fill": self.fill,
            "cost_bps": self.cost_bps,
        });
        for (name, date) in [("from", self.from), ("to", self.to)] {
            if let Some(date) = date {
                json[name] = json!(date);
            }
        }
        json
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<(), Finding> {
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
        let wrong = |wanted: &str| {
            Finding::of_setting(format!("{name} must be {wanted}, but is {text:.60}"))
        };
        let number = |most: f64| text.parse().ok().filter(|number| (0.0..=most).contains(number));
        let switch = || match &*text.to_ascii_lowercase() {
            "on" | "true" => Ok(true),
            "off" | "false" => Ok(false),
            _ => Err(wrong("ON or OFF")),
        };
        let date = || text.parse().map(Some).map_err(|_| wrong("a date such as 2020-12-31"));
        match &*plain(name) {
            "universe" => self.universe = text.parse().map_err(wrong)?,
            "neutralization" => self.neutralization = text.parse().map_err(wrong)?,
            "delay" if number(1.0) == Some(1.0) => {}
            "delay" if number(0.0).is_some() => {
                let message = "delay 0 cannot run locally, since daily prices do not show \
                    what was known before the close; use delay 1";
                return Err(Finding::of_setting(message.into()));
            }
            "delay" => return Err(wrong("1")),
            "decay" => {
                let days = number(MAX_DECAY.into()).filter(|days| days.fract() == 0.0);
                let wanted = || wrong(&format!("a whole number of days from 0 to {MAX_DECAY}"));
                self.decay = days.ok_or_else(wanted)? as u32;
            }
            "truncation" => self.truncation = number(1.0).ok_or_else(|| wrong("from 0 to 1"))?,
            "pasteurization" => self.pasteurization = switch()?,
            "nanhandling" => self.nan_handling = switch()?,
            "fill" => {
                self.fill =
                    text.parse().map_err(|_| wrong("SAME_CLOSE, NEXT_OPEN or NEXT_CLOSE"))?;
            }
            "costbps" => self.cost_bps = number(1e4).ok_or_else(|| wrong("from 0 to 10000"))?,
            "from" => self.from = date()?,
            "to" => self.to = date()?,
            other if IGNORED.split(' ').any(|ignored| plain(ignored) == other) => {}
            _ => {
                return Err(Finding {
                    suggestion: nearest(name, NAMES.split(' ')),
                    ..Finding::of_setting(format!("there is no setting {name:.60}"))
                });
            }
        }
        Ok(())
    }
}

/// So that `nanHandling` and `nan_handling` are one name.
fn plain(name: &str) -> String {
    name.trim().replace('_', "").to_ascii_lowercase()
}

impl From<Settings> for Value {
    fn from(settings: Settings) -> Self {
        settings.to_json()
    }
}

impl TryFrom<Value> for Settings {
    type Error = Finding;

    fn try_from(json: Value) -> Result<Self, Finding> {
        Self::from_json(&json).map_err(|mut findings| findings.swap_remove(0))
    }
}

impl FromStr for Universe {
    /// What the text should have been.
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_uppercase();
        match text.strip_prefix("TOP").and_then(|count| count.parse().ok()) {
            Some(count @ 1..) => Ok(Self::Top(count)),
            _ if text == "ALL" => Ok(Self::All),
            _ => Err("ALL, or TOP and a number, such as TOP500"),
        }
    }
}

impl fmt::Display for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("ALL"),
            Self::Top(count) => write!(f, "TOP{count}"),
        }
    }
}

impl FromStr for Neutralization {
    /// What the text should have been.
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().to_ascii_lowercase();
        let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        match &*name {
            "none" => Ok(Self::None),
            "market" => Ok(Self::Market),
            _ if is_name && !name.is_empty() => Ok(Self::Group(name)),
            _ => Err("NONE, MARKET or the name of a group, such as SECTOR"),
        }
    }
}

impl fmt::Display for Neutralization {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("NONE"),
            Self::Market => f.write_str("MARKET"),
            Self::Group(name) => f.write_str(&name.to_ascii_uppercase()),
        }
    }
}

impl Fill {
    /// The field whose prices it trades at.
    pub(crate) fn price(self) -> &'static str {
        match self {
            Self::SameClose | Self::NextClose => "close",
            Self::NextOpen => "open",
        }
    }

    /// The days from a signal to the end of its PnL.
    pub(crate) fn lag(self) -> usize {
        match self {
            Self::SameClose => 1,
            Self::NextOpen | Self::NextClose => 2,
        }
    }
}
