//! Which hosts a model's link may reach: public ones, and those that a person has allowed.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::LazyLock;

use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

/// From IANA's special-purpose registries. Any IPv6 address outside `2000::/3` is special too.
static SPECIAL: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
     192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24
     224.0.0.0/3 2001::/23 2001:db8::/32 3fff::/20"
        .split_whitespace()
        .map(|network| network.parse().expect("a network"))
        .collect()
});

/// Checks each name at the moment it is resolved for a connection, so that it cannot answer one
/// thing to a check and another to the connection.
pub(super) struct PublicOnly;

#[derive(Debug, thiserror::Error)]
#[error("the name leads to a private address")]
pub(super) struct NotPublic;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found: Vec<_> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            if !found.iter().all(|address| is_public(address.ip())) {
                return Err(NotPublic.into());
            }
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}

/// A URL that holds an address is never resolved, so that is checked here.
pub(super) fn is_private_literal(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => !is_public(address.into()),
        Some(Host::Ipv6(address)) => !is_public(address.into()),
        _ => false,
    }
}

/// A proxy resolves the name itself, so this is what can be told beforehand. A name that does not
/// resolve here passes, since many networks with a proxy have no outside DNS.
pub(super) async fn is_private_name(url: &Url) -> bool {
    let Some(name) = url.domain() else { return false };
    is_local_name(name)
        || tokio::net::lookup_host((name, 0))
            .await
            .is_ok_and(|mut found| !found.all(|one| is_public(one.ip())))
}

fn is_local_name(name: &str) -> bool {
    const ENDINGS: [&str; 8] =
        ["localhost", "local", "internal", "intranet", "lan", "home", "corp", "arpa"];
    name.trim_end_matches('.').rsplit_once('.').is_none_or(|(_, ending)| ENDINGS.contains(&ending))
}

/// An entry is a host as a URL spells it, for any port unless it names one.
pub(super) fn is_allowed(url: &Url, allowed: &[String]) -> bool {
    let host = url.host_str().unwrap_or_default();
    let with_port = format!("{host}:{}", url.port_or_known_default().unwrap_or_default());
    let spellings = [host, host.trim_matches(['[', ']']), &with_port];
    allowed.iter().any(|entry| spellings.iter().any(|host| entry.eq_ignore_ascii_case(host)))
}

fn is_public(address: IpAddr) -> bool {
    if let IpAddr::V6(address) = address {
        if let Some(inner) = embedded(address) {
            return is_public(inner.into());
        } else if address.segments()[0] >> 13 != 1 {
            return false;
        }
    }
    !SPECIAL.iter().any(|network| network.contains(&address))
}

/// The IPv4 address that a mapped, NAT64 or 6to4 address leads to.
fn embedded(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => Some((u32::from(high) << 16 | u32::from(low)).into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(host: &str) -> Url {
        format!("http://{host}/kid.pdf").parse().unwrap()
    }

    #[test]
    fn only_public_addresses_pass_however_they_are_spelt() {
        let private = "127.0.0.1 127.1 2130706433 0x7f.0.0.1 0177.0.0.1 0.0.0.0 10.1.2.3 172.31.255.255
            192.168.0.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 [::] [::1] [fe80::1]
            [fd00::1] [fec0::1] [ff02::1] [::ffff:10.0.0.1] [::10.0.0.1] [::ffff:0:10.0.0.1]
            [64:ff9b::7f00:1] [64:ff9b:1::1] [2002:c0a8:1::] [2001::1] [2001:db8::1]";
        let public = "1.2.3.4 172.32.0.1 100.128.0.1 223.255.255.255 [2600::1] [::ffff:1.2.3.4]
            [64:ff9b::102:304] [2002:102:304::]";
        for (hosts, is_private) in [(private, true), (public, false)] {
            for host in hosts.split_whitespace() {
                assert_eq!(is_private_literal(&url(host)), is_private, "{host}");
            }
        }
    }

    #[test]
    fn an_entry_allows_exactly_its_host() {
        let allowed = ["Docs.Intranet", "10.0.0.1:8080", "::1"].map(String::from);
        for (host, expected) in [
            ("docs.intranet:81", true),
            ("docs.intranet.example.com", false),
            ("10.0.0.1:8080", true),
            ("10.0.0.1", false),
            ("[::1]", true),
        ] {
            assert_eq!(is_allowed(&url(host), &allowed), expected, "{host}");
        }
    }
}
