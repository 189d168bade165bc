//! Fetching a document from an address that a model chose.

mod address;
mod naming;
mod wall;

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use alpha_base::cancel::{Limits, Stopped};
use alpha_base::settings::DocumentSettings;
use reqwest::header::{CONTENT_DISPOSITION, CONTENT_TYPE, LOCATION};
use reqwest::{Client, Response, StatusCode, redirect};
use serde::Serialize;
use url::Url;

use self::address::{NotPublic, PublicOnly};
use crate::{DocumentError, Folder, Result, Saved, name};

const MAX_REDIRECTS: usize = 10;
const MAX_URL_BYTES: usize = 8192;

#[derive(Debug, Serialize)]
pub struct Download {
    #[serde(flatten)]
    pub saved: Saved,
    pub content_type: String,
    pub final_url: String,
}

/// A whole answer. It is held in memory, so a download that fails has touched no file.
struct Fetched {
    url: Url,
    content: Vec<u8>,
    content_type: String,
    offered_name: Option<String>,
}

/// Fetches `url` into `folder`. It must not be called from async code.
pub fn download(
    folder: &Folder,
    url: &str,
    filename: Option<&str>,
    settings: &DocumentSettings,
    limits: &Limits,
) -> Result<Download> {
    let asked = web_address(None, url.trim())?;
    let Fetched { url: reached, content, content_type, offered_name } =
        within_limits(&asked, limits, fetch(asked.clone(), settings))?;

    let filename = filename.filter(|name| !name.trim().is_empty()).map(str::to_owned);
    let wanted = filename.or(offered_name).unwrap_or_else(|| naming::from_url(&reached));
    let names_a_pdf = |name: &str| name::split(name.trim()).1.eq_ignore_ascii_case(".pdf");
    let pdf_expected = content_type == "application/pdf"
        || names_a_pdf(&wanted)
        || [&asked, &reached].iter().any(|url| names_a_pdf(&naming::from_url(url)));
    if let Some(instead) = wall::impostor(&content, pdf_expected).filter(|_| !content.is_empty()) {
        return Err(DocumentError::NotTheDocument { url: reached.into(), instead });
    }
    let name = name::for_file(&wanted, &content, &content_type);
    let saved =
        folder.save(&name, &content, url, (reached != asked).then_some(reached.as_str()))?;
    Ok(Download { saved, content_type, final_url: reached.into() })
}

fn within_limits<T>(
    url: &Url,
    limits: &Limits,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    let stopped = async {
        loop {
            match limits.check() {
                Ok(()) => tokio::time::sleep(Duration::from_millis(20)).await,
                Err(Stopped::Cancelled) => return DocumentError::Cancelled,
                Err(Stopped::TimedOut(limit)) => {
                    let cause = format!("it was not done within {} seconds", limit.as_secs());
                    return DocumentError::Failed { url: url.to_string(), cause };
                }
            }
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| failed(url, &error))?;
    let outcome = runtime.block_on(async {
        tokio::select! {
            done = work => done,
            error = stopped => Err(error),
        }
    });
    // Dropping it would wait for a name lookup that has been given up on.
    runtime.shutdown_background();
    outcome
}

async fn fetch(mut url: Url, settings: &DocumentSettings) -> Result<Fetched> {
    for _ in 0..=MAX_REDIRECTS {
        let response = get(&url, settings).await?;
        let location =
            response.headers().get(LOCATION).map(|to| String::from_utf8_lossy(to.as_bytes()));
        match (response.status(), location) {
            (status, Some(to)) if status.is_redirection() => url = web_address(Some(&url), &to)?,
            (StatusCode::OK, _) => return read(url, response, settings.max_bytes).await,
            (
                status @ (StatusCode::UNAUTHORIZED
                | StatusCode::FORBIDDEN
                | StatusCode::TOO_MANY_REQUESTS),
                _,
            ) => {
                let instead = format!("status {status}, probably from a bot wall,");
                return Err(DocumentError::NotTheDocument { url: url.into(), instead });
            }
            (StatusCode::PROXY_AUTHENTICATION_REQUIRED, _) => {
                let cause = "the proxy asks for a password".into();
                return Err(DocumentError::Failed { url: url.into(), cause });
            }
            (status, _) => return Err(DocumentError::Status { url: url.into(), status }),
        }
    }
    Err(DocumentError::Failed { url: url.into(), cause: format!("over {MAX_REDIRECTS} redirects") })
}

/// One hop. The rule on public hosts is for its target, and not for a proxy on the way there.
async fn get(url: &Url, settings: &DocumentSettings) -> Result<Response> {
    let private = || DocumentError::PrivateHost(url.host_str().unwrap_or_default().into());
    #[expect(deprecated, reason = "the alternative builds aws-lc, a second crypto library")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut client = Client::builder()
        .redirect(redirect::Policy::none())
        .user_agent(&settings.user_agent)
        .no_proxy();
    let proxy = settings.proxy.to_reach(url);
    let is_proxied = proxy.is_some();
    if let Some(proxy) = proxy {
        client = client.proxy(reqwest::Proxy::all(proxy).map_err(|error| failed(url, &error))?);
    }
    if !address::is_allowed(url, &settings.allow_hosts) {
        if address::is_private_literal(url) || (is_proxied && address::is_private_name(url).await) {
            return Err(private());
        }
        if !is_proxied {
            client = client.dns_resolver(Arc::new(PublicOnly));
        }
    }
    let client = client.build().map_err(|error| failed(url, &error))?;
    client.get(url.clone()).send().await.map_err(|error| {
        if root_cause(&error).is::<NotPublic>() { private() } else { failed(url, &error) }
    })
}

/// The limit counts what has been decompressed, as it arrives.
async fn read(url: Url, mut response: Response, max_bytes: u64) -> Result<Fetched> {
    if response.content_length().is_some_and(|length| length > max_bytes) {
        return Err(DocumentError::TooLarge(max_bytes));
    }
    let mut content = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| failed(&url, &error))? {
        if (content.len() + chunk.len()) as u64 > max_bytes {
            return Err(DocumentError::TooLarge(max_bytes));
        }
        content.extend_from_slice(&chunk);
    }
    let header = |name| response.headers().get(name).map(|value| value.as_bytes());
    let content_type = String::from_utf8_lossy(header(CONTENT_TYPE).unwrap_or_default());
    Ok(Fetched {
        content_type: content_type.split(';').next().unwrap_or_default().trim().to_lowercase(),
        offered_name: header(CONTENT_DISPOSITION).and_then(naming::from_disposition),
        url,
        content,
    })
}

fn web_address(base: Option<&Url>, text: &str) -> Result<Url> {
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && url.password().is_none()
    };
    let url = Url::options().base_url(base).parse(text).ok().filter(is_plain);
    url.filter(|_| text.len() <= MAX_URL_BYTES)
        .ok_or_else(|| DocumentError::BadUrl(text.chars().take(200).collect()))
}

fn failed(url: &Url, error: &(dyn Error + 'static)) -> DocumentError {
    DocumentError::Failed { url: url.to_string(), cause: root_cause(error).to_string() }
}

fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}
