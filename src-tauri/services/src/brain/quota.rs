//! The day's simulations. The service tells of them only in its answer to a create, so the last
//! figures are kept in a file that every process shares.

use std::path::PathBuf;
use std::time::Duration;

use alpha_base::files;
use alpha_base::settings::Folders;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::Brain;
use crate::http::Answer;

/// Spelt out, so that it needs no database of zones.
const NEW_YORK: &str = "EST5EDT,M3.2.0,M11.1.0";
const LONGEST_DAY: Duration = Duration::from_hours(25);

#[derive(Debug, Clone, Serialize, Deserialize, specta::Type)]
pub struct Quota {
    pub limit: Option<u32>,
    pub remaining: u32,
    pub resets_at: Timestamp,
}

pub(super) struct Meter {
    file: PathBuf,
    host: String,
}

impl Brain {
    /// None once the figures are yesterday's.
    pub fn quota(&self) -> Option<Quota> {
        let text = files::read_text(&self.meter.file).ok()??;
        let (host, quota): (String, Quota) = serde_json::from_str(&text).ok()?;
        (host == self.meter.host && quota.resets_at > Timestamp::now()).then_some(quota)
    }

    pub fn is_quota_spent(&self) -> bool {
        self.quota().is_some_and(|quota| quota.remaining == 0)
    }
}

impl Meter {
    pub(super) fn new(folders: &Folders, host: String) -> Self {
        Self { file: folders.data.join("brain-quota.json"), host }
    }

    /// With no figure left, the old one goes: a create has just worked.
    pub(super) fn note(&self, answer: &Answer, remaining: Option<f64>) {
        let now = Timestamp::now();
        let left = answer
            .number("x-ratelimit-reset")
            .and_then(|left| Duration::try_from_secs_f64(left).ok());
        let told = left.filter(|left| *left <= LONGEST_DAY).map(|left| now + left);
        let quota =
            remaining.zip(told.or_else(|| next_midnight(now))).map(|(remaining, resets_at)| {
                Quota {
                    limit: answer.number("x-ratelimit-limit").map(|limit| limit as u32),
                    remaining: remaining as u32,
                    resets_at,
                }
            });
        let noted = match quota {
            Some(quota) => files::write_atomically(
                &self.file,
                serde_json::json!([self.host, quota]).to_string(),
            ),
            None => files::remove(&self.file),
        };
        noted.unwrap_or_else(|error| tracing::warn!(%error, "the quota was not noted"));
    }
}

fn next_midnight(now: Timestamp) -> Option<Timestamp> {
    let today = now.to_zoned(TimeZone::posix(NEW_YORK).ok()?);
    Some(today.tomorrow().ok()?.start_of_day().ok()?.timestamp())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_day_ends_at_midnight_in_new_york_in_either_season() {
        for (now, end) in [
            ("2026-01-15T04:59:00Z", "2026-01-15T05:00:00Z"),
            ("2026-07-15T04:01:00Z", "2026-07-16T04:00:00Z"),
        ] {
            assert_eq!(super::next_midnight(now.parse().unwrap()), end.parse().ok());
        }
    }
}
