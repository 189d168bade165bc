//! The options of `sqlite3_rsync` in `SYNC_ARGS` that mean something to the built-in sync.

use std::num::NonZero;
use std::str::FromStr;

use super::SyncError;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Args {
    pub port: Option<u16>,
    /// The highest version of the protocol to speak.
    pub protocol: Option<u8>,
    pub others: Vec<String>,
}

impl Args {
    pub(super) fn parse(words: &[String]) -> Result<Self, SyncError> {
        let mut args = Self::default();
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            let (name, attached) = word.split_once('=').map_or((word, None), |(n, v)| (n, Some(v)));
            let mut value = || attached.or_else(|| words.next());
            match name {
                "--port" | "-port" => {
                    let port: NonZero<u16> = number(value(), "--port", "a number from 1 to 65535")?;
                    args.port = Some(port.get());
                }
                "--protocol" | "-protocol" => {
                    let version: NonZero<u8> = number(value(), "--protocol", "1 or 2")?;
                    args.protocol = Some(version.get());
                }
                _ => args.others.push(word.to_owned()),
            }
        }
        Ok(args)
    }
}

/// The text of `SYNC_ARGS`, with this port and its other options as they are.
pub fn with_port(words: &[String], port: Option<u16>) -> Result<String, SyncError> {
    let Args { protocol, mut others, .. } = Args::parse(words)?;
    others.extend(protocol.iter().flat_map(|version| ["--protocol".into(), version.to_string()]));
    others.extend(port.iter().flat_map(|port| ["--port".into(), port.to_string()]));
    Args::parse(&others)?;
    Ok(shlex::try_join(others.iter().map(String::as_str)).unwrap_or_default())
}

fn number<T: FromStr>(
    value: Option<&str>,
    option: &'static str,
    expected: &'static str,
) -> Result<T, SyncError> {
    value.and_then(|value| value.parse().ok()).ok_or(SyncError::BadArgs { option, expected })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Args, SyncError> {
        Args::parse(&line.split(' ').map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn takes_the_port_and_protocol_and_sets_the_rest_aside() {
        let others = vec!["--wal-only".into(), "-v".into()];
        assert_eq!(
            parse("--wal-only --port 2222 -protocol=1 -v").unwrap(),
            Args { port: Some(2222), protocol: Some(1), others }
        );
    }

    #[test]
    fn refuses_a_missing_or_impossible_value() {
        for line in ["--port", "--port 0", "--port 65536", "--port=ssh", "--protocol 0"] {
            assert!(matches!(parse(line), Err(SyncError::BadArgs { .. })), "{line}");
        }
    }
}
