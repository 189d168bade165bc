//! Which proxy a request to the web goes through.

use hyper_util::client::proxy::matcher::Matcher;
use url::{Host, Url};

use super::sources::Sources;
use super::{Key, SettingsError};

/// Part of the hint of every failure to reach the web.
pub const PROXY_HINT: &str =
    "If this network needs a proxy, enter it in Alpha Desk under Settings, General, Proxy";

const OFF: &str = "off";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Proxy {
    /// The environment's, or else the one that Windows or macOS names. A PAC file is not read.
    #[default]
    System,
    Off,
    /// `except` lists hosts, domains and networks, separated by commas.
    At {
        address: Url,
        except: String,
    },
}

impl Proxy {
    /// Reads `host:port`, an http or https address, or `off`. A password has no place in a setting.
    pub fn parse(address: &str, except: &str) -> Option<Self> {
        let is_bare = |url: &Url| {
            url.username().is_empty()
                && url.path() == "/"
                && [url.password(), url.query(), url.fragment()] == [None; 3]
        };
        match address.trim() {
            "" => Some(Self::System),
            word if word.eq_ignore_ascii_case(OFF) => Some(Self::Off),
            address => Some(Self::At {
                address: web_address(address).filter(is_bare)?,
                except: except.trim().into(),
            }),
        }
    }

    /// The two texts that [`Self::parse`] would read it from.
    pub fn texts(&self) -> (String, String) {
        match self {
            Self::System => Default::default(),
            Self::Off => (OFF.into(), String::new()),
            Self::At { address, except } => {
                (address.origin().ascii_serialization(), except.clone())
            }
        }
    }

    /// `None` to connect directly, as always for this computer itself.
    pub fn to_reach(&self, url: &Url) -> Option<Url> {
        let target = url.as_str().parse().ok().filter(|_| !is_loopback(url))?;
        match self {
            Self::Off => None,
            Self::At { address, except } => {
                // People paste the list of Windows' own form, such as `*.corp;wiki`.
                let except = except.replace(';', ",").replace("*.", "");
                let matcher = Matcher::builder().all(address.as_str()).no(except).build();
                matcher.intercept(&target).map(|_| address.clone())
            }
            Self::System => {
                let found = Matcher::from_system().intercept(&target)?;
                of_system(url, &found.uri().to_string(), |name| std::env::var(name).ok())
            }
        }
    }

    pub(super) fn read(sources: &Sources) -> Result<Self, SettingsError> {
        let except = sources.text(Key::ProxyExcept).unwrap_or_default();
        let expected = "host:port with no user name or password, or off";
        let proxy = sources.parsed(Key::Proxy, expected, |text| Self::parse(text, except))?;
        Ok(proxy.unwrap_or_default())
    }
}

/// A variable means what it says, and may hold a password. But Windows' `https=host:port` is an
/// ordinary proxy for https addresses, which the library has `found` as one that speaks TLS.
fn of_system(url: &Url, found: &str, variable: impl Fn(&str) -> Option<String>) -> Option<Url> {
    let names = [url.scheme(), "all"].map(|scheme| format!("{scheme}_proxy"));
    let value = |name: &String| variable(&name.to_uppercase()).or_else(|| variable(name));
    let named = names.iter().find_map(|name| web_address(&value(name)?));
    let on_its_port =
        |url: Url| web_address(&format!("{}:{}", url.host_str()?, url.port_or_known_default()?));
    named.or_else(|| web_address(found).and_then(on_its_port))
}

fn web_address(text: &str) -> Option<Url> {
    let scheme = if text.contains("://") { "" } else { "http://" };
    let url = Url::parse(&format!("{scheme}{text}")).ok();
    url.filter(|url| matches!(url.scheme(), "http" | "https"))
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_variable_can_name_a_proxy_that_speaks_tls() {
        let url = "https://provider.example/kid.pdf".parse().unwrap();
        for (found, variables, expected) in [
            ("https://proxy:8080/", &[][..], "http://proxy:8080/"),
            ("https://proxy:443/", &[("HTTP_PROXY", "other:1")], "http://proxy:443/"),
            (
                "https://proxy:8443/",
                &[("HTTPS_PROXY", "https://proxy:8443")],
                "https://proxy:8443/",
            ),
            ("http://proxy:81/", &[("all_proxy", "me:pw@proxy:81")], "http://me:pw@proxy:81/"),
        ] {
            let variable = |name: &str| {
                variables.iter().find(|(set, _)| *set == name).map(|(_, value)| value.to_string())
            };
            assert_eq!(of_system(&url, found, variable).unwrap().as_str(), expected);
        }
    }

    #[test]
    fn a_named_proxy_is_used_for_all_but_its_exceptions_and_this_computer() {
        let proxy = Proxy::parse(" proxy:8080 ", "*.corp; wiki, 10.0.0.0/8").unwrap();
        for (host, is_proxied) in [
            ("provider.example", true),
            ("docs.corp", false),
            ("wiki", false),
            ("10.1.2.3", false),
            ("localhost:1234", false),
        ] {
            let url = format!("https://{host}/").parse().unwrap();
            let expected = is_proxied.then(|| "http://proxy:8080/".to_owned());
            assert_eq!(proxy.to_reach(&url).map(String::from), expected, "{host}");
            assert_eq!(Proxy::parse("Off", "").unwrap().to_reach(&url), None);
        }
        let (address, except) = proxy.texts();
        assert_eq!(Proxy::parse(&address, &except), Some(proxy));
    }

    #[test]
    fn a_password_a_script_or_another_protocol_is_no_proxy() {
        for text in ["me:pw@proxy:80", "http://wpad/proxy.pac", "socks5://proxy:1", "a b", "a:port"]
        {
            assert_eq!(Proxy::parse(text, ""), None, "{text}");
        }
    }
}
