//! Where the origin is: `[user@]host:path`, or the path of a file.

use std::fmt;
use std::path::{Path, PathBuf};

use alpha_base::files;

use crate::sync::SyncError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::sync) enum Address {
    /// Absolute, so that it means the same from any working folder.
    Local(PathBuf),
    Remote(Remote),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::sync) struct Remote {
    user: Option<String>,
    host: String,
    pub path: String,
}

impl Address {
    pub(in crate::sync) fn parse(text: &str) -> Result<Self, SyncError> {
        Self::from_text(text)
            .map_err(|reason| SyncError::BadOrigin { origin: text.to_owned(), reason })
    }

    fn from_text(text: &str) -> Result<Self, &'static str> {
        if text.contains(char::is_control) {
            return Err("it contains a control character");
        }
        let Some((login, path)) = split_remote(text) else {
            return std::path::absolute(text).map(Self::Local).map_err(|_| "it is not a path");
        };
        let (user, host) = login.rsplit_once('@').map_or((None, login), |(u, h)| (Some(u), h));
        let host = host.trim_start_matches('[').trim_end_matches(']');
        if ["ssh", "sftp", "scp", "file", "http", "https"].contains(&login)
            && path.starts_with("//")
        {
            Err("it is a URL")
        } else if !is_name(host, "._-:%") {
            Err("the part before the colon is not a computer's name")
        } else if user.is_some_and(|user| !is_name(user, "._-@+ ")) {
            Err("the part before the @ is not a user name")
        } else if path.is_empty() {
            Err("it has no path after the colon")
        } else {
            let user = user.map(str::to_owned);
            Ok(Self::Remote(Remote { user, host: host.to_owned(), path: path.to_owned() }))
        }
    }

    /// Whether this is the origin that was once displayed as `remembered`.
    pub(in crate::sync) fn is(&self, remembered: &str) -> bool {
        self.to_string() == remembered
            || matches!(self, Self::Local(path) if files::is_same(path, Path::new(remembered)))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local(path) => path.display().fmt(f),
            Self::Remote(remote) => remote.fmt(f),
        }
    }
}

impl Remote {
    /// `[user@]host`, as ssh takes it.
    pub(in crate::sync) fn login(&self) -> String {
        format!("{}{}", self.user_at(), self.host)
    }

    fn user_at(&self) -> String {
        self.user.as_ref().map(|user| format!("{user}@")).unwrap_or_default()
    }
}

impl fmt::Display for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (user, Self { host, path, .. }) = (self.user_at(), self);
        if host.contains(':') {
            write!(f, "{user}[{host}]:{path}")
        } else {
            write!(f, "{user}{host}:{path}")
        }
    }
}

/// Splits at a colon that comes before any slash, unless it ends a drive letter or lies within a
/// bracketed IPv6 address.
fn split_remote(text: &str) -> Option<(&str, &str)> {
    let first = text.find(':')?;
    let colon = match text[..first].contains('[') {
        true => text.find("]:").map_or(first, |bracket| bracket + 1),
        false => first,
    };
    let (login, path) = (&text[..colon], &text[colon + 1..]);
    let is_drive = matches!(login.as_bytes(), [letter] if letter.is_ascii_alphabetic())
        && (path.starts_with('\\') || (cfg!(windows) && path.starts_with('/')));
    (!is_drive && !login.contains(['/', '\\'])).then_some((login, path))
}

/// SSH would take a leading dash for an option, and may pass a name on to a shell.
fn is_name(name: &str, punctuation: &str) -> bool {
    !name.is_empty()
        && !name.starts_with('-')
        && name.chars().all(|c| c.is_alphanumeric() || punctuation.contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colon_before_any_slash_makes_an_address_remote() {
        for (text, user, host, path) in [
            ("db-host:Global.db", None, "db-host", "Global.db"),
            ("analyst@db.example:/srv/a:b.db", Some("analyst"), "db.example", "/srv/a:b.db"),
            ("analyst@corp@db:~/x y.db", Some("analyst@corp"), "db", "~/x y.db"),
            (r"db:Z:\Data Sets\Global.db", None, "db", r"Z:\Data Sets\Global.db"),
            ("analyst@[::1]:/srv/[a]:b.db", Some("analyst"), "::1", "/srv/[a]:b.db"),
        ] {
            let address = Address::parse(text).unwrap();
            let user = user.map(str::to_owned);
            let remote = Remote { user, host: host.into(), path: path.into() };
            assert_eq!(address, Address::Remote(remote));
            assert_eq!(address.to_string(), text);
        }
        for text in ["Global.db", "./a:b.db", "/srv/a:b.db", r"Z:\Global.db", r"\\nas\Global.db"] {
            assert!(matches!(Address::parse(text), Ok(Address::Local(p)) if p.is_absolute()));
        }
    }

    #[test]
    fn refuses_what_ssh_could_misread() {
        for text in [
            "",
            ":Global.db",
            "db:",
            "@db:Global.db",
            "-V:Global.db",
            "-l@db:Global.db",
            "db host:Global.db",
            "$(db):Global.db",
            "db:Global\n.db",
            "ssh://db/Global.db",
        ] {
            assert!(matches!(Address::parse(text), Err(SyncError::BadOrigin { .. })), "{text:?}");
        }
    }
}
