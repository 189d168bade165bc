//! Why `ssh` failed. It has one exit status for all its failures, so its words decide.

use std::path::PathBuf;

use miette::Diagnostic;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum SshError {
    #[error("The SSH program {} could not be started: {source}", program.display())]
    #[diagnostic(
        code(ssh_missing),
        help(
            "On Windows, add OpenSSH Client under Settings, System, Optional features. On Linux, install \
             openssh-client. If ALPHA_MCP_SSH is set, correct it"
        )
    )]
    Missing { program: PathBuf, source: std::io::Error },

    #[error("Could not reach {host}: {detail}")]
    #[diagnostic(
        code(host_unreachable),
        help(
            "Check your network or VPN, that the computer is switched on, and that its name is \
             spelled correctly"
        )
    )]
    Unreachable { host: String, detail: String },

    #[error("{host} refused your SSH key")]
    #[diagnostic(
        code(key_refused),
        help(
            "Check the user name, and ask whoever looks after that computer to add your public \
             key. If your key has a passphrase, enter it under Settings, Login, or use `ssh-add`"
        )
    )]
    KeyRefused { host: String },

    #[error("Your SSH key needs its passphrase, and the keychain would not give it out")]
    #[diagnostic(
        code(keychain_closed),
        help(
            "Open Alpha Desk and press Sync now. If the keychain asks, unlock it or allow access"
        )
    )]
    KeychainClosed,

    #[error("Your SSH key cannot be used: {detail}")]
    #[diagnostic(
        code(key_unusable),
        help("Set ALPHA_MCP_SSH_KEY to your private key file, which only your account may read")
    )]
    KeyUnusable { detail: String },

    #[error("The host key of {host} is not known on this computer yet")]
    #[diagnostic(
        code(host_key_unknown),
        help(
            "Open Settings, Login, or run `{login}`, and accept it if whoever looks after that \
             computer confirms the fingerprint it shows"
        )
    )]
    HostKeyUnknown { host: String, login: String },

    #[error("The host key of {host} has changed, so another computer may be posing as it")]
    #[diagnostic(
        code(host_key_changed),
        help(
            "Ask whoever looks after that computer whether its key was replaced. Only if it \
             was, run `{login}` in a terminal and remove the old key that it names"
        )
    )]
    HostKeyChanged { host: String, login: String },

    #[error("The connection to {host} ended early: {detail}")]
    #[diagnostic(code(connection_lost), help("Check your network connection, then try again"))]
    ConnectionLost { host: String, detail: String },

    #[error("SSH could not connect to {host}: {detail}")]
    #[diagnostic(
        code(ssh_failed),
        help("Check that `{login}` connects from a terminal without asking anything")
    )]
    Other { host: String, detail: String, login: String },

    #[error("The key could not be made: {0}")]
    #[diagnostic(
        code(keygen_failed),
        help("Check that OpenSSH is installed, and that your .ssh folder can be changed")
    )]
    KeyNotMade(String),

    #[error("{word:?} cannot be passed to the other computer: {reason}")]
    #[diagnostic(
        code(bad_remote_path),
        help("Rename the file or folder there, and correct the setting that names it")
    )]
    Unquotable { word: String, reason: &'static str },
}
