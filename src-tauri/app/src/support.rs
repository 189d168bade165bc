//! The doctor's findings as a file that can be sent to others.

use std::path::Path;

use alpha_base::checkup::Checkup;
use alpha_base::{Problem, files, secrets};
use alpha_replica::OriginPlace;

use crate::Home;

impl Home {
    /// For support: with no secret, and with the origin and the person's own names replaced.
    pub fn save_report(&self, checks: &[Checkup], to: &Path) -> Result<(), Problem> {
        let mut private = Vec::new();
        if let Ok(desk) = self.desk() {
            match OriginPlace::of(&desk.settings().sync) {
                Ok(OriginPlace::Host(host)) => {
                    let (login, _, path) = host.address();
                    private.push((path.into(), "<origin path>"));
                    private
                        .extend(login.rsplitn(2, '@').map(String::from).zip(["<host>", "<login>"]));
                }
                _ => private
                    .extend(desk.settings().sync.origin.clone().map(|origin| (origin, "<origin>"))),
            }
        }
        private.extend(
            self.environment.user_home.iter().map(|home| (home.to_string_lossy().into(), "~")),
        );
        private.extend(whoami::username().map(|name| (name, "<user>")));

        let (version, system) =
            (env!("CARGO_PKG_VERSION"), [std::env::consts::OS, std::env::consts::ARCH].join(" "));
        let mut report =
            format!("Alpha Desk {version} on {system}, {:.0}\n\n", jiff::Timestamp::now());
        for Checkup { name, health, detail, fix, .. } in checks {
            let said = [Some(detail), fix.as_ref()]
                .into_iter()
                .flatten()
                .map(|text| hidden(text, &private));
            report +=
                &format!("{health:<8} {name}: {}\n", said.collect::<Vec<_>>().join("\n         "));
        }
        Ok(files::write_atomically(to, report)?)
    }
}

/// Only whole words are replaced, since a host may be named `db`.
fn hidden(text: &str, private: &[(String, &str)]) -> String {
    private.iter().filter(|(name, _)| name.len() > 1).fold(
        secrets::redact(text).into(),
        |text: String, (name, stand_in)| {
            let word = regex::Regex::new(&format!(
                r"(?i)\b{{start-half}}{}\b{{end-half}}",
                regex::escape(name)
            ));
            word.map_or(text.clone(), |word| word.replace_all(&text, *stand_in).into())
        },
    )
}
