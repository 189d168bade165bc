//! Quoting a command for the shell on the other computer, which splits whatever ssh hands it.

use super::SshError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shell {
    Posix,
    /// `cmd.exe`, the default shell of a Windows SSH server.
    Cmd,
}

impl Shell {
    /// SSH does not say which shell it will use, so the look of the program and its file decides.
    pub(crate) fn guess(program: &str, path: &str) -> Self {
        let is_windows_path = |path: &str| {
            matches!(
                path.as_bytes(),
                [b'a'..=b'z' | b'A'..=b'Z', b':', b'\\' | b'/', ..] | [b'\\', b'\\', ..]
            )
        };
        let is_exe = program.to_ascii_lowercase().ends_with(".exe");
        if is_exe || is_windows_path(program) || is_windows_path(path) {
            Self::Cmd
        } else {
            Self::Posix
        }
    }

    /// The command line that gives exactly these words. A leading `~/` still means home.
    pub(crate) fn join(self, words: &[&str]) -> Result<String, SshError> {
        let words = words.iter().map(|word| self.quote(word));
        Ok(words.collect::<Result<Vec<_>, _>>()?.join(" "))
    }

    fn quote(self, word: &str) -> Result<String, SshError> {
        let refuse = |reason| Err(SshError::Unquotable { word: word.to_owned(), reason });
        let is_plain = |c: char| {
            c.is_ascii_alphanumeric() || "_./:-".contains(c) || (c, self) == ('\\', Self::Cmd)
        };
        if word.contains(char::is_control) {
            return refuse("it contains a control character");
        }
        if !word.is_empty() && word.chars().all(is_plain) {
            return Ok(word.to_owned());
        }
        match self {
            Self::Posix => {
                let (home, rest) = word.strip_prefix("~/").map_or(("", word), |rest| ("~/", rest));
                Ok(format!("{home}'{}'", rest.replace('\'', r"'\''")))
            }
            Self::Cmd if word.contains(['"', '%']) => refuse("Windows cannot quote \" or %"),
            Self::Cmd => {
                // Undoubled, backslashes at the end would escape the closing quote.
                let trailing = &word[word.trim_end_matches('\\').len()..];
                Ok(format!("\"{word}{trailing}\""))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(program: &str, path: &str) -> Result<String, SshError> {
        Shell::guess(program, path).join(&[program, path])
    }

    #[test]
    fn quotes_for_the_shell_that_the_paths_suggest() {
        for (program, path, expected) in [
            ("rsync", "/srv/Global.db", "rsync /srv/Global.db"),
            ("~/bin/rsync", "~/it's $x.db", r"~/'bin/rsync' ~/'it'\''s $x.db'"),
            ("rsync", r"/srv/a\b", r"rsync '/srv/a\b'"),
            ("rsync", r"Z:\Data Sets\R&D's.db", r#"rsync "Z:\Data Sets\R&D's.db""#),
            (r"C:\tools\rsync", "Global.db", r"C:\tools\rsync Global.db"),
            ("rsync.EXE", r"a b\", r#"rsync.EXE "a b\\""#),
            ("rsync", r"\\nas\my share\x.db", r#"rsync "\\nas\my share\x.db""#),
        ] {
            assert_eq!(line(program, path).unwrap(), expected);
        }
    }

    #[test]
    fn refuses_what_the_shell_would_act_on() {
        for path in [r"C:\%TEMP%\x.db", r#"C:\a"b.db"#, "/srv/a\nb.db"] {
            assert!(matches!(line("rsync", path), Err(SshError::Unquotable { .. })), "{path}");
        }
    }
}
