//! What can go wrong in fetching, storing or reading a document.

use std::path::PathBuf;

use alpha_base::files::FileError;
use alpha_base::settings::PROXY_HINT;

const BY_HAND: &str = "Try another link, or ask a person to download it and add it in Alpha Desk";

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum DocumentError {
    #[error("{0:?} is not an http or https address, or has a user name in it")]
    #[diagnostic(code(bad_url), severity(Warning), help("Give the document's full web address"))]
    BadUrl(String),

    #[error("{0} is not a public host, so nothing was fetched from it")]
    #[diagnostic(
        code(private_host),
        severity(Warning),
        help("A person can allow one of the team's own hosts in ALPHA_MCP_DOWNLOAD_ALLOW_HOSTS")
    )]
    PrivateHost(String),

    #[error("Could not fetch {url}: {cause}")]
    #[diagnostic(
        code(download_failed),
        help("Check the address and the network, then try again. {PROXY_HINT}")
    )]
    Failed { url: String, cause: String },

    #[error("{url} answered with status {status}")]
    #[diagnostic(
        code(bad_status),
        help("The link may have changed; look for the current one on the issuer's website")
    )]
    Status { url: String, status: reqwest::StatusCode },

    #[error("{url} answered with {instead} in place of the document, and nothing was stored")]
    #[diagnostic(code(not_the_document), help("{BY_HAND}"))]
    NotTheDocument { url: String, instead: String },

    #[error("The document is larger than the limit of {0} bytes, and nothing was stored")]
    #[diagnostic(
        code(too_large),
        severity(Warning),
        help("A person can raise ALPHA_MCP_DOWNLOAD_MAX_MB")
    )]
    TooLarge(u64),

    #[error("The document is empty, and nothing was stored")]
    #[diagnostic(code(empty_document), help("{BY_HAND}"))]
    Empty,

    #[error("The download was cancelled")]
    #[diagnostic(code(cancelled), severity(Warning), help("Fetch it again when you are ready"))]
    Cancelled,

    #[error("{} leads out of the documents' folder through a link", .0.display())]
    #[diagnostic(code(outside_root), severity(Warning), help("Replace that link with a folder"))]
    OutsideRoot(PathBuf),

    #[error("The row's folder has no document named {0:?}")]
    #[diagnostic(code(unknown_document), severity(Warning), help("It may have been moved"))]
    Unknown(String),

    #[error("That is more than {0} files, and none was added")]
    #[diagnostic(code(too_many_files), severity(Warning), help("Choose a smaller folder"))]
    TooManyFiles(usize),

    #[error("{file} cannot be read, because {reason}")]
    #[diagnostic(code(unreadable_document), severity(Warning), help("Look for another copy of it"))]
    Unreadable { file: String, reason: String },

    #[error("{} has a mistake: {}", .0.display(), .1)]
    #[diagnostic(code(bad_labels), help("Correct that file of labels, or remove it"))]
    BadLabels(PathBuf, alpha_facts::LabelsError),

    #[error("Another program is still saving a document in {}", .0.display())]
    #[diagnostic(code(busy), help("Try again in a moment"))]
    Busy(PathBuf),

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),
}
